// Runs the designer's C++, one request at a time, on a copy of the site's files.

import { instanceOf } from "../../../../web/src/instance";
import { refusal, status } from "../transport";
import type { Changes, Job, Result } from "./messages";

/** tools/designer/site/worker.cpp, with Emscripten's files. */
interface Designer {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
    stat(path: string): { ino: number; mode: number };
    isDir(mode: number): boolean;
  };
  ccall(name: "noisec_ask", result: "number", types: string[], given: string[]): number;
  _noisec_request(size: number): number;
  _noisec_answer(): number;
  _noisec_answer_size(): number;
}

const millisecondsBetweenLooks = 30;
let running = { ticket: "", nextLook: 0 };

function canRead(blob: string): boolean {
  try {
    const look = new XMLHttpRequest();
    look.open("GET", blob, false);
    look.send();
    return true;
  } catch {
    return false;
  }
}

/** A host's policy may forbid that, and jobs then run to their end. */
const canReadTickets = canRead(URL.createObjectURL(new Blob()));

/** A busy worker gets no message, and shared memory needs special headers. But it can read a blob. */
function isGivenUp(): boolean {
  if (!canReadTickets || !running.ticket || performance.now() < running.nextLook) return false;
  if (!canRead(running.ticket)) return true;
  running.nextLook = performance.now() + millisecondsBetweenLooks;
  return false;
}

/** A file is only ever replaced whole, so its number tells whether it has changed. */
function numbersOfFiles({ FS }: Designer): Map<string, number> {
  const numbers = new Map<string, number>();
  const visit = (path: string): void => {
    const { ino, mode } = FS.stat(path);
    if (!FS.isDir(mode)) numbers.set(path, ino);
    else for (const name of FS.readdir(path).slice(2)) visit(`${path}/${name}`);
  };
  visit("/home");
  return numbers;
}

function apply(designer: Designer, changes: Changes): void {
  const present = changes.size > 0 ? numbersOfFiles(designer) : new Map();
  for (const [path, bytes] of changes) {
    if (present.has(path)) designer.FS.unlink(path);
    if (!bytes) continue;
    designer.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    designer.FS.writeFile(path, bytes);
  }
}

function changesSince(before: Map<string, number>, designer: Designer): Changes {
  const changes: Changes = new Map([...before.keys()].map((path) => [path, null]));
  for (const [path, number] of numbersOfFiles(designer)) {
    if (before.get(path) === number) changes.delete(path);
    else changes.set(path, designer.FS.readFile(path));
  }
  return changes;
}

let started: Promise<Designer>;

async function run({ module, changes, script, endpoint, body, ticket }: Job): Promise<Result> {
  if (module) started = instanceOf(module, { isGivenUp });
  const designer = await started;
  apply(designer, changes);
  designer.FS.mkdirTree(script.slice(0, script.lastIndexOf("/")));
  const before = numbersOfFiles(designer);

  const request =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(body);
  const room = designer._noisec_request(request.length);
  designer.HEAPU8.set(request, room);
  running = { ticket, nextLook: performance.now() + millisecondsBetweenLooks };
  const code = designer.ccall("noisec_ask", "number", ["string", "string"], [script, endpoint]);
  const start = designer._noisec_answer();
  const bytes = designer.HEAPU8.buffer.slice(start, start + designer._noisec_answer_size());
  return { status: code, bytes, changes: changesSince(before, designer) };
}

self.onmessage = async ({ data }: MessageEvent<Job>) => {
  const result = await run(data).catch(
    (error: Error): Result => ({
      ...refusal(status.failed, `the browser could not compute this: ${error.message}`),
      changes: new Map(),
      hasCrashed: true,
    }),
  );
  postMessage(result, { transfer: [result.bytes] });
};
