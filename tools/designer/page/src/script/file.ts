import { batch, computed, signal } from "@preact/signals";
import { commitTyping } from "../controls/TextBox";
import { notify } from "../notices";
import type { Disk, Parameter } from "../protocol";
import { ask, hasStatus, messageOf, session, site } from "../server";
import { status } from "../transport";
import { sleep, until } from "../waiting";
import { type Clash, isClash, merged, piecesOf, type Side } from "./clashes";
import { isEditing, replaceText, takeInText } from "./editing";
import { base, dataFiles, importsStamp, saved, starter, text } from "./state";

/** Why the file cannot be read. */
export const fileTrouble = signal("");

/** Undefined while the text has taken in all of the file. */
const pieces = computed(() => {
  if (saved.value === null || saved.value === base.value) return undefined;
  const from = base.value ?? (text.value === starter ? starter : "");
  return piecesOf(text.value, from, saved.value);
});

/** The lines that were changed both here and on disk. */
export const clashes = computed(() => pieces.value?.filter(isClash) ?? []);

function merge(apply: (text: string) => void, winnerOf: (clash: Clash) => Side | undefined): void {
  if (!pieces.value || saved.value === null) return;
  const both = merged(pieces.value, saved.value, winnerOf);
  batch(() => {
    base.value = both.base;
    if (both.text !== text.value) apply(both.text);
  });
}

/** Taking the file's lines can be undone. */
export function settle(settled: Clash[], winner: Side): void {
  merge(replaceText, (clash) => (settled.includes(clash) ? winner : undefined));
}

let wasEmpty = false;

function takeIn(onDisk: string | null): void {
  // A program that writes a file in place first empties it, so that counts only if it lasts.
  const isPassing = onDisk === "" && !wasEmpty;
  wasEmpty = onDisk === "";
  if (isPassing) return;
  const isNews = onDisk !== null && onDisk !== saved.value && onDisk !== base.value;
  saved.value = onDisk;
  merge(takeInText, () => undefined);
  if (isNews && clashes.value.length === 0) {
    notify(
      `${session.name} changed on disk${text.value === onDisk ? "" : "; your edits are kept"}`,
      "news",
    );
  }
}

async function look(): Promise<void> {
  try {
    const disk = await ask<Disk>("disk");
    batch(() => {
      fileTrouble.value = "";
      if (importsStamp.value !== disk.imports) dataFiles.value = disk;
      importsStamp.value = disk.imports;
      takeIn(disk.text);
    });
  } catch (error) {
    fileTrouble.value = messageOf(error);
  }
}

// A look that overlapped a save could bring back the text from before it.
let queue: Promise<void> = Promise.resolve();

function inTurn(task: () => Promise<void>): Promise<void> {
  queue = queue.then(task);
  return queue;
}

export async function save(): Promise<void> {
  if (!(await commitTyping()))
    return notify("Not saved: mend the value in the red box, or press Escape there");
  await until(() => !isEditing.value);
  return inTurn(async () => {
    await look();
    const written = text.value;
    try {
      await ask("save", { text: written, expected: base.value });
      batch(() => {
        saved.value = written;
        base.value = written;
      });
      notify(`Saved ${session.name}`, "news");
    } catch (error) {
      const advice = hasStatus(error, status.conflict) ? "; choose which lines to keep" : "";
      notify(`Not saved: ${messageOf(error)}${advice}`);
    }
  });
}

/** Without a file, it takes away the one that was dropped. */
export async function giveFile(
  { name, kind }: Pick<Parameter, "name" | "kind">,
  file?: File,
): Promise<void> {
  const heading = JSON.stringify({ name, isVolume: kind === "volume", file: file?.name });
  try {
    if (file && file.size > 63 * 2 ** 20)
      throw new Error(
        `${file.name} has over 63 MiB${site ? "" : `; give it with --set ${name}=FILE`}`,
      );
    await ask("drop", new Blob([heading, "\n", file ?? ""]));
    await inTurn(look);
  } catch (error) {
    notify(messageOf(error));
  }
}

export async function watchFile(): Promise<never> {
  for (;;) {
    await inTurn(look);
    await sleep(400);
  }
}
