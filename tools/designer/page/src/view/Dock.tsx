import { LocateFixed, Lock, LockOpen, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Labelled, Select, Toggle } from "../controls/fields";
import { Slider } from "../controls/Slider";
import type { Scale } from "../controls/scale";
import { numberFrom, TextBox } from "../controls/TextBox";
import { notify } from "../notices";
import { parseFinite, rounded, roundUp, significant } from "../numbers";
import { type Pair, styles, type Triple } from "../protocol";
import { Distribution } from "./Distribution";
import { frame } from "./frames";
import { settingLimits } from "./limits";
import { change, settings, showsVolume, sizes, spacings } from "./settings";
import { radius } from "./subject";

type NumberSetting =
  "seaLevel" | "relief" | "erosion" | "spacing" | "nyquist" | "threshold" | "cut" | "radius";

interface SettingProps {
  label: string;
  name: NumberSetting;
  scale: Scale;
  /** For what is typed; by default those of the scale. */
  limits?: Pair;
  fallback?: number;
  /** In place of the digits. */
  text?: string;
  disabled?: boolean;
}

function scaleOver([min, max]: Pair): Scale {
  return { min, max };
}

function Setting({
  label,
  name,
  scale,
  limits,
  fallback,
  text,
  disabled,
}: SettingProps): JSX.Element {
  const set = (value: number): void =>
    change({ [name]: scale.isWhole ? Math.round(value) : value });
  return (
    <Slider
      label={label}
      value={settings.value[name] ?? fallback ?? 0}
      text={text}
      scale={scale}
      disabled={disabled}
      onSlide={set}
      onCommit={numberFrom(...(limits ?? [scale.min, scale.max]), set)}
    />
  );
}

function Size({ name }: { name: keyof typeof sizes }): JSX.Element {
  const power = name === "voxelSize" ? "³" : "²";
  return (
    <Labelled label="Size">
      {" "}
      <Select
        label="Size"
        value={settings.value[name] + power}
        choices={sizes[name].map((side) => side + power)}
        onChange={(choice) => change({ [name]: Number.parseInt(choice, 10) })}
      />
    </Labelled>
  );
}

function Range(): JSX.Element {
  const { range } = settings.value;
  const shown = range ?? frame.value?.range;
  const commit = (text: string): boolean => {
    const [low, high, more] = text.split(",").map(parseFinite);
    const isFine = low !== undefined && high !== undefined && low < high && more === undefined;
    if (isFine || !text) change({ range: isFine ? [low, high] : null });
    else notify("A range is two numbers, the lower one first, as in -1, 1");
    return isFine || !text;
  };
  return (
    <div class={range ? "row" : "row automatic"} title="The values at the two ends of the colours">
      <Labelled label="Range">
        <TextBox
          label="Range"
          value={shown ? rounded(shown, 3).join(", ") : ""}
          onCommit={commit}
        />
      </Labelled>
      <IconButton
        icon={range ? Lock : LockOpen}
        label="Lock the range"
        isPressed={!!range}
        onClick={() => change({ range: range ? null : shown })}
      />
    </div>
  );
}

function MapLook(): JSX.Element {
  const { style, seaLevel, view } = settings.value;
  const natural = style === "biomes" ? significant(frame.value?.seaLevel ?? 0.4, 2) : 0;
  return (
    <>
      <Labelled label="Style">
        <Select
          label="Style"
          value={style}
          choices={styles}
          onChange={(next) => change({ style: next })}
        />
      </Labelled>
      <div class={seaLevel === null ? "row automatic" : "row"}>
        <Setting
          label="Sea level"
          name="seaLevel"
          scale={scaleOver(settingLimits.seaLevel)}
          fallback={natural}
          text={seaLevel === null && style !== "biomes" ? "none" : undefined}
        />
        {seaLevel !== null && (
          <IconButton
            icon={RotateCcw}
            label="Reset the sea level"
            onClick={() => change({ seaLevel: null })}
          />
        )}
      </div>
      <Setting
        label="Relief"
        name="relief"
        scale={{ min: 0, max: 3 }}
        limits={settingLimits.relief}
      />
      <Setting
        label="Erosion"
        name="erosion"
        scale={{ min: 0, max: 200, isWhole: true }}
        limits={settingLimits.erosion}
        disabled={view === "globe"}
      />
    </>
  );
}

function VoxelLook(): JSX.Element {
  const reach = roundUp(Math.max(-(frame.value?.min ?? 0), frame.value?.max ?? 0) || 1);
  return (
    <>
      <Setting
        label="Threshold"
        name="threshold"
        scale={{ min: -reach, max: reach }}
        limits={[-Infinity, Infinity]}
      />
      {settings.value.view === "voxels" && (
        <Setting label="Cut away" name="cut" scale={scaleOver(settingLimits.cut)} />
      )}
    </>
  );
}

function Centre(): JSX.Element {
  const { centre, spacing } = settings.value;
  const axes = frame.value?.dims === 3 ? [0, 1, 2] : [0, 2];
  const decimals = Math.max(0, Math.ceil(-Math.log10(spacing)));
  const commit = (text: string): boolean => {
    const typed = text.split(",").map(parseFinite);
    const isFine = typed.length === axes.length && !typed.includes(undefined);
    if (isFine)
      change({ centre: centre.map((old, axis) => typed[axes.indexOf(axis)] ?? old) as Triple });
    else notify(`The centre is ${axes.length} numbers, with commas between them`);
    return isFine;
  };
  return (
    <div class="row">
      <Labelled label="Centre">
        <TextBox
          label="Centre"
          value={axes.map((axis) => Number(centre[axis]?.toFixed(decimals))).join(", ")}
          onCommit={commit}
        />
      </Labelled>
      <IconButton
        icon={LocateFixed}
        label="Go to the origin"
        onClick={() => change({ centre: [0, 0, 0] })}
      />
    </div>
  );
}

export function Dock(): JSX.Element {
  const { view, hasLod, fade, cullLayers } = settings.value;
  return (
    <div class="dock">
      <Distribution />
      <fieldset aria-label="Look">{showsVolume.value ? <VoxelLook /> : <MapLook />}</fieldset>
      <fieldset aria-label="Place">
        {view === "globe" ? (
          <Setting
            label="Radius"
            name="radius"
            scale={{ min: 10, max: 1e5, isLog: true }}
            limits={settingLimits.radius}
            fallback={radius.value}
          />
        ) : (
          <>
            <Setting
              label="Spacing"
              name="spacing"
              scale={{ min: 0.01, max: 1000, isLog: true }}
              limits={spacings}
            />
            <Centre />
          </>
        )}
        {!showsVolume.value && <Range />}
        {view === "terrain" && <Size name="terrainSize" />}
        {view === "voxels" && <Size name="voxelSize" />}
      </fieldset>
      <fieldset aria-label="Detail">
        <Toggle
          label="Level of detail"
          isOn={hasLod}
          onChange={(isOn) => change({ hasLod: isOn })}
        />
        <Setting
          label="Nyquist"
          name="nyquist"
          scale={{ min: 0.5, max: 16 }}
          limits={settingLimits.nyquist}
          disabled={!hasLod}
        />
        <Toggle
          label="Fade octaves"
          isOn={fade}
          disabled={!hasLod}
          onChange={(isOn) => change({ fade: isOn })}
        />
        <Toggle
          label="Cull layers"
          isOn={cullLayers}
          disabled={!hasLod}
          onChange={(isOn) => change({ cullLayers: isOn })}
        />
      </fieldset>
    </div>
  );
}
