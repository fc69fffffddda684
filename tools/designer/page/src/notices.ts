import { signal } from "@preact/signals";

export const notice = signal<{ message: string; kind: "news" | "trouble" } | undefined>(undefined);

let timer = 0;

/** Shows a message for a moment. */
export function notify(message: string, kind: "news" | "trouble" = "trouble"): void {
  notice.value = { message, kind };
  clearTimeout(timer);
  timer = window.setTimeout(
    () => {
      notice.value = undefined;
    },
    kind === "news" ? 2500 : 6000,
  );
}
