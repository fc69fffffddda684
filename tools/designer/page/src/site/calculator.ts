import { type Request, refusal, status } from "../transport";
import type { Changes, Job, Result } from "./messages";

const module = await fetch("designer.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`designer.wasm answers ${response.status}`);
  // Not as a stream, which a server must first call application/wasm.
  return WebAssembly.compile(await response.arrayBuffer());
});

/** One worker, and the requests that wait for it. A worker that crashes is replaced. */
export class Calculator {
  private worker: Worker | undefined;
  /** The files as the worker has them. */
  private known: Changes = new Map();
  private queue: Promise<unknown> = Promise.resolve();
  /** Of the latest request in each lane. */
  private readonly tickets = new Map<string, string>();

  constructor(
    private readonly script: string,
    private readonly files: Changes,
  ) {}

  /** What it does to the files is done to `files` too. */
  send({ endpoint, body, lane }: Request): Promise<Result> {
    const ticket = lane ? URL.createObjectURL(new Blob()) : "";
    if (lane) {
      URL.revokeObjectURL(this.tickets.get(lane) ?? "");
      this.tickets.set(lane, ticket);
    }
    const result = this.queue.then(() =>
      lane && this.tickets.get(lane) !== ticket
        ? { ...refusal(status.dropped, ""), changes: new Map() }
        : this.run({ endpoint, body, ticket }),
    );
    this.queue = result;
    return result;
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.known = new Map();
  }

  private async run(request: Pick<Job, "endpoint" | "body" | "ticket">): Promise<Result> {
    const changes = new Map(
      [...this.files].filter(([path, bytes]) => this.known.get(path) !== bytes),
    );
    this.known = new Map(this.files);
    const job: Job = {
      ...request,
      script: this.script,
      changes,
      module: this.worker ? undefined : module,
    };
    this.worker ??= new Worker("worker.js", { type: "module" });
    const { worker } = this;
    const result = await new Promise<Result>((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () =>
        resolve({
          ...refusal(status.failed, "worker.js does not run"),
          changes: new Map(),
          hasCrashed: true,
        });
      worker.postMessage(job);
    });
    for (const [path, bytes] of result.changes) {
      this.files.set(path, bytes);
      this.known.set(path, bytes);
    }
    if (result.hasCrashed) this.stop();
    return result;
  }
}
