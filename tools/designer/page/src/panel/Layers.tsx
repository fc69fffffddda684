import { signal } from "@preact/signals";
import { Eye, EyeOff, GripVertical, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Labelled } from "../controls/fields";
import { Menu } from "../controls/Menu";
import { TextBox } from "../controls/TextBox";
import { significant } from "../numbers";
import { innermost, matching } from "../script/domains";
import { edit } from "../script/editing";
import { freshName, hiderOf } from "../script/edits";
import { builtinNamed, layerSettings, sources } from "../script/language";
import {
  addLayer,
  isMuted,
  moveLayer,
  removeLayer,
  renameLayer,
  startStack,
  toggleMute,
} from "../script/layers";
import { argumentOf, declarationOf, descendants, isNumeric, type Node } from "../script/outline";

import type { Script } from "../script/state";
import { settings } from "../view/settings";
import { field } from "../view/subject";
import { Argument } from "./Argument";
import { Card, goTo, type Part } from "./Card";
import { rangeOf } from "./measuring";
import { SoloButton, Steps } from "./Steps";

const dragged = signal<Node | undefined>(undefined);
const dropTarget = signal<Node | undefined>(undefined);

function placeOf(layer: Node): number {
  return layer.parent?.children.indexOf(layer) ?? 0;
}

function Grip({ node }: { node: Node }): JSX.Element {
  return (
    <button
      type="button"
      class="icon grip"
      draggable
      aria-label={`Move ${node.name}`}
      title="Drag, or press the up and down arrows, to reorder"
      onDragStart={({ dataTransfer, currentTarget }) => {
        dataTransfer?.setData("application/x-noisec-layer", node.name);
        dataTransfer?.setDragImage(currentTarget.parentElement ?? currentTarget, 12, 20);
        dragged.value = node;
      }}
      onDragEnd={() => {
        dragged.value = undefined;
        dropTarget.value = undefined;
      }}
      onKeyDown={(event) => {
        const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!by) return;
        event.preventDefault();
        edit(node, (script, layer) => moveLayer(script, layer, placeOf(layer) + by));
      }}
    >
      <GripVertical />
    </button>
  );
}

function Layer({ script, node }: Part): JSX.Element {
  const muted = isMuted(script, node);
  const blend = argumentOf(node, "blend")?.children[0]?.name ?? "add";
  const formals = layerSettings.arguments.filter(
    ({ name }) => name !== "t" || blend === "lerp" || argumentOf(node, name),
  );
  const rename = async (name: string): Promise<boolean> => {
    const isRenamed = await edit(node, (_now, layer) => renameLayer(layer, name));
    if (isRenamed) goTo(`${node.parent?.key}/${name}`);
    return isRenamed;
  };
  const moving = dragged.value?.parent === node.parent ? dragged.value : undefined;
  const side =
    moving &&
    moving !== node &&
    dropTarget.value === node &&
    (placeOf(moving) < placeOf(node) ? "drop-below" : "drop-above");
  return (
    <li
      class={side || ""}
      onDragOver={(event) => {
        if (!moving) return;
        event.preventDefault();
        dropTarget.value = node;
      }}
      onDrop={() => moving && edit(moving, (now, layer) => moveLayer(now, layer, placeOf(node)))}
    >
      <Card
        script={script}
        node={node}
        caption={muted ? "muted" : placeOf(node) === 0 ? "base" : blend}
        isDimmed={muted}
        lead={<Grip node={node} />}
        tools={
          <>
            <SoloButton node={node} />
            <IconButton
              icon={muted ? EyeOff : Eye}
              label={`Mute ${node.name}`}
              isPressed={muted}
              onClick={() => edit(node, toggleMute)}
            />
            <IconButton
              icon={Trash2}
              label={`Remove ${node.name}`}
              removes
              disabled={node.parent?.children.length === 1}
              onClick={() => edit(node, removeLayer)}
            />
          </>
        }
        body={() => (
          <>
            <fieldset class="step" aria-label="settings">
              <div class="row argument">
                <Labelled label="name">
                  <TextBox label="name" value={node.name} onCommit={rename} />
                </Labelled>
                <span class="extras" />
              </div>
              {formals.map((formal) => (
                <Argument key={formal.name} script={script} node={node} formal={formal} />
              ))}
            </fieldset>
            <Steps script={script} node={node} />
          </>
        )}
      />
    </li>
  );
}

const recipes: Record<string, (source: string) => string> = {
  hills: (given) => `fbm(simplex(${given}), octaves: 4)`,
  ridges: (given) => `ridged(simplex(${given}), octaves: 4)`,
  ...Object.fromEntries(sources.map(({ name }) => [name, (given: string) => `${name}(${given})`])),
};

/** A new layer is sized to show in this view, without drowning what is there. */
function add(target: Node, recipe: string): Promise<boolean> {
  return edit(target, async (now, node) => {
    const [low, high] = (await rangeOf(now, node)) ?? [-1, 1];
    const amplitude = significant((high - low) / 10, 1);
    const frequency = significant(0.015 / settings.peek().spacing, 2);
    const name = freshName(now, builtinNamed(recipe) ? "detail" : recipe, true);
    const salts = now.nodes.filter(({ kind, name }) => kind === "argument" && name === "seed");
    const salt = Math.max(0, ...salts.map(({ children }) => children[0]?.number ?? 0)) + 1;
    const value = recipes[recipe]?.(`frequency: ${frequency}, seed: ${salt % 2 ** 32}`);
    const layer = `layer ${name} = ${matching(now, node, value ?? "")} with amplitude: ${amplitude}`;
    goTo(`${node.key}/${name}`);
    return node.kind === "stack" ? addLayer(now, node, layer) : startStack(now, node, layer);
  });
}

/** Where a stack would start in the field on view, if that has none and can have one. */
function seedOfStack(script: Script): Node[] {
  const shown = script.find(field.value);
  const value = shown?.children[0];
  const hasStack = shown && descendants(shown).some(({ kind }) => kind === "stack");
  return value && isNumeric(value) && !hasStack ? [innermost(value)] : [];
}

function recipesFor(script: Script, target: Node): string[] {
  const callees = (recipe: string): string[] => recipes[recipe]?.("").match(/\w+(?=\()/g) ?? [];
  return Object.keys(recipes).filter(
    (recipe) => !callees(recipe).some((callee) => hiderOf(script, callee, target)),
  );
}

export function Layers({ script }: { script: Script }): JSX.Element {
  const stacks = script.nodes.filter(({ kind, key }) => kind === "stack" && key);
  const targets = [...stacks, ...seedOfStack(script)];
  return (
    <>
      {targets.map((target) => (
        <section key={target.key} aria-label={`Layers of ${declarationOf(target).name}`}>
          <header>
            <h2>
              Layers <small>of {declarationOf(target).name}</small>
            </h2>
            <Menu
              label="Add a layer"
              choices={recipesFor(script, target)}
              onPick={(recipe) => add(target, recipe)}
            />
          </header>
          <ol>
            {target.kind === "stack" &&
              target.children.map((layer) => (
                <Layer key={layer.key} script={script} node={layer} />
              ))}
          </ol>
        </section>
      ))}
    </>
  );
}
