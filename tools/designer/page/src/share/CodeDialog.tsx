import { signal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog, Segments } from "../controls/fields";
import { notify } from "../notices";
import type { Frame } from "../protocol";
import { lastGood } from "../script/state";
import { frame, frameTrouble, isSettled } from "../view/frames";
import { cProgram } from "./c";
import { commandLine } from "./command";
import { cppProgram } from "./cpp";
import { csharpProgram } from "./csharp";
import { Exports } from "./Exports";
import { javascriptProgram } from "./javascript";
import { recipeOf } from "./recipe";

const writers = {
  "Command line": commandLine,
  "C++": cppProgram,
  C: cProgram,
  "C#": csharpProgram,
  JavaScript: javascriptProgram,
};
type Language = keyof typeof writers;

const language = signal<Language>("Command line");

function whyOnlyCommand({ points, given }: Frame): string {
  if (points !== null) return "For a scatter, only the command line is written out.";
  return given.length > 0 ? "For a view with --set, only the command line is written out." : "";
}

export function CodeDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [copied, setCopied] = useState("");
  const shown = isSettled.value && !frameTrouble.value ? frame.value : undefined;
  const excuse = shown && language.value !== "Command line" ? whyOnlyCommand(shown) : "";
  const code =
    shown && !excuse ? writers[language.value](recipeOf(shown, lastGood.value.imports), shown) : "";
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(code).then(
      () => setCopied(code),
      () => notify("The browser refused to copy; select the text instead"),
    );
  const isCopied = code !== "" && copied === code;
  return (
    <Dialog title="Use this field" onClose={onClose}>
      <div class="toolbar">
        <Segments
          label="Language"
          value={language.value}
          choices={Object.keys(writers) as Language[]}
          onChange={(next) => {
            language.value = next;
          }}
        />
        <button type="button" class="primary" disabled={!code} onClick={copy}>
          {isCopied ? <Check /> : <Copy />} {isCopied ? "Copied" : "Copy"}
        </button>
      </div>
      <pre>
        {code ||
          excuse ||
          (isSettled.value ? `There is no field to give: ${frameTrouble.value}` : "Drawing…")}
      </pre>
      <p>It computes the very samples that are on view, bit for bit.</p>
      <Exports shown={shown} />
    </Dialog>
  );
}
