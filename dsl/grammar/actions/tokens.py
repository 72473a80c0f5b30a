"""Describing and creating tokens."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Amount, Effect, Ref, walk
from cardc.dsl.ast.continuous import SetSize
from cardc.dsl.ast.flow import OneOf
from cardc.dsl.ast.keyword_actions import CreateAttached
from cardc.dsl.ast.qualities import ControlledBy, IsType, all_of
from cardc.dsl.ast.refs import Each, Pronoun, Several
from cardc.dsl.ast.tokens import CreateTogether, CreateTokens, GetEmblem, TokenFace
from cardc.dsl.ast.zone_verbs import Move, ToBattlefield
from cardc.dsl.grammar.actions.sentences import rewrite_last, with_verb
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import RIDER, VERB
from cardc.terms.words import COLORS, CardType, Color, Supertype

Types = tuple[tuple[Supertype, ...], tuple[CardType, ...], tuple[str, ...]]

TYPES: Rule[Types] = Rule("types")  # "Golem artifact creature"
TYPES.add("<supertype>", lambda word: ((word,), (), ()))
TYPES.add("<card_type>", lambda word: ((), (word,), ()))
TYPES.add("<subtype>", lambda word: ((), (), (word,)))
TYPES.add("<types> <card_type>", lambda types, word: (types[0], (*types[1], word), types[2]))
TYPES.add("<types> <subtype>", lambda types, word: (types[0], types[1], (*types[2], word)))

PAINT: Rule[tuple[Color, ...]] = Rule("paint")
PAINT.add("<colors>")
PAINT.add("colorless", lambda: ())

TOKEN: Rule[TokenFace] = Rule("token")


@TOKEN.phrase("[?legendary] [<size>] <paint> <types> token(s)")
def described(
    legendary: bool, size: tuple[Amount, Amount] | None, colors: tuple[Color, ...], types: Types
) -> TokenFace | None:
    supertypes, card_types, subtypes = types
    if not card_types or ("Creature" in card_types and size is None):
        return None
    power, toughness = size or (None, None)
    supertypes = ("Legendary", *supertypes) if legendary else supertypes
    return TokenFace(None, supertypes, card_types, subtypes, colors, power, toughness, ())


def _with_abilities(token: TokenFace, abilities: tuple[Ability, ...]) -> TokenFace:
    return replace(token, abilities=token.abilities + abilities)


@TOKEN.phrase("<paint> <types> token(s) (with | . it has | . they have | . those creatures have) <granted>")
def sized_by_ability(colors: tuple[Color, ...], types: Types, abilities: tuple[Ability, ...]) -> TokenFace | None:
    """A creature token with no size given, as an ability defines it (CR 208.2a)."""
    sizes = [part for ability in abilities for part in walk(ability) if isinstance(part, SetSize) and part.defining]
    if "Creature" not in types[1] or not any(size.power and size.toughness for size in sizes):
        return None
    return TokenFace(None, *types, colors, Num(0), Num(0), abilities)


@TOKEN.phrase("[?legendary] <size> <types> token(s) [with <granted>] that ('s | are) <several_colors>")
def colors_last(
    legendary: bool,
    size: tuple[Amount, Amount],
    types: Types,
    more: tuple[Ability, ...] | None,
    colors: tuple[Color, ...],
) -> TokenFace | None:
    return (token := described(legendary, size, colors, types)) and _with_abilities(token, more or ())


SEVERAL_COLORS: Rule[tuple[Color, ...]] = Rule("several_colors")
SEVERAL_COLORS.add("<colors>")
SEVERAL_COLORS.add("all colors", lambda: tuple(COLORS))

TOKEN.add("<declared_token> token(s)")
TOKEN.add("<token> with <granted>", _with_abilities)
TOKEN.add("<token> named <name>", lambda token, name: replace(token, name=name))

TOKENS: Rule[CreateTokens] = Rule("tokens")
TOKENS.add("<count> [?tapped] <token>", lambda amount, tapped, token: CreateTokens(amount, token, tapped))
TOKENS.add("<count> tapped and attacking <token>", lambda amount, token: CreateTokens(amount, token, True, True))
TOKENS.add("a number of [?tapped] <token> equal to <amount>", lambda tapped, token, n: CreateTokens(n, token, tapped))
TOKENS.add("<name> , <count> <token>", lambda name, n, token: CreateTokens(n, replace(token, name=name)))
TOKENS.add(
    "<count> [?tapped] token(s) that ('s a copy | are copies) of <object>",
    lambda amount, tapped, original: CreateTokens(amount, original, tapped),
)
TOKENS.add("<tokens> that ('s | are) tapped and attacking", lambda made: replace(made, tapped=True, attacking=True))
TOKENS.add("<tokens> that ('s | are) attacking", lambda made: replace(made, attacking=True))
TOKENS.add(
    "<count> tapped and attacking token(s) that ('s a copy | are copies) of <object>",
    lambda amount, original: CreateTokens(amount, original, tapped=True, attacking=True),
)
TOKENS.add(
    "a number of <token> that are tapped and attacking equal to <amount>", lambda t, n: CreateTokens(n, t, True, True)
)
series("tokens_choice", "tokens", "or", single=False)
VERB.add("create(s) [your choice of] <tokens_choice>", OneOf)
series("tokens_list", "tokens", "and")


@VERB.phrase("create(s) <tokens_list>")
def create(made: tuple[CreateTokens, ...]) -> Effect:
    are_plain = all(
        isinstance(part.token, TokenFace) and part == CreateTokens(part.amount, part.token) for part in made
    )
    return CreateTogether(made) if are_plain and len(made) > 1 else with_verb(made)


@TOKENS.phrase("<tokens> that ('s | are) tapped and attacking <player> [?or a planeswalker they control]")
def attacking_player(made: CreateTokens, player: Ref, or_planeswalker: bool) -> CreateTokens | None:
    walkers = Each(all_of(IsType("Planeswalker"), ControlledBy(player)))
    defenders = Several((player, walkers)) if or_planeswalker else player
    return replace(made, tapped=True, attacking=True, defenders=defenders) if isinstance(player, Pronoun) else None


VERB.add("get(s) an emblem with <granted>", GetEmblem)


@RIDER.phrase("(it | they | (the | that | those) (token(s) | creature(s))) enter(s) tapped [?and attacking]")
def enter_tapped(attacking: bool) -> Callable[[Effect], Effect | None]:
    def change(effect: Effect) -> Effect | None:
        if isinstance(effect, Move) and isinstance(effect.to, ToBattlefield):
            return replace(effect, to=replace(effect.to, tapped=True, attacking=attacking or effect.to.attacking))
        if isinstance(effect, CreateTokens):
            return replace(effect, tapped=True, attacking=attacking or effect.attacking)
        return None

    return lambda before: rewrite_last(before, change)


@RIDER.phrase("(it has | they have | (the | that) token has | (the | those) tokens have) <granted>")
def token_has(abilities: tuple[Ability, ...]) -> Callable[[Effect], Effect | None]:
    """These abilities are part of what the token is, so copies of it have them too (CR 111.3)."""

    def give(effect: Effect) -> Effect | None:
        if isinstance(effect, CreateTokens | CreateAttached) and isinstance(effect.token, TokenFace):
            return replace(effect, token=_with_abilities(effect.token, abilities))
        return None

    return lambda before: rewrite_last(before, give)
