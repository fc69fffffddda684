import {
  Box,
  Globe,
  ImageDown,
  Map as MapIcon,
  Mountain,
  Pause,
  Play,
  Rows3,
  SwitchCamera,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton, Segments } from "../controls/fields";
import { significant } from "../numbers";
import { isEditing } from "../script/editing";
import { declarationOf } from "../script/outline";
import { hasErrors, isAnalyzed } from "../script/state";
import { isConnected } from "../server";
import { Dock } from "./Dock";
import { ActiveDetail } from "./Figures";
import { frame, frameTrouble, isSettled } from "./frames";
import { MapView } from "./MapView";
import { navigateByKey } from "./navigation";
import { camera, savePicture } from "./picture";
import { SolidView, voxels } from "./SolidView";
import { areDotsDue, dots, scatters } from "./scatters";
import { change, isAnimating, settings, stageSize, view, views } from "./settings";
import { soloNode } from "./subject";

const icons = { map: MapIcon, terrain: Mountain, voxels: Box, slice: Rows3, globe: Globe };

function Toolbar(): JSX.Element {
  return (
    <div class="toolbar">
      <div class="segments" role="tablist" aria-label="View">
        {views.map((name) => {
          const Icon = icons[name];
          return (
            <button
              key={name}
              type="button"
              role="tab"
              aria-label={name}
              title={name}
              aria-selected={view.value === name}
              onClick={() => change({ view: name })}
            >
              <Icon />
              <span>{name}</span>
            </button>
          );
        })}
      </div>
      <button
        type="button"
        aria-pressed={isAnimating.value}
        aria-label="Animate"
        onClick={() => {
          isAnimating.value = !isAnimating.value;
        }}
      >
        {isAnimating.value ? <Pause /> : <Play />}
        <span>Animate</span>
      </button>
      <button type="button" title="Save the view as a PNG" onClick={savePicture}>
        <ImageDown /> PNG
      </button>
    </div>
  );
}

function VoxelNote(): JSX.Element | null {
  const [made, shown] = [voxels.value, frame.value];
  if (made?.isTooRough)
    return (
      <p class="chip warning">This has too many faces to draw them all. Try a smaller size.</p>
    );
  if (!made || !shown || made.solidShare % 1 !== 0) return null;
  const { min, max } = shown;
  const middle = min !== null && max !== null && min < max && significant((min + max) / 2, 3);
  return (
    <p class="chip">
      All {made.solidShare ? "solid" : "air"} here.
      {middle !== false && (
        <button type="button" onClick={() => change({ threshold: middle })}>
          Set the threshold to {middle}
        </button>
      )}
    </p>
  );
}

const axes = ["x", "y", "z"];

function KindNote(): JSX.Element | null {
  const shown = frame.value;
  if (shown?.vector) {
    return (
      <div class="chip">
        One component of a vector
        <Segments
          label="Component"
          value={axes[shown.vector.component] ?? "x"}
          choices={axes.slice(0, shown.vector.components)}
          onChange={(axis) => change({ component: axes.indexOf(axis), range: null })}
        />
      </div>
    );
  }
  if (typeof shown?.points !== "number") return null;
  return (
    <p class="chip">
      A scatter, with {shown.points} {shown.points === 1 ? "point" : "points"} in view.
    </p>
  );
}

function ScatterSwitch({ name, colour }: { name: string; colour: string }): JSX.Element {
  const hidden = settings.value.hiddenScatters;
  const isShown = !hidden.includes(name);
  const own = dots.value?.sets.find((each) => each.name === name);
  const flip = (): void =>
    change({
      hiddenScatters: isShown ? [...hidden, name] : hidden.filter((other) => other !== name),
    });
  return (
    <button
      type="button"
      class="chip scatter"
      aria-label={`Points of ${name}`}
      aria-pressed={isShown}
      title={own?.trouble}
      onClick={flip}
    >
      <i style={{ background: isShown ? colour : "none" }} />
      <b>{name}</b>
      {own && (own.trouble ? "not drawn; zoom in" : own.count)}
    </button>
  );
}

function Notes(): JSX.Element {
  const alone = soloNode.value;
  const excuse = `The script has errors${frame.value ? "; this is its last good picture" : ""}.`;
  const trouble = hasErrors.value ? excuse : isConnected.value && frameTrouble.value;
  return (
    <div class="notes">
      {alone && (
        <p class="chip">
          <span>
            Only <b>{alone.name}</b> of <b>{declarationOf(alone).name}</b>
          </span>
          <IconButton icon={X} label="Show the whole field" onClick={() => change({ solo: "" })} />
        </p>
      )}
      {trouble && (
        <p class="chip warning" role="alert">
          {trouble}
        </p>
      )}
      {view.value === "map" && frame.value?.dims === 3 && (
        <p class="chip">A level slice, since this field has only 3D samples.</p>
      )}
      <KindNote />
      {scatters.value.map((each) => (
        <ScatterSwitch key={each.name} {...each} />
      ))}
      {view.value === "voxels" && <VoxelNote />}
    </div>
  );
}

function Progress(): JSX.Element {
  const isBusy = !isSettled.value || !isAnalyzed.value || isEditing.value || areDotsDue.value;
  // Only for a wait that is long enough to notice. Even a delayed animation costs the browser frames.
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(isBusy), isBusy ? 300 : 0);
    return () => clearTimeout(timer);
  }, [isBusy]);
  return (
    <div
      class={isSlow ? "progress slow" : "progress"}
      role="progressbar"
      aria-label="Drawing"
      aria-busy={isBusy}
    />
  );
}

export function Stage(): JSX.Element {
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { clientWidth = 0, clientHeight = 0 } = entry?.target ?? {};
      if (clientWidth > 0 && clientHeight > 0) stageSize.value = [clientWidth, clientHeight];
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="view-pane">
      <Toolbar />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys */}
      <section class="stage" ref={stage} aria-label="Stage" tabIndex={0} onKeyDown={navigateByKey}>
        {view.value === "map" || view.value === "slice" ? (
          <MapView sheet={view.value} />
        ) : (
          <>
            <SolidView solid={view.value} />
            <div class="chip camera">
              <IconButton
                icon={SwitchCamera}
                label="Reset the camera"
                onClick={() => camera.reset?.()}
              />
            </div>
          </>
        )}
        <Notes />
        <ActiveDetail />
        <Progress />
      </section>
      <Dock />
    </div>
  );
}
