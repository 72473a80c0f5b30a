"""The rule files that come with cardc."""

from functools import cache
from importlib.resources import files

from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file


@cache
def standard_library() -> Sources:
    sources = Sources()
    for file in sorted((files("cardc.rules") / "std").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".rules"):
            sources.extend(read_rule_file(file.read_text("utf-8"), f"std/{file.name}"))
    return sources
