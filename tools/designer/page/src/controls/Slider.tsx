import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { positionOf, type Scale, track, valueAt } from "./scale";
import { type Commit, TextBox } from "./TextBox";

interface Props {
  label: string;
  value: number;
  scale: Scale;
  onSlide: (value: number) => void;
  onCommit: Commit;
  /** In place of the value's own digits. */
  text?: string;
  disabled?: boolean;
}

function suits(scale: Scale, value: number): boolean {
  const isTiny =
    !scale.isLog &&
    !scale.fittedTo &&
    value !== 0 &&
    Math.abs(value) < (scale.max - scale.min) / 50;
  return value > scale.min && value < scale.max && !isTiny;
}

export function Slider(props: Props): JSX.Element {
  const { label, disabled } = props;
  // The value comes back through the script, a moment behind the hand.
  const [slid, setSlid] = useState<number | undefined>(undefined);
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (slid === undefined || isHeld) return;
    const timer = setTimeout(() => setSlid(undefined), slid === props.value ? 0 : 1000);
    return () => clearTimeout(timer);
  }, [slid, isHeld, props.value]);

  // A scale that follows the value must not move under the hand, nor without need.
  const kept = useRef(props.scale);
  const followsValue =
    props.scale.fittedTo !== undefined && props.scale.fittedTo === kept.current.fittedTo;
  if (slid === undefined && !(followsValue && suits(kept.current, props.value))) {
    kept.current = props.scale;
  }
  const scale = kept.current;
  const value = slid ?? props.value;
  const range = track(scale);
  const position = positionOf(scale, value);
  const share = (at: number): string =>
    `${(100 * (at - range.min)) / (range.max - range.min || 1)}%`;
  const zero = scale.isLog ? range.min : positionOf(scale, 0);
  const fill = {
    "--from": share(Math.min(zero, position)),
    "--to": share(Math.max(zero, position)),
  };

  return (
    <div class="field slider">
      <div class="track" style={fill}>
        <span class="label">{label}</span>
        <input
          type="range"
          aria-label={label}
          aria-valuetext={`${value}`}
          {...range}
          value={position}
          disabled={disabled}
          onPointerDown={() => setHeld(true)}
          onPointerUp={() => setHeld(false)}
          onPointerCancel={() => setHeld(false)}
          onInput={({ currentTarget }) => {
            const next = valueAt(scale, currentTarget.valueAsNumber);
            setSlid(next);
            props.onSlide(next);
          }}
        />
      </div>
      <TextBox
        label={`${label} value`}
        value={slid === undefined ? (props.text ?? `${value}`) : `${slid}`}
        onCommit={props.onCommit}
        disabled={disabled}
      />
    </div>
  );
}
