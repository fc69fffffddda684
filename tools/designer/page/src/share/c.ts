import { session } from "../server";
import { lines, quoted, type Recipe } from "./recipe";

function constant(name: string, text: string): string {
  const pieces = text.split(/(?<=\n)/).map((line) => `\n    ${quoted(line)}`);
  return `static const char ${name}[] =${pieces.join("")};\n`;
}

export function cProgram(recipe: Recipe): string {
  const { size, start, step, seed, lod, erosion, imports, count } = recipe;
  const resolver = imports.length > 0 && [
    ...imports.map(({ text }, index) => constant(`module_${index}`, text)),
    "static void resolve(void* unused, const char* path, const char* importer, noisec_import* request) {",
    "    (void)unused;",
    ...imports.flatMap(({ path, importer, name }, index) => [
      `    if (!strcmp(path, ${quoted(path)}) && !strcmp(importer, ${quoted(importer)})) {`,
      `        noisec_import_provide(request, ${quoted(name)}, module_${index}, NOISEC_ZERO_TERMINATED);`,
      "    }",
    ]),
    "}",
    "",
  ];
  const flags = [!lod?.fade && "NOISEC_LOD_NO_FADE", lod?.cullLayers && "NOISEC_LOD_CULL_LAYERS"];
  return lines(
    "/* cc main.c $(pkg-config --cflags --libs noisec) */",
    "#include <stdio.h>",
    resolver && "#include <string.h>",
    "",
    "#include <noisec/noisec.h>",
    "",
    constant("script", recipe.text),
    resolver,
    `enum { count = ${count} };`,
    "static float values[count];",
    "",
    "int main(void) {",
    `    const char* output = "${recipe.field}";`,
    "    const noisec_compile_options compiling = {",
    `        .struct_size = sizeof compiling, .name = ${quoted(session.name)},${resolver ? " .resolver = resolve," : ""}`,
    "        .outputs = &output, .output_count = 1};",
    "    const noisec_grid grid = {",
    `        .struct_size = sizeof grid, .dims = ${size.length}, .size = {${size.join(", ")}},`,
    `        .step = {${size.map(() => step).join(", ")}}, .start = {${start.join(", ")}}};`,
    `    noisec_fill_options filling = {.struct_size = sizeof filling, .seed = ${seed}U};`,
    lod &&
      `    filling.lod = (noisec_lod){NOISEC_LOD_GRID, ${flags.filter(Boolean).join(" | ") || 0}, 0, ${lod.nyquist}};`,
    erosion &&
      "    const noisec_erosion_options eroding = {.struct_size = sizeof eroding, .seed = filling.seed};",
    "",
    "    noisec_jit* jit = NULL;",
    "    noisec_engine* engine = NULL;",
    "    noisec_program* program = NULL;",
    "    noisec_generator* field = NULL;",
    "    const int failed =",
    "        noisec_jit_create(NOISEC_SIMD_BEST, &jit) || noisec_engine_create(jit, NULL, &engine) ||",
    "        noisec_compile(script, NOISEC_ZERO_TERMINATED, &compiling, &program, NULL) ||",
    "        noisec_engine_load(engine, program, NULL, &field) ||",
    `        noisec_generator_fill(field, &grid, &filling, values, count)${erosion ? " ||" : ";"}`,
    erosion && `        noisec_erode(values, count, ${erosion.join(", ")}, &eroding, NULL);`,
    "    noisec_generator_destroy(field);",
    "    noisec_program_destroy(program);",
    "    noisec_engine_destroy(engine);",
    "    noisec_jit_destroy(jit);",
    "    if (failed) {",
    '        fprintf(stderr, "%s\\n", noisec_last_error());',
    "        return 1;",
    "    }",
    "",
    `    FILE* file = fopen(${quoted(`${recipe.name}.f32`)}, "wb");`,
    "    return file == NULL || fwrite(values, sizeof values, 1, file) != 1 || fclose(file) != 0;",
    "}",
  );
}
