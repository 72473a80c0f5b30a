"""Building many cards: on several cores, through a cache, into a package."""

from cardc.compiler.build.package import write_package

__all__ = ["write_package"]
