// The static site. Its "disk" is a few files that the browser keeps, of which each worker has a copy.

import { download } from "../download";
import { type Reply, type Request, refusal, type Site, status } from "../transport";
import { Calculator } from "./calculator";
import { linkTo, prefix, readLink } from "./link";
import type { Changes } from "./messages";
import { entryFor, files, type Kept, keep, keptScripts, lastScript, turnTo } from "./shelf";

/** Throws the reason if the designer cannot edit that script among those files. */
async function requireEditable(script: string, among: Changes): Promise<void> {
  const calculator = new Calculator(script, among);
  const reply = await calculator.send({ endpoint: "disk", body: "{}" });
  calculator.stop();
  if (reply.status !== status.ok) throw new Error(new TextDecoder().decode(reply.bytes));
}

async function unpackLink(
  hash: string,
): Promise<{ script: string; carried: Changes; view: unknown }> {
  const { name, text, imports, view } = await readLink(hash);
  const mark = [...hash].reduce(
    (sum, letter) => BigInt.asUintN(64, sum * 1099511628211n + BigInt(letter.charCodeAt(0))),
    0n,
  );
  // The same through a reload, but not that of an earlier visit whose edits were kept.
  const visits = keptScripts().filter(({ path }) => path.startsWith(`/home/link-${mark}-`)).length;
  const folder = `/home/link-${mark}-${visits}/`;
  const carried: Changes = new Map(
    Object.entries({ ...imports, [name]: text }).map(([path, own]) => [
      folder + path,
      new TextEncoder().encode(own),
    ]),
  );
  await requireEditable(folder + name, carried);
  for (const [path, bytes] of carried) files.set(path, bytes);
  return { script: folder + name, carried, view };
}

let trouble = "";
const linked = location.hash.startsWith(prefix)
  ? await unpackLink(location.hash).catch((error: Error) => {
      trouble = `The link cannot be opened: ${error.message}`;
    })
  : undefined;
addEventListener("hashchange", () => location.reload());

const script = linked?.script ?? lastScript();
const forScript = new Calculator(script, files);
const forView = new Calculator(script, files);
const forGlimpses = new Calculator(script, files);

/** A link's script becomes the user's own with its first change. */
async function keepWithScript(changes: Changes): Promise<void> {
  if (changes.size === 0) return;
  const isKept = (): boolean => keptScripts().some(({ path }) => path === script);
  await keep(linked && !isKept() ? new Map([...linked.carried, ...changes]) : changes);
  if (!isKept()) turnTo(entryFor(script));
}

export async function send(request: Request): Promise<Reply> {
  const { endpoint, isForView } = request;
  const result = await (isForView ? forView : endpoint === "frame" ? forGlimpses : forScript).send(
    request,
  );
  const isKept = await keepWithScript(result.changes).then(
    () => true,
    () => false,
  );
  const saved = result.changes.get(script);
  if (saved) download(script.replace(/.*\//, ""), new Blob([saved]));
  // The page keeps a draft itself until it is told that we have.
  return isKept || endpoint !== "draft"
    ? result
    : refusal(status.failed, "the browser keeps no files");
}

function open(other: Kept): void {
  turnTo(other);
  // Unsaved edits stay with their script, so the browser need not ask.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.reload();
}

async function openFiles(chosen: File[]): Promise<void> {
  const folder = `/home/opened-${Date.now()}/`;
  const scripts = await Promise.all(
    chosen
      .filter(({ name }) => chosen.length === 1 || /\.noise$/i.test(name))
      .map(async (file) => ({
        name: file.name,
        path: folder + (file.webkitRelativePath || file.name),
        // Of a longer one, this is enough to be refused.
        bytes: new Uint8Array(await file.slice(0, 2 ** 21).arrayBuffer()),
      })),
  );
  const allText = scripts.map(({ bytes }) => new TextDecoder().decode(bytes)).join();
  const rank = ({ name, path }: (typeof scripts)[number]): number =>
    path.split("/").length + (allText.includes(`${name}"`) ? 1000 : 0);
  // The outermost that no other imports comes last, and so is the one that is opened.
  scripts.sort((a, b) => rank(b) - rank(a));
  const main = scripts.at(-1);
  if (!main) throw new Error("there is no .noise file among those");
  const added: Changes = new Map(scripts.map(({ path, bytes }) => [path, bytes]));
  await requireEditable(main.path, added);
  await keep(added).catch(() => {
    throw new Error("this browser lets the page keep no files, or has no room for them");
  });
  for (const { path } of scripts.slice(0, -1)) turnTo(entryFor(path));
  open(entryFor(main.path));
}

export const site: Site = {
  scripts: () => new Map(keptScripts().map((each) => [each.label, () => open(each)])),
  openFiles,
  linkTo,
  linkedView: linked?.view,
  trouble,
};
