"""What all nodes share, and the category that each belongs to."""

import operator
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import FrozenInstanceError, dataclass, fields, make_dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar, cast, dataclass_transform

T = TypeVar("T")
N = TypeVar("N", bound="Node")
Sort = Literal["object", "player", "any"]
Span = tuple[int, int]
"""Offsets into the normalised text, which `Passage.label` turns back into a place in the source."""


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """A frozen, slotted dataclass. Its methods are generated on first use, as a run needs few of the node classes."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
    made: Any = dataclass(slots=True, init=False, repr=False, eq=False)(cls)

    def first_use(self: Any, *arguments: object, **named: object) -> None:
        own = {"__doc__": cls.__doc__, **{name: getattr(cls, name) for name in dir(cls) if name == "__post_init__"}}
        twin = make_dataclass(
            cls.__name__, [(f.name, f.type, copy(f)) for f in fields(made)], namespace=own, frozen=True
        )
        for method in ("__repr__", "__eq__", "__hash__", "__init__"):
            setattr(made, method, getattr(twin, method))
        made.__init__(self, *arguments, **named)

    made.__init__, made.__setattr__, made.__delattr__ = first_use, _refuse_change, _refuse_change
    return cast("type[T]", made)


def _refuse_change(self: object, name: str, *_: object) -> None:
    raise FrozenInstanceError(f"cannot change {name} of a node")


class Node:
    """The span is not a field: the same meaning is the same tree, wherever and however it was written."""

    __slots__ = ("_walked", "span")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    span: Span

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy is made from the fields, so it has no span."""
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    if TYPE_CHECKING:  # so that `node and f(node)` has the type of `f`

        def __bool__(self) -> Literal[True]: ...


def span_of(item: Node) -> Span | None:
    return getattr(item, "span", None)


def children(parent: Node) -> list[Node]:
    found = []
    for name in parent.__match_args__:
        value = getattr(parent, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            found += [item for item in value if isinstance(item, Node)]
    return found


def walk(root: Node) -> Iterator[Node]:
    """The nodes under `root`, not going into the abilities that it grants or creates."""
    if (found := getattr(root, "_walked", None)) is None:
        _gather(root, found := [])
        object.__setattr__(root, "_walked", found)
    return iter(found)


def _gather(root: Node, found: list[Node]) -> None:
    found.append(root)
    for child in children(root) if root.__match_args__ else ():
        if not isinstance(child, Ability):
            _gather(child, found)


def walk_all(root: Node) -> Iterator[Node]:
    """The nodes under `root`, with those of the abilities in it."""
    yield root
    for child in children(root):
        yield from walk_all(child)


def rewritten(root: N, change: Callable[[Node], Node | None]) -> N:
    """The tree with each node that `change` has another for replaced, spans kept. It goes where `walk` goes."""

    def visit(value: Any) -> Any:
        if type(value) is tuple:
            items = tuple(map(visit, value))
            return value if all(map(operator.is_, items, value)) else items
        return rewritten(value, change) if isinstance(value, Node) and not isinstance(value, Ability) else value

    if (new := change(root)) is None:
        fields = {name: visit(getattr(root, name)) for name in root.__match_args__}
        if all(value is getattr(root, name) for name, value in fields.items()):
            return root
        new = replace(root, **fields)  # type: ignore[type-var]
    if (span := span_of(root)) and not span_of(new):
        object.__setattr__(new, "span", span)
    return cast(N, new)


class Ref(Node):
    """Stands for objects or players: "target creature", "each opponent", "it"."""

    __slots__ = ()


class Quality(Node):
    """A test of one object or player: "red", "you control", "with flying"."""

    __slots__ = ()


class Amount(Node):
    __slots__ = ()


class Condition(Node):
    __slots__ = ()


class EventPattern(Node):
    """Fields named `subject`, `other`, `recipient` and `player` match the runtime event's roles of those names."""

    __slots__ = ()
    measured: ClassVar[bool] = False
    """The event has an amount, for "that much" to mean."""


class Result(NamedTuple):
    """What an action leaves for later words to refer to."""

    participle: str
    """As in "destroyed this way" and "the exiled card"."""
    kind: Literal["objects", "number"] = "objects"
    new: bool = False
    """The objects were not mentioned before, so a bare pronoun means them."""
    plural: bool | None = None
    nouns: frozenset[str] = frozenset()
    moves: Ref | None = None
    """The phrase whose objects it moves, which can be "that card" from then on."""
    counted: bool = False
    """A later "that many" means how many objects there were."""
    also: frozenset[str] = frozenset()
    """Other words for what was done, as "put into graveyard" is for destroying."""


class Effect(Node):
    """An instruction. A cost is one too, carried out at another time."""

    __slots__ = ()
    composite: ClassVar[bool] = False
    """It only arranges other instructions."""

    def result(self) -> Result | None:
        return None


class Continuous(Node):
    """Something that holds for a time: a static ability's text, or an effect's with a duration."""

    __slots__ = ()


class Change(Node):
    """What a continuous effect says of the objects that it affects: "gets +1/+1", "can't block"."""

    __slots__ = ()


class Ability(Node):
    __slots__ = ()
