import { notify } from "../notices";
import type { FrameRequest } from "../protocol";
import { session } from "../server";
import { until } from "../waiting";
import { frame, isSettled } from "./frames";
import { isAnimating } from "./settings";

/** The view that is showing sets this. It returns its canvas, freshly drawn. */
export const camera: { shoot?: () => HTMLCanvasElement | null } = {};

/** As "world-42", for a seed of 42. */
export function nameOf({ seed }: FrameRequest): string {
  return `${session.name.replace(/\.[^.]*$/, "")}-${seed}`;
}

export async function savePicture(): Promise<void> {
  await until(() => isSettled.value || isAnimating.value);
  const [shown, canvas] = [frame.value, camera.shoot?.()];
  if (!shown || !canvas) return notify("There is no picture to save yet");
  canvas.toBlob((blob) => {
    if (!blob) return notify("The browser could not make a PNG");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(blob);
    link.download = `${nameOf(shown.request)}.png`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}
