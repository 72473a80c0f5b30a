"""Who gets priority in the cleanup step (CR 514.3)."""

import pytest
from table import Table, compile_cards

CARDS = compile_cards("""
    card Rear Up {0}
      Instant
      Target land becomes a 1/1 creature until end of turn. It's still a land.
    card Tin Sword {0}
      Artifact — Equipment
      Equip {0}
""")


@pytest.mark.parametrize(("plays", "passes"), [(["cast Rear Up"], 0), (["cast Rear Up", "Equip"], 2)])
def test_a_state_based_action_that_moves_nothing_gives_priority(plays, passes):
    table = Table(CARDS, {"hand": ["Rear Up"], "battlefield": ["Plains", "Tin Sword"]}, {})
    for play in plays:
        table.do(play)
        table.resolve()
    table.go_to("end")
    steps = []
    while table.state.turn == 1:
        steps.append(table.state.step)
        table.do("pass")
    assert steps.count("cleanup") == passes
