"""Games that the first release saved open at the position that it noted."""

import json
import lzma

from cardc.apps.loading import load_module
from cardc.runtime.game import Game


def names(zone):
    return sorted(each.name for each in zone)


def position(game):
    state = game.state
    return {
        "turn": state.turn,
        "step": state.step,
        "deciding": game.waiting_for and game.waiting_for.player.seat,
        "stack": len(state.stack),
        "battlefield": names(state.battlefield),
        "life": [player.life for player in state.players],
        "hands": [names(player.hand) for player in state.players],
        "graveyards": [names(player.graveyard) for player in state.players],
    }


def test_nothing_stored_goes_untested(shared):
    assert {path.name.partition("-")[0] for path in (shared / "stored").iterdir()} == {"log", "saves"}


def test_each_save_opens_where_it_was(shared, batch):
    files = sorted((shared / "stored").glob("saves-*.jsonl.xz"))
    stored = [json.loads(line) for file in files for line in lzma.decompress(file.read_bytes()).splitlines()]
    used = {name for each in stored for name in json.loads(each["save"])["cards"]}
    cards = {card.name: load_module(card.python) for card in batch.cards if card.name in used}
    assert stored
    assert [position(Game.load(each["save"], cards)) for each in stored] == [each["position"] for each in stored]
