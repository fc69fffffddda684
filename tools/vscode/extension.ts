import {
  commands,
  type ExtensionContext,
  type Terminal,
  type Uri,
  window,
  workspace,
} from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

/** By the path of their scripts. */
const designers = new Map<string, Terminal>();

function noisec(...words: string[]): {
  command: string;
  args: string[];
  options: { cwd?: string };
} {
  const settings = workspace.getConfiguration("noisec");
  const folders = settings
    .get<string[]>("importFolders", [])
    .flatMap((folder) => ["--import-folder", folder]);
  return {
    command: settings.get("path", "noisec"),
    args: [...words, ...folders],
    options: { cwd: workspace.workspaceFolders?.[0]?.uri.fsPath },
  };
}

async function startServer(context: ExtensionContext): Promise<void> {
  await deactivate();
  const server = noisec("lsp");
  const fileEvents = workspace.createFileSystemWatcher("**/*.noise");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient("noisec", server, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "noise" })),
    synchronize: { fileEvents },
  });
  try {
    await client.start();
  } catch {
    const wanted = await window.showErrorMessage(
      `Cannot run '${server.command} lsp'. Install noisec, or give its place in the setting noisec.path.`,
      "Open Settings",
    );
    if (wanted) await commands.executeCommand("workbench.action.openSettings", "noisec.path");
  }
}

/** It runs in a terminal, which shows its address and stops it when it is closed. */
async function openDesigner(chosen: Uri | undefined): Promise<void> {
  const uri = chosen ?? window.activeTextEditor?.document.uri;
  if (uri?.scheme !== "file") {
    void window.showErrorMessage("The designer works on a file, so save the script first.");
    return;
  }
  await (await workspace.openTextDocument(uri)).save();
  const running = designers.get(uri.fsPath);
  if (running && running.exitStatus === undefined) return running.show(true);

  // It may import from the workspace, as the language server does.
  const root = workspace.getWorkspaceFolder(uri)?.uri.fsPath;
  const { command, args, options } = noisec(
    "designer",
    uri.fsPath,
    ...(root ? ["--import-folder", root] : []),
  );
  const terminal = window.createTerminal({
    name: "noisec designer",
    shellPath: command,
    shellArgs: args,
    isTransient: true,
    ...options,
  });
  designers.set(uri.fsPath, terminal);
  terminal.show(true);
}

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    commands.registerCommand("noisec.openDesigner", openDesigner),
    commands.registerCommand("noisec.restart", () => startServer(context)),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("noisec") && startServer(context),
    ),
  );
  void startServer(context);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
