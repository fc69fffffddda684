import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { clamp } from "../numbers";

interface Props {
  label: string;
  /** To show in place of the label. */
  icon?: JSX.Element;
  choices: readonly string[];
  onPick: (choice: string) => void;
}

const rowHeight = 24;

/** A list of things to do. It is no `select`, on which an arrow key would do one of them. */
export function Menu({ label, icon, choices, onPick }: Props): JSX.Element {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const place = (): void => {
    const { left = 0, bottom = 0 } = opener.current?.getBoundingClientRect() ?? {};
    const top = clamp(bottom + 2, 0, innerHeight - rowHeight * (choices.length + 1));
    list.current?.style.setProperty(
      "inset",
      `${Math.max(top, 0)}px auto auto ${Math.min(left, innerWidth - 150)}px`,
    );
  };
  const moveFocus = (event: KeyboardEvent): void => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const items = [...(list.current?.querySelectorAll("button") ?? [])];
    items.at((items.indexOf(event.target as HTMLButtonElement) + by) % items.length)?.focus();
  };
  return (
    <>
      <button
        ref={opener}
        type="button"
        class={icon ? "icon" : "menu"}
        title={icon && label}
        aria-label={label}
        aria-haspopup="menu"
        popovertarget={id}
        onClick={place}
      >
        {icon ?? `+ ${label}`}
      </button>
      <div ref={list} id={id} popover="auto" role="menu" onKeyDown={moveFocus}>
        {choices.map((choice, index) => (
          <button
            key={choice}
            type="button"
            role="menuitem"
            autofocus={index === 0}
            onClick={({ detail }) => {
              // The list opens under the pointer if it has no room below.
              if (detail > 1) return;
              list.current?.hidePopover();
              onPick(choice);
            }}
          >
            {choice}
          </button>
        ))}
      </div>
    </>
  );
}
