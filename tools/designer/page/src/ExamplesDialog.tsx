import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog } from "./controls/fields";
import { notify } from "./notices";
import { significant } from "./numbers";
import { paint, smallFrame } from "./panel/Thumbnail";
import type { Triple } from "./protocol";
import { giveFile } from "./script/file";
import { swapInExample } from "./script/history";
import { dataFiles } from "./script/state";
import { defaults, stageSize } from "./view/settings";
import { startOf } from "./view/subject";

interface Example {
  name: string;
  text: string;
  /** The PNG for its parameter `mask`, in Base64. */
  mask?: string;
}

/** The scripts in examples/, put here by build.mjs. */
declare const EXAMPLES: Example[];

/** How each is best seen, where the defaults do not suit it. `across` is a width that must fit. */
const looks: Record<string, Partial<typeof defaults> & { across?: number }> = {
  island: { across: 1500 },
  overworld: {
    view: "voxels",
    mapField: "ground",
    centre: [1490, 76, 950],
    range: [20, 160],
    seaLevel: 0.3,
  },
  painted: { across: 1500, centre: [640, 0, 360] },
  cloud: { style: "gray", mapField: "picture", range: [0, 1], spacing: 0.6, centre: [180, 0, 110] },
  globe: { view: "globe", spacing: 1.4, centre: [512, 0, 256] },
  kernels: { style: "gray", mapField: "cells_edge" },
  planet: { spacing: 12 },
  plume: { style: "gray", range: [0, 1], spacing: 0.5, centre: [80, 0, 128] },
  range: { spacing: 2 },
  texture: { style: "gray" },
  voxels: { view: "voxels", mapField: "ground", centre: [0, 16, -130], spacing: 1.5 },
};

const size: Triple = [224, 1, 140];

function Choice({
  example: { name, text, mask },
  onClose,
}: {
  example: Example;
  onClose: () => void;
}): JSX.Element {
  const { across, ...look } = { ...defaults, ...looks[name] };
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (mask) return;
    const step = across ? across / size[0] : 2.5 * look.spacing;
    const start = startOf(look.centre, step, size);
    const request = { text, field: look.mapField, seed: "0", size, start, step, lod: null };
    const map = { style: look.style, range: look.range, seaLevel: look.seaLevel };
    void smallFrame({ ...request, map }, () => canvas.current !== null).then(
      (made) => made && paint(canvas.current, made),
    );
  }, []);
  const choose = (): void => {
    const spacing = across ? significant(across / stageSize.value[0], 2) : look.spacing;
    swapInExample(text, { ...look, spacing });
    const { files, dropped } = dataFiles.value;
    if (mask && !files.mask && !dropped.mask) {
      const bytes = Uint8Array.from(atob(mask), (byte) => byte.charCodeAt(0));
      void giveFile({ name: "mask", kind: "image" }, new File([bytes], `${name}_mask.png`));
    }
    onClose();
    notify(`Loaded ${name}. Undo brings your script back.`, "news");
  };
  return (
    <button type="button" aria-label={name} onClick={choose}>
      {mask ? (
        <img src={`data:image/png;base64,${mask}`} alt="" />
      ) : (
        <canvas ref={canvas} width={size[0]} height={size[2]} />
      )}
      <b>{name}</b>
      <small>{/^# ([^.\n]*)/.exec(text)?.[1]}</small>
    </button>
  );
}

export function ExamplesDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Start from an example" onClose={onClose}>
      <div class="examples">
        {EXAMPLES.map((example) => (
          <Choice key={example.name} example={example} onClose={onClose} />
        ))}
      </div>
    </Dialog>
  );
}
