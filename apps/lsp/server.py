"""The protocol: turns an editor's messages into questions for a project, and the answers into messages."""

import asyncio
import gc
import os
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from cardc.apps.lsp.completion import suggestions
from cardc.apps.lsp.lookup import Place, definitions_at, hover
from cardc.apps.lsp.project import Project
from cardc.apps.workspace import lines_of
from cardc.dsl.diagnostics import Diagnostic, InputError, Label

_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_PAUSE_SECONDS = 0.002
"""Long enough to read the keystrokes that came in during the last check, so that they share the next."""
_REST_SECONDS = 0.25
"""A keystroke is answered for its own file. The other files are checked once there has been none for this long."""


class Server(LanguageServer):
    def __init__(self, paths: Sequence[Path]) -> None:
        """`paths` are the files and folders that make up one set. With none, each folder open in the editor is one."""
        super().__init__("cardc", "1", text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self._paths = paths
        self._projects: dict[tuple[Path, ...], Project] = {}
        self._published: dict[str, tuple[int | None, list[lsp.Diagnostic]]] = {}
        self._reported: set[str] = set()
        self._typed_in: set[str] = set()
        self._newly_read = False
        self._due: asyncio.TimerHandle | None = None

    def start(self) -> None:
        watching = self.client_capabilities.workspace and self.client_capabilities.workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*.rules")])
            registration = lsp.Registration("rules", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(lsp.RegistrationParams([registration]))
        self.read_disk()

    def read_disk(self) -> None:
        folders = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri]
        sets = [tuple(self._paths)] if self._paths else [(Path(_file(uri)),) for uri in folders if uri]
        before, self._projects = self._projects, {}
        for paths in sets:
            self._projects[paths] = project = before.get(paths) or Project(paths)
            for trouble in project.read_disk():
                self._report(trouble)
        # A file from elsewhere is a set by itself.
        for file in self._open_files():
            if not any(project.holds(file) for project in self._projects.values()):
                self._projects[Path(file),] = before.get((Path(file),)) or Project([Path(file)])
        self._newly_read = True
        self._check_in(_PAUSE_SECONDS)

    def note_keystroke(self, uri: str) -> None:
        self._typed_in.add(uri)
        self._check_in(_PAUSE_SECONDS)

    def _check_in(self, seconds: float) -> None:
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(seconds, self._check)

    def locate(self, document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[Project, Place] | None:
        if self._typed_in or self._newly_read:
            self._check()
        file = _file(document.uri)
        for project in self._projects.values():
            if file in project.texts and position.line < len(lines := project.lines(file)):
                text = lines[position.line]
                inside = lsp.Position(0, min(position.character, self.units(text)))
                index = self.workspace.position_codec.position_from_client_units([text], inside).character
                return project, Place(file, position.line + 1, text, index)
        return None

    def units(self, text: str) -> int:
        """Its length in the encoding that the editor counts columns in."""
        return int(self.workspace.position_codec.client_num_units(text))

    def locations(self, project: Project, labels: Sequence[Label]) -> list[lsp.Location]:
        uris = self._open_files()
        texts = {file: project.lines(file) for file in {label.line.file for label in labels} & project.texts.keys()}
        return [
            lsp.Location(uris.get(label.line.file) or _uri(label.line.file), self._range(label, texts))
            for label in labels
        ]

    def _range(self, label: Label, texts: dict[str, list[str]]) -> lsp.Range:
        line = label.line
        text = texts[line.file][line.number - 1] if line.file in texts else " " * (line.column - 1) + line.text
        start = label.column - 1 + (line.number == 1 and text.startswith("\ufeff"))
        ends = (start, start + label.end - label.start)
        return lsp.Range(*(lsp.Position(line.number - 1, self.units(text[:end])) for end in ends))

    def _open_files(self) -> dict[str, str]:
        return {_file(document.uri): document.uri for document in self.workspace.text_documents.values()}

    def _check(self) -> None:
        only, self._typed_in = set() if self._newly_read else self._typed_in, set()
        if only:
            self._check_in(_REST_SECONDS)
        documents = {document.uri: document for document in self.workspace.text_documents.values()}
        unsaved = {_file(uri): document.source for uri, document in documents.items()}
        found: dict[str, list[lsp.Diagnostic]] = {uri: [] for uri in (*self._published, *documents)}
        for project in self._projects.values():
            try:
                diagnostics = project.check(unsaved, [*map(_file, only)])
            except InputError as error:
                self._report(str(error))
                continue
            for uri, diagnostic in self._converted(project, diagnostics):
                found.setdefault(uri, []).append(diagnostic)
        for uri in only or found:
            version = documents[uri].version if uri in documents else None
            if self._published.get(uri) != (version, found[uri]):
                self._published[uri] = version, found[uri]
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found[uri], version))
        if self._newly_read:
            # The grammar and the cards last, and walking them would take the collector longer than a keystroke may.
            self._newly_read = False
            gc.collect(1)
            gc.freeze()

    def _converted(self, project: Project, diagnostics: list[Diagnostic]) -> Iterator[tuple[str, lsp.Diagnostic]]:
        locations = iter(self.locations(project, [label for one in diagnostics for label in (one.at, *one.related)]))
        for one in diagnostics:
            at = next(locations)
            related = [lsp.DiagnosticRelatedInformation(next(locations), label.remark) for label in one.related]
            message = f"{one.message}\nhint: {one.hint}" if one.hint else one.message
            severity = _SEVERITIES[one.severity]
            yield (
                at.uri,
                lsp.Diagnostic(
                    at.range, message, severity, one.code.value, source="cardc", related_information=related or None
                ),
            )

    def _report(self, trouble: str) -> None:
        if trouble not in self._reported:
            self._reported.add(trouble)
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"cardc: {trouble}"))


