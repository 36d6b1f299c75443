// Starts idlint lsp in a workspace that has a policy, and starts it anew when its setting changes.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Files go by their names, since the language of a template depends on the other extensions.
const documentSelector = [{ scheme: "file", pattern: "**/*.{go,sql,html,gohtml,tmpl,tpl,yml,yaml,json,proto,md,tsv}" }];

let client;

function hasPolicyAbove(dir) {
  const here = [".idlint.yml", ".idlint.yaml"].some((name) => fs.existsSync(path.join(dir, name)));
  return here || (path.dirname(dir) !== dir && hasPolicyAbove(path.dirname(dir)));
}

async function hasPolicy() {
  const above = vscode.workspace.workspaceFolders?.some((folder) => hasPolicyAbove(folder.uri.fsPath));
  return above || (await vscode.workspace.findFiles("**/.idlint.{yml,yaml}", undefined, 1)).length > 0;
}

async function start() {
  if (!(await hasPolicy())) return;
  const [command, ...args] = vscode.workspace.getConfiguration("idlint").get("command");
  client = new LanguageClient("idlint", "idlint", { command, args }, { documentSelector });
  await client.start().catch(() => {}); // the client has told the user why
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("idlint") && stop().then(start)),
  );
  return start();
};

exports.deactivate = stop;
