import { session } from "../server";
import { lines, quoted, type Recipe } from "./recipe";

function raw(text: string): string {
  let mark = "noise";
  for (let count = 2; text.includes(`)${mark}"`); count++) mark = `noise${count}`;
  return `R"${mark}(${text})${mark}"`;
}

export function cppProgram(recipe: Recipe): string {
  const { size, start, step, seed, lod, erosion, imports } = recipe;
  const resolver = imports.length > 0 && [
    "static noisec::ImportedScript resolve(std::string_view path, std::string_view importer) {",
    ...imports.flatMap(({ path, importer, name, text }) => [
      `    if (path == ${quoted(path)} && importer == ${quoted(importer)}) {`,
      `        return {${quoted(name)}, ${raw(text)}};`,
      "    }",
    ]),
    '    throw noisec::Error("there is no such script");',
    "}",
    "",
  ];
  return lines(
    "// c++ -std=c++20 main.cpp $(pkg-config --cflags --libs noisec)",
    "#include <fstream>",
    "#include <vector>",
    "",
    "#include <noisec/noisec.hpp>",
    "",
    `static const char* const script = ${raw(recipe.text)};`,
    "",
    resolver,
    "int main() {",
    "    const noisec::Program program = noisec::compile(",
    `        script, {.name = ${quoted(session.name)},${resolver ? " .resolver = resolve," : ""} .outputs = {"${recipe.field}"}});`,
    "    const noisec::Generator field = noisec::Engine(noisec::jit()).load(program);",
    "",
    `    const noisec::Grid${size.length} grid{.size = {${size.join(", ")}}, .step = {${size.map(() => step).join(", ")}}, .start = {${start.join(", ")}}};`,
    `    noisec::FillOptions options{.seed = ${seed}U};`,
    lod &&
      `    options.lod = {.nyquist = ${lod.nyquist}, .fade = ${lod.fade}, .cull_layers = ${lod.cullLayers}};`,
    "    std::vector<float> values(grid.buffer_size());",
    "    field.fill(grid, values, options);",
    erosion &&
      `    noisec::erode(values, {${erosion[0]}, ${erosion[1]}}, {.passes = ${erosion[2]}, .seed = options.seed});`,
    "",
    `    std::ofstream file(${quoted(`${recipe.name}.f32`)}, std::ios::binary);`,
    "    file.write(reinterpret_cast<const char*>(values.data()), 4 * std::ssize(values));",
    "    return file.flush() ? 0 : 1;",
    "}",
  );
}
