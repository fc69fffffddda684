import { Focus } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../controls/fields";
import { isEditing } from "../script/editing";
import { isField, mostNodes, type Node } from "../script/outline";
import { isAnalyzed, lastParsed, script as latest, type Script } from "../script/state";
import { solo } from "../view/settings";
import { field, showField } from "../view/subject";
import { Card, type Part } from "./Card";
import { Layers } from "./Layers";
import { Parameters } from "./Parameters";
import { Steps, stepsIn } from "./Steps";

function Declaration({ script, node, isFirst }: Part & { isFirst: boolean }): JSX.Element {
  const steps = [...new Set(stepsIn(node).map(({ name }) => name))].join(" › ");
  const value = node.children.at(-1);
  const isShown = field.value === node.name && !solo.value;
  return (
    <Card
      script={script}
      node={node}
      caption={
        (node.kind === "output" ? "output · " : "") +
        (steps || (value?.kind === "stack" ? "stack" : script.oneLine(value ?? node)))
      }
      isOpenAtFirst={isFirst}
      tools={
        isField(node) && (
          <IconButton
            icon={Focus}
            label={`Show ${node.name}`}
            isPressed={isShown}
            onClick={() => showField(isShown ? "" : node.name)}
          />
        )
      }
      body={() => <Steps script={script} node={node} />}
    />
  );
}

const mostCards = 400;

function isTooLarge({ nodes, program }: Script): boolean {
  const cards = nodes.filter(({ parent, kind }) => !parent || kind === "layer").length;
  return nodes.length > mostNodes || cards + (program?.parameters.length ?? 0) > mostCards;
}

export function Panel(): JSX.Element {
  const script = lastParsed.value;
  const isBroken = !latest.value.isParsed;
  const declarations = script.declarations.filter(
    (node) => isField(node) || node.kind === "function",
  );
  // One card starts open. It stays the same one, or an edit would move the controls about.
  const first = useRef<Node | undefined>(undefined);
  first.current =
    declarations.find(({ key }) => key === first.current?.key) ??
    declarations.find((node) => stepsIn(node).length > 0);
  if (isTooLarge(script)) {
    return (
      <aside class="panel" aria-label="Controls">
        <p class="empty">This script is too large for controls. You can still edit its text.</p>
      </aside>
    );
  }
  return (
    <aside
      class="panel"
      aria-label="Controls"
      inert={isBroken}
      aria-busy={isEditing.value || !isAnalyzed.value}
    >
      <Parameters script={script} />
      <Layers script={script} />
      <section aria-label="Fields">
        <header>
          <h2>Fields</h2>
        </header>
        {declarations.map((node) => (
          <Declaration
            key={node.key}
            script={script}
            node={node}
            isFirst={node === first.current}
          />
        ))}
      </section>
    </aside>
  );
}
