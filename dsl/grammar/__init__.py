"""The grammar, one module a vocabulary. Modules add phrases to the rules in `rules`, in the notation of `notation`."""

from importlib import import_module

VOCABULARIES = """
    events.events abilities actions.sentences statics.continuous statics.replacements costs.casting costs.activated
    actions.alternatives nouns.filters events.history nouns.amounts actions.chance actions.tokens
    statics.characteristics lexis nouns.refs actions.choices conditions statics.combat frames.commander
    nouns.comparisons statics.copying costs.costs actions.counters frames.declared frames.designations costs.exiled
    costs.forms costs.permissions costs.granting actions.keyword_actions actions.zone_verbs frames.layouts
    actions.library costs.mana actions.modes actions.multiples actions.offers statics.prevention
    statics.prohibitions actions.results actions.stack statics.static_rules statics.statuses statics.turns
    actions.verbs actions.voting actions.delayed
"""
"""In the order in which they add their phrases. Of two matches that are as long, the one added first wins."""

for _name in VOCABULARIES.split():
    import_module(f"{__name__}.{_name}")
