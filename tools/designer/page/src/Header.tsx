import { redo, undo } from "@codemirror/commands";
import { Code, Dices, LayoutGrid, Redo2, RotateCcw, Save, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton, Labelled } from "./controls/fields";
import { TextBox } from "./controls/TextBox";
import { ExamplesDialog } from "./ExamplesDialog";
import { editor } from "./editor/editor";
import { notify } from "./notices";
import { parseSeed } from "./numbers";
import { replaceText } from "./script/editing";
import { save } from "./script/file";
import { isDirty, saved } from "./script/state";
import { scriptPath, session, site } from "./server";
import { CodeDialog } from "./share/CodeDialog";
import { LinkButton, OpenMenu } from "./share/SiteButtons";
import { change, isAnimating, seed } from "./view/settings";
import { field, fields, showField } from "./view/subject";

function FieldChoice(): JSX.Element {
  const group = (label: string, kind: string): JSX.Element | false => {
    const members = fields.value.filter((node) => node.kind === kind);
    return (
      members.length > 0 && (
        <optgroup label={label}>
          {members.map(({ key, name }) => (
            <option key={key}>{name}</option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <Labelled label="Output">
      <select
        aria-label="Output"
        value={field.value}
        onChange={({ currentTarget }) => showField(currentTarget.value)}
      >
        {group("Outputs", "output")}
        {group("Other fields", "let")}
      </select>
    </Labelled>
  );
}

function Seed(): JSX.Element {
  const commit = (text: string): boolean => {
    const typed = parseSeed(text);
    if (typed) change({ seed: typed });
    else notify(`'${text}' is not a seed, which is a whole number of at most 64 bits`);
    return typed !== undefined;
  };
  const roll = (): void => change({ seed: `${crypto.getRandomValues(new Uint32Array(1))[0]}` });
  return (
    <div class="row seed">
      <Labelled label="Seed">
        <TextBox label="Seed" value={seed.value} onCommit={commit} />
      </Labelled>
      <IconButton icon={Dices} label="Roll a seed" onClick={roll} />
    </div>
  );
}

export function Header(): JSX.Element {
  const [dialog, setDialog] = useState<"examples" | "code" | undefined>(undefined);
  const close = (): void => setDialog(undefined);
  const openCode = (): void => {
    isAnimating.value = false;
    setDialog("code");
  };
  return (
    <header class="header">
      <div class="file">
        <img src="icon.svg" alt="noisec" />
        <h1 title={scriptPath}>{session.name}</h1>
        {isDirty.value && <span class="unsaved">unsaved</span>}
        {isDirty.value && saved.value !== null && (
          <IconButton
            icon={RotateCcw}
            label="Go back to the file"
            onClick={() => replaceText(saved.value ?? "")}
          />
        )}
        <span class="gap" />
        {site && <OpenMenu site={site} />}
        <IconButton icon={Undo2} label="Undo" onClick={() => undo(editor)} />
        <IconButton icon={Redo2} label="Redo" onClick={() => redo(editor)} />
        <button type="button" class={isDirty.value ? "primary" : ""} title="Ctrl+S" onClick={save}>
          <Save /> Save
        </button>
      </div>
      <div class="subject">
        <FieldChoice />
        <Seed />
      </div>
      <div class="actions">
        {site && <LinkButton site={site} />}
        <button type="button" onClick={() => setDialog("examples")}>
          <LayoutGrid /> Examples
        </button>
        <button type="button" onClick={openCode}>
          <Code /> Copy code
        </button>
      </div>
      {dialog === "examples" && <ExamplesDialog onClose={close} />}
      {dialog === "code" && <CodeDialog onClose={close} />}
    </header>
  );
}
