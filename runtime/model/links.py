"""Which abilities are linked: those of one card, whether an object has them printed, copied or gained (CR 607.5)."""

from cardc.runtime.model.abilities import Ability, Activatable
from cardc.runtime.model.context import Context


def settle_origin(ctx: Context, ability: Ability) -> None:
    """As an ability is activated or put on the stack. A delayed trigger keeps that of the ability that made it."""
    if ctx.acquired_from is None:
        ctx.acquired_from = _origin(ctx, ability)


def _origin(ctx: Context, ability: Ability) -> str:
    if ability in ctx.source.face.abilities:
        return ""
    if ability in ctx.source.copiable.abilities:
        return _copied_name(ctx)
    cards = dict.fromkeys(obj.card for obj in ctx.game.all_objects()) if isinstance(ability, Activatable) else ()
    printers = (card for card in cards if any(ability in face.abilities for face in card.faces))
    return next((card.name for card in printers if card is not ctx.source.card), "")


def _copied_name(ctx: Context) -> str:
    source = ctx.source
    return "" if source.copiable is (source.face.beneath or source.face) else source.copiable.name


def link_of(ctx: Context, link: str) -> str:
    """What the source files its exiled cards under, for the ability that `ctx` belongs to."""
    origin = _copied_name(ctx) if ctx.acquired_from is None else ctx.acquired_from
    return f"{link} of {origin}" if origin else link
