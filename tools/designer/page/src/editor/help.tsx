import { hoverTooltip } from "@codemirror/view";
import { type ComponentChildren, type JSX, render } from "preact";
import { Thumbnail } from "../panel/Thumbnail";
import type { Formal, Help, Signature } from "../protocol";
import { builtinNamed, words } from "../script/language";
import { isField, lineage, type Node, signatureOf, type Token } from "../script/outline";
import { isAnalyzed, type Script, script } from "../script/state";

/** The table of built-ins marks code with backticks. */
function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

function SignatureLine({ of, active }: { of: Signature; active?: string }): JSX.Element {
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
  const fallback = formal.defaultText;
  return (
    <p>
      <code class="token-label">{formal.name + (fallback && `: ${fallback}`)}</code>{" "}
      <Prose text={formal.summary} />
    </p>
  );
}

function FunctionHelp({ of }: { of: Signature }): JSX.Element {
  return (
    <>
      <SignatureLine of={of} />
      <p class="summary">
        <Prose text={of.summary} />
      </p>
      {of.arguments.map((formal) => formal.summary && <FormalHelp formal={formal} />)}
    </>
  );
}

function PlainHelp({ code, paragraphs }: Help): JSX.Element {
  return (
    <>
      {code && <div class="signature">{code}</div>}
      {paragraphs.map((text) => (
        <p>
          <Prose text={text} />
        </p>
      ))}
    </>
  );
}

function DeclarationHelp({ within, node }: { within: Script; node: Node }): JSX.Element {
  const hasPicture = isField(node) && !node.parent;
  return (
    <div class="declaration">
      {hasPicture && <Thumbnail script={within} node={node} side={88} />}
      <div>
        <div class="signature">{within.oneLine(node).replace(/(.{160}).+/, "$1…")}</div>
        {node.type && (
          <p>
            <code class="token-type">{node.type}</code>
          </p>
        )}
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

export const mountedHelp = (help: Help) => mounted(<PlainHelp {...help} />);

function formalOf(argument: Node | undefined): Formal | undefined {
  const signature =
    argument?.kind === "argument" && argument.parent && signatureOf(argument.parent);
  return signature ? signature.arguments.find(({ name }) => name === argument.name) : undefined;
}

function helpFor(within: Script, token: Token): JSX.Element | undefined {
  const node = within.nodeAround(token);
  const builtin = token.kind === "builtin" && builtinNamed(token.text);
  if (builtin) return <FunctionHelp of={builtin} />;
  const word = words.find(({ kind, name }) => kind === token.kind && name === token.text);
  if (word) return <Prose text={word.summary} />;
  if (token.kind === "label" || token.kind === "option") {
    const formal = formalOf(token.kind === "label" ? node : node?.parent);
    return formal && <FormalHelp formal={formal} />;
  }
  if (!node || token.from < node.nameSpan.from || token.to > node.nameSpan.to) return undefined;
  if (node.definition) return <PlainHelp {...node.definition.help} />;
  const declaration = node.declaration ?? node;
  const isUnknown = declaration.kind === "call" || declaration.kind === "reference";
  return isUnknown ? undefined : <DeclarationHelp within={within} node={declaration} />;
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
  const owner = around.find((node) => signatureOf(node));
  const signature = owner && signatureOf(owner);
  if (!signature) {
    return (
      <p class="tips">
        Point at a name for its help or its picture.
        <br />
        <kbd>Ctrl Space</kbd> completes. <kbd>Alt</kbd> + drag slides numbers.
      </p>
    );
  }
  const formal = formalOf(around[around.indexOf(owner) - 1]);
  return (
    <>
      <SignatureLine of={signature} active={formal?.name} />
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
