import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notify } from "../notices";
import { parseFinite } from "../numbers";

/** Returns whether the text was taken. What is refused stays in the box, to be mended. */
export type Commit = (text: string) => boolean | Promise<boolean>;

interface Props {
  label: string;
  value: string;
  onCommit: Commit;
  placeholder?: string;
  disabled?: boolean;
}

/** Text that counts once Enter is pressed or the box is left. */
export function TextBox({ label, value, onCommit, placeholder, disabled }: Props): JSX.Element {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const [isRefused, setRefused] = useState(false);
  const forget = (): void => {
    setTyped(undefined);
    setRefused(false);
  };
  const commit = async (box: HTMLInputElement): Promise<void> => {
    const text = box.value.trim();
    if (text !== value && !(await onCommit(text))) return setRefused(true);
    forget();
    // Ctrl+Z then undoes the edit, and not the typing.
    box.blur();
  };
  return (
    <input
      type="text"
      class="box"
      aria-label={label}
      aria-invalid={isRefused}
      value={typed ?? value}
      placeholder={placeholder}
      disabled={disabled}
      spellcheck={false}
      autocomplete="off"
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => commit(currentTarget)}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onBlur={() => isRefused && forget()}
      onKeyDown={({ key }) => key === "Escape" && forget()}
    />
  );
}

/** For a box that takes a number within limits. */
export function numberFrom(low: number, high: number, use: (value: number) => void): Commit {
  return (text) => {
    const value = parseFinite(text);
    const isFine = value !== undefined && value >= low && value <= high;
    const limits = Number.isFinite(high - low) ? ` from ${low} to ${high}` : "";
    if (isFine) use(value);
    else notify(`'${text}' is not a number${limits}`);
    return isFine;
  };
}
