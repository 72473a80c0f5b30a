"""A digest of what a generated module does, whatever its layout and whatever it calls its own things."""

import ast
import hashlib

_FUNCTIONS = {ast.FunctionDef, ast.AsyncFunctionDef}
_SCOPES = {*_FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp}
_OUTSIDE = {"decorator_list", "defaults", "kw_defaults"}
"""The parts of a function that do not see its own names."""


def digest(text, length):
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def meaning(python):
    """The module's own names are numbered in the order in which they are reached from `CARD`."""
    module, unreached = {}, []
    for statement in ast.parse(python).body:
        _spell(statement, (bound := {},), words := [])
        unreached.append((bound, words))
        module |= bound
    numbers, spelt, wanted = {}, [], ["CARD"]
    while unreached:
        # What `CARD` does not reach comes last. It counts, since it runs when the module is loaded.
        name = wanted.pop(0) if wanted else None
        taken = [pair for pair in unreached if name is None or name in pair[0]]
        unreached = [pair for pair in unreached if name is not None and name not in pair[0]]
        for word in (word for _, words in taken for word in words):
            if type(word) is tuple:
                word, scopes = word
                scope = next((scope for scope in scopes[:-1] if scope.get(word)), module)
                if word in scope:
                    wanted += [word] if scope is module else []
                    word = f"#{numbers.setdefault((id(scope), word), len(numbers))}"
            spelt.append(word)
    return digest(" ".join(spelt), 12)


def _spell(node, scopes, words):
    """Adds a node to `words`, and a name as (name, scopes). Each scope, innermost first, says which names it binds."""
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
    elif not (kind in (ast.Import, ast.ImportFrom) or kind is ast.Expr and type(node.value) is ast.Constant):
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
