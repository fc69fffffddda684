import { redo, undo } from "@codemirror/commands";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { editor } from "./editor/editor";
import { notify } from "./notices";
import { catchStrayFiles } from "./panel/DataFile";
import { firstDraft } from "./script/draft";
import { save, watchFile } from "./script/file";
import { keepHistory } from "./script/history";
import { isDirty, keepAnalyzing } from "./script/state";
import { session, site } from "./server";
import { keepCompiling, keepDrawing } from "./view/frames";
import { keepScattering } from "./view/scatters";

/** Undo works from any control, since they all edit the one text. */
function onShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (key === "s") void save();
  else if (isTyping || (key !== "z" && key !== "y")) return;
  else (key === "y" || event.shiftKey ? redo : undo)(editor);
  event.preventDefault();
}

addEventListener("keydown", onShortcut);
addEventListener("beforeunload", (event) => isDirty.value && event.preventDefault());
effect(() => {
  document.title = `${isDirty.value ? "• " : ""}${session.name} – noisec designer`;
});

render(<App />, document.body);
keepHistory();
catchStrayFiles();
if (firstDraft && firstDraft.text !== firstDraft.base)
  notify("Your unsaved edits are back.", "news");
if (site?.trouble) notify(site.trouble);
void Promise.all([keepAnalyzing(), keepDrawing(), keepCompiling(), keepScattering(), watchFile()]);
