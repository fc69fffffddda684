import { SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../controls/fields";
import { Slider } from "../controls/Slider";
import { declarationFor, scaleOf } from "../controls/scale";
import type { Pair } from "../protocol";
import { type Edit, edit, typedValue } from "../script/editing";
import { replacement } from "../script/edits";
import type { Node } from "../script/outline";
import { declareParameter } from "../script/parameters";
import type { Script } from "../script/state";
import { type Part, pointing } from "./Card";
import { useSize, yardstickOf } from "./measuring";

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
export function Constant({ script, node }: Part): JSX.Element {
  const label = blankIn(script, node);
  const isDivisor = node.number > 0 && script.tokenBefore(node.from)?.text === "/";
  const range: Pair | null = node.range ?? (isDivisor ? [Number.MIN_VALUE, Infinity] : null);
  const uses = { name: "", kind: node.accepts, range };
  const scale = scaleOf(uses, node.number, useSize(script, yardstickOf(script, node)));
  const promote: Edit = (now, number) => {
    const { name, declared } = declareParameter(
      now,
      number,
      "amount",
      declarationFor(scale, number.number),
    );
    return [declared, replacement(now, number, name)];
  };
  return (
    <div class="row argument" {...pointing(node)}>
      <Slider
        label={label}
        value={node.number}
        text={script.oneLine(node)}
        scale={scale}
        onSlide={(next) =>
          edit(node, (now, number) => [replacement(now, number, `${next}`)], "slide")
        }
        onCommit={(typed) =>
          edit(node, async (now, number) => [
            replacement(now, number, await typedValue(typed, number)),
          ])
        }
      />
      <span class="extras">
        <IconButton
          icon={SlidersHorizontal}
          label={`Make ${label} a parameter`}
          removes
          onClick={() => edit(node, promote)}
        />
      </span>
    </div>
  );
}
