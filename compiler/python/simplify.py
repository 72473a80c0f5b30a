"""Rewrites of a finished function body that change how it reads, not what it does."""

from collections import Counter
from collections.abc import Collection, Iterator

from cardc.compiler.python.building import as_test, conjunction
from cardc.compiler.python.tree import TRUE, Assign, Block, Def, Expr, Gap, Local, Statement, parts


def simplified(body: list[Statement], flags: Collection[Local]) -> list[Statement]:
    """`flags` are the locals that say whether something was done."""
    body = _without_gaps(body)
    if flags:
        setting = (one for one in _statements(body) if not (isinstance(one, Assign) and one.annotation))
        uses = Counter(flag for one in setting for flag in {*parts(_expressions(one))} if flag in flags)
        dropped: list[object] = []
        body = _without_flags(body, [flag for flag, number in uses.items() if number == 2], dropped)
        body = _without_declarations(body, dropped)
    return _with_ifs_joined(body)


def _without_gaps(body: list[Statement]) -> list[Statement]:
    kept: list[Statement] = []
    for statement in body:
        if isinstance(statement, Gap):
            kept += statement.body
            continue
        if isinstance(statement, Block | Def):
            statement.body = _without_gaps(statement.body)
        kept.append(statement)
    return kept


def _statements(body: list[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        if isinstance(statement, Block | Def):
            yield from _statements(statement.body)


def _expressions(statement: Statement) -> tuple[Expr | None, ...]:
    if isinstance(statement, Def | Gap):
        return ()
    return (statement.target, statement.value) if isinstance(statement, Assign) else (statement.value,)


def _without_flags(body: list[Statement], flags: list[object], dropped: list[object]) -> list[Statement]:
    """Drop each flag that is set by one statement and tested by the next."""
    kept: list[Statement] = []
    for at, statement in enumerate(body):
        if kept and isinstance(statement, Block) and statement.keyword == "if" and statement.value in flags:
            flag, before = statement.value, kept[-1]
            if isinstance(before, Assign) and before == Assign(before.target, before.value) and before.target == flag:
                if before.value != TRUE:
                    statement.value = before.value
                    dropped.append(flag)
                    kept.pop()
            elif flag and _is_if(before) and not _has_else(body, at):
                assert isinstance(before, Block)
                if before.body[-1:] == [Assign(flag, TRUE)]:
                    before.body[-1:] = statement.body
                    dropped.append(flag)
                    statement = kept.pop()
        if isinstance(statement, Block | Def):
            statement.body = _without_flags(statement.body, flags, dropped)
        kept.append(statement)
    return kept


def _without_declarations(body: list[Statement], dropped: list[object]) -> list[Statement]:
    for statement in body:
        if isinstance(statement, Block | Def):
            statement.body = _without_declarations(statement.body, dropped)
    return [one for one in body if not (isinstance(one, Assign) and one.target in dropped)]


def _is_if(statement: Statement) -> bool:
    return isinstance(statement, Block) and statement.keyword == "if"


def _has_else(body: list[Statement], at: int) -> bool:
    return any(isinstance(after, Block) and after.keyword in ("elif", "else") for after in body[at + 1 : at + 2])


def _with_ifs_joined(body: list[Statement]) -> list[Statement]:
    """Join an `if` to one that is its whole body, when neither has an `else`."""
    for at, outer in enumerate(body):
        if isinstance(outer, Block | Def):
            match _with_ifs_joined(outer.body):
                case [Block("if") as inner] if isinstance(outer, Block) and _is_if(outer) and not _has_else(body, at):
                    outer.value, outer.body = conjunction([outer.value, inner.value]), inner.body
        if isinstance(outer, Block) and outer.keyword in ("if", "elif") and outer.value:
            outer.value = as_test(outer.value)
    return body
