"""What players have, or last had if they have left the game (CR 800.4i). It is for measuring, and not to act on."""

from cardc.runtime.model.cards import Face
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject, Player
from cardc.terms.words import BATTLEFIELD, HAND, LIBRARY, Zone

_UNSEEN = Face(name="", types=frozenset()).as_card()


def cards_of(ctx: Context, zone: Zone, players: Some[Player]) -> list[GameObject]:
    return [card for one in listed(players) for card in (_last_in(zone, one) if one.lost else ctx.cards_in(zone, one))]


def permanents_of(ctx: Context, players: Some[Player]) -> list[GameObject]:
    named = listed(players)
    present = [obj for obj in ctx.battlefield if obj.controller in named]
    return present + [obj for player in named if player.lost for obj in _last_in(BATTLEFIELD, player)]


def _last_in(zone: Zone, player: Player) -> list[GameObject]:
    if zone in (HAND, LIBRARY):  # only their number was known
        size = player.last_hand_size if zone == HAND else player.last_library_size
        return [GameObject(0, _UNSEEN, _UNSEEN.resting_face, player, zone, False)] * size
    return [obj for obj in player.last_known if obj.zone == zone and (zone == BATTLEFIELD or not obj.token)]
