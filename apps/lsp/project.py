"""Keeps a workspace in step with the files on disk and the editor's unsaved text."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from cardc.apps.workspace import Workspace
from cardc.dsl.diagnostics import Diagnostic, InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NotCardData, format_suffix, read_text
from cardc.dsl.sources.folders import files_in
from cardc.dsl.sources.load import load
from cardc.dsl.sources.model import Sources


class Project:
    """The files that `cardc check` would read from some paths. A file is known by its real path."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = [Path(os.path.realpath(path)) for path in paths]
        self.workspace = Workspace()
        self.texts: dict[str, str] = {}
        self._saved: dict[str, str] = {}
        self._data: dict[tuple[Path, int], Sources] = {}

    def holds(self, file: str) -> bool:
        return file in self._saved or any(Path(file).is_relative_to(path) for path in self.paths)

    def read_disk(self) -> list[str]:
        """Returns why any file could not be read. The others still count."""
        troubles: list[str] = []
        before, self._data, self._saved = self._data, {}, {}
        try:
            files = [file for file, _ in files_in(self.paths).files]
        except InputError as error:
            return [str(error)]
        for file in files:
            try:
                if format_suffix(file) == ".rules":
                    self._saved[os.path.realpath(file)] = read_text(file)
                else:
                    version = (file, file.stat().st_mtime_ns)
                    self._data[version] = before.get(version, Sources())
                    if version not in before:
                        self._data[version] = load([file])
            except NotCardData:
                pass
            except (InputError, OSError) as error:
                troubles.append(str(error))
        if self._data.keys() != before.keys():
            self.workspace.set_imported(list(self._data.values()))
        return troubles

    def check(self, unsaved: Mapping[str, str], only: Collection[str] = ()) -> list[Diagnostic]:
        """Raises InputError for a text that is past the limit for a rule file."""
        self.texts = self._saved | {file: text for file, text in unsaved.items() if self.holds(file)}
        for file, text in self.texts.items():
            if len(text) > limits.TEXT_BYTES:
                raise InputError(f"{file}: the file is larger than the limit of {limits.TEXT_BYTES // limits.MIB} MiB")
        self.workspace.set_files(self.texts)
        return self.workspace.check(only)

    def lines(self, file: str) -> list[str]:
        """Split as the protocol and the rule-file reader both do, which `str.splitlines` does not."""
        return re.split(r"\r\n?|\n", self.texts.get(file, ""))
