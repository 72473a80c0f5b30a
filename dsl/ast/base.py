"""What all nodes share, and the category that each belongs to."""

import operator
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields, replace
from functools import cache
from itertools import repeat
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
)

from cardc.dsl.ast.zones import IN_PLAY, ON_STACK, Zones
from cardc.dsl.sources.limits import COPIED_PARTS

T = TypeVar("T")
N = TypeVar("N", bound="Node")
Sort = Literal["object", "player", "any"]
Span = tuple[int, int]
"""Offsets into the normalised text, which `Passage.label` turns back into a place in the source."""


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """A frozen, slotted dataclass. Its constructor is generated on first use, as a run needs few of the node classes."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
    made: Any = dataclass(slots=True, init=False, repr=False, eq=False)(cls)

    def first_use(kind: type, /, *arguments: object, **named: object) -> Any:
        made.__new__ = _constructor(made)
        return made.__new__(kind, *arguments, **named)

    made.__new__ = first_use
    made._values = staticmethod(operator.attrgetter("__class__", *made.__match_args__))
    return cast("type[T]", made)


def _constructor(cls: Any) -> Any:
    """Fills in a twin that is not frozen, and then gives it its class. A frozen dataclass's own is twice as slow."""
    unfrozen = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    namespace: dict[str, Any] = {"_new": object.__new__, "_twin": type(cls.__name__, (cls,), unfrozen)}
    lines = [
        f"def __new__(_class, {', '.join(cls.__match_args__)}):",
        "self = _new(_twin)",
        "self.span = self._children = self._below = None",
        *(f"self.{name} = {name}" for name in cls.__match_args__),
        "self.__class__ = _class",
        "return self",
    ]
    exec("\n ".join(lines), namespace)  # noqa: S102 - our own fields
    namespace["__new__"].__defaults__ = tuple(each.default for each in fields(cls) if each.default is not MISSING)
    return namespace["__new__"]


class TooLarge(Exception):
    """A tree is past a limit, which the message names."""


class Node:
    """The span is not a field: the same meaning is the same tree, wherever and however it was written."""

    __slots__ = ("_below", "_children", "span")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _values: ClassVar[Callable[["Node"], object]]
    _children: "Sequence[Node] | None"
    _below: "tuple[Node, ...] | None"
    span: Span | None

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot change {name} of a node")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot change {name} of a node")

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._values(self) == kind._values(other)

    def __hash__(self) -> int:
        return hash(type(self)._values(self))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"{type(self).__name__}({values})"

    def __reduce__(self) -> tuple[type["Node"], tuple[object, ...]]:
        """A copy is made from the fields, so it has no span."""
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    def __deepcopy__(self, memo: dict[int, object]) -> "Node":
        """A phrase that copies a part of itself doubles each time that it is nested."""
        if len(memo) > COPIED_PARTS:
            raise TooLarge(f"wording that applies twice can have at most {COPIED_PARTS:,} parts")
        kind, values = self.__reduce__()
        return kind(*[deepcopy(value, memo) for value in values])

    if TYPE_CHECKING:  # so that `node and f(node)` has the type of `f`

        def __bool__(self) -> Literal[True]: ...


_set_children = vars(Node)["_children"].__set__
_set_span = vars(Node)["span"].__set__
_is_node = Node.__instancecheck__
_set_below = vars(Node)["_below"].__set__


def span_of(item: Node) -> Span | None:
    return item.span


def placed_as(new: N, old: Node) -> N:
    """Give a node that has just been made the span of the one that it stands for, unless it has its own."""
    if new.span is None:
        _set_span(new, old.span)
    return new


