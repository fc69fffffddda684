import { session } from "../server";
import { lines, type Recipe } from "./recipe";

function template(text: string): string {
  return `\`${text.replace(/[`\\]|\$\{/g, "\\$&").replaceAll("\r", "\\r")}\``;
}

/** A module for Node.js, with the npm package. */
export function javascriptProgram({
  text,
  field,
  seed,
  size,
  start,
  step,
  lod,
  erosion,
  imports,
  name,
}: Recipe): string {
  const json = JSON.stringify;
  return lines(
    'import { writeFileSync } from "node:fs";',
    `import { compile${erosion ? ", erode" : ""} } from "noisec";`,
    "",
    `const script = ${template(text)};`,
    imports.length > 0 && [
      "const modules = [",
      ...imports.map(
        ({ text, ...names }) =>
          `  { ${Object.entries(names)
            .map(([key, own]) => `${key}: ${json(own)}, `)
            .join("")}text: ${template(text)} },`,
      ),
      "];",
      "const resolver = (path, importer) => modules.find((each) => each.path === path && each.importer === importer);",
    ],
    "",
    `const program = await compile(script, { name: ${json(session.name)},${imports.length > 0 ? " resolver," : ""} outputs: ["${field}"] });`,
    `const grid = { size: [${size.join(", ")}], start: [${start.join(", ")}], step: ${step} };`,
    `const options = { seed: ${seed}n${lod ? `, lod: ${json(lod)}` : ""} };`,
    `const values = program.fill(grid, { ...options, out: new Float32Array(${size.join(" * ")}) });`,
    erosion &&
      `await erode(values, [${erosion[0]}, ${erosion[1]}], { passes: ${erosion[2]}, seed: options.seed });`,
    `writeFileSync(${json(`${name}.f32`)}, values);`,
  );
}
