"""An object on the stack, as the log spells it."""

from typing import NamedTuple


class Entry(NamedTuple):
    """Every field but `id` is log text, empty if absent, so that entries compare word for word."""

    id: int
    label: str
    controller: str
    original: str = ""
    text: str = ""
    choices: str = ""
    targets: str = ""

    @property
    def is_trigger(self) -> bool:
        return self.label.startswith("trigger #")

    @property
    def details(self) -> str:
        """The tail that the line which puts it on the stack shares with its snapshot entry."""
        text = self.text and f": {self.text}"
        choices = self.choices and f" [{self.choices}]"
        targets = self.targets and f" targeting {self.targets}"
        return text + choices + targets

    def __str__(self) -> str:
        copy = self.original and f", copy of {self.original}"
        return f"{self.label} ({self.controller}{copy}){self.details}"
