"""How long a permanent has been under its controller's control."""

from cardc.dsl.ast.base import Condition, node


@node
class NewSinceLastUpkeep(Condition):
    """This permanent came under your control after your previous upkeep began."""
