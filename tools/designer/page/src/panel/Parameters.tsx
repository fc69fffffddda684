import type { JSX } from "preact";
import { Labelled, Toggle } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { scaleOfParameter } from "../controls/scale";
import type { Parameter } from "../protocol";
import { type Edit, edit, editIfItParses } from "../script/editing";
import { replacement } from "../script/edits";
import { lastGood, type Script } from "../script/state";
import { session } from "../server";
import { pointing } from "./Card";

function setting(text: string): Edit {
  return (script, { children: [fallback] }) =>
    fallback ? [replacement(script, fallback, text)] : [];
}

/** What stands in place of a control, for a parameter whose value is not the script's to give. */
function outsideValue({ name, kind, value }: Parameter): [text: string, help: string] | undefined {
  const own = <Value,>(all: Record<string, Value>): Value | undefined =>
    Object.hasOwn(all, name) ? all[name] : undefined;
  const [file, number] = [own(session.files), own(session.numbers)];
  if (kind === "image" || kind === "volume") {
    return file
      ? [file.replace(/.*\//, ""), `The ${kind} in ${file}`]
      : [
          `no ${kind}, so ${number ?? value}`,
          `To give it one, start the designer with --set ${name}=FILE.`,
        ];
  }
  if (number === undefined) return undefined;
  const text = kind === "boolean" ? number !== 0 : number;
  return [`${text}, by --set`, "The command line set it, so its default has no effect."];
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
  const outside = outsideValue(parameter);
  if (outside) {
    return (
      <div class="row" title={outside[1]} {...(node && pointing(node))}>
        <Labelled label={name}>
          <output class="given" aria-label={name}>
            {outside[0]}
          </output>
        </Labelled>
      </div>
    );
  }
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
