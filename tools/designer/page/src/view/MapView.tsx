import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { roundUp } from "../numbers";
import type { Frame, Pair } from "../protocol";
import { frames } from "./frames";
import { zoom } from "./navigation";
import { camera } from "./picture";
import { pointer, Readout } from "./Readout";
import { pan, settings } from "./settings";
import { placeOf } from "./subject";

function Ruler(): JSX.Element {
  const { spacing } = settings.value;
  const length = roundUp(50 * spacing);
  return (
    <div class="chip ruler">
      <i style={{ width: `${length / spacing}px` }} />
      {length}
    </div>
  );
}

function offsetOf(event: MouseEvent, stage: Element): Pair {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function fromCentre(event: MouseEvent, stage: Element): Pair {
  const [x, y] = offsetOf(event, stage);
  return [x - stage.clientWidth / 2, y - stage.clientHeight / 2];
}

export function MapView(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<Frame | undefined>(undefined);
  useLayoutEffect(() => {
    camera.shoot = () => canvas.current;
  }, []);

  useSignalEffect(() => {
    const [shown, target] = [frames.value.map, canvas.current];
    if (!shown || !target) return;
    if (painted.current !== shown) {
      const [width, , height] = shown.request.size;
      if (target.width !== width || target.height !== height)
        Object.assign(target, { width, height });
      target.getContext("2d")?.putImageData(new ImageData(shown.rgba, width, height), 0, 0);
      painted.current = shown;
    }
    const { left, top, scale } = placeOf(shown.request);
    target.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  });

  return (
    <div
      class="map"
      role="application"
      aria-label="Map"
      onPointerDown={(event) => {
        pointer.value = offsetOf(event, event.currentTarget);
        if (event.button < 2) event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const [last, now] = [pointer.value, offsetOf(event, event.currentTarget)];
        pointer.value = now;
        if (last && event.currentTarget.hasPointerCapture(event.pointerId)) {
          pan(last[0] - now[0], last[1] - now[1]);
        }
      }}
      onPointerLeave={() => {
        pointer.value = undefined;
      }}
      onDblClick={(event) => pan(...fromCentre(event, event.currentTarget))}
      onWheel={(event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
        // A pinch comes as a wheel with Ctrl.
        const pivot = event.ctrlKey ? fromCentre(event, event.currentTarget) : ([0, 0] as Pair);
        zoom(2 ** (pixels / 400), ...pivot);
      }}
    >
      <canvas ref={canvas} />
      <Readout />
      <Ruler />
    </div>
  );
}
