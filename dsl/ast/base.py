"""What all nodes share, and the category that each belongs to."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar, cast, dataclass_transform

T = TypeVar("T")
N = TypeVar("N", bound="Node")
Sort = Literal["object", "player", "any"]
Span = tuple[int, int]
"""Offsets into the normalised text, which `Passage.label` turns back into a place in the source."""


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """A frozen, slotted dataclass. Its `__init__` is generated on first use, as a run needs few of the node classes."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
    made: Any = dataclass(slots=True, init=False, repr=False, eq=False)(cls)

    def first_use(self: Any, *arguments: object, **named: object) -> None:
        made.__init__ = _initialiser(made)
        made.__init__(self, *arguments, **named)

    made.__init__ = first_use
    made._values = staticmethod(operator.attrgetter("__class__", *made.__match_args__))
    return cast("type[T]", made)


def _initialiser(cls: Any) -> Any:
    """Writes the slots directly. A frozen dataclass's own is slower both to generate and to run."""
    values = {"span": "None", "_children": "None", "_walked": "None"} | {name: name for name in cls.__match_args__}
    namespace = {f"set_{name}": getattr(cls, name).__set__ for name in values}
    body = "".join(f"\n set_{name}(self, {value})" for name, value in values.items())
    exec(f"def __init__(self, {', '.join(cls.__match_args__)}):{body}", namespace)  # noqa: S102 - our own fields
    namespace["__init__"].__defaults__ = tuple(each.default for each in fields(cls) if each.default is not MISSING)
    return namespace["__init__"]


class Node:
    """The span is not a field: the same meaning is the same tree, wherever and however it was written."""

    __slots__ = ("_children", "_walked", "span")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _values: ClassVar[Callable[["Node"], object]]
    _children: "Sequence[Node] | None"
    _walked: "Sequence[Node] | None"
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

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy is made from the fields, so it has no span."""
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    if TYPE_CHECKING:  # so that `node and f(node)` has the type of `f`

        def __bool__(self) -> Literal[True]: ...


_set_children = vars(Node)["_children"].__set__
_set_walked = vars(Node)["_walked"].__set__


def span_of(item: Node) -> Span | None:
    return item.span


def children(parent: Node) -> Sequence[Node]:
    if (known := parent._children) is not None:
        return known
    found = []
    for name in parent.__match_args__:
        value = getattr(parent, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            found += [item for item in value if isinstance(item, Node)]
    _set_children(parent, known := tuple(found))
    return known


def walk(root: Node) -> Iterator[Node]:
    """The nodes under `root`, not going into the abilities that it grants or creates."""
    if (found := root._walked) is None:
        _gather(root, found := [])
        _set_walked(root, found)
    return iter(found)


def _gather(root: Node, found: list[Node]) -> None:
    found.append(root)
    for child in children(root):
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
