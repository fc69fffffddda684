// The calls in an expression, from the innermost out, which is the order in which they act.

import { Focus, X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Select } from "../controls/fields";
import { Menu } from "../controls/Menu";
import type { Signature } from "../protocol";
import { edit } from "../script/editing";
import { changeCallee, hiderOf, unwrap } from "../script/edits";
import { builtinNamed, fractals, sources } from "../script/language";
import { argumentOf, type Node, signatureOf } from "../script/outline";
import { canPreview } from "../script/preview";
import { knotsOf } from "../script/spline";
import { addStep, stepsFor, targetOf } from "../script/steps";
import { change, settings, solo } from "../view/settings";
import { Argument } from "./Argument";
import { type Part, pointing } from "./Card";
import { Constant } from "./Constant";
import { Curve } from "./Curve";
import { rangeOf } from "./measuring";

/** Arithmetic reads better as text, but for `abs`, which can be added as a step. */
function stepSignature(node: Node): Signature | undefined {
  const signature = node.kind === "call" ? signatureOf(node) : undefined;
  return signature && (signature.name === "abs" || !/Math|Types/.test(signature.group))
    ? signature
    : undefined;
}

/** Layers have cards of their own. */
function within(node: Node): Node[] {
  return node.kind === "stack" ? [] : [...node.children.flatMap(within), node];
}

export function stepsIn(node: Node): Node[] {
  return within(node).filter(stepSignature);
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
  const signature = stepSignature(node);
  if (!signature) return null;
  const kin = [sources, fractals].find((family) => family.includes(signature));
  const knots = node.builtin?.name === "spline" && knotsOf(node);
  const [first] = signature.arguments;
  const isWrapper =
    first &&
    node.children[0]?.name === first.name &&
    (first.kind === "field" || first.name === "v");
  const swap = (name: string): Promise<boolean> =>
    edit(node, (now, call) => changeCallee(now, call, builtinNamed(name) ?? signature));
  // The step above shows it already.
  const passedOn = isWrapper ? argumentOf(node, first.name)?.children[0] : undefined;
  const formals = signature.arguments.slice(
    passedOn && (passedOn.kind === "stack" || stepSignature(passedOn)) ? 1 : 0,
  );
  return (
    <fieldset class={`step ${signature.group.toLowerCase()}`} aria-label={node.name}>
      <header title={signature.summary.replaceAll("`", "")} {...pointing(node)}>
        {kin ? (
          <Select
            label="Kind"
            value={node.name}
            choices={kin
              .map(({ name }) => name)
              .filter((name) => name === node.name || !hiderOf(script, name, node))}
            onChange={swap}
          />
        ) : (
          <b>{node.name}</b>
        )}
        <SoloButton node={node} />
        {isWrapper && (
          <IconButton
            icon={X}
            label={`Remove ${node.name}`}
            removes
            onClick={() => edit(node, unwrap)}
          />
        )}
      </header>
      {knots && <Curve node={node} knots={knots} />}
      {formals.map((formal) => (
        <Argument key={formal.name} script={script} node={node} formal={formal} />
      ))}
    </fieldset>
  );
}

/** `node` is a field, a function or a layer. */
export function Steps({ script, node }: Part): JSX.Element {
  const steps = stepsIn(node);
  const constants = within(node).filter(({ kind, parent }) => {
    const owner = parent?.kind === "argument" ? parent.parent : undefined;
    const hasControl = owner && (owner === node || steps.includes(owner));
    return kind === "number" && !hasControl && parent?.kind !== "array";
  });
  // Making so many would stall the page.
  if (steps.length > 60 || constants.length > 200)
    return <p class="note">This has too many steps or numbers for controls.</p>;
  const target = targetOf(node);
  const choices = target ? stepsFor(script, target) : [];
  const add = (step: string): Promise<boolean> =>
    edit(node, async (now, owner) => {
      const value = targetOf(owner);
      if (!value) return [];
      const range = (await rangeOf(now, value)) ?? [-1, 1];
      return addStep(now, value, step, { range, spacing: settings.peek().spacing });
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
      {choices.length > 0 && <Menu label="Add a step" choices={choices} onPick={add} />}
    </>
  );
}
