"""Expressions written as Python, with holes: `py("$0 in $1.types", kind, card)`.

A template is parsed once, and what fills a hole is never read as text. So it needs no brackets, and stays what it is.
"""

import ast
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from cardc.compiler.python import tree as t
from cardc.compiler.python.tree import Expr

_HOLE = "hole_"
_OPERATORS: dict[type, str] = {
    ast.Not: "not",
    ast.USub: "-",
    ast.And: "and",
    ast.Or: "or",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
_BRACKETS = {
    ast.List: "[]",
    ast.ListComp: "[]",
    ast.Tuple: "()",
    ast.GeneratorExp: "()",
    ast.Set: "{}",
    ast.SetComp: "{}",
}
_Filler = Callable[[tuple[Expr, ...]], Any]


def py(template: str, *holes: Expr) -> Expr:
    """The template is the compiler's own text, never a user's. A name in it is the runtime's, but for `ctx` and those
    that it binds."""
    filled: Expr = _template(template)(holes)
    return filled


@cache
def _template(source: str) -> _Filler:
    parsed = ast.parse(source.replace("$", _HOLE), mode="eval").body
    bound = {part.id for part in ast.walk(parsed) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    bound |= {part.arg for part in ast.walk(parsed) if isinstance(part, ast.arg)}
    whole = _converted(parsed, {"ctx", *bound})
    return _filler(whole) or (lambda holes: whole)


def _filler(part: object) -> _Filler | None:
    """None for a part with no hole in it, which all that the template makes can share."""
    if isinstance(part, t.Name | t.Local) and part.id.startswith(_HOLE):
        return operator.itemgetter(int(part.id.removeprefix(_HOLE)))
    if not isinstance(part, tuple):
        return None
    inner = [(at, fill) for at, item in enumerate(part) if (fill := _filler(item))]
    kind, items, make = type(part), list(part), tuple.__new__

    def filled(holes: tuple[Expr, ...]) -> object:
        new = items.copy()
        for at, fill in inner:
            new[at] = fill(holes)
        return make(kind, new)

    return filled if inner else None


def _converted(root: ast.expr, local: set[str]) -> Expr:
    def each(items: list[ast.expr]) -> tuple[Expr, ...]:
        return tuple(map(one, items))

    def one(item: ast.expr) -> Expr:
        match item:
            case ast.Name(name):
                return t.Local(name) if name in local else t.Name(name)
            case ast.Constant() | ast.Slice():
                return t.Literal(ast.unparse(item).replace("'", '"'))
            case ast.Attribute(value, name):
                return t.Attribute(one(value), name)
            case ast.Subscript(value, key):
                return t.Subscript(one(value), one(key))
            case ast.Call(function, arguments, named):
                keywords = (t.Keyword(str(keyword.arg), one(keyword.value)) for keyword in named)
                return t.Call(one(function), (*each(arguments), *keywords))
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return t.Display(_BRACKETS[type(item)], each(items))
            case ast.UnaryOp(sign, operand):
                return t.Prefix(_OPERATORS[type(sign)], one(operand))
            case ast.Await(operand) | ast.Starred(operand):
                return t.Prefix("await" if isinstance(item, ast.Await) else "*", one(operand))
            case ast.BinOp(left, sign, right):
                return t.Infix(one(left), _OPERATORS[type(sign)], one(right))
            case ast.Compare(left, [comparison], [right]):
                return t.Infix(one(left), _OPERATORS[type(comparison)], one(right))
            case ast.Compare(left, comparisons, others):
                return t.Chain(tuple(_OPERATORS[type(sign)] for sign in comparisons), each([left, *others]))
            case ast.BoolOp(joiner, operands):
                return t.Junction(_OPERATORS[type(joiner)], each(operands))
            case ast.IfExp(test, then, otherwise):
                return t.Conditional(one(then), one(test), one(otherwise))
            case ast.Lambda(parameters, body):
                return t.Lambda(tuple(t.Local(parameter.arg) for parameter in parameters.args), one(body))
            case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops) | ast.SetComp(element, loops):
                over = tuple((cast(t.Local, one(loop.target)), one(loop.iter)) for loop in loops)
                (only,) = each([test for loop in loops for test in loop.ifs]) or (t.TRUE,)
                return t.Comprehension(_BRACKETS[type(item)], one(element), over, only)
        raise SyntaxError(f"a template cannot hold {ast.unparse(item)}")

    return one(root)
