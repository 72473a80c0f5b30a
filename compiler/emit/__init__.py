"""Code generation, one module a vocabulary. Each registers an emitter for each of its nodes with `scope.emits`."""

from cardc.compiler.emit import (
    abilities,
    conditions,
    continuous,
    costs,
    damage_amounts,
    events,
    flow,
    keyword_actions,
    life_totals,
    multiplying,
    nouns,
    riders,
    tenure,
    verbs,
)

__all__ = [
    "abilities",
    "conditions",
    "continuous",
    "costs",
    "damage_amounts",
    "events",
    "flow",
    "keyword_actions",
    "life_totals",
    "multiplying",
    "nouns",
    "riders",
    "tenure",
    "verbs",
]
