import { download } from "../download";
import { notify } from "../notices";
import type { FrameRequest } from "../protocol";
import { session } from "../server";
import { until } from "../waiting";
import { frame, frameTrouble, isSettled } from "./frames";
import { areDotsDue } from "./scatters";
import { isAnimating } from "./settings";

/** The view that is showing sets these. `shoot` returns its canvas, freshly drawn. */
export const camera: { shoot?: () => HTMLCanvasElement | null; reset?: () => void } = {};

export const stem = session.name.replace(/\.[^.]*$/, "");

/** As "world-42", for a seed of 42. */
export function nameOf({ seed }: FrameRequest): string {
  return `${stem}-${seed}`;
}

export async function savePicture(): Promise<void> {
  // A moving view has only coarse pictures, so it waits for a true one.
  const wasAnimating = isAnimating.value;
  isAnimating.value = false;
  await until(() => isSettled.value && !areDotsDue.value);
  const [shown, canvas] = [frame.value, camera.shoot?.()];
  isAnimating.value ||= wasAnimating;
  if (frameTrouble.value)
    return notify(`No PNG, since the view is not drawn: ${frameTrouble.value}`);
  if (!shown || !canvas) return notify("There is no picture to save yet");
  canvas.toBlob((blob) => {
    if (!blob) return notify("The browser could not make a PNG");
    download(`${nameOf(shown.request)}.png`, blob);
  });
}
