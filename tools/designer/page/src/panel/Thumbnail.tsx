import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame, FrameRequest, Triple } from "../protocol";
import type { Node, Outline } from "../script/outline";
import { previewOf, type Subject } from "../script/preview";
import { surroundings } from "../script/state";
import { Lane } from "../server";
import { isSettled } from "../view/frames";
import { isAnimating, settings } from "../view/settings";
import { startOf } from "../view/subject";
import { until } from "../waiting";

const lane = new Lane();
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, and never ahead of the main view. Undefined if it has no picture. */
export function smallFrame(
  request: FrameRequest,
  isWanted = (): boolean => true,
): Promise<Frame | undefined> {
  const made = queue
    .then(() => until(() => isSettled.value || isAnimating.value))
    .then(() => (isWanted() ? lane.frame({ ...request, isPassing: true }) : undefined))
    .catch(() => undefined);
  queue = made;
  return made;
}

/** The middle of the view, in grey from its least value to its greatest. */
export function glimpseOf(subject: Subject, side: number): FrameRequest {
  const { centre, spacing, seed } = settings.peek();
  const [step, size] = [(spacing * 384) / side, [side, 1, side] as Triple];
  const lod = { spacing: step, nyquist: 1, fade: true, cullLayers: false };
  const start = startOf(centre, step, size);
  return { ...subject, seed, size, start, step, lod, map: { style: "gray", normalizes: true } };
}

export function paint(canvas: HTMLCanvasElement | null, { rgba, request }: Frame): void {
  const [width, , height] = request.size;
  canvas?.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
}

/** It changes when a glimpse of the same script would. */
export const place = computed(() => {
  const { centre, spacing, seed } = settings.value;
  return isAnimating.value ? "moving" : `${centre} ${spacing} ${seed} ${surroundings.value}`;
});

/** A small picture of one field, layer or call. */
export function Thumbnail({
  script,
  node,
  side = 32,
}: {
  script: Outline;
  node: Node;
  side?: number;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isInSight, setInSight] = useState(false);
  const drawn = useRef("");
  const subject = previewOf(script, node);
  const pixels = 2 * side;

  useEffect(() => {
    const observer = new IntersectionObserver((all) =>
      setInSight(all.at(-1)?.isIntersecting ?? false),
    );
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  const wanted = place.value + subject.text;
  useEffect(() => {
    if (!isInSight || drawn.current === wanted) return;
    let isWanted = true;
    const draw = async (): Promise<void> => {
      const made = await smallFrame(glimpseOf(subject, pixels), () => isWanted);
      if (!isWanted || !made) return;
      paint(canvas.current, made);
      drawn.current = wanted;
    };
    const timer = setTimeout(draw, drawn.current ? 250 : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [wanted, isInSight]);

  return (
    <canvas
      class="thumbnail"
      ref={canvas}
      width={pixels}
      height={pixels}
      style={{ width: `${side}px` }}
    />
  );
}
