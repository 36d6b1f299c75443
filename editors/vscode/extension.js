// Starts idlint lsp, and starts it anew when its setting changes.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Files go by their names, since the language of a template depends on the other extensions.
const documentSelector = [{ scheme: "file", pattern: "**/*.{go,sql,html,gohtml,tmpl,tpl,yml,yaml,json,proto,md,tsv}" }];

let client;

async function start() {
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
