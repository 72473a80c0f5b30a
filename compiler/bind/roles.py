"""The parties to the event of a trigger or replacement effect, as things for later words to mean."""

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.whereabouts import zones_after
from cardc.dsl.ast import qualities, refs
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import (
    EventPattern,
    Node,
    Ref,
    span_of,
    walk,
)
from cardc.dsl.ast.events import (
    Activates,
    Attacks,
    BecomesBlocked,
    Blocks,
    Casts,
    DealsDamage,
    alternatives,
    bystanders_of,
    plain,
    roles_of,
)
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.stack import CounterSpell
from cardc.dsl.ast.zones import ANYWHERE, Zones

_OF_CREATURES = (Attacks, Blocks, BecomesBlocked)  # CR 506.3


def bring_up_roles(owner: Node, event: EventPattern, binder: Antecedents) -> None:
    mark = len(binder.known)
    binder.visit(event)
    binder.set_aside(mark)
    options = [roles_of(option) for option in alternatives(event)]
    roles = _bystanders(event, binder)
    kinds = {type(plain(option)) for option in alternatives(event)}
    if Activates in kinds and kinds <= {Activates, Casts}:  # "copy that spell or ability"
        roles.append(Referent(event, "role", nouns=frozenset({"ability", "spell"}), word="stacked"))
    binder.known += roles
    for role in _by_prominence(options[0], owner):
        found = [option.get(role) for option in options]
        if (ref := found[0]) is None or None in found or isinstance(ref, refs.You):
            continue
        zones = _zones_of_party(owner, event, role)
        if all(isinstance(other, refs.This) for other in found):
            binder.known.append(Referent(keeping_span(refs.This(), ref), "mention", nouns=binder.own_nouns))
            if zones != ANYWHERE:
                binder.whereabouts.put(binder.known[-1], zones)
            continue
        nouns = frozenset().union(*(binder.nouns_of(other) for other in found if other))
        if role == "subject" and all(isinstance(plain(one), _OF_CREATURES) for one in alternatives(event)):
            nouns |= {"creature"}
        either = ref.parts if isinstance(ref, refs.Several) else (ref,)
        plural = any(isinstance(one, refs.Chosen) and refs.is_plural(one) for one in either)
        if len(options) == 1 and not plural and "player" not in options[0]:
            for part in qualities.conjuncts(getattr(ref, "quality", qualities.Kind("card"))):
                if (
                    isinstance(part, qualities.ControlledBy)
                    and isinstance(part.player, refs.Chosen)
                    and role != "recipient"
                ):
                    roles.append(Referent(part.player, "role", "player", word=f"{role}.controller"))
                    binder.known.append(roles[-1])
        roles.append(Referent(ref, "role", refs.sort_of(ref), plural, nouns, role, zones=zones))
        binder.known.append(roles[-1])
        if role == "other":  # it is the ability that was activated
            roles[-1].same_as = next((one for one in roles if one.word == "stacked"), None)
        if isinstance(ref, refs.Host):
            binder.whereabouts.put(roles[-1], zones)
    if host := _host_in_two_roles(event):
        roles.append(Referent(host, "role", refs.sort_of(host), False, binder.nouns_of(host), "affected"))
        binder.known.append(roles[-1])
    if all(option.measured for option in alternatives(event)):
        roles.append(Referent(event, "number", word="event"))
        binder.known.append(roles[-1])
    binder.out.roles[id(owner)] = roles


def _zones_of_party(owner: Node, event: EventPattern, role: str) -> Zones:
    """An event that is being replaced has not happened, and may never."""
    if not isinstance(owner, Triggered):
        return ANYWHERE
    return Zones().union(*(zones_after(one, role, roles_of(one)[role]) for one in alternatives(event)))


def _host_in_two_roles(event: EventPattern) -> refs.Host | None:
    """As in "enchanted creature becomes tapped or is dealt damage"."""
    options = [plain(option) for option in alternatives(event)]
    if len({isinstance(option, DealsDamage) for option in options}) < 2:
        return None
    first, *rest = (roles_of(one).get("recipient" if isinstance(one, DealsDamage) else "subject") for one in options)
    return first if isinstance(first, refs.Host) and all(other == first for other in rest) else None


def _bystanders(event: EventPattern, binder: Antecedents) -> list[Referent]:
    """What the event mentions besides its parties: whose graveyard it is, or what the spell targets."""
    players = [(word, ref) for word, ref in bystanders_of(event).items() if isinstance(ref, refs.Chosen)]
    found = [Referent(ref, "role", "player", word=word) for word, ref in players]
    spell = roles_of(event).get("subject")
    for part in qualities.conjuncts(spell.quality) if isinstance(spell, refs.Chosen) else ():
        if not isinstance(part, qualities.Targets) or refs.sort_of(part.what) != "object":
            continue
        if isinstance(part.what, refs.Each if part.only else refs.Chosen) and refs.is_plural(part.what):
            found.append(Referent(part, "role", "object", not part.only, binder.nouns_of(part.what), "targets"))
    return found


def _by_prominence(roles: dict[str, Ref], owner: Node) -> tuple[str, ...]:
    """The roles with the clause's own subject last, as that is what "it" means. Only a spell can be countered."""
    starts = {role: span[0] for role, ref in roles.items() if (span := span_of(ref))}
    is_passive = "recipient" in starts and len(starts) > 1 and min(starts.values()) == starts["recipient"]
    if (
        isinstance(ability := roles.get("other"), refs.Chosen)
        and qualities.Kind("ability") in qualities.conjuncts(ability.quality)
        and "player" in roles
    ):
        return "player", "subject", "other"  # "whenever you activate an ability of a creature, copy it"
    if is_passive and not any(
        isinstance(part, CounterSpell) and part.what == refs.Pronoun("object", False) for part in walk(owner)
    ):
        return "player", "other", "subject", "recipient"
    return "player", "recipient", "other", "subject"
