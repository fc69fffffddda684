import { hoverTooltip } from "@codemirror/view";
import { type ComponentChildren, type JSX, render } from "preact";
import { Thumbnail } from "../panel/Thumbnail";
import type { Builtin, Formal } from "../protocol";
import { builtinNamed, words } from "../script/language";
import { isField, lineage, type Node, type Outline, type Token } from "../script/outline";
import { isAnalyzed, type Script, script } from "../script/state";
import { definitionOf, signatureOf, signatureOfFunction } from "./names";

/** The table of built-ins marks code with backticks. */
function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function defaultOf({ options, fallback }: Formal): string {
  return options[0] ?? `${fallback ?? ""}`;
}

function Signature({ of, active }: { of: Builtin; active?: string }): JSX.Element {
  const formals = of.arguments.map(({ name }, index) => [
    index > 0 && ", ",
    name === active ? <b>{name}</b> : name,
  ]);
  const isLayer = of.group === "Layers";
  return (
    <div class="signature">
      <span class={isLayer ? "token-keyword" : "token-builtin"}>{isLayer ? "with " : of.name}</span>
      {isLayer ? formals : ["(", formals, ")"]}
    </div>
  );
}

function FormalHelp({ formal }: { formal: Formal }): JSX.Element {
  const fallback = defaultOf(formal);
  return (
    <p>
      <code class="token-label">{formal.name + (fallback && `: ${fallback}`)}</code>{" "}
      <Prose text={formal.summary} />
    </p>
  );
}

function FunctionHelp({ of }: { of: Builtin }): JSX.Element {
  return (
    <>
      <Signature of={of} />
      <p class="summary">
        <Prose text={of.summary} />
      </p>
      {of.arguments.map((formal) => formal.summary && <FormalHelp formal={formal} />)}
    </>
  );
}

function DeclarationHelp({ within, node }: { within: Outline; node: Node }): JSX.Element {
  if (node.kind === "function") return <FunctionHelp of={signatureOfFunction(within, node)} />;
  const hasPicture = within === script.value && isField(node) && !node.parent;
  return (
    <div class="declaration">
      {hasPicture && <Thumbnail script={within} node={node} side={88} />}
      <div>
        <div class="signature">{within.oneLine(node).replace(/(.{160}).+/, "$1…")}</div>
        <p>{within.noteOn(node)}</p>
      </div>
    </div>
  );
}

function mounted(content: ComponentChildren): { dom: HTMLElement; destroy: () => void } {
  const dom = document.createElement("div");
  dom.className = "help";
  render(content, dom);
  return { dom, destroy: () => render(null, dom) };
}

export const textHelp = (text: string) => mounted(<Prose text={text} />);
export const formalHelp = (formal: Formal) => mounted(<FormalHelp formal={formal} />);
export const functionHelp = (of: Builtin) => mounted(<FunctionHelp of={of} />);

function formalOf(within: Script, argument: Node | undefined): Formal | undefined {
  const signature =
    argument?.kind === "argument" && argument.parent && signatureOf(within, argument.parent);
  return signature ? signature.arguments.find(({ name }) => name === argument.name) : undefined;
}

function helpFor(within: Script, token: Token): JSX.Element | undefined {
  const node = within.nodeAround(token);
  const builtin = token.kind === "builtin" && builtinNamed(token.text);
  if (builtin) return <FunctionHelp of={builtin} />;
  const word = words.find(({ kind, name }) => kind === token.kind && name === token.text);
  if (word) return <Prose text={word.summary} />;
  if (token.kind === "label" || token.kind === "option") {
    const formal = formalOf(within, token.kind === "label" ? node : node?.parent);
    return formal && <FormalHelp formal={formal} />;
  }
  if (!node || token.from < node.nameSpan.from || token.to > node.nameSpan.to) return undefined;
  const [outline, declaration] = definitionOf(within, node) ?? [within, node];
  const isUnknown = declaration.kind === "call" || declaration.kind === "reference";
  return isUnknown ? undefined : <DeclarationHelp within={outline} node={declaration} />;
}

export const helpOnHover = hoverTooltip((_view, offset, side) => {
  const within = script.value;
  const token = within.tokens[within.tokenIndex(side < 0 ? offset - 1 : offset)];
  const help = isAnalyzed.value && token && token.from <= offset && helpFor(within, token);
  return help ? { pos: token.from, end: token.to, create: () => mounted(help) } : null;
});

/** The call around an offset, and the argument there. */
export function CallHelp({ offset }: { offset: number }): JSX.Element {
  const within = script.value;
  const previous = within.tokenBefore(offset);
  // An argument without its value, or a call without its bracket, ends before the offset.
  const here = previous?.text === ":" ? undefined : within.nodeAround({ from: offset, to: offset });
  const around = lineage(here ?? (previous && within.nodeAround(previous)));
  const owner = around.find((node) => signatureOf(within, node));
  const signature = owner && signatureOf(within, owner);
  if (!signature) {
    return (
      <p class="tips">
        Point at a name for its help or its picture.
        <br />
        <kbd>Ctrl Space</kbd> completes, and <kbd>Alt</kbd> + drag slides a number.
      </p>
    );
  }
  const formal = formalOf(within, around[around.indexOf(owner) - 1]);
  return (
    <>
      <Signature of={signature} active={formal?.name} />
      {formal?.summary ? (
        <FormalHelp formal={formal} />
      ) : (
        <p>
          <Prose text={signature.summary} />
        </p>
      )}
    </>
  );
}
