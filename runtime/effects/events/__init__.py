"""Events: proposed, rewritten by replacement effects, made to happen, then seen by triggers, history and the log."""

from cardc.runtime.effects.events.base import *
from cardc.runtime.effects.events.combat import *
from cardc.runtime.effects.events.moves import *
from cardc.runtime.effects.events.permanents import *
from cardc.runtime.effects.events.players import *
from cardc.runtime.effects.events.stack import *
