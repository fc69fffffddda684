import { effect, signal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { clicked, pointAt } from "../editor/editor";
import { descendants, isField, lineage, type Node } from "../script/outline";
import { canPreview } from "../script/preview";
import { lastParsed, type Script } from "../script/state";
import { Thumbnail } from "./Thumbnail";

/** What each part of the panel is given. */
export interface Part {
  script: Script;
  node: Node;
}

const opened = signal<ReadonlyMap<string, boolean>>(new Map());

function setOpen(key: string, isOpen: boolean): void {
  opened.value = new Map(opened.peek()).set(key, isOpen);
}

/** Opens the card of a declaration or a layer, and scrolls to it. */
export function goTo(key: string): void {
  setOpen(key, true);
  requestAnimationFrame(() => {
    const card = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    card?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
}

effect(() => {
  const offset = clicked.value?.offset ?? -1;
  const around = lineage(lastParsed.peek().nodeAround({ from: offset, to: offset }));
  const owner = around.find(({ kind, parent }) => kind === "layer" || !parent);
  if (owner) goTo(owner.key);
});

/** Lights up a node's text while the pointer is over an element. */
export function pointing({ key }: Node): {
  onPointerEnter: () => void;
  onPointerLeave: () => void;
} {
  return { onPointerEnter: () => pointAt(key), onPointerLeave: () => pointAt(undefined) };
}

/** The fields and functions that a node reads, which a node editor would show as wires. */
function Inputs({ node }: { node: Node }): JSX.Element | null {
  const used = descendants(node).flatMap(({ declaration }) => declaration ?? []);
  const inputs = [...new Set(used)].filter(
    ({ kind, parent }) => !parent && /let|output|function/.test(kind),
  );
  if (inputs.length === 0) return null;
  return (
    <p class="inputs">
      Reads
      {inputs.map((input) => (
        <button key={input.key} type="button" onClick={() => goTo(input.key)} {...pointing(input)}>
          {input.name}
        </button>
      ))}
    </p>
  );
}

interface Props extends Part {
  caption: string;
  lead?: ComponentChildren;
  tools?: ComponentChildren;
  isOpenAtFirst?: boolean;
  isDimmed?: boolean;
  /** Called only if the card is open. */
  body: () => ComponentChildren;
}

export function Card({
  script,
  node,
  caption,
  lead,
  tools,
  isOpenAtFirst,
  isDimmed,
  body,
}: Props): JSX.Element {
  const isOpen = opened.value.get(node.key) ?? isOpenAtFirst ?? false;
  const note = script.noteOn(node);
  const isNumber = isField(node) && node.children[0]?.kind === "number";
  const label = `${node.kind === "layer" ? "Layer " : ""}${node.name}`;
  return (
    <article class={isDimmed ? "card dimmed" : "card"} aria-label={label} data-key={node.key}>
      <header {...pointing(node)}>
        {lead}
        <button
          type="button"
          class="opener"
          aria-expanded={isOpen}
          onClick={() => setOpen(node.key, !isOpen)}
        >
          {canPreview(node) && !isNumber ? (
            <Thumbnail script={script} node={node} />
          ) : (
            <span class="thumbnail">{isNumber ? "=" : "fn"}</span>
          )}
          <span class="title">
            <b>{node.name}</b>
            <small>{caption}</small>
          </span>
          <ChevronRight />
        </button>
        {tools}
      </header>
      {isOpen && (
        <div class="body">
          {note && <p class="note">{note}</p>}
          <Inputs node={node} />
          {body()}
        </div>
      )}
    </article>
  );
}
