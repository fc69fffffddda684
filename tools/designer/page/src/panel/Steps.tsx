// The calls in an expression, from the innermost out, which is the order in which they act.

import { Focus, X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Menu, Select } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { scaleAround } from "../controls/scale";
import { signatureOf } from "../editor/names";
import { significant } from "../numbers";
import type { Builtin } from "../protocol";
import { type Edit, edit, editIfItParses } from "../script/editing";
import { changeCallee, replacement, unwrap, wrap } from "../script/edits";
import { builtinNamed, fractals, sources } from "../script/language";
import { argumentOf, type Node } from "../script/outline";
import { canPreview } from "../script/preview";
import { knotsOf } from "../script/spline";
import type { Script } from "../script/state";
import { change, settings, solo } from "../view/settings";
import { Argument } from "./Argument";
import { type Part, pointing } from "./Card";
import { Curve } from "./Curve";

/** Arithmetic reads better as text. */
function stepSignature(script: Script, node: Node): Builtin | undefined {
  const signature = node.kind === "call" ? signatureOf(script, node) : undefined;
  return signature && !/Math|Types/.test(signature.group) ? signature : undefined;
}

/** Layers have cards of their own. */
function within(node: Node): Node[] {
  return node.kind === "stack" ? [] : [...node.children.flatMap(within), node];
}

export function stepsIn(script: Script, node: Node): Node[] {
  return within(node).filter((each) => stepSignature(script, each));
}

export function SoloButton({ node }: { node: Node }): JSX.Element | null {
  const isAlone = solo.value === node.key;
  if (!canPreview(node)) return null;
  return (
    <IconButton
      icon={Focus}
      label={`Show ${node.name} alone`}
      isPressed={isAlone}
      onClick={() => change({ solo: isAlone ? "" : node.key, range: null })}
    />
  );
}

function Step({ script, node }: Part): JSX.Element | null {
  const signature = stepSignature(script, node);
  if (!signature) return null;
  const kin = [sources, fractals].find((family) => family.includes(signature));
  const knots = node.builtin?.name === "spline" && knotsOf(node);
  const [first] = signature.arguments;
  const isWrapper =
    first &&
    node.children[0]?.name === first.name &&
    (first.kind === "field" || first.name === "v");
  const swap = (name: string): void =>
    edit(node, (now, call) => changeCallee(now, call, builtinNamed(name) ?? signature));
  // The step above shows it already.
  const passedOn = isWrapper ? argumentOf(node, first.name)?.children[0] : undefined;
  const formals = signature.arguments.slice(
    passedOn && (passedOn.kind === "stack" || stepSignature(script, passedOn)) ? 1 : 0,
  );
  return (
    <fieldset class={`step ${signature.group.toLowerCase()}`} aria-label={node.name}>
      <header title={signature.summary.replaceAll("`", "")} {...pointing(node)}>
        {kin ? (
          <Select
            label="Kind"
            value={node.name}
            choices={kin.map(({ name }) => name)}
            onChange={swap}
          />
        ) : (
          <b>{node.name}</b>
        )}
        <SoloButton node={node} />
        {isWrapper && (
          <IconButton icon={X} label={`Remove ${node.name}`} onClick={() => edit(node, unwrap)} />
        )}
      </header>
      {knots && <Curve node={node} knots={knots} />}
      {formals.map((formal) => (
        <Argument key={formal.name} script={script} node={node} formal={formal} />
      ))}
    </fieldset>
  );
}

/** A number's place among its neighbours, as "fbm(…) + ◻" or "max(land, ◻)". */
function blankIn(script: Script, number: Node): string {
  const brief = (node: Node | undefined): string => {
    if (node === number) return "◻";
    if (node?.kind === "call") return `${node.name}(…)`;
    return node && /reference|number/.test(node.kind) ? script.oneLine(node) : "…";
  };
  const { parent } = number;
  if (parent?.kind === "argument" && parent.parent) {
    const { name, children } = parent.parent;
    return `${name}(${children.map((argument) => brief(argument.children[0])).join(", ")})`;
  }
  if (parent?.kind !== "operation") return "◻";
  const index = parent.children.indexOf(number);
  const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
  return [
    before && `${brief(before)} ${script.tokenBefore(number.from)?.text}`,
    "◻",
    after && `${script.tokenAfter(number.to)?.text} ${brief(after)}`,
  ]
    .join(" ")
    .trim();
}

/** A number in a formula. */
function Constant({ script, node }: Part): JSX.Element {
  const setting =
    (text: string): Edit =>
    (now, number) => [replacement(now, number, text)];
  return (
    <div class="row" {...pointing(node)}>
      <Slider
        label={blankIn(script, node)}
        value={node.number}
        text={script.oneLine(node)}
        scale={scaleAround(node.number)}
        onSlide={(next) => edit(node, setting(`${next}`), "slide")}
        onCommit={(typed) => editIfItParses(node, setting(typed))}
      />
    </div>
  );
}

function modifiers(): Record<string, string> {
  const { spacing } = settings.peek();
  const push = `amplitude: ${significant(30 * spacing, 2)}, frequency: ${significant(0.01 / spacing, 2)}`;
  return {
    ...Object.fromEntries(fractals.map(({ name }) => [name, ", octaves: 4"])),
    warp: `, ${push}`,
    terrace: ", steps: 4, smoothness: 0.3",
    spline: ", knots: [-1, 0, 1], values: [-1, 0, 1], slopes: [1, 1, 1]",
    scale: ", 2",
    rotate: ", 0.5",
    translate: "",
    reseed: ", 1",
    abs: "",
  };
}

/** `node` is a field, a function or a layer. */
export function Steps({ script, node }: Part): JSX.Element {
  const steps = stepsIn(script, node);
  const constants = within(node).filter(({ kind, parent }) => {
    const owner = parent?.kind === "argument" ? parent.parent : undefined;
    const hasControl = owner && (owner === node || steps.includes(owner));
    return kind === "number" && !hasControl && parent?.kind !== "array";
  });
  const add = (name: string): void =>
    edit(node, (_now, owner) => {
      const value = owner.children.at(owner.kind === "function" ? -1 : 0);
      return value ? wrap(value, `${name}(`, `${modifiers()[name]})`) : [];
    });
  return (
    <>
      {steps.map((step) => (
        <Step key={step.key} script={script} node={step} />
      ))}
      {constants.length > 0 && (
        <fieldset class="step formula" aria-label="numbers">
          <header>
            <b>numbers</b>
          </header>
          {constants.map((each) => (
            <Constant key={each.key} script={script} node={each} />
          ))}
        </fieldset>
      )}
      <Menu label="Add a step" choices={Object.keys(modifiers())} onChange={add} />
    </>
  );
}
