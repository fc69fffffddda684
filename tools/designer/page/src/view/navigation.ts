import { effect } from "@preact/signals";
import { significant } from "../numbers";
import { change, isAnimating, pan, settings, view } from "./settings";

const samplesPerSecond = { map: 90, terrain: 50, voxels: 12, slice: 90, globe: 0 };

effect(() => {
  // The globe turns by itself.
  if (!isAnimating.value || view.value === "globe") return;
  let last: number | undefined;
  let handle = requestAnimationFrame(function advance(now) {
    // A tab that was hidden should not leap.
    const seconds = Math.min(now - (last ?? now), 250) / 1000;
    last = now;
    pan(seconds * samplesPerSecond[settings.peek().view], 0);
    handle = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(handle);
});

/** A touchpad's steps are too small to survive rounding one by one. */
let unrounded = 0;

/** Multiplies the spacing. The point that is `across` and `down` from the centre stays put. */
export function zoom(factor: number, across = 0, down = 0): void {
  const old = settings.peek().spacing;
  unrounded = (significant(unrounded, 3) === old ? unrounded : old) * factor;
  change({ spacing: significant(unrounded, 3) });
  const lag = old / settings.peek().spacing - 1;
  pan(across * lag, down * lag);
}

export function navigateByKey(event: KeyboardEvent): void {
  const stride = settings.peek().view === "voxels" ? 8 : 40;
  const action = {
    ArrowLeft: () => pan(-stride, 0),
    ArrowRight: () => pan(stride, 0),
    ArrowUp: () => pan(0, -stride),
    ArrowDown: () => pan(0, stride),
    "+": () => zoom(1 / Math.SQRT2),
    "=": () => zoom(1 / Math.SQRT2),
    "-": () => zoom(Math.SQRT2),
  }[event.key];
  if (!action || view.value === "globe" || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}
