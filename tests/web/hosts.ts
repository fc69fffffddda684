// Runs one function of a module, with the built package, in each kind of host.

import { execFileSync } from "node:child_process";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import { buildSync } from "esbuild";
import { serveFolder } from "../../tools/designer/page/tests/static";

export const sourceFolder = process.env.NOISEC_SOURCE_DIR ?? "";
export const webFolder = process.env.NOISEC_WEB ?? "";
export const stage = resolve("../..");

export function native(program: string, ...given: string[]): Buffer {
  return execFileSync(join(sourceFolder, "build/bin", program), given, { maxBuffer: 2 ** 30 });
}

export const hosts = ["Node.js", "a page", "a worker"] as const;
type Run = <Result>(
  host: (typeof hosts)[number],
  file: string,
  name: string,
  given: unknown,
) => Promise<Result>;

/** Returns its path from the stage. */
function bundled(file: string, entry: string): string {
  const path = `node_modules/.bundled/${entry}-${basename(file)}.mjs`;
  const alias = { noisec: `../noisec/${entry}.js` };
  const external = Object.values(alias);
  const nodePaths = [join(process.env.PEERS ?? stage, "node_modules")];
  buildSync({
    entryPoints: [file],
    outfile: join(stage, path),
    bundle: true,
    format: "esm",
    alias,
    external,
    nodePaths,
  });
  return path;
}

export const test = base.extend<{ run: Run }>({
  run: async ({ page }, use) => {
    const server = await serveFolder(stage);
    await use(async (host, file, name, given) => {
      if (host === "Node.js")
        return (await import(pathToFileURL(join(stage, bundled(file, "node"))).href))[name](given);
      await page.goto(`${server.url}package.json`);
      return page.evaluate(
        async ([address, name, json, isInWorker]) => {
          if (!isInWorker) return (await import(address))[name](JSON.parse(json));
          const code = `import { ${name} } from "${address}";
            onmessage = async ({ data }) => postMessage(await ${name}(JSON.parse(data)));`;
          const worker = new Worker(
            URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
            { type: "module" },
          );
          worker.postMessage(json);
          return new Promise((resolve) =>
            worker.addEventListener("message", ({ data }) => resolve(data)),
          );
        },
        [
          server.url + bundled(file, "index"),
          name,
          JSON.stringify(given),
          host === "a worker",
        ] as const,
      );
    });
    await server.close();
  },
});
