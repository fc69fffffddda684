import type { JSX } from "preact";
import { rounded, significant } from "../numbers";
import type { Detail } from "../protocol";
import { frame, timing } from "./frames";

function tally(details: Detail[]): string {
  const sum = (part: "active" | "total"): number =>
    details.reduce((all, each) => all + each[part], 0);
  return `${sum("active")} of ${sum("total")}`;
}

function hasOctaves({ kind }: Detail): boolean {
  return kind === "fractal" || kind === "warp";
}

function milliseconds(seconds: number): string {
  return `${significant(1000 * seconds, 3)} ms`;
}

export function Figures(): JSX.Element {
  const [shown, fill] = [frame.value, timing.value];
  const figures: Record<string, string | false> =
    !shown || !fill
      ? {}
      : {
          Type: shown.type !== "f32" && shown.points === null && shown.type,
          Values: shown.min !== null && rounded([shown.min, shown.max ?? 0], 4).join(" to "),
          Layers: tally(shown.details.filter(({ kind }) => kind === "layer")),
          Octaves: tally(shown.details.filter(hasOctaves)),
          Samples: shown.request.size.filter((side, axis) => axis !== 1 || side > 1).join(" × "),
          Fill: milliseconds(fill.fillSeconds),
          Erosion: shown.erosionSeconds > 0 && milliseconds(shown.erosionSeconds),
          Speed: `${significant(fill.filledSamples / fill.fillSeconds / 1e6, 3)} M samples/s`,
          "Back end": fill.backend,
        };
  return (
    <div class="figures">
      {Object.entries(figures).map(
        ([name, value]) =>
          value && (
            <span key={name}>
              {name}{" "}
              <output aria-label={name} aria-live="off">
                {value}
              </output>
            </span>
          ),
      )}
    </div>
  );
}

function isOnOrOff({ kind }: Detail): boolean {
  return kind === "layer" || kind === "detail";
}

function DetailRow({ detail }: { detail: Detail }): JSX.Element {
  const { kind, name, owner, active, total, note } = detail;
  return (
    <li class={active ? "" : "skipped"}>
      <span>
        {name} <small>{kind === "layer" ? "layer" : owner}</small>
      </span>
      <span class="pips">
        {Array.from({ length: total }, (_, octave) => (
          <i class={octave < active ? "on" : ""} />
        ))}
      </span>
      <b>{isOnOrOff(detail) ? (active ? "on" : "off") : `${active}/${total}`}</b>
      {note && <p role="note">{note}</p>}
    </li>
  );
}

/** What the level of detail leaves of each layer, fractal, warp and `detail`. */
export function ActiveDetail(): JSX.Element | null {
  const shown = frame.value;
  const details = shown?.details.filter((each) => isOnOrOff(each) || hasOctaves(each)) ?? [];
  if (!shown?.request.lod || details.length === 0) return null;
  return (
    <ul class="chip active-detail" aria-label="Active layers and octaves">
      {details.slice(0, 200).map((detail) => (
        <DetailRow detail={detail} />
      ))}
    </ul>
  );
}
