import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { clamp } from "../numbers";

const narrowest = 240;

/** The edge of a pane at one side of the window, which can be dragged. */
export function Splitter({
  side,
  width,
}: {
  side: "left" | "right";
  width: Signal<number>;
}): JSX.Element {
  const resize = (wanted: number): void => {
    width.value = Math.round(clamp(wanted, narrowest, 0.6 * innerWidth));
  };
  const inwards = side === "left" ? "ArrowRight" : "ArrowLeft";
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={`Width of the ${side} pane`}
      aria-orientation="vertical"
      aria-valuenow={width.value}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          resize(side === "left" ? clientX : innerWidth - clientX);
      }}
      onKeyDown={({ key }) => {
        if (/^Arrow(Left|Right)$/.test(key)) resize(width.value + (key === inwards ? 20 : -20));
      }}
    />
  );
}
