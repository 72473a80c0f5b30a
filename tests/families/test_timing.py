from table import Table, compile_cards

CARDS = compile_cards("""
    card Dawn Sentry {G}
      Creature — Soldier
      1/1
      {0}: You gain 1 life. Activate only during your turn, before attackers are declared.

    card Dusk Bell {0}
      Artifact
      {0}: You gain 1 life. Activate only during the end of combat step.

    card Spent Bell {0}
      Artifact
      {1}: You gain 2 life.
      {T}: Add {C}.

    card Second Wind {0}
      Sorcery
      After this main phase, there is an additional combat phase followed by an additional main phase.

    card Raid Leader {0}
      Creature — Soldier
      1/1
      Whenever one or more Soldiers you control attack a player, you gain 1 life.

    card Last Word {0}
      Instant
      Target player loses 20 life.

    card Tally Losses {0}
      Instant
      If an opponent lost life this turn, you gain 4 life. You gain 1 life for each opponent who lost life this turn.
""")


def test_before_attackers_are_declared_means_in_the_first_combat():
    """CR 506.7d, g"""
    table = Table(CARDS, {"battlefield": ["Dawn Sentry"], "hand": ["Second Wind"]}, {})
    table.go_to("begin_combat")
    assert any("Dawn Sentry" in action for action in table.offered())
    table.go_to("main2")
    table.do("Second Wind")
    table.go_to("begin_combat")
    assert not any("Dawn Sentry" in action for action in table.offered())


def test_what_is_offered_follows_the_step_though_nothing_else_happens():
    table, offered = Table(CARDS, {"battlefield": ["Dusk Bell"]}, {}), []
    for step in ("begin_combat", "declare_attackers", "end_combat", "end"):
        table.go_to(step)
        offered.append("gain 1 life" in str(table.offered()))
    assert offered == [False, False, True, False]


def test_mana_that_was_lost_with_its_step_pays_for_nothing():
    """CR 500.5"""
    table = Table(CARDS, {"battlefield": ["Spent Bell"]}, {})
    table.go_to("begin_combat")
    table.do("Add {C}")
    assert "gain 2 life" in str(table.offered())
    table.go_to("declare_attackers")
    assert table.offered() == ["pass"]


def test_what_happened_to_a_player_who_has_left_still_counts():
    """CR 800.4i"""
    table = Table(CARDS, {"hand": ["Last Word", "Tally Losses"]}, {}, {})
    table.do("Last Word", "B")
    table.resolve()
    assert table.player("B").lost
    table.do("Tally Losses")
    table.resolve()
    assert table.player("A").life == 25


def test_attacking_a_player_triggers_once_for_each_who_is_attacked():
    """CR 603.2c"""
    table = Table(CARDS, {"battlefield": ["Raid Leader", "Dawn Sentry"]}, {}, {})
    table.go_to("begin_combat")
    table.do("pass", "pass", "pass")
    table.do("Raid Leader", "B", "Dawn Sentry", "C")
    while table.prompt.purpose != "priority":
        table.game.apply(table.game.legal_actions()[0])
    table.resolve()
    assert table.player("A").life == 22
