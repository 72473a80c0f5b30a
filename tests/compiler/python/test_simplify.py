"""A function reads better after `simplified`, and does the same."""

from textwrap import dedent

import pytest

from cardc.compiler.python import tree as t
from cardc.compiler.python.printer import print_module
from cardc.compiler.python.quoting import py
from cardc.compiler.python.simplify import simplified

DID = t.Local("did")


def do(name):
    return t.Line(py(f"{name}()"))


def when(test, *body, keyword="if"):
    return t.Block(keyword, py(test) if isinstance(test, str) else test, body=list(body))


def otherwise(*body):
    return t.Block("else", None, body=list(body))


def declared():
    return t.Assign(DID, t.FALSE, annotation=py("bool"))


def text(body):
    function = t.Def(t.Local("f"), t.Signature((), t.NONE), body=body)
    return dedent(print_module("", [t.Section("", [function])]).partition("-> None:\n")[2]).splitlines()


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ([t.Gap(), when("a", t.Gap([do("x")]), do("y"))], ["if a:", "    x()", "    y()"]),
        ([when("a", when("b or c", do("x")))], ["if a and (b or c):", "    x()"]),
        ([when("bool(a) and b", do("x"))], ["if a and b:", "    x()"]),
        ([t.Assign(DID, py("pays()")), when(DID, do("x"))], ["if pays():", "    x()"]),
        (
            [declared(), when("a", do("x"), t.Assign(DID, t.TRUE)), when(DID, do("y"))],
            ["if a:", "    x()", "    y()"],
        ),
    ],
    ids=["gaps are closed", "nested ifs", "a test needs no bool", "a flag set and tested", "a flag set in a block"],
)
def test_what_is_tidied(body, lines):
    assert text(simplified(body, [DID])) == lines


@pytest.mark.parametrize(
    "body",
    [
        [when("a", when("b", do("x"))), otherwise(do("y"))],
        [when("a", when("b", do("x"))), when("c", do("y"), keyword="elif")],
        [when("a", when("b", do("x")), otherwise(do("y")))],
        [when("a", when("b", do("x")), do("y"))],
        [t.Block("for", py("a"), t.Local("one"), [when("b", do("x"))])],
        [t.Assign(DID, py("pays()")), do("x"), when(DID, do("y"))],
        [t.Assign(DID, py("pays()")), when(DID, do("x")), do("y"), when(DID, do("z"))],
        [declared(), t.Assign(DID, py("pays()"), "|="), when(DID, do("x"))],
        [declared(), when("a", do("x"), t.Assign(DID, t.TRUE)), when(DID, do("y")), otherwise(do("z"))],
        [t.Assign(t.Local("kept"), py("bool(a)"))],
    ],
    ids=[
        "the outer if has an else",
        "the outer if has an elif",
        "the inner if has an else",
        "more follows the inner if",
        "the outer block is a loop",
        "something happens before the flag is tested",
        "the flag is tested twice",
        "the flag gathers several answers",
        "the test of the flag has an else",
        "a bool that is no test",
    ],
)
def test_what_must_stay(body):
    before = text(body)
    assert text(simplified(body, [DID])) == before