def children(parent: Node) -> Sequence[Node]:
    if (known := parent._children) is not None:
        return known
    found = []
    for name in parent.__match_args__:
        value = getattr(parent, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            found += filter(_is_node, value)
    _set_children(parent, known := tuple(found))
    return known


def walk(root: Node) -> Iterator[Node]:
    """The nodes under `root`, not going into the abilities that it grants or creates."""
    return iter((root,) + (root._below or _gather(root)))


def _gather(parent: Node) -> tuple[Node, ...]:
    """What is below it, kept for next time. With the parent among them, the tree would be a cycle."""
    found: list[Node] = []
    for child in children(parent):
        if not isinstance(child, Ability):
            found.append(child)
            if child._children != ():
                found += child._below or _gather(child)
    _set_below(parent, below := tuple(found))
    return below


def contains(root: Node, *kinds: type[Node]) -> bool:
    """Whether `walk` meets a node of one of these kinds."""
    return any(map(isinstance, walk(root), repeat(kinds)))


def walk_all(root: Node) -> Iterator[Node]:
    """The nodes under `root`, with those of the abilities in it."""
    pending = [root]
    while pending:
        yield (part := pending.pop())
        pending += children(part)[::-1]


def rewritten(root: N, change: Callable[[Node], Node | None]) -> N:
    """The tree with each node that `change` has another for replaced, spans kept. It goes where `walk` goes."""
    if (new := change(root)) is None:
        fields = {name: _rewritten_field(getattr(root, name), change) for name in root.__match_args__}
        if all(value is getattr(root, name) for name, value in fields.items()):
            return root
        new = replace(root, **fields)  # type: ignore[type-var]
    return cast(N, placed_as(new, root))


def _rewritten_field(value: Any, change: Callable[[Node], Node | None]) -> Any:
    if type(value) is tuple:
        items = tuple([_rewritten_field(item, change) for item in value])
        return value if all(map(operator.is_, items, value)) else items
    return rewritten(value, change) if isinstance(value, Node) and not isinstance(value, Ability) else value


class Ref(Node):
    """Stands for objects or players: "target creature", "each opponent", "it"."""

    __slots__ = ()


Permanents = Annotated[Ref, IN_PLAY]
"""The type of a verb's field for something that it can act on only there."""
Spells = Annotated[Ref, ON_STACK]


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
    zones: Zones | None = None
    """Where the objects are afterwards, if it moves or makes them."""


class Effect(Node):
    """An instruction. A cost is one too, carried out at another time."""

    __slots__ = ()
    composite: ClassVar[bool] = False
    """It only arranges other instructions."""
    uses_up: ClassVar[bool] = False
    """Like a cost, it takes something that may not be there, and that the next instruction then cannot have."""

    def result(self) -> Result | None:
        return None

    def needs(self) -> tuple[Condition, ...]:
        """What must hold for it to be followed in full, apart from there being enough for its `picks`."""
        return ()

    def picks(self) -> list[Ref]:
        """The phrases, such as "a creature you control", for which it fails if there is nothing to choose."""
        return [] if self.needs() else [part for part in children(self) if isinstance(part, Ref)]

    @property
    def may_come_to_nothing(self) -> bool:
        """With all that it needs, only doing it shows whether it was done."""
        return False

    @property
    def is_done_regardless(self) -> bool:
        """It counts as done though it changes nothing (CR 118.12)."""
        return False

    def takes(self) -> list[tuple[Ref, Zones]]:
        """The phrases that it can act on only in some zones. Usually the types of its fields say so."""
        kind: type = type(self)
        return [(ref, zones) for name, zones in _typed_fields(kind) if (ref := getattr(self, name)) is not None]


@cache
def _typed_fields(kind: type) -> list[tuple[str, Zones]]:
    options = [(each.name, one) for each in fields(kind) for one in (each.type, *get_args(each.type))]
    return [(name, one.__metadata__[0]) for name, one in options if hasattr(one, "__metadata__")]


class Continuous(Node):
    """Something that holds for a time: a static ability's text, or an effect's with a duration."""

    __slots__ = ()


class Change(Node):
    """What a continuous effect says of the objects that it affects: "gets +1/+1", "can't block"."""

    __slots__ = ()


class Ability(Node):
    __slots__ = ()
