"""What scenarios cannot say: what a keyword action does not offer."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Sand Glass {0}
      Artifact

    card Late Heron {5}{G}
      Creature — Bird
      3/3
      Suspend 1—{G}

    card Loan of Years {0}
      Sorcery
      Target player may time travel, then draw a card.
""")


def test_time_travel_offers_only_the_players_own_permanents_and_suspended_cards():
    """CR 701.56a, 702.62b"""
    board = {"battlefield": ["Sand Glass", "Forest"], "exile": ["Late Heron", "Sand Glass"]}
    table = Table(CARDS, {"hand": ["Loan of Years"], **board}, board)
    for obj in (*table.state.battlefield, *(card for player in table.state.players for card in player.zones["exile"])):
        if obj.name != "Forest":
            obj.counters["time"] = 2
    table.do("cast Loan of Years", "B")
    table.resolve()
    table.do("yes")
    offered = [(obj.owner.name, obj.name, obj.zone) for obj in table.prompt.answers.values() if obj]
    assert offered == [("B", "Sand Glass", "battlefield"), ("B", "Late Heron", "exile")]
