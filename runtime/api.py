"""All that generated code may name."""

# Packed, as a name to a line would make this five times as long.
# ruff: noqa: I001, RUF022
# fmt: off
from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.casting.announce import first_targets
from cardc.runtime.casting.copies import SpellCopied, cast_before, copy_for_each, make_copies
from cardc.runtime.casting.costs import (
    Assisted, CountsAs, Discount, Either, MillCost, NonzeroX, OWN_MANA_COST, PayEnergy, PayLife, PayMana, Performs,
    PutOwnCounters, RemoveCountersFrom, RemoveOwnCounters, Repeated, TAP, UNTAP_SYMBOL, amount_paid,
)
from cardc.runtime.casting.gifts import GivenAsCast, spells_open_to_gains
from cardc.runtime.casting.granting import cast_lately, is_first_cast
from cardc.runtime.casting.immediate import came_from, cast_now, in_chosen_order
from cardc.runtime.casting.limits import (
    CANT_ACTIVATE, CANT_ACTIVATE_BUT_MANA, CantActivate, LOYALTY_AS_INSTANT, LOYALTY_TWICE,
)
from cardc.runtime.casting.mana import (
    add_mana, any_color, any_combination, any_one_of, colors_among, could_produce, different_colors, expends,
    in_turn, mana_count, mana_spent, mana_spent_on_ability, spent_on_spells, with_each_color,
)
from cardc.runtime.casting.object_costs import (
    ChooseCost, DiscardCost, ExileCost, PutCountersCost, ReturnCost, RevealCost, SacrificeCost, TapCost,
    ToGraveyardCost, ToLibraryCost, UntapCost,
)
from cardc.runtime.casting.offers import can_pay, done_this_turn, most_payable, note_done, pay_any_amount
from cardc.runtime.casting.paid import (
    ChooseOpponent, chosen_as_cast, enter_attacking_instead, enter_with_less_loyalty, paid_with, symbols_paid_with_life,
    take_over_attack,
)
from cardc.runtime.casting.payment import must_pay, pay_if_able, pays
from cardc.runtime.casting.permissions import (
    OwnPermission, Permission, WITHOUT_PAYING, is_last_exiled, is_permitted, on_a_later_turn, permit, permitted_cards,
    was_cast_as_instant, while_exiled, will_enter_with,
)
from cardc.runtime.casting.prohibitions import (
    CANT_CAST, CANT_PLAY_LANDS, CASTS_ONLY_AS_SORCERY, CASTS_ONLY_ON_OWN_TURN, MOST_MORE_SPELLS, MOST_SPELLS_A_TURN,
)
from cardc.runtime.casting.retargeting import change_a_target, change_targets, choose_new_targets
from cardc.runtime.casting.spells import EXTRA_LANDS
from cardc.runtime.casting.totals import AbilityCostChange
from cardc.runtime.casting.ways_to_play import (
    AdditionalCost, AlternativeCost, CastOnlyIf, CostChange, LEGENDARY_SPELL, OwnCostChange, Splice,
)
from cardc.runtime.combat.rules import (
    ASSIGNS_BY_TOUGHNESS, ASSIGNS_NO_DAMAGE, ATTACKS_AS_THOUGH_HASTY, ATTACKS_DESPITE_DEFENDER, ATTACKS_ONLY_ALONE,
    ATTACK_TOLL, AsItAttacks, BLOCKED_DESPITE, BLOCKS_ANY_NUMBER, BLOCKS_DESPITE, BLOCK_TOLL, CANT_ATTACK,
    CANT_BE_BLOCKED, CANT_BLOCK, CombatRule, EXTRA_BLOCKS, FEWEST_BLOCKERS, FEWEST_FELLOW_ATTACKERS,
    FEWEST_FELLOW_BLOCKERS, GOADED, LURES, MAY_ASSIGN_AS_UNBLOCKED, MOST_ATTACKERS, MOST_BLOCKERS, MOST_BLOCKING,
    MUST_ATTACK, MUST_BE_BLOCKED, MUST_BLOCK,
)
from cardc.runtime.combat.status import (
    attacked_this_combat, attacking_power, become_blocked, blocked_this_combat, blockers_declared, combat_has_ended,
    entering_against, is_settled_in, is_unblocked, may_attack_at_once, players_attacked, players_attacked_this_turn,
    remove_from_combat, was_attacked_this_step,
)
from cardc.runtime.effects.changes import (
    AddColors, AddTypes, Boost, CantHave, Control, CopyOf, Gain, GainActivated, GainProtection, GainVariants,
    GiveControl, LAND_ABILITIES, Lose, LoseAllAbilities, LoseTypes, Rename, SetColors, SetSize, SetTypes, SwitchSize,
    cards_off_battlefield, variants_of,
)
from cardc.runtime.effects.continuous import establish, modify
from cardc.runtime.effects.durations import turn_has_passed, unless_lapsed
from cardc.runtime.effects.legality import (
    CANT_BE_EQUIPPED, HEXPROOF_IGNORED, LETHAL_BY_POWER, MUST_TARGET, NO_OTHER_AURAS, PLAYER_HEXPROOF,
    PLAYER_PROTECTION, PLAYER_SHROUD, UNTARGETABLE_BY_ABILITIES, UNTARGETABLE_BY_SPELLS,
)
from cardc.runtime.effects.phasing import CANT_PHASE_OUT
from cardc.runtime.effects.replacement import CANT_RANK, CONTROL_RANK, COPY_RANK, afterwards
from cardc.runtime.effects.turn_order import all_have_chosen, all_reach, by_controller, in_step
from cardc.runtime.engine.ending_the_turn import end_turn
from cardc.runtime.engine.state_based import NO_LEGEND_RULE, SURVIVES_WITHOUT_LIFE
from cardc.runtime.engine.turns import HAND_SIZE, LESS_HAND_SIZE, MORE_HAND_SIZE, NO_MAXIMUM_HAND_SIZE
from cardc.runtime.engine.untapping import DOESNT_UNTAP, MAY_STAY_TAPPED, MOST_UNTAPPED, UNTAPS_FOR_OTHERS
from cardc.runtime.mechanics.commander import (
    CHOOSE_A_BACKGROUND, CopiesAllowed, DOCTORS_COMPANION, MayBeCommander, PARTNER, PARTNER_WITH, Partner,
    commander_casts, commander_colors,
)
from cardc.runtime.mechanics.crewing import (
    CANT_CREW, CREWS_BY_TOUGHNESS, CREWS_WITH_MORE_POWER, RideCost, SADDLES_BY_TOUGHNESS, SADDLES_WITH_MORE_POWER,
)
from cardc.runtime.mechanics.day_night import DAY, DAYBOUND, DayNightChange, NIGHT, NIGHTBOUND, make_it
from cardc.runtime.mechanics.designations import (
    CANT_BE_SUSPECTED, is_goaded, is_saddled, restrain, saddle, suspect, undesignate,
)
from cardc.runtime.mechanics.dungeons import venture
from cardc.runtime.mechanics.exiled import (
    HAUNT, Plotted, become_foretold, become_plotted, could_begin_casting, encode, encoded_card, exile_and_trigger,
    exile_face_down, haunted_by, is_being_discarded, was_discarded_this_turn,
)
from cardc.runtime.mechanics.face_down import (
    AsTurnedUp, TurnedUp, TurnsUp, face_down, manifest, manifest_dread, turn_face_down, turn_face_up,
)
from cardc.runtime.mechanics.keyword_actions import (
    Exploitation, airbend, bolster, connive, earthbend, endure, exert, exploit, explore, fateseal, incubate,
    offer_tribute, time_travel,
)
from cardc.runtime.mechanics.layouts import (
    READ_AHEAD, SIEGE, enter_prepared, flip, is_transformed, prepare, reaches_chapter,
)
from cardc.runtime.mechanics.merging import mutating, times_mutated
from cardc.runtime.mechanics.player_designations import (
    INITIATIVE, MONARCH, START_YOUR_ENGINES, become_monarch, bestow_honor, holder_of, honors_due, take_initiative,
)
from cardc.runtime.mechanics.ring import is_ring_bearer, ring_bearer, tempt_with_ring
from cardc.runtime.mechanics.rooms import RoomCard, has_locked_door, turn_key, unlocked_doors
from cardc.runtime.model.abilities import (
    Activated, AsItResolves, Enchant, HexproofFrom, Instructions, Keyword, ManaAbility, ManaTerms, Modes, ObjectRule,
    On, OpeningHandAction, PlayerRule, Poisons, Protection, Replacement, SpellAbility, Static, Target, TriggerRule,
    Triggered, reading, this_object,
)
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.context import Context
from cardc.runtime.model.declaring import activated, mode, replacement, spell_ability, triggered
from cardc.runtime.model.dungeons import Dungeon, DungeonRoom
from cardc.runtime.model.durations import (
    END_OF_COMBAT, END_OF_TURN, END_OF_YOUR_NEXT_TURN, FOREVER, YOUR_NEXT_END_STEP, YOUR_NEXT_TURN, YOUR_NEXT_UPKEEP,
)
from cardc.runtime.model.events import (
    Activation, Arrived, Attachment, Attack, BecomesBlocked, Block, CountersPut, CountersRemoved, Damage, Defeat,
    Designation, Destruction, Draw, Draws, Entry, Fighting, LifeGain, LifeLoss, LifePaid, ManaAdded, ManaSpent, Milling,
    ObjectAction, Phasing, PlayerAction, SpellCast, StepBegins, Tapping, Targeting, TokenCreation, Transformation,
    Unblocked, Untapping, ZoneChange,
)
from cardc.runtime.model.forms import Prototype, bestowed, is_face_down
from cardc.runtime.model.grants import activated_abilities, had_while, mana_abilities
from cardc.runtime.model.knowledge import HAND_REVEALED, LOOKS_AT_TOP_CARD, TOP_CARD_REVEALED
from cardc.runtime.model.mana import (
    CantPay, KeepsMana, ManaReplacement, ManaTrigger, PaysLifeFor, SpendsManaAs, SpendsOnly,
)
from cardc.runtime.model.mandates import Mandate
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.size_limits import repeats
from cardc.runtime.verbs.chance import DieRoll, LOST, WON, clash, count_heads, flip_coin, flip_coins, roll_die
from cardc.runtime.verbs.choices import (
    at_random, choose, choose_anchor, choose_basic_land_type, choose_branch, choose_card_name, choose_card_type,
    choose_color, choose_creature_type, choose_land_type, choose_number, choose_opponent, choose_up_to, chosen_colors,
    chosen_number, chosen_types, has_chosen_name, has_chosen_type, is_entering, may, pick_colors, pick_subtypes,
    remember_choice, remembered_choice, repetitions, simultaneously,
)
from cardc.runtime.verbs.comparisons import (
    Aspect, all_alike, all_differ, is_most_common, kinds_among, most_alike, shares,
)
from cardc.runtime.verbs.copying import LoseManaCost, copiable_values, enter_as, enter_sized, resolving_ability
from cardc.runtime.verbs.counters import (
    can_put_counters, counters_on, distribute_counters, double_counters, match_counters, move_counters, proliferate,
    put_counters, remove_chosen_counters, remove_counters, share_out_counters, size_counter,
)
from cardc.runtime.verbs.damage import (
    DamageAtOnce, damaged_this_way, deal_damage, deal_divided_damage, deal_own_damage, excess_damage_dealt, fight,
)
from cardc.runtime.verbs.history import (
    as_cast, cast_in_own_main_phase, entered_from, is_first, is_in_first_batch, is_new_since_last_upkeep,
    opens_draw_step, place_among, spell_that_became, times_activated, times_resolved, was_announced,
)
from cardc.runtime.verbs.last_known import cards_of, permanents_of
from cardc.runtime.verbs.library import (
    CANT_DRAW, CANT_SEARCH, CANT_SEARCH_OWN, RevealedAsDrawn, announce, bottom_cards, can_draw, choose_pile, draw,
    draw_cards, look_at, mill, outside_cards, put_on_top_or_bottom, reveal, scry, search, search_for_all,
    search_for_each, search_zones, searched_library, separate, shuffle, shuffle_into_library, surveil, top_cards,
    top_cards_until,
)
from cardc.runtime.verbs.life import (
    CANT_GAIN_LIFE, CANT_LOSE, CANT_WIN, can_gain_life, exchange_life, gain_life, lose_game, lose_life, set_life,
    win_game,
)
from cardc.runtime.verbs.permanents import (
    CANT_TRANSFORM, attach, class_level, designate, exchange_control, regenerate, regenerate_now,
    remove_damage, skip_next_untap, tap, transform, trigger_now, unattach, untap,
)
from cardc.runtime.verbs.prevention import (
    UNPREVENTABLE, UNPREVENTABLE_IN_COMBAT, choose_source, chosen_source, damage_prevented, possible_sources, prevent,
    prevent_from_shield, redirect, unpreventable,
)
from cardc.runtime.verbs.queries import (
    any_target, apart, attachments_of, attacked_by, controllers_of, count, current_targets, defending_players, devotion,
    distinct, has_adventure, has_x_in_cost, height_above, is_modified, mana_symbols, objects_among, owners_of,
    party_size, players_among, source_of, sparing_last, targets_of, times_paid, times_paid_for,
)
from cardc.runtime.verbs.stack import CANT_BE_COUNTERED, DivertsNext, counter, divert_on_resolving
from cardc.runtime.verbs.statuses import pair, paired_with, phase_out
from cardc.runtime.verbs.tokens import (
    add_tokens, create_attached, create_copies, create_emblem, create_together, create_tokens, multiply_tokens,
    populate,
)
from cardc.runtime.verbs.turns import (
    BEGINNING_PHASE, COMBAT_PHASE, MAIN_PHASE, SKIPS_DRAW_STEP, SKIPS_EXTRA_TURNS, SKIPS_UNTAP_STEP, SKIPS_UPKEEP_STEP,
    UPKEEP_ALONE, add_phases, establish_next_turn, establish_next_untap, is_first_combat, is_second_main_phase,
    skip_next,
)
from cardc.runtime.verbs.voting import has_most_votes, vote_on_objects, vote_on_words, votes_for
from cardc.runtime.verbs.zones import (
    CANT_BE_REGENERATED, can_be_made_to_sacrifice, destroy, discard, exile, exile_one_by_one, exiled_with,
    put_into_graveyard, put_into_hand, put_into_library, put_onto_battlefield, sacrifice, went_to,
)
from cardc.terms.keywords import (
    BANDING, CHANGELING, CONVOKE, DEATHTOUCH, DEFENDER, DELVE, DEVOID, DOUBLE_STRIKE, FIRST_STRIKE, FLASH, FLYING, FUSE,
    HASTE, HEXPROOF, IMPROVISE, INDESTRUCTIBLE, INFECT, LIFELINK, MENACE, PHASING, REACH, SHROUD, SPLIT_SECOND, TRAMPLE,
    VIGILANCE, WITHER,
)
from cardc.terms.mana import B, C, G, MANA_TYPES, P, R, S, SYMBOL_PATTERN, U, W, X, hybrid, mana
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, LAND_TYPES, NONBASIC_LAND_TYPES
from cardc.terms.words import (
    ARTIFACT, BASIC, BATTLE, BATTLEFIELD, BEGIN_COMBAT, BLACK, BLUE, CARD_TYPES, CLEANUP, COLORS, COMBAT_DAMAGE,
    COMMAND, CREATURE, DECLARE_ATTACKERS, DECLARE_BLOCKERS, DRAW, ENCHANTMENT, END, END_COMBAT, EXILE,
    FIRST_STRIKE_DAMAGE, GRAVEYARD, GREEN, HAND, INSTANT, KINDRED, LAND, LEGENDARY, LIBRARY, MAIN1, MAIN2, OUTSIDE,
    PERMANENT_TYPES, PLANESWALKER, RED, SNOW, SORCERY, STACK, UNTAP, UPKEEP, WHITE, WORLD, ZONES,
)

