"""The cards and helpers of the tests of casting, paying and face-down cards."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Late Word {G}
      Sorcery
      Cycling {G}
      This spell can't be countered.
      You gain 2 life.
      Each opponent loses 3 life.

    card Ox {1}
      Creature — Ox
      2/2
    card Elf {G}
      Creature — Elf
      1/1
      {T}: Add {G}.
    card Snowfield
      Snow Land
      {T}: Add {C}.
    card Signet {2}
      Artifact
      {1}, {T}: Add {W}{U}.
    card Gem {0}
      Artifact
      {T}, Sacrifice this artifact: Add one mana of any color.
    card Altar {3}
      Artifact
      Sacrifice a creature: Add {C}.
    card Drum {1}
      Artifact
      {T}, Tap an untapped creature you control: Add {C}.
    card Hub
      Land
      {T}, Pay 2 life: Add {W}.
    card Workshop
      Land
      {T}: Add {C}{C}. Spend this mana only to cast artifact spells or activate abilities of artifacts.
    card Unmasker
      Land
      {T}: Add {G}{G}. Spend this mana only to turn permanents face up.
    card Vault
      Land
      {T}, Pay X life: Add X {W}.
    card Cup {2}
      Artifact
      {2}: You gain 1 life.
    card Two {2}
      Instant
      You gain 2 life.
    card Pair {W}{W}
      Instant
      You gain 2 life.
    card Azure {W}{U}
      Instant
      You gain 2 life.
    card Either {W/U}{2/G}
      Instant
      You gain 2 life.
    card Oil {B/P}
      Instant
      You gain 5 life.
    card Frost {S}
      Instant
      You gain 2 life.
    card Void {C}
      Instant
      You gain 2 life.
    card Bargain {1}
      Instant
      As an additional cost to cast this spell, sacrifice an artifact.
      You gain 2 life.
    card Grand Plan {X}{R}
      Sorcery
      Kicker—Discard a card.
      Choose one —
      • Grand Plan deals X damage divided as you choose among any number of targets.
      • You gain X life.
    card Nap {X}{U}
      Instant
      Tap X target creatures. You gain X life.
    card Census {W}
      Instant
      You gain X life, where X is the number of creatures you control.
    card Drain {X}{B}
      Sorcery
      Spend only black mana on X.
      You gain X life.
    card End {0}
      Instant
      Destroy target creature.
    card Steal {0}
      Instant
      Gain control of target creature.
    card Hydra {X}{G}
      Creature — Hydra
      1/1
      This creature enters with X +1/+1 counters on it.
      {X}: You gain X life.
    card Watcher {1}
      Enchantment
      Whenever you cast a spell with {X} in its mana cost, you gain X life.
    card Tax {1}
      Enchantment
      Spells cost {2} more to cast.
    card Rebate {1}
      Enchantment
      Spells you cast cost {3} less to cast.
    card Helper {1}
      Creature — Wizard
      1/1
      Spells you cast cost {1} less to cast.
    card Offering {1}{B}
      Instant
      As an additional cost to cast this spell, sacrifice a creature.
      You gain 2 life.
    card Angel {1}
      Enchantment
      Players can't pay life or sacrifice creatures to cast spells or activate abilities.
    card Statue {1}
      Enchantment
      Your life total can't change.
    card Smith {1}
      Creature — Dwarf
      1/1
      Activated abilities of Equipment you control that target this creature cost {2} less to activate.
    card Sword {1}
      Artifact — Equipment
      Equip {2}
    card Ouphe {1}
      Enchantment
      Activated abilities of artifacts can't be activated.
    card Cycler {9}
      Artifact
      Cycling {0}
    card Engine {1}
      Artifact
      {T}, Pay 2 life, Discard a card, Exile a card from your graveyard, Sacrifice a creature: You get {E}{E}.
      {Q}, Pay {E}{E}: You gain 7 life.
    card Sage {2}
      Legendary Planeswalker — Sage
      Loyalty: 3
      +1: You gain 1 life.
      −X: You gain X life.
    card Chorus {2}{G}
      Instant
      Convoke
      You gain 2 life.
    card Dig {2}{U}
      Instant
      Delve
      You gain 2 life.
    card Tinker {2}{U}
      Instant
      Improvise
      You gain 2 life.
    card Charm {0}
      Instant
      Choose two —
      • Destroy target artifact.
      • Tap target creature.
      • You gain 1 life.
    card March {2}{W}
      Instant
      As an additional cost to cast this spell, you may exile any number of cards from your hand. This spell costs {2} less to cast for each card exiled this way.
      You gain 2 life.
    card Herald {0}
      Creature — Human
      1/1
      When this creature enters, choose one —
      • Destroy target artifact.
      • Destroy target enchantment.
    card Judge {0}
      Creature — Human
      1/1
      When this creature enters, choose one or more. Each mode must target a different player.
      • Target player gains 1 life.
      • Target player gains 2 life.
      • Target player gains 4 life.
    card Sweep {0}
      Instant
      Exile up to two target cards from a single graveyard.
    card Duel {0}
      Instant
      Tap two target creatures with different controllers.
    card Lurker {5}{G}
      Creature — Beast
      5/5
      Morph {X}{G}
      When this creature enters, you gain 100 life.
      When this creature is turned face up, you gain X life.
    card Sprout {5}{G}
      Creature — Plant
      1/1
      Megamorph {G}
    card Spy {5}{G}
      Creature — Rogue
      3/3
      Disguise {G}
      As this creature is turned face up, put two +1/+1 counters on it.
    card Summons {0}
      Sorcery
      Manifest the top card of your library.
    card Shroud {0}
      Sorcery
      Cloak the top card of your library.
    card Dread {0}
      Sorcery
      Manifest dread, then put a +1/+1 counter on that creature.
    card Unveil {0}
      Instant
      Turn target face-down creature face up.
    card Veil {0}
      Instant
      Turn target creature face down.
    card Twin {0}
      Instant
      Create a token that's a copy of target creature.
""")


def table(battlefield=(), hand=(), other=None, **more):
    zones = {zone: more.pop(zone) for zone in ("graveyard", "library") if zone in more}
    return Table(CARDS, {"battlefield": battlefield, "hand": hand, **zones}, other or {}, **more)


def can(at, text):
    return any(text in offer for offer in at.offered())


def tapped(at):
    return sorted(obj.name for obj in at.state.battlefield if obj.tapped)


def snapshot(at):
    state = at.state
    zones = [[obj.id for obj in zone] for player in state.players for zone in player.zones.values()]
    return zones, tapped(at), at.names("battlefield"), at.names("stack"), [(p.life, len(p.pool)) for p in state.players]
