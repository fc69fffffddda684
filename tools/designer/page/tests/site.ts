import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { Server } from "./server";
import { type StaticServer, serveFolder } from "./static";

export const webFolder = process.env.NOISEC_WEB ?? "";

export function hashOf(shared: object): string {
  return `#script=${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
}

/** The static site in place of `noisec designer`. It gets the folder's scripts by a link. */
export class Site extends Server {
  private host: StaticServer | undefined;
  private hash = "";
  root = "";

  override async start(script: string | null, options: string[] = []): Promise<void> {
    if (!this.host) {
      this.host = await serveFolder(join(webFolder, "site"));
      this.root = this.host.url;
      this.urls.push(this.root, `blob:${new URL(this.root).origin}`);
    }
    if (script !== null) {
      this.write("world.noise", script);
      const given = (option: string): string | undefined =>
        options.find((_, index) => options[index - 1] === option);
      const view = { seed: given("--seed"), mapField: given("--field") };
      this.hash = hashOf({ name: "world.noise", text: script, imports: this.scriptsIn(""), view });
    }
    this.url = this.root + this.hash;
  }

  /** A static host keeps nothing, so there is nothing to stop. */
  override async stop(): Promise<void> {}

  override async close(): Promise<void> {
    await this.host?.close();
  }

  private scriptsIn(folder: string): Record<string, string> {
    const found = readdirSync(this.path(folder)).map((name) => {
      const path = join(folder, name);
      if (statSync(this.path(path)).isDirectory()) return this.scriptsIn(path);
      return name.endsWith(".noise") ? { [path]: readFileSync(this.path(path), "utf8") } : {};
    });
    return Object.assign({}, ...found);
  }
}
