"""Events: proposed, rewritten by replacement effects, made to happen, then seen by triggers, history and the log."""

from cardc.runtime.model.events.base import *
from cardc.runtime.model.events.combat import *
from cardc.runtime.model.events.moves import *
from cardc.runtime.model.events.permanents import *
from cardc.runtime.model.events.players import *
from cardc.runtime.model.events.stack import *
