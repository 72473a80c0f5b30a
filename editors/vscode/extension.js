"use strict";

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("cardc").get("command");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "cardc-rules" }));
  client = new LanguageClient("cardc", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
