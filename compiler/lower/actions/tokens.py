"""Tokens and emblems."""

from itertools import zip_longest

from cardc.compiler.lower.actions.doing import act, call_by
from cardc.compiler.lower.changes import exceptions_of
from cardc.compiler.lower.definitions import granted
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constants, strings
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, string, tuple_of
from cardc.compiler.python.tree import Attribute, Call, Expr
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import tokens
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ref


@emits(tokens.TokenFace)
def emit_token_face(token: tokens.TokenFace, scope: Scope) -> Expr:
    name = token.name or " ".join((*token.subtypes, "Token"))  # CR 111.4
    sizes = {"power": token.power, "toughness": token.toughness}
    fixed = all(size is None or isinstance(size, Num) for size in sizes.values())
    abilities = [
        code
        for ability, text in zip_longest(token.abilities, token.declared_texts)
        for code in granted((ability,), scope.but(foreign=True, text=text, token=name) if text else scope)
    ]
    face = call(
        "Face",
        name=string(name),
        colors=constants(token.colors),
        supertypes=constants(token.supertypes) if token.supertypes else None,
        types=constants(token.types),
        subtypes=strings(token.subtypes),
        **{field: size.value for field, size in sizes.items() if isinstance(size, Num)},
        abilities=tuple_of(abilities) if abilities else None,
    )
    held = scope.module.constant(f"token {name.removesuffix('Token').strip()}", face)
    return held if fixed else Call(Attribute(held, "sized"), tuple(scope.code(size) for size in sizes.values() if size))


@emits(tokens.GetEmblem)
def emit_get_emblem(effect: tokens.GetEmblem, scope: Scope) -> None:
    if not all(isinstance(ability, a.Static | a.Triggered) for ability in effect.abilities):
        raise unsupported("this kind of ability on an emblem")
    abilities = scope.module.constant("emblem", tuple_of(granted(effect.abilities, scope, "command")))
    act(effect, scope, call_by("create_emblem", scope, abilities))


@emits(tokens.CreateTogether)
def emit_create_together(effect: tokens.CreateTogether, scope: Scope) -> None:
    kinds = [tuple_of([scope.code(part.token), scope.code(part.amount)]) for part in effect.parts]
    act(effect, scope, call_by("create_together", scope, *kinds))


@emits(tokens.CreateTokens)
def emit_create_tokens(effect: tokens.CreateTokens, scope: Scope) -> None:
    token = effect.token
    function, what = (
        ("create_copies", scope.ref(token).code) if isinstance(token, Ref) else ("create_tokens", scope.code(token))
    )
    amount = [] if effect.amount == Num(1) else [scope.code(effect.amount)]
    exceptions = tuple_of(exceptions_of(effect.exceptions, scope)) if effect.exceptions else None
    attacking = effect.attacking if effect.defenders is None else scope.ref(effect.defenders).many
    act(
        effect,
        scope,
        call_by(function, scope, what, *amount, tapped=effect.tapped, attacking=attacking, but=exceptions),
    )
