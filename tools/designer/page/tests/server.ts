import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

export const noisec = process.env.NOISEC ?? "noisec";
export const sourceFolder = process.env.NOISEC_SOURCE_DIR ?? "";

export function exampleNames(): string[] {
  return readdirSync(join(sourceFolder, "examples"))
    .filter((name) => name.endsWith(".noise"))
    .map((name) => basename(name, ".noise"));
}

export function example(name: string): string {
  return readFileSync(join(sourceFolder, "examples", `${name}.noise`), "utf8");
}

/** `noisec designer world.noise`, in a folder of its own. That folder's parent is ours too. */
export class Server {
  readonly folder = join(realpathSync(mkdtempSync(join(tmpdir(), "noisec-"))), "it's here");
  url = "";
  /** Of this run and of those before it. */
  readonly urls: string[] = [];
  private process: ChildProcess | undefined;

  constructor() {
    mkdirSync(this.folder);
  }

  async start(script: string | null, options = ["--no-browser"], env = process.env): Promise<void> {
    if (script !== null) this.write("world.noise", script);
    const child = spawn(noisec, ["designer", "world.noise", ...options], {
      cwd: this.folder,
      env: { ...env, XDG_STATE_HOME: this.path("../state") },
    });
    this.process = child;
    let errors = "";
    child.stderr.on("data", (text) => {
      errors += text;
    });
    this.url = await new Promise((resolve, reject) => {
      child.stdout.once("data", (line) => resolve(`${line}`.trim()));
      child.once("close", (status) => reject(new Error(`exit ${status}: ${errors}`)));
    });
    this.urls.push(this.url);
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  close(): Promise<void> {
    return this.stop();
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name = "world.noise"): Buffer {
    return readFileSync(this.path(name));
  }

  /** Whole or not at all, so that the designer never sees half. */
  write(name: string, content: string | Buffer): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path("../incoming"), content);
    renameSync(this.path("../incoming"), this.path(name));
  }

  /** Runs `noisec render` on the saved script, and returns what it printed. */
  render(options: string): string {
    return execFileSync(noisec, ["render", "world.noise", ...options.split(" ")], {
      cwd: this.folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  rendered(extension: string, options: string): Buffer {
    this.render(`${options} -o ../rendered.${extension}`);
    return this.read(`../rendered.${extension}`);
  }
}
