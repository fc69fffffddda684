import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { roundUp } from "../numbers";
import type { FrameRequest, Pair } from "../protocol";
import { frames } from "./frames";
import { zoom } from "./navigation";
import { camera } from "./picture";
import { pointer, Readout } from "./Readout";
import { dots } from "./scatters";
import { pan, settings } from "./settings";
import { paintSlice } from "./slice";
import { placeOf, sheetOf } from "./subject";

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

const threshold = computed(() => settings.value.threshold);

/** Keeps a canvas painted, and in its place on the stage. Returns what stops that. */
function keepPainted(
  canvas: HTMLCanvasElement | null,
  gridOf: () => FrameRequest | undefined,
  paint: (context: CanvasRenderingContext2D) => void,
): () => void {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return () => {};
  const stops = [
    effect(() => {
      const grid = gridOf();
      const { width, height } = grid ? sheetOf(grid) : { width: 0, height: 0 };
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      paint(context);
    }),
    effect(() => {
      const grid = gridOf();
      const { left, top, scale } = grid ? placeOf(grid) : { left: 0, top: 0, scale: 1 };
      canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function paintDots(context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  context.clearRect(0, 0, width, height);
  for (const { colour, samples } of dots.value?.sets ?? []) {
    // Large dots would hide the map in a crowd.
    const reach = samples.length * 400 < width * height ? 1 : 0;
    for (const [style, rim] of [
      ["#000a", 1],
      [colour, 0],
    ] as const) {
      context.fillStyle = style;
      const side = 2 * (reach + rim) + 1 + (1 - reach) * (1 - rim);
      for (const index of samples)
        context.fillRect(
          (index % width) - reach - rim,
          Math.floor(index / width) - reach - rim,
          side,
          side,
        );
    }
  }
}

function together(
  ground: HTMLCanvasElement | null,
  above: HTMLCanvasElement | null,
): HTMLCanvasElement | null {
  if (!ground || !above?.width) return ground;
  const both = Object.assign(document.createElement("canvas"), {
    width: ground.width,
    height: ground.height,
  });
  for (const layer of [ground, above]) both.getContext("2d")?.drawImage(layer, 0, 0);
  return both;
}

/** The map, or an upright slice. */
export function MapView({ sheet }: { sheet: "map" | "slice" }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    camera.shoot = () => together(canvas.current, overlay.current);
    const frame = computed(() => frames.value[sheet]);
    return keepPainted(
      canvas.current,
      () => frame.value?.request,
      (context) => {
        const shown = frame.value;
        if (!shown) return;
        const { width, height } = context.canvas;
        context.putImageData(
          sheet === "slice"
            ? paintSlice(shown, threshold.value)
            : new ImageData(shown.rgba, width, height),
          0,
          0,
        );
      },
    );
  }, [sheet]);
  useLayoutEffect(() => keepPainted(overlay.current, () => dots.value?.grid, paintDots), []);

  return (
    <div
      class="map"
      role="application"
      aria-label={sheet === "map" ? "Map" : "Slice"}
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
      <canvas ref={overlay} class="dots" />
      <Readout />
      <Ruler />
    </div>
  );
}
