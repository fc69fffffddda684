// The scripts that this browser keeps. Each has a folder of its own, so none can read or replace another.

import { delMany, entries, setMany } from "idb-keyval";
import { recall, remember } from "../memory";
import type { Changes } from "./messages";

export interface Kept {
  path: string;
  label: string;
}

const key = `scripts of ${location.pathname}`;
export const starter: Kept = { path: "/home/starter/world.noise", label: "The first script" };

/** A browser may forbid storage, even by throwing at once. */
export const files: Changes = new Map(await (async () => entries<string>())().catch(() => []));

/** The latest first. */
export function keptScripts(): Kept[] {
  return recall<Kept[]>("localStorage", key) ?? [starter];
}

/** That of this tab, or else of the last one. */
export function lastScript(): string {
  return recall<string>("sessionStorage", key) ?? keptScripts()[0]?.path ?? starter.path;
}

export function turnTo(script: Kept): void {
  remember("sessionStorage", key, script.path);
  remember("localStorage", key, [
    script,
    ...keptScripts().filter(({ path }) => path !== script.path),
  ]);
  history.replaceState(null, "", location.pathname);
}

/** An entry for a script that is new to the shelf, which its label tells from others of its name. */
export function entryFor(path: string): Kept {
  const name = path.replace(/.*\//, "");
  const earlier = keptScripts().filter(
    (each) => each.path.endsWith(`/${name}`) && each.path !== starter.path,
  );
  return { path, label: earlier.length > 0 ? `${name} (${earlier.length + 1})` : name };
}

export async function keep(changes: Changes): Promise<void> {
  await setMany([...changes].filter(([, bytes]) => bytes));
  await delMany([...changes].flatMap(([path, bytes]) => (bytes ? [] : path)));
}
