// Bundles the page into a C++ source: node build.mjs EXAMPLES_FOLDER OUTPUT.cpp
import { writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { bundlePage } from "./bundle.mjs";

const [examplesFolder, output] = process.argv.slice(2);
if (!examplesFolder || !output) throw new Error("usage: build.mjs EXAMPLES_FOLDER OUTPUT.cpp");

/** @type {Record<string, string>} */
const types = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
};

/** @param {Uint8Array} bytes */
function literal(bytes) {
  const text = Buffer.from(bytes).toString("latin1");
  const escaped = text.replace(
    /[^ -~]|["\\?]/g,
    (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `{"${escaped}", ${bytes.length}}`;
}

const { outputFiles, notices } = await bundlePage(".", examplesFolder, { isSite: false });
// Also as a file, to be installed.
writeFileSync("licences.txt", notices);

const files = [...outputFiles, { path: "licences.txt", contents: notices }];
const rows = files.map(
  ({ path, contents }) =>
    `PageFile{"${basename(path)}", "${types[extname(path)]}", ${literal(contents)}},`,
);
writeFileSync(
  output,
  `#include <array>

#include "tools/designer/server/page.hpp"

std::span<const noisec::designer::PageFile> noisec::designer::page_files() {
static constexpr std::array files{
${rows.join("\n")}
};
return files;
}
`,
);
