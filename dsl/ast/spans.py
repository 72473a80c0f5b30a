"""Giving a node that was not read straight from the text a place in it."""

from cardc.dsl.ast.base import N, Node, Span, span_of, walk_all


def keeping_span(new: N, old: Node) -> N:
    if span := span_of(old):
        object.__setattr__(new, "span", span)
    return new


def place_all(root: Node, span: Span) -> None:
    """What an expansion says is reported at the words that it was expanded from."""
    for part in walk_all(root):
        object.__setattr__(part, "span", span)
