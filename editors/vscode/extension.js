// Starts `cascade lsp` for grammar files, and again whenever the setting for its command changes.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "cascade.serverCommand";
let client;

async function start(fileEvents) {
  const [command, ...args] = vscode.workspace.getConfiguration().get(SETTING);
  client = new LanguageClient(
    "cascade",
    "Cascade",
    { command, args },
    {
      documentSelector: [{ scheme: "file", language: "cascade" }],
      synchronize: { fileEvents },
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cascade's language server did not start. Install Cascade's extra 'lsp', or set ${SETTING}.`,
    );
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

async function activate(context) {
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{grammar,toml,tsv,txt}");
  const restart = () => stop().then(() => start(fileEvents));
  context.subscriptions.push(
    fileEvents,
    vscode.commands.registerCommand("cascade.restartServer", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) restart();
    }),
  );
  await start(fileEvents);
}

module.exports = { activate, deactivate: stop };
