"""What the readers of XML share: places, limits, and refusing entities, which are never expanded."""

from typing import NoReturn
from xml.parsers import expat

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NOT_UTF8


class XmlReader:
    """A subclass takes each element in `start`, when `path` ends with its tag."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.path: list[str] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._open
        self.parser.EndElementHandler = self._close
        self.parser.EntityDeclHandler = self.parser.SkippedEntityHandler = self._entity

    def parse(self, data: bytes | str) -> None:
        try:
            self.parser.Parse(data, True)
        except expat.ExpatError as error:
            is_letter = isinstance(data, bytes) and data[self.parser.ErrorByteIndex :][:1] >= b"\x80"
            if is_letter and expat.ErrorString(error.code) == expat.errors.XML_ERROR_INVALID_TOKEN:
                self.refuse(NOT_UTF8)
            self.refuse(f"the XML is malformed: {expat.ErrorString(error.code)}")
        except (LookupError, ValueError) as error:
            self.refuse(f"the XML's encoding cannot be read: {error}")

    def start(self, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self) -> None:
        pass

    def refuse(self, cause: str) -> NoReturn:
        place = f"{self.file}:{self.parser.CurrentLineNumber}:{self.parser.CurrentColumnNumber + 1}"
        raise InputError(f"{place}: {cause}") from None

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self.path.append(tag)
        if len(self.path) > limits.XML_DEPTH:
            self.refuse(f"the XML is nested deeper than the limit of {limits.XML_DEPTH}")
        self.start(attributes)

    def _close(self, tag: str) -> None:
        self.end()
        self.path.pop()

    def _entity(self, name: str, *_: object) -> NoReturn:
        self.refuse(f"XML entities are not expanded; write out the text of &{name[:80]};")
