"""Replacement effects that change how much damage is dealt."""

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.damage_amounts import ScaleDamage
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.replacements import INSTEAD

NEW_DAMAGE: Rule[tuple[int, int]] = Rule("new_damage")  # (times, plus)
NEW_DAMAGE.add("(double that | twice that much) damage", lambda: (2, 0))
NEW_DAMAGE.add("triple that damage", lambda: (3, 0))
NEW_DAMAGE.add("that much damage plus <count>", lambda n: (1, n.value) if isinstance(n, Num) else None)
NEW_DAMAGE.add("that much damage minus <count>", lambda n: (1, -n.value) if isinstance(n, Num) else None)
INSTEAD.add(
    "<object> deals <new_damage> [to <ref>] instead", lambda source, by, to: ScaleDamage(source, by[0], by[1], to)
)
