"""A digest of what a generated module does, whatever its layout and whatever it calls its own things."""

import ast
import hashlib
from typing import Any

_Scope = dict[str, bool]
"""Whether it binds each name."""
_Word = str | tuple[str, tuple[_Scope, ...]]
"""A piece of syntax, or a name with the scopes around it, innermost first."""
_FUNCTIONS = {ast.FunctionDef, ast.AsyncFunctionDef}
_SCOPES = {*_FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp}
_OUTSIDE = {"decorator_list", "defaults", "kw_defaults"}
"""The parts of a function that do not see its own names."""


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def meaning(python: str | ast.Module) -> str:
    """The module's own names are numbered in the order in which they are reached from `CARD`."""
    module: _Scope = {}
    unreached: list[tuple[_Scope, list[_Word]]] = []
    for statement in (ast.parse(python) if isinstance(python, str) else python).body:
        unreached.append(({}, []))
        bound, words = unreached[-1]
        _spell(statement, (bound,), words)
        module |= bound
    numbers: dict[tuple[int, str], int] = {}
    spelt, wanted = [], ["CARD"]
    while unreached:
        # What `CARD` does not reach comes last. It counts, since it runs when the module is loaded.
        name = wanted.pop(0) if wanted else None
        taken = [pair for pair in unreached if name is None or name in pair[0]]
        unreached = [pair for pair in unreached if name is not None and name not in pair[0]]
        for word in (word for _, words in taken for word in words):
            if isinstance(word, tuple):
                word, scopes = word
                scope = next((scope for scope in scopes[:-1] if scope.get(word)), module)
                if word in scope:
                    wanted += [word] if scope is module else []
                    word = f"#{numbers.setdefault((id(scope), word), len(numbers))}"
            spelt.append(word)
    return digest(" ".join(spelt), 12)


def _spell(node: Any, scopes: tuple[_Scope, ...], words: list[_Word]) -> None:
    """Adds a node to `words`."""
    kind = type(node)
    if kind is ast.Name:
        if type(node.ctx) is ast.Store:
            scopes[0].setdefault(node.id, True)
        words.append((node.id, scopes))
    elif kind is ast.Constant:
        words.append(ascii(node.value))
    elif kind is ast.Nonlocal:
        scopes[0].update(dict.fromkeys(node.names, False))
        words += ["nonlocal", *((name, scopes) for name in node.names)]
    elif kind is list:
        for item in node:
            _spell(item, scopes, words)
    elif not isinstance(node, ast.AST):
        words.append(ascii(node))
    elif not (kind in (ast.Import, ast.ImportFrom) or isinstance(node, ast.Expr) and type(node.value) is ast.Constant):
        inner = ({}, *scopes) if kind in _SCOPES else scopes
        words.append(f"{kind.__name__}(")
        for field in node._fields:
            child = getattr(node, field)
            if child is None or child == [] or field == "ctx":  # each version of Python has more empty fields
                continue
            if (field == "name" and kind in _FUNCTIONS) or (field == "arg" and kind is ast.arg):
                _spell(ast.Name(child, ast.Store()), scopes, words)
                continue
            words.append(f"{field}=")
            if field == "generators":  # the first iterable is worked out before the comprehension binds anything
                _spell(child[0].iter, scopes, words)
                child[0].iter = None
            _spell(child, inner[1:] if field in _OUTSIDE else inner, words)
        words.append(")")
