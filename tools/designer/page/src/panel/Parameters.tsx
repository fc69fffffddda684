import { Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton, Labelled, Toggle } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { scaleOfParameter } from "../controls/scale";
import { TextBox } from "../controls/TextBox";
import type { Parameter } from "../protocol";
import { edit, typedValue } from "../script/editing";
import { type Change, replacement } from "../script/edits";
import type { Node } from "../script/outline";
import { removeParameter, renameParameter, usesOf } from "../script/parameters";
import { dataFiles, lastGood, type Script } from "../script/state";
import { session } from "../server";
import { pointing } from "./Card";
import { DataFile, takesFile } from "./DataFile";
import { useSize, yardstickOf } from "./measuring";

interface Props {
  script: Script;
  parameter: Parameter;
  /** Undefined if another script declares it. */
  node: Node | undefined;
}

function withDefault(script: Script, { children: [old] }: Node, text: string): Change[] {
  return old ? [replacement(script, old, text)] : [];
}

function givenNumber({ name }: Parameter): number | undefined {
  return Object.hasOwn(session.numbers, name) ? session.numbers[name] : undefined;
}

/** It rewrites the parameter's default, so one that another file declares can only be read. */
function Control({ script, parameter, node }: Props): JSX.Element {
  const { name, kind, min } = parameter;
  const yardsticks =
    node && min === null ? usesOf(script, node).map((use) => yardstickOf(script, use)) : [];
  const fieldSize = useSize(script, yardsticks.find(Boolean));
  const given = givenNumber(parameter);
  const written = node?.children[0];
  const value = written?.kind === "number" ? written.number : parameter.value;
  const set = (text: string, gesture?: string): unknown =>
    node && edit(node, (now, own) => withDefault(now, own, text), gesture);

  if (takesFile(parameter)) return <DataFile parameter={parameter} value={given ?? value} />;
  if (given !== undefined) {
    return (
      <Labelled label={name}>
        <output
          class="given"
          aria-label={name}
          title="The command line set it, so its default has no effect."
        >
          {`${kind === "boolean" ? given !== 0 : given}, by --set`}
        </output>
      </Labelled>
    );
  }
  if (kind === "boolean")
    return (
      <Toggle
        label={name}
        isOn={value !== 0}
        disabled={!node}
        onChange={(isOn) => set(`${isOn}`)}
      />
    );
  return (
    <Slider
      label={name}
      value={value}
      text={written && script.oneLine(written)}
      scale={scaleOfParameter(
        parameter,
        { kind: node?.accepts ?? "value", range: node?.range ?? null },
        value,
        fieldSize,
      )}
      disabled={!node}
      onSlide={(next) => set(`${next}`, "slide")}
      onCommit={(typed) =>
        !!node &&
        edit(node, async (now, own) => withDefault(now, own, await typedValue(typed, undefined)))
      }
    />
  );
}

function NameBox({ node, onDone }: { node: Node; onDone: () => void }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = host.current?.querySelector("input");
    box?.focus();
    box?.addEventListener("blur", onDone);
    box?.addEventListener("keydown", ({ key }) => key === "Escape" && onDone());
  }, []);
  return (
    <div class="field" ref={host}>
      <span class="label">name</span>
      <TextBox
        label={`Name of ${node.name}`}
        value={node.name}
        onCommit={(name) => edit(node, (now, own) => renameParameter(now, own, name))}
      />
    </div>
  );
}

function ParameterRow({ script, parameter, node }: Props): JSX.Element {
  const { name } = parameter;
  const [isRenaming, setRenaming] = useState(false);
  const { files, dropped } = dataFiles.value;
  // What comes from outside finds its parameter by the name.
  const isBound =
    givenNumber(parameter) !== undefined || Object.hasOwn({ ...files, ...dropped }, name);
  return (
    <div
      class="row argument"
      title={node ? script.noteOn(node) : "Its default is in the imported script."}
      {...(node && pointing(node))}
    >
      {node && isRenaming ? (
        <NameBox node={node} onDone={() => setRenaming(false)} />
      ) : (
        <Control script={script} parameter={parameter} node={node} />
      )}
      <span class="extras">
        {node && !isBound && (
          <>
            <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
            <IconButton
              icon={Trash2}
              label={`Remove ${name}`}
              removes
              disabled={takesFile(parameter) && usesOf(script, node).length > 0}
              onClick={() => edit(node, removeParameter)}
            />
          </>
        )}
      </span>
    </div>
  );
}

export function Parameters({ script }: { script: Script }): JSX.Element | null {
  const parameters = lastGood.value.program?.parameters ?? [];
  if (parameters.length === 0) return null;
  return (
    <section aria-label="Parameters" class="parameters">
      <header>
        <h2>Parameters</h2>
      </header>
      {parameters.map((parameter) => {
        const node = script.declarations.find(
          ({ kind, name }) => kind === "parameter" && name === parameter.name,
        );
        return (
          (node || parameter.name.includes(".")) && (
            <ParameterRow key={parameter.name} script={script} parameter={parameter} node={node} />
          )
        );
      })}
    </section>
  );
}
