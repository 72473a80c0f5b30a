"""An editor, as `cardc lsp` sees one: pygls's client, with the server in a process of its own."""

import asyncio
import sys

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient


class Editor:
    def __init__(self, folder, *arguments, encoding="utf-16"):
        self.folder, self.published, self.messages, self.watchers = folder, {}, [], []
        self._loop, self._versions, self._news = asyncio.new_event_loop(), {}, asyncio.Event()
        self.client = client = LanguageClient("editor", "1")
        client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self._receive(params))
        client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params.message))
        client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: self.watchers.extend(params.registrations))
        capabilities = lsp.ClientCapabilities(
            general=lsp.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=lsp.WorkspaceClientCapabilities(
                did_change_watched_files=lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
            ),
        )
        self._run(lambda: client.start_io(sys.executable, "-m", "cardc", "lsp", *arguments))
        self._run(lambda: client.initialize_async(lsp.InitializeParams(capabilities, root_uri=folder.as_uri())))
        client.initialized(lsp.InitializedParams())

    def quit(self):
        """Returns what the server wrote to stderr."""
        self._run(lambda: self.client.shutdown_async(None))
        self.client.exit(None)
        errors = self._run(self.client._server.stderr.read)
        self._run(self.client.stop)
        self._loop.close()
        return errors.decode()

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def write(self, name, text):
        """Opens the file with this text, or changes it to this, and returns its diagnostics."""
        uri = self.uri(name)
        version = self._versions[uri] = self._versions.get(uri, 0) + 1
        if version == 1:
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "", 1, text)))
        else:
            document = lsp.VersionedTextDocumentIdentifier(version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        return self.wait_for(name, lambda params: params.version == version)

    def close(self, name):
        del self._versions[self.uri(name)]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(self.uri(name))))

    def wait_for(self, name, wanted):
        while not ((params := self.published.get(self.uri(name))) and wanted(params)):
            self._news.clear()
            self._run(self._news.wait)
        return list(params.diagnostics)

    def hover(self, name, line, column):
        answer = self._ask(self.client.text_document_hover_async, lsp.HoverParams, name, line, column)
        return answer and answer.contents.value

    def definitions(self, name, line, column):
        return self._ask(self.client.text_document_definition_async, lsp.DefinitionParams, name, line, column)

    def completions(self, name, line, column):
        return self._ask(self.client.text_document_completion_async, lsp.CompletionParams, name, line, column).items

    def _ask(self, request, params, name, line, column):
        document, position = lsp.TextDocumentIdentifier(self.uri(name)), lsp.Position(line, column)
        return self._run(lambda: request(params(text_document=document, position=position)))

    def _receive(self, params):
        self.published[params.uri] = params
        self._news.set()

    def _run(self, start):
        async def run():
            return await asyncio.wait_for(start(), 120)

        return self._loop.run_until_complete(run())
