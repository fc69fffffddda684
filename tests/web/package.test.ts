import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { serveFolder } from "../../tools/designer/page/tests/static";
import { native, sourceFolder, stage, test, webFolder } from "./hosts";

const packed = join(webFolder, readdirSync(webFolder).find((name) => name.endsWith(".tgz")) ?? "");
const hills = "fbm(simplex(frequency: 0.005), octaves: 5)";

function examplesIn(page: string): string[] {
  const text = readFileSync(join(sourceFolder, page), "utf8");
  return [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code ?? "");
}

/** Runs `work` in a folder outside the checkout, where npm has installed the packed file. */
function installed(
  work: (write: (name: string, text: string) => void, node: (...given: string[]) => string) => void,
): void {
  const cwd = mkdtempSync(join(tmpdir(), "noisec-"));
  const write = (name: string, text: string): void => writeFileSync(join(cwd, name), text);
  try {
    write("package.json", '{ "type": "module" }');
    execFileSync("npm", ["install", "--offline", "--no-audit", packed], { cwd });
    work(write, (...given) =>
      execFileSync("node", given, {
        cwd,
        encoding: "utf8",
        env: { ...process.env, FORCE_COLOR: "0" },
      }),
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

test("the packed file has at most 1.5 MB", () => {
  expect(statSync(packed).size).toBeLessThanOrEqual(1.5e6);
});

test("installed outside the checkout, it runs the README's example", () => {
  const expected = Math.fround(
    Number(native("noisec", "sample", "-e", hills, "--seed", "42", "--at", "5,3")),
  );
  installed((write, node) => {
    const report = "console.log(heights.constructor.name, heights.length, heights[3 * 512 + 5]);";
    write("main.js", examplesIn("tools/web/README.md")[0] + report);
    expect(node("main.js")).toBe(`Float32Array 262144 ${expected}\n`);
  });
});

test("the manual's examples run, and suit the package's types", () => {
  const code = examplesIn("docs/javascript.md").join("\n");
  installed((write, node) => {
    write("main.js", code);
    expect(node("main.js")).toContain("2:12");
    write(
      "typed.ts",
      `${code}\n// @ts-expect-error\nhills.fill({ size: [1, 1] }, { sead: 1 });\nusing kept = await compile("x");\n`,
    );
    const strictly = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"];
    expect(node(join(stage, "node_modules/.bin/tsc"), ...strictly, "typed.ts")).toBe("");
  });
});

test("where no WebAssembly may be compiled, the interpreter goes on", () => {
  installed((write, node) => {
    write(
      "main.js",
      `import { readFileSync } from "node:fs";
      import { compile, initialize } from "noisec";
      const wasm = new WebAssembly.Module(readFileSync("node_modules/noisec/noisec.wasm"));
      const forbid = () => { throw new Error("forbidden here"); };
      WebAssembly.compile = forbid;
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: forbid });
      await initialize({ wasm });
      const program = await compile('import "a"\\na.v', { imports: { a: "let v = x + 1" } });
      program.prepare();
      console.log(program.backend(), program.fill({ size: [3, 1] }, { progress() {} }).join());
      try { program.fill({ size: [3, 1] }, { backend: "jit" }); } catch ({ message }) { console.log(message); }`,
    );
    expect(node("main.js")).toMatch(/^simd 1,2,3\nthe JIT cannot run: .*forbidden here/);
  });
});

test("a missing noisec.wasm is named, and loading can be tried again", () => {
  installed((write, node) => {
    write(
      "main.js",
      `import { compile, initialize } from "noisec";
      await initialize({ wasm: "nowhere.wasm" }).catch(({ message }) => console.log(message));
      console.log((await compile("x")).sample(7, 0));`,
    );
    expect(node("main.js")).toMatch(/^cannot load noisec.wasm: .*nowhere.wasm.*\n7\n$/);
  });
});

test("the flyover fills its chunks in a worker, and draws them @slow", async ({ page }) => {
  const server = await serveFolder(join(webFolder, "site"));
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewportSize({ width: 960, height: 540 });
  await page.goto(`${server.url}flyover/`);
  await expect(page.getByRole("status")).toHaveText(/ \d{2,} chunks are shown, and \d are/, {
    timeout: 300_000,
  });
  // A picture of sky alone would be far smaller.
  expect((await page.screenshot({ path: join(webFolder, "flyover.png") })).length).toBeGreaterThan(
    200_000,
  );
  expect([faults, page.workers().length]).toEqual([[], 1]);
  await server.close();
});
