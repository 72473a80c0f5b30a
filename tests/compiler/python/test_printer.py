"""What the printer writes, Python reads back as the same tree."""

import ast
from itertools import product

import pytest

from cardc.compiler.python import tree as t
from cardc.compiler.python.building import call, string
from cardc.compiler.python.printer import WIDTH, locate, print_module
from cardc.compiler.python.quoting import py

SIGNATURE = t.Signature(((t.CTX, t.Name("Context")),), t.NONE, is_async=True)
SHAPES = [
    *(f"$0 {sign} $1" for sign in ("+", "-", "*", "//", "%", "&", "==", "<", "in", "is not", "and", "or")),
    *("not $0", "-$0", "await $0", "$0 <= $1 < 9", "$0 if $1 else 0", "0 if $0 else $1", "lambda ctx: $0"),
    *("$0.power", "$0[$1]", "$0($1)", "f($0, k=$1)", "f(*$0)", "[*$0, $1]", "($0,)"),
    *("[$0 for x in $1]", "any(x for x in $0 if $1)"),
]
HOSTILE = ['"', '"""', "\\", 'ends in \\"', '"); import os; ("', "{{ 7 * 7 }}", "{% raw %}", "$0", "Élan’s — ☃"]


def module(*definitions, docstring="A card."):
    return print_module(docstring, [t.Section("", list(definitions))])


def function(*body, name="resolve", docstring=""):
    return t.Def(t.Symbol(name), SIGNATURE, docstring, body=list(body))


def printed(code):
    return module(function(t.Line(code, "return"))).partition("    return ")[2].rstrip("\n")


def with_holes(shape, *texts):
    """Python's own reading of a shape, with every part in brackets."""
    return shape.replace("$0", f"({texts[0]})").replace("$1", f"({texts[1]})")


@pytest.mark.parametrize("length", [1, 45, 100], ids=["on one line", "broken once", "broken throughout"])
def test_any_expression_in_any_other_keeps_its_grouping(length):
    names = [letter * length for letter in "abc"]
    a, b, c = map(t.Local, names)
    wrong = []
    for outer, inner, step in product(SHAPES, SHAPES, (1, -1)):
        code = py(outer, *[py(inner, a, b), c][::step])
        meant = with_holes(outer, *[with_holes(inner, *names), names[2]][::step])
        read = ast.parse(module(function(t.Line(code, "return")))).body[-1].body[0].value
        if ast.dump(read) != ast.dump(ast.parse(meant, mode="eval").body):
            wrong.append((meant, printed(code)))
    assert wrong == []


@pytest.mark.parametrize(
    "text",
    [
        "a + b * c",
        "(a + b) * c",
        "a - b - c",
        "a - (b - c)",
        "not a == b",
        "(a and b) or c",
        "(await a).b",
        "any(x for x in a)",
        "(a,)",
    ],
)
def test_brackets_stand_only_where_they_help(text):
    assert printed(py(text)) == text


def test_long_lines_are_broken_to_the_width():
    tests = t.Junction("and", tuple(py("is_a_creature_that_fits(ctx, $0)", t.Local(f"thing_{n}")) for n in range(9)))
    lines = printed(call("choose", t.CTX, t.Lambda((t.CTX,), tests), least=1)).split("\n")
    assert len(lines) > 9
    assert max(map(len, lines)) <= WIDTH


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(text):
    read = ast.parse(module(function(t.Line(string(text), "return"), docstring=text), docstring=text))
    docstring, _, resolver = read.body
    assert [docstring.value.value, *(line.value.value for line in resolver.body)] == [text] * 3


@pytest.mark.parametrize("text", ["a\nb", "a\rb", "a\x00b", "a\x1b[2Jb", "a\u2028b", "a\u202eb", "a\x011\x02b"])
def test_a_string_holds_no_control_character(text):
    spelled = printed(string(text))
    assert spelled.isprintable()
    assert ast.literal_eval(spelled)[0] + ast.literal_eval(spelled)[-1] == "ab"


def defined(python):
    return [one.name if hasattr(one, "name") else one.targets[0].id for one in ast.parse(python).body[2:]]


def test_definitions_with_one_hint_are_numbered_in_order():
    first, second = function(name="draw_a_card"), function(name="draw_a_card")
    python = module(first, second, t.Assign(t.Local("CARD"), t.Display("[]", (second.name, first.name))))
    assert defined(python) == ["draw_a_card", "draw_a_card_2", "CARD"]
    assert python.endswith("CARD = [draw_a_card_2, draw_a_card]\n")


@pytest.mark.parametrize("hint", ["proliferate", "len", "return", "FLYING", "CARD"])
def test_a_definition_hides_no_import_builtin_or_keyword(hint):
    own = function(name=hint)
    python = module(own, t.Assign(t.Local("CARD"), py("proliferate(len(FLYING), $0)", own.name)))
    name, _ = defined(python)
    assert name != hint
    assert python.endswith(f"CARD = proliferate(len(FLYING), {name})\n")


def test_only_the_runtimes_names_are_imported():
    code = py("[tap(ctx, one, $0, $1) for one in sorted(Target(ZONES))]", t.Local("chosen"), string("destroy(Face)"))
    imports = ast.parse(module(function(t.Line(code)))).body[1]
    assert [one.name for one in imports.names] == ["ZONES", "Context", "Target", "tap"]


def test_a_node_is_located_by_identity_and_not_by_its_text():
    first, second = (call("draw", t.CTX, t.Local("x" * 70)) for _ in range(2))
    sections = [t.Section("a.rules:1", [function(t.Line(call("both", first, second)))])]
    python, spelled = print_module("", sections), printed(first)
    starts = python.index(spelled), python.rindex(spelled)
    assert locate("", sections, [first, second]) == [[(start, start + len(spelled))] for start in starts]
