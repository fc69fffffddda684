import { RotateCcw, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Labelled, Select } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { declarationFor, type Scale, scaleOf } from "../controls/scale";
import { TextBox } from "../controls/TextBox";
import type { Formal } from "../protocol";
import { type Edit, edit, typedValue } from "../script/editing";
import { removeArgument, setArgument } from "../script/edits";
import { argumentOf } from "../script/outline";
import { declareParameter } from "../script/parameters";
import { settings } from "../view/settings";
import { type Part, pointing } from "./Card";
import { useSize, yardstickOf } from "./measuring";

function setting({ name }: Formal, text: string): Edit {
  return (script, owner) => setArgument(script, owner, name, text);
}

function resetting(formal: Formal): Edit {
  return (script, owner) => {
    const given = argumentOf(owner, formal.name);
    if (formal.isRequired) throw new Error(`${formal.name} needs a value`);
    return given ? removeArgument(script, owner, given) : [];
  };
}

function promoting({ name: formal }: Formal, value: number, scale: Scale): Edit {
  return (script, owner) => {
    const { name, declared } = declareParameter(
      script,
      owner,
      formal,
      declarationFor(scale, value),
    );
    return [declared, ...setArgument(script, owner, formal, name)];
  };
}

/** A default may lie outside it to mean "none", which a parameter cannot. */
function isInRange(value: number, { range }: Formal): boolean {
  return !range || (range[0] <= value && value <= range[1]);
}

/** The size of the values that an argument is in the units of, or else 0. */
function useFieldSize({ script, node }: Part, { name }: Formal, isNumber: boolean): number {
  const value = argumentOf(node, name)?.children[0];
  const isOfStack = node.kind === "layer" && (name === "offset" || name === "amplitude");
  const size = useSize(
    script,
    isNumber ? (isOfStack ? node.parent : value && yardstickOf(script, value)) : undefined,
  );
  const own = useSize(
    script,
    isNumber && isOfStack && name === "amplitude" ? node.children[0] : undefined,
  );
  if (node.builtin?.name === "translate") return 200 * settings.value.spacing;
  return size / (own || 1);
}

/** One argument of a call, or one setting of a layer, whether it is written or not. */
export function Argument({ script, node, formal }: Part & { formal: Formal }): JSX.Element {
  const { name, options } = formal;
  const given = argumentOf(node, name);
  const value = given?.children[0];
  const text = value ? script.oneLine(value) : formal.defaultText;
  const number = value ? (value.kind === "number" ? value.number : null) : formal.fallback;
  const scale = scaleOf(
    // The factor for one axis slides as that for all does.
    node.builtin?.name === "scale" ? { ...formal, name: "by" } : formal,
    number ?? 0,
    useFieldSize({ script, node }, formal, number !== null),
  );
  const commit = (typed: string): Promise<boolean> =>
    edit(
      node,
      typed
        ? async (now, owner) => setArgument(now, owner, name, await typedValue(typed, undefined))
        : resetting(formal),
    );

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
        {number !== null && isInRange(number, formal) && (
          <IconButton
            icon={SlidersHorizontal}
            label={`Make ${name} a parameter`}
            removes
            onClick={() => edit(node, promoting(formal, number, scale))}
          />
        )}
        {given && !formal.isRequired && (
          <IconButton
            icon={RotateCcw}
            label={`Reset ${name}`}
            removes
            onClick={() => edit(node, resetting(formal))}
          />
        )}
      </span>
    </div>
  );
}
