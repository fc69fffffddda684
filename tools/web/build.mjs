// Packs the npm package and the site, in the tree of stage.sh: node build.mjs BUILD_FOLDER VERSION
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { bundlePage } from "../designer/page/bundle.mjs";
import { licences } from "../designer/page/licences.mjs";

const [built = "", version] = process.argv.slice(2);
if (!version) throw new Error("usage: build.mjs BUILD_FOLDER VERSION");

/** @type {import("esbuild").BuildOptions} */
const usual = { bundle: true, format: "esm", target: "es2022", legalComments: "none" };

/** @param {string} folder */
function emptied(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Of the C and C++ libraries in a .wasm file.
 * @param {string[]} parts */
function nativeLicences(...parts) {
  const folders = parts.map((part) => join(built, "share/doc/noisec/licences", part));
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return files
    .map((file) => `\n\n==== ${basename(file, ".txt")}\n\n${readFileSync(file)}`)
    .join("");
}

/** It is made where the example and the tests will find it. */
async function packPackage() {
  const folder = emptied("node_modules/noisec");
  const alias = { "#emscripten": join(built, "bin/noisec.mjs") };
  for (const entry of ["index", "node"]) {
    await build({
      ...usual,
      entryPoints: [`tools/web/src/${entry}.ts`],
      outdir: folder,
      alias,
      external: ["node:*"],
    });
  }
  const types = ["-p", "tools/web/tsconfig.types.json", "--outDir", join(folder, "types")];
  execFileSync("node", ["node_modules/.bin/tsc", ...types], { stdio: "inherit" });
  cpSync(join(built, "bin/noisec.wasm"), join(folder, "noisec.wasm"));
  cpSync("tools/web/README.md", join(folder, "README.md"));
  writeFileSync(join(folder, "licences.txt"), nativeLicences("libraries").trimStart());
  const manifest = JSON.parse(readFileSync("tools/web/manifest.json", "utf8"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", built, resolve(folder)]);
}

/** @param {string} site */
async function packDesigner(site) {
  const { outputFiles, notices } = await bundlePage("tools/designer/page", "examples", {
    isSite: true,
  });
  for (const { path, contents } of outputFiles) writeFileSync(join(site, basename(path)), contents);
  const alias = { "#emscripten": join(built, "bin/designer.mjs") };
  await build({
    ...usual,
    entryPoints: ["tools/designer/page/src/site/worker.ts"],
    outdir: site,
    alias,
    minify: true,
  });
  cpSync(join(built, "bin/designer.wasm"), join(site, "designer.wasm"));
  writeFileSync(join(site, "licences.txt"), notices + nativeLicences("libraries", "program"));

  // A static host sends no policy of ours, so the page carries it.
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; font-src 'self'; " +
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";
  const page = readFileSync(join(site, "index.html"), "utf8");
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
  writeFileSync(join(site, "index.html"), page.replace("<title>", `${meta}\n    $&`));
}

/** @param {string} folder */
async function packFlyover(folder) {
  const { metafile } = await build({
    ...usual,
    entryPoints: ["main.ts", "worker.ts", "index.html"].map((name) => `examples/flyover/${name}`),
    loader: { ".html": "copy", ".noise": "text" },
    outdir: folder,
    minify: true,
    metafile: true,
  });
  cpSync("node_modules/noisec/noisec.wasm", join(folder, "noisec.wasm"));
  const others = Object.keys(metafile.inputs).filter((path) => !path.includes("noisec/"));
  writeFileSync(join(folder, "licences.txt"), licences(others) + nativeLicences("libraries"));
}

await packPackage();
const site = emptied(join(built, "site"));
await packDesigner(site);
await packFlyover(join(site, "flyover"));