def _file(uri: str) -> str:
    """A buffer that has never been saved has no path, so it goes by its URI."""
    return os.path.realpath((to_fs_path(uri) if uri.startswith("file:") else None) or f"/{uri}.rules")


@cache
def _uri(file: str) -> str:
    """The standard library's lines name their files from the `rules` package."""
    return Path(str(files("cardc.rules").joinpath(file)) if file.startswith("std/") else file).absolute().as_uri()


def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    found = ls.locate(params.text_document, params.position)
    text = hover(found[0].workspace, found[1]) if found else ""
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None


def _definition(ls: Server, params: lsp.DefinitionParams) -> list[lsp.Location]:
    if (found := ls.locate(params.text_document, params.position)) is None:
        return []
    project, place = found
    return ls.locations(project, [Label.whole(next(lines_of(one))) for one in definitions_at(project.workspace, place)])


def _completion(ls: Server, params: lsp.CompletionParams) -> lsp.CompletionList:
    items = []
    if found := ls.locate(params.text_document, params.position):
        project, place = found
        above = project.lines(place.file)[: place.number - 1]
        for rank, (start, (text, kind, detail)) in enumerate(suggestions(project.workspace, place, above)):
            typed = lsp.Range(lsp.Position(params.position.line, ls.units(place.text[:start])), params.position)
            edit = lsp.TextEdit(typed, text)
            items.append(
                lsp.CompletionItem(text, kind=kind, detail=detail or None, sort_text=f"{rank:04}", text_edit=edit)
            )
    return lsp.CompletionList(is_incomplete=True, items=items)


def serve(paths: Sequence[Path]) -> None:
    """Speak the protocol on stdin and stdout until the editor says to stop."""
    server = Server(paths)
    server.feature(lsp.INITIALIZED)(lambda _: server.start())
    server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(lambda params: server.note_keystroke(params.text_document.uri))
    for method in (
        lsp.TEXT_DOCUMENT_DID_OPEN,
        lsp.TEXT_DOCUMENT_DID_SAVE,
        lsp.TEXT_DOCUMENT_DID_CLOSE,
        lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
    ):
        server.feature(method)(lambda _: server.read_disk())
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION)(_completion)
    server.start_io()
