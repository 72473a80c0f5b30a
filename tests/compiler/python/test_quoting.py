import pytest

from cardc.compiler.python import tree as t
from cardc.compiler.python.building import string
from cardc.compiler.python.quoting import py

A, B = t.Local("a"), t.Local("b")


def test_a_hole_holds_its_expression_whole():
    total = t.Infix(A, "+", B)
    assert py("$0 * $1", total, B) == t.Infix(total, "*", B)


def test_holes_go_by_number_and_can_be_repeated():
    assert py("[$1, $0, $1]", A, B) == t.Display("[]", (B, A, B))


@pytest.mark.parametrize("text", ["$0", "$1", "hole_1", "ctx.game.end()"])
def test_what_fills_a_hole_is_not_read_as_a_template(text):
    assert py("[$0, $1]", string(text), A) == t.Display("[]", (t.Literal(f'"{text}"'), A))


def test_a_name_is_the_runtimes_unless_the_template_binds_it():
    code = py("lambda event: [fits(ctx, event, card) for card in HAND]")
    names = {kind: {part.id for part in t.parts(code) if type(part) is kind} for kind in (t.Name, t.Local)}
    assert names == {t.Name: {"fits", "HAND"}, t.Local: {"ctx", "event", "card"}}


def test_syntax_that_the_tree_lacks_is_refused():
    with pytest.raises(SyntaxError, match="a template cannot hold"):
        py("(found := $0)", A)
