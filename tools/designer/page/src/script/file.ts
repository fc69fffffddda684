import { batch, signal } from "@preact/signals";
import { diff3Merge } from "node-diff3";
import { notify } from "../notices";
import type { Disk } from "../protocol";
import { ask, hasStatus, messageOf, session, status } from "../server";
import { sleep } from "../waiting";
import { replaceText } from "./editing";
import { importsStamp, isDirty, saved, text } from "./state";

/** The file's text, while it clashes with unsaved edits. */
export const clashing = signal<string | undefined>(undefined);
/** Why the file cannot be read. */
export const fileTrouble = signal("");

/** Undefined if both sides changed the same lines. */
function merged(mine: string, base: string, theirs: string): string | undefined {
  const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
  if (regions.some((region) => region.conflict)) return undefined;
  return regions.flatMap((region) => region.ok ?? []).join("\n");
}

function takeIn(onDisk: string | null): void {
  if (onDisk === clashing.value) return;
  clashing.value = undefined;
  if (onDisk === saved.value) return;
  if (onDisk !== null && onDisk !== text.value) {
    const both = isDirty.value ? merged(text.value, saved.value ?? "", onDisk) : onDisk;
    if (both === undefined) {
      clashing.value = onDisk;
      return;
    }
    notify(
      `${session.name} changed on disk${isDirty.value ? "; your edits are kept" : ""}`,
      "news",
    );
    replaceText(both);
  }
  saved.value = onDisk;
}

/** Ends a clash. Taking the file's text can be undone. */
export function settleClash(winner: "mine" | "theirs"): void {
  const theirs = clashing.value;
  if (theirs === undefined) return;
  if (winner === "theirs") replaceText(theirs);
  saved.value = theirs;
  clashing.value = undefined;
}

async function look(): Promise<void> {
  try {
    const disk = await ask<Disk>("disk");
    batch(() => {
      fileTrouble.value = "";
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

export function save(): Promise<void> {
  return inTurn(async () => {
    await look();
    const written = text.value;
    try {
      await ask("save", { text: written, expected: saved.value });
      saved.value = written;
      notify(`Saved ${session.name}`, "news");
    } catch (error) {
      const advice = hasStatus(error, status.conflict) ? "; choose which version to keep" : "";
      notify(`Not saved: ${messageOf(error)}${advice}`);
    }
  });
}

export async function watchFile(): Promise<never> {
  for (;;) {
    await inTurn(look);
    await sleep(400);
  }
}