__all__ = [
    "ARTIFACT", "ASSIGNS_BY_TOUGHNESS", "ASSIGNS_NO_DAMAGE", "ATTACKS_AS_THOUGH_HASTY", "ATTACKS_DESPITE_DEFENDER",
    "ATTACKS_ONLY_ALONE", "ATTACK_TOLL", "AbilityCostChange", "Activated", "Activation", "AddColors", "AddTypes",
    "AdditionalCost", "AlternativeCost", "Arrived", "AsItAttacks", "AsItResolves", "AsTurnedUp", "Aspect", "Assisted",
    "Attachment", "Attack", "B", "BANDING", "BASIC", "BASIC_LAND_TYPES", "BATTLE", "BATTLEFIELD", "BEGINNING_PHASE",
    "BEGIN_COMBAT", "BLACK", "BLOCKED_DESPITE", "BLOCKS_ANY_NUMBER", "BLOCKS_DESPITE", "BLOCK_TOLL", "BLUE",
    "BecomesBlocked", "Block", "Boost", "C", "CANT_ACTIVATE", "CANT_ACTIVATE_BUT_MANA", "CANT_ATTACK",
    "CANT_BE_BLOCKED", "CANT_BE_COUNTERED", "CANT_BE_EQUIPPED", "CANT_BE_REGENERATED", "CANT_BE_SUSPECTED",
    "CANT_BLOCK", "CANT_CAST", "CANT_CREW", "CANT_DRAW", "CANT_GAIN_LIFE", "CANT_LOSE", "CANT_PHASE_OUT",
    "CANT_PLAY_LANDS", "CANT_RANK", "CANT_SEARCH", "CANT_SEARCH_OWN", "CANT_TRANSFORM", "CANT_WIN", "CARD_TYPES",
    "CASTS_ONLY_AS_SORCERY", "CASTS_ONLY_ON_OWN_TURN", "CHANGELING", "CHOOSE_A_BACKGROUND", "CLEANUP", "COLORS",
    "COMBAT_DAMAGE", "COMBAT_PHASE", "COMMAND", "CONTROL_RANK", "CONVOKE", "COPY_RANK", "CREATURE", "CREATURE_TYPES",
    "CREWS_BY_TOUGHNESS", "CREWS_WITH_MORE_POWER", "CantActivate", "CantHave", "CantPay", "Card", "CastOnlyIf",
    "ChooseCost", "ChooseOpponent", "CombatRule", "Context", "Control", "CopiesAllowed", "CopyOf", "CostChange",
    "CountersPut", "CountersRemoved", "CountsAs", "DAY", "DAYBOUND", "DEATHTOUCH", "DECLARE_ATTACKERS",
    "DECLARE_BLOCKERS", "DEFENDER", "DELVE", "DEVOID", "DOCTORS_COMPANION", "DOESNT_UNTAP", "DOUBLE_STRIKE", "DRAW",
    "Damage", "DamageAtOnce", "DayNightChange", "Defeat", "Designation", "Destruction", "DieRoll", "DiscardCost",
    "Discount", "DivertsNext", "Draw", "Draws", "Dungeon", "DungeonRoom", "ENCHANTMENT", "END", "END_COMBAT",
    "END_OF_COMBAT", "END_OF_TURN", "END_OF_YOUR_NEXT_TURN", "EXILE", "EXTRA_BLOCKS", "EXTRA_LANDS", "Either",
    "Enchant", "Entity", "Entry", "ExileCost", "Exploitation", "FEWEST_BLOCKERS", "FEWEST_FELLOW_ATTACKERS",
    "FEWEST_FELLOW_BLOCKERS", "FIRST_STRIKE", "FIRST_STRIKE_DAMAGE", "FLASH", "FLYING", "FOREVER", "FUSE", "Face",
    "Fighting", "G", "GOADED", "GRAVEYARD", "GREEN", "Gain", "GainActivated", "GainProtection", "GainVariants",
    "GameObject", "GiveControl", "GivenAsCast", "HAND", "HAND_REVEALED", "HAND_SIZE", "HASTE", "HAUNT", "HEXPROOF",
    "HEXPROOF_IGNORED", "HexproofFrom", "IMPROVISE", "INDESTRUCTIBLE", "INFECT", "INITIATIVE", "INSTANT",
    "Instructions", "KINDRED", "KeepsMana", "Keyword", "LAND", "LAND_ABILITIES", "LAND_TYPES", "LEGENDARY",
    "LEGENDARY_SPELL", "LESS_HAND_SIZE", "LETHAL_BY_POWER", "LIBRARY", "LIFELINK", "LOOKS_AT_TOP_CARD", "LOST",
    "LOYALTY_AS_INSTANT", "LOYALTY_TWICE", "LURES", "LifeGain", "LifeLoss", "LifePaid", "Lose", "LoseAllAbilities",
    "LoseManaCost", "LoseTypes", "MAIN1", "MAIN2", "MAIN_PHASE", "MANA_TYPES", "MAY_ASSIGN_AS_UNBLOCKED",
    "MAY_STAY_TAPPED", "MENACE", "MONARCH", "MORE_HAND_SIZE", "MOST_ATTACKERS", "MOST_BLOCKERS", "MOST_BLOCKING",
    "MOST_MORE_SPELLS", "MOST_SPELLS_A_TURN", "MOST_UNTAPPED", "MUST_ATTACK", "MUST_BE_BLOCKED", "MUST_BLOCK",
    "MUST_TARGET", "ManaAbility", "ManaAdded", "ManaReplacement", "ManaSpent", "ManaTerms", "ManaTrigger", "Mandate",
    "MayBeCommander", "MillCost", "Milling", "Modes", "NIGHT", "NIGHTBOUND", "NONBASIC_LAND_TYPES", "NO_LEGEND_RULE",
    "NO_MAXIMUM_HAND_SIZE", "NO_OTHER_AURAS", "NonzeroX", "OUTSIDE", "OWN_MANA_COST", "ObjectAction", "ObjectRule",
    "On", "OpeningHandAction", "OwnCostChange", "OwnPermission", "P", "PARTNER", "PARTNER_WITH", "PERMANENT_TYPES",
    "PHASING", "PLANESWALKER", "PLAYER_HEXPROOF", "PLAYER_PROTECTION", "PLAYER_SHROUD", "Partner", "PayEnergy",
    "PayLife", "PayMana", "PaysLifeFor", "Performs", "Permission", "Phasing", "Player", "PlayerAction", "PlayerRule",
    "Plotted", "Poisons", "Protection", "Prototype", "PutCountersCost", "PutOwnCounters", "R", "REACH", "READ_AHEAD",
    "RED", "RemoveCountersFrom", "RemoveOwnCounters", "Rename", "Repeated", "Replacement", "ReturnCost", "RevealCost",
    "RevealedAsDrawn", "RideCost", "RoomCard", "S", "SADDLES_BY_TOUGHNESS", "SADDLES_WITH_MORE_POWER", "SHROUD",
    "SIEGE", "SKIPS_DRAW_STEP", "SKIPS_EXTRA_TURNS", "SKIPS_UNTAP_STEP", "SKIPS_UPKEEP_STEP", "SNOW", "SORCERY",
    "SPLIT_SECOND", "STACK", "START_YOUR_ENGINES", "SURVIVES_WITHOUT_LIFE", "SYMBOL_PATTERN", "SacrificeCost",
    "SetColors", "SetSize", "SetTypes", "SpecialAction", "SpellAbility", "SpellCast", "SpellCopied", "SpendsManaAs",
    "SpendsOnly", "Splice", "Static", "StepBegins", "SwitchSize", "TAP", "TOP_CARD_REVEALED", "TRAMPLE", "TapCost",
    "Tapping", "Target", "Targeting", "Terms", "ToGraveyardCost", "ToLibraryCost", "TokenCreation", "Transformation",
    "TriggerRule", "Triggered", "TurnedUp", "TurnsUp", "U", "UNPREVENTABLE", "UNPREVENTABLE_IN_COMBAT", "UNTAP",
    "UNTAPS_FOR_OTHERS", "UNTAP_SYMBOL", "UNTARGETABLE_BY_ABILITIES", "UNTARGETABLE_BY_SPELLS", "UPKEEP",
    "UPKEEP_ALONE", "Unblocked", "UntapCost", "Untapping", "VIGILANCE", "W", "WHITE", "WITHER", "WITHOUT_PAYING", "WON",
    "WORLD", "X", "YOUR_NEXT_END_STEP", "YOUR_NEXT_TURN", "YOUR_NEXT_UPKEEP", "ZONES", "ZoneChange", "activated",
    "activated_abilities", "add_mana", "add_phases", "add_tokens", "afterwards", "airbend", "all_alike", "all_differ",
    "all_have_chosen", "all_reach", "amount_paid", "announce", "any_color", "any_combination", "any_one_of",
    "any_target", "apart", "as_cast", "at_random", "attach", "attachments_of", "attacked_by", "attacked_this_combat",
    "attacking_power", "become_blocked", "become_foretold", "become_monarch", "become_plotted", "bestow_honor",
    "bestowed", "blocked_this_combat", "blockers_declared", "bolster", "bottom_cards", "by_controller", "came_from",
    "can_be_made_to_sacrifice", "can_draw", "can_gain_life", "can_pay", "can_put_counters", "cards_off_battlefield",
    "cast_before", "cards_of", "cast_in_own_main_phase", "cast_lately", "cast_now", "change_a_target", "change_targets",
    "choose", "choose_anchor", "choose_basic_land_type", "choose_branch", "choose_card_name", "choose_card_type",
    "choose_color", "choose_creature_type", "choose_land_type", "choose_new_targets", "choose_number",
    "choose_opponent", "choose_pile", "choose_source", "choose_up_to", "chosen_as_cast", "chosen_colors",
    "chosen_number", "chosen_source", "chosen_types", "clash", "class_level", "colors_among", "combat_has_ended",
    "commander_casts", "commander_colors", "connive", "controllers_of", "copiable_values", "copy_for_each",
    "could_begin_casting", "could_produce", "count", "count_heads", "counter", "counters_on", "create_attached",
    "create_copies", "create_emblem", "create_together", "create_tokens", "current_targets", "damage_prevented",
    "damaged_this_way", "deal_damage", "deal_divided_damage", "deal_own_damage", "defending_players", "designate",
    "destroy", "devotion", "different_colors", "discard", "distinct", "distribute_counters", "divert_on_resolving",
    "done_this_turn", "double_counters", "draw", "draw_cards", "earthbend", "encode", "encoded_card", "end_turn",
    "endure", "enter_as", "enter_attacking_instead", "enter_prepared", "enter_sized", "enter_with_less_loyalty",
    "entered_from", "entering_against", "establish", "establish_next_turn", "establish_next_untap",
    "excess_damage_dealt", "exchange_control", "exchange_life", "exert", "exile", "exile_and_trigger",
    "exile_face_down", "exile_one_by_one", "exiled_with", "expends", "exploit", "explore", "face_down", "fateseal",
    "fight", "first_targets", "flip", "flip_coin", "flip_coins", "gain_life", "had_while", "has_adventure",
    "has_chosen_name", "has_chosen_type", "has_locked_door", "has_most_votes", "has_x_in_cost", "haunted_by",
    "height_above", "holder_of", "honors_due", "hybrid", "in_chosen_order", "in_step", "in_turn", "incubate",
    "is_being_discarded", "is_entering", "is_face_down", "is_first", "is_first_cast", "is_first_combat", "is_goaded",
    "is_in_first_batch", "is_last_exiled", "is_modified", "is_most_common", "is_new_since_last_upkeep", "is_permitted",
    "is_ring_bearer", "is_saddled", "is_second_main_phase", "is_settled_in", "is_transformed", "is_unblocked",
    "kinds_among", "look_at", "lose_game", "lose_life", "make_copies", "make_it", "mana", "mana_abilities",
    "mana_count", "mana_spent", "mana_spent_on_ability", "mana_symbols", "manifest", "manifest_dread", "match_counters",
    "may", "may_attack_at_once", "mill", "mode", "modify", "most_alike", "most_payable", "move_counters",
    "multiply_tokens", "must_pay", "mutating", "note_done", "objects_among", "offer_tribute", "on_a_later_turn",
    "opens_draw_step", "outside_cards", "owners_of", "paid_with", "pair", "paired_with", "party_size", "pay_any_amount",
    "pay_if_able", "pays", "permanents_of", "permit", "permitted_cards", "phase_out", "pick_colors", "pick_subtypes",
    "place_among", "players_among", "players_attacked", "players_attacked_this_turn", "populate", "possible_sources",
    "prepare", "prevent", "prevent_from_shield", "proliferate", "put_counters", "put_into_graveyard", "put_into_hand",
    "put_into_library", "put_on_top_or_bottom", "put_onto_battlefield", "reaches_chapter", "reading", "redirect",
    "regenerate", "regenerate_now", "remember_choice", "remembered_choice", "remove_chosen_counters", "remove_counters",
    "remove_damage", "remove_from_combat", "repeats", "repetitions", "replacement", "resolving_ability", "restrain",
    "reveal", "ring_bearer", "roll_die", "sacrifice", "saddle", "scry", "search", "search_for_all", "search_for_each",
    "search_zones", "searched_library", "separate", "set_life", "share_out_counters", "shares", "shuffle",
    "shuffle_into_library", "simultaneously", "size_counter", "skip_next", "skip_next_untap", "source_of",
    "sparing_last", "spell_ability", "spell_that_became", "spells_open_to_gains", "spent_on_spells", "surveil",
    "suspect", "symbols_paid_with_life", "take_initiative", "take_over_attack", "tap", "targets_of", "tempt_with_ring",
    "this_object", "time_travel", "times_activated", "times_mutated", "times_paid", "times_paid_for", "times_resolved",
    "top_cards", "top_cards_until", "transform", "trigger_now", "triggered", "turn_face_down", "turn_face_up",
    "turn_has_passed", "turn_key", "unattach", "undesignate", "unless_lapsed", "unlocked_doors", "unpreventable",
    "untap", "variants_of", "venture", "vote_on_objects", "vote_on_words", "votes_for", "was_announced",
    "was_attacked_this_step", "was_cast_as_instant", "was_discarded_this_turn", "went_to", "while_exiled",
    "will_enter_with", "win_game", "with_each_color",
]
