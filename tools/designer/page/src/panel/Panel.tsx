import { Focus } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../controls/fields";
import { isEditing } from "../script/editing";
import { isField, type Node } from "../script/outline";
import { isAnalyzed, lastParsed, script as latest } from "../script/state";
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
