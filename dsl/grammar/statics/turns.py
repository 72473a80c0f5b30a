"""Extra phases, skipped steps and turns, and ending the turn."""

from cardc.dsl.ast import turns as t
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Change, Continuous, Effect, Ref
from cardc.dsl.ast.combat import CombatRestriction
from cardc.dsl.ast.conditions import DuringStep, DuringTurn, both
from cardc.dsl.ast.continuous import Affects, AffectsPlayers, Restriction, Together
from cardc.dsl.ast.events import StepBegins
from cardc.dsl.ast.flow import If, Repeat
from cardc.dsl.ast.refs import ControllerOf, Subject, You
from cardc.dsl.ast.verbs import ExtraTurn
from cardc.dsl.grammar.events.events import MOMENT, provided
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import CLAUSE, CONDITION, OBJECT_VERB, SENTENCE, STATIC, VERB
from cardc.dsl.grammar.statics.continuous import PLAYER_RULE
from cardc.terms.words import COMBAT_STEPS

PHASE: Rule[str] = Rule("extra_phase")
PHASE.words({f"an additional {name} phase": f"{name.upper()}_PHASE" for name in ("beginning", "combat", "main")})
PHASES: Rule[tuple[str, ...]] = Rule("extra_phases")
PHASES.add("there (is | 's) <extra_phase>", lambda phase: (phase,))
PHASES.add("<extra_phases> followed by <extra_phase>", lambda before, phase: (*before, phase))
PHASES.add("there are two additional combat phases", lambda: ("COMBAT_PHASE", "COMBAT_PHASE"))
CLAUSE.add("after this combat phase , <extra_phases>", lambda phases: If(DuringStep(COMBAT_STEPS), t.AddPhases(phases)))
CLAUSE.add("after this phase , <extra_phases>", t.AddPhases)
CLAUSE.add(
    "<extra_phases> after this phase [followed by <extra_phase>]",
    lambda phases, more: t.AddPhases((*phases, more) if more else phases),
)


@CLAUSE.phrase("after this main phase , <extra_phases>")
def after_this_main_phase(phases: tuple[str, ...]) -> Effect:
    """At any other time there is no such phase to add them after."""
    return If(DuringStep(("main1", "main2")), t.AddPhases(phases))


CONDITION.add("it 's the first combat phase of the turn", t.FirstCombat)
CONDITION.add("it 's the first combat phase of your turn", lambda: both(DuringTurn(You()), t.FirstCombat()))

MOMENT.add(
    "the beginning of <whose> second main phase",
    lambda who: provided(StepBegins("main2", who), t.SecondMain()),
    wins=True,
)

SKIPPED_STEP: Rule[str] = Rule("skipped_step")
SKIPPED_STEP.words({f"{step} {noun}": step for step in ("untap", "upkeep", "draw") for noun in ("step", "steps")})
PLAYER_RULE.add(
    "skip(s) (your | their) <skipped_step>",
    lambda step: lambda players: AffectsPlayers(players, f"SKIPS_{step.upper()}_STEP"),
)
STATIC.add("skip your <skipped_step>", lambda step: AffectsPlayers(You(), f"SKIPS_{step.upper()}_STEP"))
STATIC.add(
    "if <player> would begin an extra turn , that player skips that turn instead",
    lambda players: AffectsPlayers(players, "SKIPS_EXTRA_TURNS"),
)
_SKIP_NEXT = "skip(s) (your | their) next"
VERB.add(f"{_SKIP_NEXT} <skipped_step>", lambda step: t.SkipNext(step, Num(1)))
VERB.add(f"{_SKIP_NEXT} combat phase", lambda: t.SkipNext("begin_combat", Num(1)))
VERB.add(f"{_SKIP_NEXT} turn", lambda: t.SkipNext("turn", Num(1)))
VERB.add(f"{_SKIP_NEXT} <count> turns", lambda count: t.SkipNext("turn", count))
VERB.add("take(s) <count> extra turns after this one", lambda count: Repeat(ExtraTurn(), count))
VERB.add("take(s) an extra turn after this one for each <per>", lambda count: Repeat(ExtraTurn(), count))
CLAUSE.add(  # CR 500.10, 500.10a
    "you get <count> additional upkeep step(s) after this phase",
    lambda count: If(DuringTurn(You()), Repeat(t.AddPhases(("UPKEEP_ALONE",)), count)),
)
OBJECT_VERB.add(
    "don't untap during <whose> next untap step",
    lambda player: (
        None if player == You() else t.InNextUntap(player, Affects(Subject(), (Restriction("DOESNT_UNTAP"),)))
    ),
)
VERB.add("end the turn", t.EndTurn)


def _changes_only_rules(effect: Continuous) -> bool:
    if isinstance(effect, Together):
        return all(map(_changes_only_rules, effect.parts))
    return not isinstance(effect, Affects) or all(isinstance(change, Restriction) for change in effect.changes)


@SENTENCE.phrase("during <whose> next turn , <continuous>")
def in_next_turn(player: Ref, rule: Continuous) -> Effect | None:
    return t.InNextTurn(player, rule) if _changes_only_rules(rule) else None


@OBJECT_VERB.phrase("<changes> during its controller 's next turn")
def in_controllers_next_turn(changes: tuple[Change, ...]) -> Effect | None:
    return in_next_turn(ControllerOf(Subject()), Affects(Subject(), changes))


CLAUSE.add("<rule_change> during <whose> next turn", lambda rule, player: in_next_turn(player, rule))
OBJECT_VERB.add(
    "attack(s) [<defenders>] during its controller 's next turn if able",
    lambda who: in_controllers_next_turn((CombatRestriction("MUST_ATTACK", defender=who),)),
)
