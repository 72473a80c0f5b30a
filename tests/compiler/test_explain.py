from dataclasses import replace

import pytest

from cardc.compiler.explain import explain, explain_paragraph
from cardc.dsl.ast.base import Ability, node


@pytest.fixture
def explained(compile_text):
    def lines(*card, **options):
        compiled = compile_text(*card, **options)
        assert compiled.ok, compiled.diagnostics
        found = [line.strip() for line in explain(compiled.ir).split("\n")[3:]]
        return [line for line in found if not line.startswith("- ")]

    return lines


@pytest.mark.parametrize(
    ("text", "frame", "kind"),
    [
        ("Draw a card.", "sorcery", "Spell ability"),
        ("{T}: Draw a card.", "creature", "Activated ability"),
        ("{T}: Add {G}.", "creature", "Mana ability"),
        ("{T}: Target player adds {G}.", "creature", "Activated ability"),  # CR 605.1a
        ("+1: Add {G}.", "walker", "Loyalty ability"),  # CR 605.1a
        ("When this creature dies, draw a card.", "creature", "Triggered ability"),
        ("Creatures you control get +1/+1.", "creature", "Static ability"),
        ("This creature enters tapped.", "creature", "Static ability with a replacement effect"),
        ("Flying", "creature", "Flying"),
    ],
)
def test_kind(explained, text, frame, kind):
    assert explained(text, frame)[0].startswith(f"{kind}:")


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("When this creature enters, if you control a Forest, draw a card.", "would trigger, and again"),
        ("When this creature enters, draw a card if you control a Forest.", "once, when that instruction"),
        ("This creature gets +1/+1 as long as you control a Forest.", "continuously"),
        ("This creature enters tapped if you control a Forest.", "just before the event"),
        ("{T}: Draw a card. Activate only if you control a Forest.", "as the ability is activated"),
    ],
)
def test_when_a_condition_is_checked(explained, text, when):
    (line,) = [line for line in explained(text) if line.startswith("The condition")]
    assert "you control a Forest" in line
    assert when in line


def test_targets_are_listed_in_order(explained):
    assert explained("Tap target land. Destroy target artifact.", "sorcery")[1:] == [
        'Target: "target land"',
        'Target: "target artifact"',
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("{T}: Tap target creature. Put a +1/+1 counter on it.", '"it" means "target creature".'),
        ("Whenever this creature attacks, untap it.", '"it" means the object that has this ability.'),
        ("Whenever a Goblin attacks, untap it.", '"it" means "a Goblin" in the event.'),
        (
            "{T}: Tap target land. Its controller draws a card.",
            'In "Its controller", the pronoun means "target land".',
        ),
        ("{T}: You gain X life, where X is the number of Elves.", 'X means "the number of Elves".'),
    ],
)
def test_what_a_word_means(explained, text, line):
    assert line in explained(text)


def test_a_granted_ability_is_explained_too(explained):
    lines = explained('Lands you control have "{T}: Tap target creature."')
    assert lines[1] == "It creates or grants:"
    assert lines[2].startswith("Activated ability:")
    assert 'Target: "target creature"' in lines


@pytest.mark.parametrize(
    ("text", "declarations"),
    [
        ("Prod", "keyword Prod\n  When this creature enters, untap target creature. Put a +1/+1 counter on it."),
        ("Creatures have prod.", "keyword Prod\n  Whenever this creature attacks, untap it."),
    ],
)
def test_a_declaration_is_not_quoted_as_the_card(explained, text, declarations):
    lines = explained(text, declarations=declarations)
    assert any(line.startswith("Triggered ability:") for line in lines)
    assert not any('"' in line for line in lines)


def test_a_declared_token_is_not_quoted_as_the_card(explained):
    lines = explained("Create a Treasure token.", "sorcery")
    assert lines[2].startswith("Mana ability:")
    assert not any('"' in line for line in lines)


def test_text_with_no_pronoun_has_none_explained(explained):
    assert explained("Target creature gets +1/+1 until end of turn.", "sorcery")[1:] == ['Target: "Target creature"']


def outlined(compiled):
    return [line.removeprefix(" " * 6) for line in explain(compiled.ir).split("\n") if line.lstrip()[:2] == "- "]


def test_the_outline_shows_how_far_may_and_if_reach(compile_text):
    text = "You may draw a card. If you do, each opponent loses 1 life and you gain 1 life. Scry 1."
    assert outlined(compile_text(f"{{T}}: {text}")) == [
        "- may:",
        '  - draw: "draw a card"',
        '- if "you do":',
        '  - lose life: "each opponent loses 1 life"',
        '  - gain life: "gain 1 life"',
        '- scry: "Scry 1"',
    ]


def test_a_new_kind_of_ability_needs_no_entry(compile_text):
    @node
    class LoudNoise(Ability):
        """CR 999.1a"""

    (flying,) = compile_text("Flying").ir.faces[0].paragraphs
    paragraph = flying._replace(abilities=(replace(flying.abilities[0], tree=LoudNoise()),))
    assert [*explain_paragraph(paragraph)] == ["Ability with rules of its own: loud noise (CR 999.1a)."]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "As an additional cost to cast this spell, sacrifice a creature.\n  Draw cards equal to its power.",
            '"its" means what was sacrificed to pay the additional cost.',
        ),
        (
            "Tap target creature. Untap target artifact. Destroy them.",
            '"them" means "target creature" and "target artifact".',
        ),
        (
            "Return target creature to its owner's hand. That player discards a card.",
            '"That player" means the owner of "target creature".',
        ),
        (
            "Choose a creature you control, then sacrifice the rest.",
            '"the rest" means all that could be chosen as "a creature you control", less "a creature you control".',
        ),
        (
            "Counter target spell unless its controller pays {2}. If they do, draw a card.",
            '"they do" asks whether the cost in "Counter target spell unless its controller pays {2}" was paid.',
        ),
    ],
)
def test_what_has_no_words_of_its_own_in_the_line_is_described(explained, text, line):
    assert line in explained(text, "sorcery")


def test_an_auras_host_is_named_though_the_card_does_not_name_it(explained):
    lines = explained("Other creatures you control get +1/+1.", "aura")
    assert '"Other" leaves out the creature that this is attached to.' in lines
