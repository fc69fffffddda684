// Unsaved edits are kept in three places. This tab has its own through a reload. The server has
// them through a restart, and until it has got them, the browser keeps them for any tab.

import { parsed, recall, remember } from "../memory";
import { ask, session } from "../server";
import type { Settings } from "../view/settings";

/** An example that took the script's place, with the view before and after it. */
export interface Swap {
  before: { text: string; view: Settings };
  after: { text: string; view: Settings };
}

export interface Draft {
  text: string;
  /** The file's text, from which the edits started; null if there was no file. */
  base: string | null;
  time: number;
  /** The editor's state with its history of undo, unless that is too large to keep. */
  editor?: unknown;
  swaps?: Swap[];
}

const key = `draft of ${session.folder}/${session.name}`;
const mostBytes = 1.5e6;

function hasEdits(draft: Draft | undefined): draft is Draft {
  return typeof draft?.text === "string" && draft.text !== draft.base;
}

const own = recall<Draft>("sessionStorage", key);
const others = [recall<Draft>("localStorage", key), parsed<Draft>(session.draft)]
  .filter(hasEdits)
  .sort((a, b) => b.time - a.time);

/** What the page starts from, if not from the file. */
export const firstDraft = hasEdits(own) ? own : (others[0] ?? own);

let unsent: Draft | null | undefined;
let timer = 0;
// A tab with no edits must not take away those of another.
let wasEdited = hasEdits(firstDraft);

async function send(): Promise<void> {
  const draft = unsent;
  try {
    await ask("draft", { draft: draft && JSON.stringify(draft) });
    if (draft === unsent) remember("localStorage", key, null);
  } catch {
    // The browser still has it.
  }
}

export function keepDraft(whole: Draft): void {
  const { text, base, time } = whole;
  // The request holds it as a string within JSON.
  const draft =
    new Blob([JSON.stringify(JSON.stringify(whole))]).size < mostBytes
      ? whole
      : { text, base, time };
  remember("sessionStorage", key, draft);
  if (text === base && !wasEdited) return;
  wasEdited = text !== base;
  unsent = wasEdited ? draft : null;
  remember("localStorage", key, unsent);
  clearTimeout(timer);
  timer = window.setTimeout(send, wasEdited ? 300 : 0);
}
