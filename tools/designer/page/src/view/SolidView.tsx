import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Group } from "three";
import { frame, frames } from "./frames";
import { camera } from "./picture";
import { pan, settings, stageSize } from "./settings";
import { type Solid, Turntable } from "./solid/scene";
import { terrainModel } from "./solid/terrain";
import { type Voxels, voxelModel } from "./solid/voxels";
import { request } from "./subject";

export const voxels = signal<Voxels | undefined>(undefined);

const relief = computed(() => settings.value.relief);
const threshold = computed(() => settings.value.threshold);
const cut = computed(() => settings.value.cut);
const terrainFrame = computed(() => frames.value.terrain);
const voxelFrame = computed(() => frames.value.voxels);

/** One for the life of the page, since browsers ration WebGL contexts. */
let shared: Turntable | undefined;

function build(turntable: Turntable, solid: Solid): void {
  const shown = (solid === "terrain" ? terrainFrame : voxelFrame).value;
  if (!shown) {
    turntable.show(new Group());
  } else if (solid === "terrain") {
    turntable.show(terrainModel(shown, relief.value));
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
    const stops = [
      effect(() => turntable.resize(stageSize.value)),
      effect(() => build(turntable, solid)),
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
      aria-label={solid === "terrain" ? "Terrain" : "Voxels"}
      onPointerMove={({ buttons, movementX, movementY }) => {
        if (buttons !== 2 || !shared || !frame.peek()) return;
        const [across, down] = shared.groundShift(-movementX, -movementY);
        const [side] = request.peek().size;
        pan(across * side, down * side);
      }}
    />
  );
}
