"""Describing and creating tokens."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast.base import Ability, Amount, Effect
from cardc.dsl.ast.tokens import CreateTokens, GetEmblem, TokenFace
from cardc.dsl.grammar.kit import Rule, series
from cardc.dsl.grammar.rules import RIDER, VERB
from cardc.dsl.grammar.sentences import rewrite_last, with_verb
from cardc.terms.words import CardType, Color, Supertype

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
series("tokens_list", "tokens", "and")
VERB.add("create(s) <tokens_list>", with_verb)
VERB.add("get(s) an emblem with <granted>", GetEmblem)


@RIDER.phrase("(it has | they have | the token has | those tokens have | the tokens have) <granted>")
def token_has(abilities: tuple[Ability, ...]) -> Callable[[Effect], Effect | None]:
    """These abilities are part of what the token is, so copies of it have them too (CR 111.3)."""

    def give(effect: Effect) -> Effect | None:
        if isinstance(effect, CreateTokens) and isinstance(effect.token, TokenFace):
            return replace(effect, token=_with_abilities(effect.token, abilities))
        return None

    return lambda before: rewrite_last(before, give)
