import type { JSX } from "preact";
import { Toggle } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { scaleOfParameter } from "../controls/scale";
import type { Parameter } from "../protocol";
import { type Edit, edit, editIfItParses } from "../script/editing";
import { replacement } from "../script/edits";
import { lastGood, type Script } from "../script/state";
import { pointing } from "./Card";

function setting(text: string): Edit {
  return (script, { children: [fallback] }) =>
    fallback ? [replacement(script, fallback, text)] : [];
}

/** It rewrites the parameter's default, so one that another file declares can only be read. */
function ParameterRow({
  script,
  parameter,
}: {
  script: Script;
  parameter: Parameter;
}): JSX.Element | null {
  const { name, kind } = parameter;
  const node = script.declarations.find((each) => each.kind === "parameter" && each.name === name);
  const isImported = name.includes(".");
  if (!node && !isImported) return null;
  const written = node?.children[0];
  const value = written?.kind === "number" ? written.number : parameter.value;
  return (
    <div
      class="row"
      title={node ? script.noteOn(node) : "Its default is in the imported script."}
      {...(node && pointing(node))}
    >
      {kind === "boolean" ? (
        <Toggle
          label={name}
          isOn={value !== 0}
          disabled={isImported}
          onChange={(isOn) => node && edit(node, setting(`${isOn}`))}
        />
      ) : (
        <Slider
          label={name}
          value={value}
          text={written && script.oneLine(written)}
          scale={scaleOfParameter(parameter, value)}
          disabled={isImported}
          onSlide={(next) => node && edit(node, setting(`${next}`), "slide")}
          onCommit={(typed) => (node ? editIfItParses(node, setting(typed)) : false)}
        />
      )}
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
      {parameters.map((parameter) => (
        <ParameterRow key={parameter.name} script={script} parameter={parameter} />
      ))}
    </section>
  );
}
