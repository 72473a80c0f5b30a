"""Tokens and emblems."""

from cardc.compiler.lower.continuous import granted
from cardc.compiler.lower.copying import exceptions_of
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, constants, literal, tuple_of
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import tokens
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ref


@emits(tokens.TokenFace)
def emit_token_face(token: tokens.TokenFace, scope: Scope) -> str:
    name = token.name or " ".join((*token.subtypes, "Token"))  # CR 111.4
    sizes = {"power": token.power, "toughness": token.toughness}
    fixed = all(size is None or isinstance(size, Num) for size in sizes.values())
    declared = token.power is None  # such a token's text may come from its declaration
    abilities = granted(token.abilities, scope.but(foreign=True, text=name) if declared else scope)
    face = call(
        "Face",
        name=literal(name),
        colors=constants(token.colors),
        supertypes=constants(token.supertypes) if token.supertypes else None,
        types=constants(token.types),
        subtypes=tuple_of(map(literal, token.subtypes)),
        **{field: size.value for field, size in sizes.items() if isinstance(size, Num)},
        abilities=tuple_of(abilities) if abilities else None,
    )
    held = scope.module.constant(f"token {name.removesuffix('Token').strip()}", face)
    return held if fixed else call(f"{held}.sized", *(scope.code(size) for size in sizes.values() if size))


@emits(tokens.GetEmblem)
def emit_get_emblem(effect: tokens.GetEmblem, scope: Scope) -> None:
    if not all(isinstance(ability, a.Static | a.Triggered) for ability in effect.abilities):
        raise unsupported("this kind of ability on an emblem")
    abilities = scope.module.constant("emblem", tuple_of(granted(effect.abilities, scope, "command")))
    act(effect, scope, call("create_emblem", "ctx", scope.actor.code, abilities))


@emits(tokens.CreateTogether)
def emit_create_together(effect: tokens.CreateTogether, scope: Scope) -> None:
    kinds = [tuple_of([scope.code(part.token), scope.code(part.amount)]) for part in effect.parts]
    act(effect, scope, call("create_together", "ctx", scope.actor.code, *kinds))


@emits(tokens.CreateTokens)
def emit_create_tokens(effect: tokens.CreateTokens, scope: Scope) -> None:
    token = effect.token
    function, what = (
        ("create_copies", scope.ref(token).code) if isinstance(token, Ref) else ("create_tokens", scope.code(token))
    )
    count = [] if effect.amount == Num(1) else [scope.code(effect.amount)]
    exceptions = tuple_of(exceptions_of(effect.exceptions, scope)) if effect.exceptions else None
    how: dict[str, str | bool | None] = {"tapped": effect.tapped, "attacking": effect.attacking, "but": exceptions}
    if effect.defenders is not None:
        how["attacking"] = scope.ref(effect.defenders).many
    act(effect, scope, call(function, "ctx", scope.actor.code, what, *count, **how))
