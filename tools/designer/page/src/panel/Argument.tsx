import { RotateCcw, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Labelled, Select } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { type Scale, scaleOfFormal } from "../controls/scale";
import { TextBox } from "../controls/TextBox";
import { defaultOf } from "../editor/help";
import type { Formal } from "../protocol";
import { type Edit, edit, editIfItParses } from "../script/editing";
import { isRemovable, makeParameter, removeArguments, setArgument } from "../script/edits";
import { argumentOf } from "../script/outline";
import { type Part, pointing } from "./Card";

function setting({ name }: Formal, text: string): Edit {
  return (script, owner) => setArgument(script, owner, name, text);
}

function resetting(formal: Formal): Edit {
  return (script, owner) => {
    const given = argumentOf(owner, formal.name);
    if (!given || formal.isRequired) return [];
    if (isRemovable(given)) return removeArguments(script, owner, [given]);
    return defaultOf(formal) ? setArgument(script, owner, formal.name, defaultOf(formal)) : [];
  };
}

function promoting({ name }: Formal, value: number, { min, max, isWhole }: Scale): Edit {
  const rest = `${isWhole ? ": i32" : ""} = ${value} in [${Math.min(min, value)}, ${max}]`;
  return (script, owner) => makeParameter(script, owner, name, rest);
}

/** One argument of a call, or one setting of a layer, whether it is written or not. */
export function Argument({ script, node, formal }: Part & { formal: Formal }): JSX.Element {
  const { name, options } = formal;
  const given = argumentOf(node, name);
  const value = given?.children[0];
  const text = value ? script.oneLine(value) : defaultOf(formal);
  const number = value ? (value.kind === "number" ? value.number : null) : formal.fallback;
  const scale = scaleOfFormal(formal, number ?? 0);
  const commit = (typed: string): Promise<boolean> =>
    editIfItParses(node, typed ? setting(formal, typed) : resetting(formal));

  const control = options.includes(text) ? (
    <Labelled label={name}>
      <Select
        label={name}
        value={text}
        choices={options}
        onChange={(word) => edit(node, setting(formal, word))}
      />
    </Labelled>
  ) : number !== null ? (
    <Slider
      label={name}
      value={number}
      text={text}
      scale={scale}
      onSlide={(next) => edit(node, setting(formal, `${next}`), name)}
      onCommit={commit}
    />
  ) : (
    <Labelled label={name}>
      <TextBox label={name} value={text} placeholder="not set" onCommit={commit} />
    </Labelled>
  );
  return (
    <div
      class={given ? "row argument" : "row argument automatic"}
      title={formal.summary.replaceAll("`", "")}
      {...pointing(given ?? node)}
    >
      {control}
      <span class="extras">
        {number !== null && (
          <IconButton
            icon={SlidersHorizontal}
            label={`Make ${name} a parameter`}
            onClick={() => edit(node, promoting(formal, number, scale))}
          />
        )}
        {given && !formal.isRequired && (
          <IconButton
            icon={RotateCcw}
            label={`Reset ${name}`}
            onClick={() => edit(node, resetting(formal))}
          />
        )}
      </span>
    </div>
  );
}
