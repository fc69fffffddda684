import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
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

/** Commits the box that was typed in last, while that has text which does not count yet. */
let pending: { current: () => Promise<boolean> } | undefined;

/** Resolves to whether all that is typed counts now. */
export async function commitTyping(): Promise<boolean> {
  return pending?.current() ?? true;
}

/** Text that counts once Enter is pressed or the box is left. */
export function TextBox({ label, value, onCommit, placeholder, disabled }: Props): JSX.Element {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const [isRefused, setRefused] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  // Enter, Ctrl+S and leaving the box may all ask for the same commit.
  const committed = useRef<Promise<boolean> | undefined>(undefined);
  const commit = useRef(async () => true);
  const release = (): void => {
    if (pending === commit) pending = undefined;
  };
  useEffect(() => release, []);
  const forget = (): void => {
    release();
    setTyped(undefined);
    setRefused(false);
  };
  const commitOnce = async (): Promise<boolean> => {
    const text = box.current?.value.trim() ?? value;
    if (text !== value && !(await onCommit(text))) {
      setRefused(true);
      if (document.activeElement !== box.current) release();
      return false;
    }
    forget();
    // Ctrl+Z then undoes the edit, and not the typing.
    box.current?.blur();
    return true;
  };
  commit.current = () => {
    committed.current ??= commitOnce();
    return committed.current;
  };
  return (
    <input
      type="text"
      class="box"
      ref={box}
      style={{ "--letters": value.length }}
      aria-label={label}
      aria-invalid={isRefused}
      value={typed ?? value}
      placeholder={placeholder}
      disabled={disabled}
      spellcheck={false}
      autocomplete="off"
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        committed.current = undefined;
        pending = commit;
      }}
      onChange={() => commit.current()}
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
