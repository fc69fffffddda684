import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

/** @param {string} folder */
function examplesIn(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".noise"))
    .map((name) => {
      const mask = join(folder, name.replace(".noise", "_mask.png"));
      return {
        name: basename(name, ".noise"),
        text: readFileSync(join(folder, name), "utf8"),
        mask: existsSync(mask) ? readFileSync(mask, "base64") : undefined,
      };
    });
}

/** The page's files, for `noisec designer` or for the static site, and the licences of their parts.
 * @param {string} page
 * @param {string} examplesFolder
 * @param {{ isSite: boolean }} options */
export async function bundlePage(page, examplesFolder, { isSite }) {
  const { outputFiles, metafile } = await build({
    entryPoints: ["main.ts", "styles/main.css", "index.html", "icon.svg"].map((name) =>
      join(page, "src", name),
    ),
    entryNames: "[name]",
    assetNames: "[name]",
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    define: { EXAMPLES: JSON.stringify(examplesIn(examplesFolder)), IS_SITE: `${isSite}` },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    outdir: "bundle",
    write: false,
    metafile: true,
  });
  return { outputFiles, notices: licences(Object.keys(metafile.inputs)) };
}
