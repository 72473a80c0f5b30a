"""Games that differ only in what a seat cannot know look the same to it, and nobody chooses blind."""

from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.model.events import Look, Reveal
from cardc.runtime.model.knowledge import is_hidden
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.prompts import Pick
from cardc.runtime.sampling.dealing import Dealer
from cardc.runtime.sampling.swapping import swap

HIDDEN = ("hand", "library")


def assert_nobody_chooses_blind(game):
    """Each card on offer is one that the player sees, under the id that it has now."""
    prompt = game.waiting_for
    for meaning in prompt.answers.values() if len(prompt.answers) > 1 else ():
        card = meaning[0] if isinstance(meaning, Way | Use) else meaning
        if isinstance(card, GameObject) and card.zone != "battlefield":
            assert not is_hidden(game.state, card, prompt.player), f"{prompt.question}: {card} is hidden"
            # What has gone can be kept as a target, or chosen as a source of damage (CR 115.7d, 609.7a).
            is_stale = card.successor and card.zone != "stack" and "source of your choice" not in prompt.question
            assert not is_stale, f"{prompt.question}: {card} has left its owner's {card.zone}"


def difference(one, other):
    """The first part in which two views or pictures differ."""
    if isinstance(one, tuple | list) and type(one) is type(other) and len(one) == len(other):
        names = getattr(one, "_fields", range(len(one)))
        return next(f"{name} {difference(a, b)}" for name, a, b in zip(names, one, other) if a != b)
    return f"is {one!r} in one and {other!r} in the other"


def assert_look_alike(one, other, seat, why):
    first, second = one.view(seat), other.view(seat)
    assert first == second, f"seat {seat} can tell {why}: {difference(first, second)}"
    assert list(first.answers) == list(second.answers), f"seat {seat} can tell {why} by the order of its answers"


def assert_view_tells_nothing(game, seat, random):
    """`sample` tries again until the view is right, which would hide a leak. This deals just once."""
    other = game.copy()
    dealer = Dealer(other.state, other.state.players[seat])
    while (deal := dealer.deal(random, {})) is None:
        pass
    if other.waiting_for and other.waiting_for.purpose == "priority":
        swap(other.state, deal)
        hidden = [card for card in deal if card.zone in HIDDEN]
        for card, id in zip(hidden, random.sample([card.id for card in hidden], len(hidden)), strict=True):
            card.id = id
        other = type(game)(other.state)
    else:  # the effects cannot be worked out afresh in the middle of something
        for place, card in deal.items():
            place.card = card
            if place.zone in HIDDEN:
                place.wear(card.resting_face)
    assert_look_alike(game, other, seat, "which the unknown cards are")


def _secret_picks(prompt):
    cards = {action: one for action, one in prompt.answers.items() if isinstance(action, Pick)}
    own = [action for action, one in cards.items() if getattr(one, "zone", "") in HIDDEN and one.owner is prompt.player]
    return own if len(own) > 1 else []


def is_secret_choice(game):
    return game.waiting_for.purpose in ("choice", "order") and bool(_secret_picks(game.waiting_for))


def _in_the_open(game):
    """What everyone has seen, worked out with none of the code that keeps track of who knows what."""
    state = game.state
    zones = [state.battlefield, state.stack, *(z for p in state.players for z in (p.graveyard, p.exile, p.command))]
    sizes = [(len(player.hand), len(player.library)) for player in state.players]
    shown = [len(state.this_turn(kind)) for kind in (Reveal, Look)]
    asked = game.waiting_for and (game.waiting_for.player.seat, game.waiting_for.question)
    return [[obj.name for obj in zone] for zone in zones], sizes, shown, state.turn, asked


def assert_choice_is_secret(game, random):
    """Whichever of their hidden cards a player picks, the others see the same, unless that card is then shown."""
    chooser, before = game.waiting_for.player, _in_the_open(game)
    if any("revealed" in key for key in game.state.standing if isinstance(key, str)):
        return
    if any(event.subject in game.waiting_for.answers.values() for event in game.state.this_turn(Reveal)):
        return  # they may be choosing among cards that lie face up
    one, other = game.copy(), game.copy()
    for each, action in zip((one, other), random.sample(_secret_picks(game.waiting_for), 2), strict=True):
        each.apply(action)
    after = _in_the_open(one)
    if after == _in_the_open(other) and after[2] == before[2]:
        for player in game.state.players:
            if player is not chooser:
                assert_look_alike(one, other, player.seat, f"the answer to {game.waiting_for.question!r}")


def deal_of(game):
    """Which card is where and with what id, and the shuffles to come."""
    state = game.state
    zones = [state.battlefield, state.stack, *(zone for player in state.players for zone in player.zones.values())]
    return [[(obj.id, obj.card.name) for obj in zone] for zone in zones], state.random.getstate()


def knowledge(game):
    """Who has seen which card, and each player's clues."""
    state = game.state
    zones = [state.battlefield, state.stack, *(zone for player in state.players for zone in player.zones.values())]
    clues = [[(clue.cards, [obj.id for obj in clue.places]) for clue in player.clues] for player in state.players]
    return {obj.id: obj.seen_by for zone in zones for obj in zone if obj.seen_by}, clues
