// How the values in view are spread: a histogram, and the shares of water and land, or of blocks.

import type { JSX } from "preact";
import { rounded } from "../numbers";
import type { Frame } from "../protocol";
import { colourOfBlock, hasBlockIds } from "./blocks";
import { frame } from "./frames";
import { settings, showsVolume } from "./settings";

interface Share {
  name: string;
  count: number;
  /** If its name has none in the styles. */
  colour?: string;
}

const mostBlocks = 4;

function sharesOfVolume(shown: Frame, threshold: number): Share[] {
  const hasIds = hasBlockIds(shown);
  const counts = new Map<number, number>();
  let solid = 0;
  for (const value of shown.values) {
    if (!(value > threshold)) continue;
    solid++;
    if (hasIds) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const air = { name: "air", count: shown.count - solid };
  if (!hasIds) return [{ name: "solid", count: solid }, air];
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, mostBlocks);
  return [
    ...commonest.map(([id, count]) => ({
      name: `id ${id}`,
      count,
      colour: `rgb(${colourOfBlock(id)})`,
    })),
    air,
  ];
}

/** Only `biomes` has a sea unless one is asked for. */
function hasSea({ request: { map }, points }: Frame): boolean {
  return points === null && (map?.style === "biomes" || typeof map?.seaLevel === "number");
}

function sharesOfMap(shown: Frame): Share[] {
  const { water, land, mountain, notNumbers } = shown;
  const counts = {
    ...(hasSea(shown) && { water, land, mountain }),
    ...(notNumbers > 0 && { NaN: notNumbers }),
  };
  return Object.entries(counts).map(([name, count]) => ({ name, count }));
}

// Counting a volume takes too long to do for each change of a setting.
let counted: { shown: Frame; threshold: number; shares: Share[] } | undefined;

function sharesOf(shown: Frame): Share[] {
  const { threshold } = settings.value;
  if (!shown.request.isVolume) return sharesOfMap(shown);
  if (counted?.shown !== shown || counted.threshold !== threshold)
    counted = { shown, threshold, shares: sharesOfVolume(shown, threshold) };
  return counted.shares;
}

function Histogram({ shown }: { shown: Frame }): JSX.Element | null {
  const {
    histogram,
    min,
    max,
    range: [low, high],
  } = shown;
  if (histogram.length === 0 || min === null || max === null) return null;
  const valueAt = (bin: number): number => min + ((max - min) * bin) / histogram.length;
  const level = showsVolume.value
    ? settings.value.threshold
    : hasSea(shown)
      ? low + shown.seaLevel * (high - low)
      : -Infinity;
  const tallest = Math.max(...histogram);
  const [least, greatest] = rounded([min, max], 3);
  return (
    <>
      <small>{least}</small>
      <svg
        viewBox={`0 0 ${histogram.length} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Histogram"
      >
        {histogram.map((count, bin) => {
          // Even one sample shows.
          const height = count && Math.max(count / tallest, 0.04);
          return (
            <rect
              key={bin}
              class={valueAt(bin + 0.5) <= level ? "below" : ""}
              x={bin}
              y={1 - height}
              width={0.85}
              height={height}
            >
              <title>{`${rounded([valueAt(bin), valueAt(bin + 1)], 3).join(" to ")}: ${((100 * count) / shown.count).toFixed(2)}%`}</title>
            </rect>
          );
        })}
      </svg>
      <small>{greatest}</small>
    </>
  );
}

export function Distribution(): JSX.Element {
  const shown = frame.value;
  return (
    <div class="distribution">
      <div class="histogram">{shown && <Histogram shown={shown} />}</div>
      <section class="shares" aria-label="Shares">
        {shown &&
          sharesOf(shown).map(({ name, count, colour }) => (
            <span key={name}>
              <i class={name} style={{ background: colour }} />
              {name} <b>{((100 * count) / shown.count).toFixed(1)}%</b>
            </span>
          ))}
      </section>
    </div>
  );
}
