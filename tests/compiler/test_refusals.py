"""Text that parses but has no one meaning is refused, with a caret under the words at fault."""

import pytest

from cardc.dsl.diagnostics import Code


def marked(label):
    return label.line.text[label.start : label.end]


def refusal(compiled):
    assert not compiled.ok
    assert compiled.python == ""
    (diagnostic,) = compiled.diagnostics
    return diagnostic


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Destroy it.", "it"),
        ("That player draws a card.", "That player"),
        ("Target player draws a card. Destroy that creature.", "that creature"),
        ("You gain that much life.", "that much"),
    ],
)
def test_a_pronoun_with_nothing_to_mean(compile_text, text, words):
    diagnostic = refusal(compile_text(text, "sorcery"))
    assert (diagnostic.code, marked(diagnostic.at)) == (Code.NO_ANTECEDENT, words)
    assert (diagnostic.at.line.file, diagnostic.at.line.number) == ("trial.rules", 3)


def test_an_ambiguous_pronoun_points_at_both_meanings(compile_text):
    diagnostic = refusal(compile_text("Tap target artifact and target creature. Destroy it.", "sorcery"))
    assert (diagnostic.code, marked(diagnostic.at)) == (Code.AMBIGUOUS_PRONOUN, "it")
    assert sorted(map(marked, diagnostic.related)) == ["target artifact", "target creature"]


def test_a_noun_settles_the_ambiguity(compile_text):
    assert compile_text("Tap target artifact and target creature. Destroy that artifact.", "sorcery").ok


@pytest.mark.parametrize(
    ("text", "frame", "cost"),
    [
        ("Draw X cards.", "sorcery", "{G}"),
        ("{T}: Draw X cards.", "creature", "{X}{G}"),  # CR 107.3k
        ("Draw a card, where X is the number of Elves.", "sorcery", "{G}"),
    ],
)
def test_x_must_be_both_defined_and_used(compile_text, text, frame, cost):
    assert refusal(compile_text(text, frame, cost)).code == Code.UNDEFINED_X


def test_a_cost_defines_x(compile_text):
    assert compile_text("Draw X cards.", "sorcery", "{X}{G}").ok
    assert compile_text("{X}: Draw X cards.").ok


USES = {
    "TriggerCondition": "When this creature enters, if all is well, draw a card.",
    "StaticCondition": "This creature gets +1/+1 as long as all is well.",
    "ReplacementCondition": "This creature enters tapped if all is well.",
}


@pytest.mark.parametrize("kind", USES)
def test_a_condition_compiles_where_its_kind_belongs(compile_text, kind):
    assert compile_text(USES[kind], declarations=f"condition all is well: {kind}\n  DuringYourTurn").ok


def test_a_condition_about_an_event_is_out_of_scope_in_a_static_ability(compile_text):
    declarations = "condition all is well: TriggerCondition\n  that player controls a Forest"
    assert compile_text("Whenever an opponent gains life, if all is well, draw a card.", declarations=declarations).ok
    diagnostic = refusal(compile_text(USES["StaticCondition"], declarations=declarations))
    assert (diagnostic.code, marked(diagnostic.at)) == (Code.OUT_OF_SCOPE, "all is well")


@pytest.mark.parametrize(
    "text",
    [
        "You gain half X life.",
        "Target opponent chooses target creature. Destroy that creature.",
        "Mill three cards. When you mill a land card this way, you gain 1 life.",
        "Mill three cards. If a land card was milled this way, return it to your hand.",
        "Return target creature to its owner's hand. If you control an Elf, you may exile it instead.",
        "Each player may draw a card. If they do, you gain 1 life.",
        "Draw a card. Each player who does gains 1 life.",
        "Reveal the top two cards of your library. Exile all other cards revealed this way.",
        "Draw a card. If you search your library this way, shuffle.",
        "Mill three cards. When one or more land cards are milled this way, you gain that much life.",
        "Choose any number of target creatures and/or players. For each of them, you gain 1 life and scry 1.",
        "Remove all oil counters from target creature. You gain 1 life for each ore counter removed this way.",
        "Counter target activated ability. Destroy that permanent.",
        "Put one pile into your hand.",
        "Remove those counters.",
        "Destroy all creatures with the chosen name.",
        "Target creature gains flying until end of turn. If you control an Elf, it gains menace instead.",
        "Target creature gets -1/-1 until end of turn. That creature gets -2/-2 instead if you control an Elf.",
        "If you control an Elf, you gain 2 life. Otherwise, draw that many cards.",
        "Tap target creature and unattach it.",
    ],
)
def test_instructions_that_leave_a_question_open_are_refused(compile_text, text):
    assert not compile_text(text, "sorcery", "{X}{G}").ok


def test_each_players_rest_is_not_taken_from_what_all_of_them_revealed(compile_text):
    looking = "Each player looks at the top two cards of their library and may reveal a land card from among them."
    putting = "Each player puts the cards they revealed this way into their hand and the rest into their graveyard."
    (problem,) = compile_text(f"{looking} {putting}", "sorcery").diagnostics
    assert "one player's rest" in problem.message


def test_that_player_after_an_offer_to_several_is_not_the_owner_of_what_they_moved(compile_text):
    offer = "Reveal the top card of your library. Any opponent may have you put that card into your graveyard."
    (problem,) = compile_text(f"{offer} If a player does, that player loses 2 life.", "sorcery").diagnostics
    assert problem.at.line.text[problem.at.start : problem.at.end] == "that player"


def test_the_next_time_a_spell_is_cast_it_can_only_be_sent_elsewhere(compile_text):
    sent = "The next time you cast a spell this turn, exile that card instead of putting it into your graveyard as it resolves."
    assert compile_text(sent, "sorcery").ok
    assert "where the spell goes" in refusal(compile_text(f"{sent} If you do, draw a card.", "sorcery")).message


def test_casting_using_a_keyword_that_is_no_way_to_cast(compile_text):
    text = "You may cast this card from your graveyard using its cycling ability.\n  Cycling {1}"
    assert "casting a card using cycling" in refusal(compile_text(text)).message
