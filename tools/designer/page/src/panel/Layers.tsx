import { signal } from "@preact/signals";
import { Eye, EyeOff, GripVertical, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Menu } from "../controls/fields";
import { significant } from "../numbers";
import { edit } from "../script/editing";
import { freshName } from "../script/edits";
import { builtinNamed, layerSettings, sources } from "../script/language";
import {
  addLayer,
  isMuted,
  moveLayer,
  removeLayer,
  startStack,
  toggleMute,
} from "../script/layers";
import { argumentOf, declarationOf, type Node } from "../script/outline";
import { canPreview, previewOf } from "../script/preview";
import type { Script } from "../script/state";
import { settings } from "../view/settings";
import { field } from "../view/subject";
import { Argument } from "./Argument";
import { Card, goTo, type Part } from "./Card";
import { SoloButton, Steps } from "./Steps";
import { glimpseOf, smallFrame } from "./Thumbnail";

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
              disabled={node.parent?.children.length === 1}
              onClick={() => edit(node, removeLayer)}
            />
          </>
        }
        body={() => (
          <>
            <fieldset class="step" aria-label="settings">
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
async function add(script: Script, target: Node, recipe: string): Promise<void> {
  const seen = canPreview(target)
    ? await smallFrame(glimpseOf(previewOf(script, target), 32))
    : undefined;
  const amplitude = significant(((seen?.max ?? 0) - (seen?.min ?? 0)) / 10 || 0.2, 1);
  const frequency = significant(0.015 / settings.peek().spacing, 2);
  edit(target, (now, node) => {
    const name = freshName(now, builtinNamed(recipe) ? "detail" : recipe, true);
    const salts = now.nodes.filter(({ kind, name }) => kind === "argument" && name === "seed");
    const salt = Math.max(0, ...salts.map(({ children }) => children[0]?.number ?? 0)) + 1;
    const value = recipes[recipe]?.(`frequency: ${frequency}, seed: ${salt % 2 ** 32}`);
    const layer = `layer ${name} = ${value} with amplitude: ${amplitude}`;
    goTo(`${node.key}/${name}`);
    return node.kind === "stack" ? addLayer(now, node, layer) : startStack(now, node, layer);
  });
}

/** Where a stack would start: in the field on view, and inside any `flat`, so as to be a map too. */
function seedOfStack(script: Script): Node | undefined {
  const value = script.find(field.value)?.children[0];
  return value?.builtin?.name === "flat" ? value.children[0]?.children[0] : value;
}

export function Layers({ script }: { script: Script }): JSX.Element {
  const stacks = script.nodes.filter(({ kind, key }) => kind === "stack" && key);
  const targets = stacks.length > 0 ? stacks : [seedOfStack(script) ?? []].flat();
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
              choices={Object.keys(recipes)}
              onChange={(recipe) => add(script, target, recipe)}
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
