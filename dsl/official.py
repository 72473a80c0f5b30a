"""The names of Magic's own keywords, so that one that cardc lacks is not taken for a typo or an author's invention."""

from typing import Final


def _names(text: str) -> frozenset[str]:
    return frozenset(" ".join(name.split()) for name in text.split(","))


# CR 702
KEYWORD_ABILITIES: Final = _names("""
    absorb, affinity, afflict, afterlife, aftermath, amplify, annihilator, ascend, assist, aura swap, awaken, backup,
    banding, bands with other, bargain, battle cry, bestow, blitz, bloodthirst, boast, bushido, buyback, cascade,
    casualty, champion, choose a background, cipher, cleave, companion, compleated, conspire, craft, crew, cumulative
    upkeep, cycling, dash, daybound, decayed, demonstrate, dethrone, devour, disguise, disturb, doctor's companion,
    double agenda, dredge, echo, embalm, emerge, encore, enlist, entwine, epic, equip, escalate, escape, eternalize,
    evoke, evolve, exalted, exhaust, exploit, extort, fabricate, fading, fear, firebending, flanking, flashback, for
    mirrodin, forecast, foretell, fortify, freerunning, frenzy, friends forever, fuse, gift, graft, gravestorm,
    harmonize, haunt, hidden agenda, hideaway, horsemanship, impending, increment, ingest, intimidate, job select,
    jump-start, kicker, level up, living metal, living weapon, madness, max speed, mayhem, megamorph, melee, mentor,
    miracle, mobilize, modular, more than meets the eye, morph, multikicker, mutate, myriad, nightbound, ninjutsu,
    offering, offspring, outlast, overload, paradigm, partner, persist, phasing, plot, poisonous, power-up, prototype,
    provoke, prowess, prowl, rampage, ravenous, read ahead, rebound, reconfigure, recover, reinforce, renown, replicate,
    retrace, riot, ripple, saddle, scavenge, shadow, skulk, sneak, solved, soulbond, soulshift, space sculptor,
    spectacle, splice, spree, squad, start your engines, station, storied, storm, sunburst, surge, suspend, teamwork,
    tiered, to solve, totem armor, toxic, training, transfigure, transmute, tribute, umbra armor, undaunted, undying,
    unearth, unleash, vanishing, visit, ward, warp, web-slinging""")

# CR 701, without those that are everyday words of card text.
KEYWORD_ACTIONS: Final = _names("""
    abandon, adapt, airbend, amass, assemble, behold, blight, bolster, clash, cloak, collect, connive, convert, detain,
    discover, earthbend, endure, exert, explore, fateseal, forage, goad, harness, heal, incubate, investigate, learn,
    manifest, meld, monstrosity, open, planeswalk, populate, proliferate, recruit, regenerate, support, suspect, tempt, time
    travel, venture, vote, waterbend""")
