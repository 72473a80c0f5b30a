"""Words that nothing fits by type, or that two things fit equally, are refused with the reason."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.compiler.explain import explain
from cardc.dsl.sources.rulefile import read_rule_file


def refusal(text):
    sources = read_rule_file(f"card Probe {{1}}\n  Creature — Elf\n  2/2\n  {text}", "a.rules")
    [found] = Compiler(sources).compile(sources.cards[0]).diagnostics
    return found.code, found.message, [at.line.text[at.start : at.end] for at in (found.at, *found.related)]


def test_a_pronoun_for_what_has_gone_shows_where_it_went():
    assert refusal("{T}: Exile target creature. Untap it.") == (
        "E301",
        "this would have to be on the battlefield, and what it could mean is in exile",
        ["it", "target creature"],
    )


@pytest.mark.parametrize(
    ("text", "phrase", "where"),
    [
        ("Sacrifice this creature: This creature gets +1/+1 until end of turn.", "This creature", "in a graveyard"),
        ("{T}: Tap target creature card in a graveyard.", "target creature card in a graveyard", "in a graveyard"),
        ("{T}: Counter target creature.", "target creature", "on the battlefield"),
        ("{T}: Destroy target spell.", "target spell", "on the stack"),
    ],
)
def test_the_verifier_refuses_a_named_thing_that_the_verb_cannot_reach(text, phrase, where):
    code, message, marked = refusal(text)
    assert (code, message.endswith(f"by then it is {where}"), marked) == ("E305", True, [phrase])


@pytest.mark.parametrize(
    "text",
    [
        "Whenever this creature attacks, you may sacrifice another creature. If you do, it deals 2 damage to any target.",
        "Whenever this creature attacks, discard a card. Return it to its owner's hand.",
        "Whenever this creature attacks, untap target land. Put a +1/+1 counter on it.",
        "Whenever you cast a spell, this creature gets +1/+1 until end of turn. If it's red, draw a card.",
        "When this creature enters, tap target creature. If you cast it from your hand, draw a card.",
        "{T}, Discard a card: Destroy target creature. You gain life equal to that card's mana value.",
        "{T}: Tap target creature. This creature deals 1 damage to any target. Destroy that creature.",
        (
            "{T}: Reveal the top five cards of your library. Choose two of them. Put one of those cards into your hand and "
            "the rest into your graveyard."
        ),
    ],
)
def test_two_candidates_that_no_principle_decides_between_are_both_shown(text):
    code, _, (_, *candidates) = refusal(text)
    assert (code, len(candidates)) == ("E302", 2)


def test_explain_names_the_candidate_that_a_principle_passed_over():
    text = "Whenever this creature attacks, tap target creature. Put a stun counter on it."
    sources = read_rule_file(f"card Probe {{1}}\n  Creature — Elf\n  2/2\n  {text}", "a.rules")
    explained = explain(Compiler(sources).compile(sources.cards[0]).ir)
    assert '"it" means "target creature", not the object that has this ability.' in explained
