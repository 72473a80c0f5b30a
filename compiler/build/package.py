"""Writes compiled cards as an importable package.

    DIR/__init__.py     load(name)
    DIR/cards/          one module a card, their index, and a manifest of what cardc wrote

`cards/` is written aside and then swapped in, so a build that fails or is interrupted leaves the old one whole.
"""

import hashlib
import json
import keyword
import os
import re
import shutil
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources.folders import BUILD_MANIFEST, is_hidden
from cardc.terms.version import VERSION

_CARDS = "cards"
_BYTECODE = "__pycache__"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_LONGEST_STEM = 80


def module_names(names: Collection[str]) -> dict[str, str]:
    """A distinct module name for each card name, valid on any file system and whatever the order of `names`."""
    stems = {name: _stem(name) for name in names}
    uses = Counter(stems.values())
    # No stem holds a double underscore, so a suffixed name cannot be another card's stem.
    return {
        name: stem if uses[stem] == 1 else f"{stem}__{_digest(ascii(name).encode())[:16]}"
        for name, stem in stems.items()
    }


def _stem(name: str) -> str:
    letters = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).lower()
    stem = "_".join(re.findall(r"[a-z0-9]+", letters))[:_LONGEST_STEM].rstrip("_")
    if not stem.isidentifier() or keyword.iskeyword(stem) or _WINDOWS_DEVICE.fullmatch(stem):
        return f"card_{stem}".rstrip("_")
    return stem


def write_package(cards: Mapping[str, str], out: Path) -> None:
    """Write each card's Python, keyed by its name. Raises InputError rather than touch a file that is not cardc's."""
    files = _package_files(cards)
    try:
        _refuse_foreign_files(out, files)
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".cardc-", dir=out) as staging:
            _install(files, Path(staging), out)
    except OSError as error:
        raise InputError(f"cannot write {error.filename or out}: {error.strerror or error}") from error


def stale_files(cards: Mapping[str, str], out: Path) -> dict[str, str]:
    """Each file that a build would change, and whether it is now "missing", "different" or "left over"."""
    files, stale = _package_files(cards), {}
    del files[BUILD_MANIFEST]
    try:
        for name, content in files.items():
            if not (out / name).is_file():
                stale[name] = "missing"
            elif _content(out / name) != content:
                stale[name] = "different"
        present = [f"{_CARDS}/{path.name}" for path in sorted((out / _CARDS).glob("*.py")) if not is_hidden(path.name)]
    except OSError as error:
        raise InputError(f"cannot read {error.filename or out}: {error.strerror or error}") from error
    return stale | {name: "left over" for name in present if name not in files}


def _content(path: Path) -> bytes:
    """Git on Windows gives committed output other line endings, which is no edit."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def _package_files(cards: Mapping[str, str]) -> dict[str, bytes]:
    import jinja2  # here, as `check` needs the rest of this folder and should start quickly

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    modules = module_names(cards)
    index = [(repr(name), module) for name, module in sorted(modules.items())]
    texts = {
        "__init__.py": templates.get_template("package.py.j2").render(version=VERSION),
        "py.typed": "",
        f"{_CARDS}/__init__.py": templates.get_template("index.py.j2").render(modules=index),
        **{f"{_CARDS}/{modules[name]}.py": python for name, python in cards.items()},
    }
    files = {name: text.encode() for name, text in texts.items()}
    manifest = {name: _digest(content) for name, content in files.items()}
    return files | {BUILD_MANIFEST: json.dumps(manifest, indent=0, sort_keys=True).encode()}


def _refuse_foreign_files(out: Path, files: Mapping[str, bytes]) -> None:
    """Whatever the build would replace must be exactly what an earlier build wrote."""
    written = _read_manifest(out)
    folder = out / _CARDS
    if os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir()):
        raise _foreign(folder)
    inside = [f"{_CARDS}/{name}" for name in sorted(os.listdir(folder))] if folder.is_dir() else []
    beside = [name for name in files if "/" not in name and os.path.lexists(out / name)]
    for name in (*beside, *inside):
        path = out / name
        if path.is_symlink():
            ours = False
        elif name == BUILD_MANIFEST:
            ours = bool(written)
        elif path.name == _BYTECODE and path.is_dir():
            ours = all(cached.suffix == ".pyc" or is_hidden(cached.name) for cached in path.iterdir())
        elif is_hidden(path.name):
            continue  # it is carried over
        else:
            ours = path.is_file() and (
                (content := _content(path)) == files.get(name) or _digest(content) == written.get(name)
            )
        if not ours:
            raise _foreign(path)


def _foreign(path: Path) -> InputError:
    return InputError(f"{path}: cardc did not write this, or it was edited since; move it, or choose another --out")


def _read_manifest(out: Path) -> dict[str, object]:
    if not (out / BUILD_MANIFEST).is_file():  # a link to a device or a pipe would be read for ever
        return {}
    try:
        manifest = json.loads((out / BUILD_MANIFEST).read_bytes())
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _install(files: Mapping[str, bytes], staging: Path, out: Path) -> None:
    (staging / _CARDS).mkdir()
    for name, content in files.items():
        with open(os.path.join(staging, name), "wb") as file:  # a `Path` for each card is slow to make
            file.write(content)
    current, previous = out / _CARDS, staging / "previous"
    for path in current.iterdir() if current.exists() else ():
        if is_hidden(path.name) and path.name != _BYTECODE and not (copy := staging / _CARDS / path.name).exists():
            if path.is_dir():
                shutil.copytree(path, copy, symlinks=True)
            else:
                shutil.copy2(path, copy)
    try:
        if current.exists():
            current.rename(previous)
        (staging / _CARDS).rename(current)
    finally:
        if previous.exists() and not current.exists():
            shutil.move(previous, current)
    for name in files:
        if "/" not in name:
            (staging / name).replace(out / name)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
