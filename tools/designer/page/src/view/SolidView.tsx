import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Group } from "three";
import { frame, frames } from "./frames";
import { camera } from "./picture";
import { dots } from "./scatters";
import { isAnimating, pan, settings, stageSize } from "./settings";
import { globeModel } from "./solid/globe";
import { type Solid, Turntable } from "./solid/scene";
import { terrainModel } from "./solid/terrain";
import { type Voxels, voxelModel } from "./solid/voxels";
import { request } from "./subject";

export const voxels = signal<Voxels | undefined>(undefined);

const relief = computed(() => settings.value.relief);
const threshold = computed(() => settings.value.threshold);
const cut = computed(() => settings.value.cut);
const frameOf = {
  terrain: computed(() => frames.value.terrain),
  voxels: computed(() => frames.value.voxels),
  globe: computed(() => frames.value.globe),
};
const labels = { terrain: "Terrain", voxels: "Voxels", globe: "Globe" };

/** How far the globe has turned. */
const spin = signal(0);

function keepSpinning(): (() => void) | undefined {
  if (!isAnimating.value) return undefined;
  const start = performance.now() / 4000 - spin.peek();
  let handle = requestAnimationFrame(function advance() {
    spin.value = performance.now() / 4000 - start;
    handle = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(handle);
}

/** One for the life of the page, since browsers ration WebGL contexts. */
let shared: Turntable | undefined;

function build(turntable: Turntable, solid: Solid): void {
  const shown = frameOf[solid].value;
  if (!shown) {
    turntable.show(new Group());
  } else if (solid === "terrain") {
    turntable.show(terrainModel(shown, relief.value, dots.value));
  } else if (solid === "globe") {
    turntable.show(globeModel(shown, relief.value));
    turntable.spinTo(spin.peek());
  } else {
    const made = voxelModel(shown, threshold.value, cut.value);
    voxels.value = made;
    turntable.show(made.model);
  }
}

export function SolidView({ solid }: { solid: Solid }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [hasFailed, setFailed] = useState(false);
  useLayoutEffect(() => {
    try {
      shared ??= new Turntable();
    } catch {
      camera.shoot = undefined;
      return setFailed(true);
    }
    const turntable = shared;
    host.current?.append(turntable.renderer.domElement);
    turntable.turnTo(solid);
    camera.shoot = () => turntable.draw();
    camera.reset = () => {
      spin.value = 0;
      turntable.lookFrom();
    };
    const stops = [
      effect(() => turntable.resize(stageSize.value)),
      effect(() => build(turntable, solid)),
      ...(solid === "globe"
        ? [effect(keepSpinning), effect(() => turntable.spinTo(spin.value))]
        : []),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [solid]);

  if (hasFailed)
    return <p class="empty">This view needs WebGL 2, which the browser does not offer.</p>;
  return (
    <div
      class="turntable"
      ref={host}
      role="application"
      aria-label={labels[solid]}
      onPointerMove={({ buttons, movementX, movementY }) => {
        if (buttons !== 2 || !shared || !frame.peek()) return;
        const [across, down] = shared.groundShift(-movementX, -movementY);
        const [side] = request.peek().size;
        pan(across * side, down * side);
      }}
    />
  );
}
