import { session } from "../server";
import { lines, quoted, type Recipe } from "./recipe";

const bindings = `
    static void Check(int status) {
        if (status != 0) throw new Exception(Marshal.PtrToStringUTF8(noisec_last_error()));
    }

    // The part of noisec.h that this needs. A struct may stop after its last field in use.
    const string Lib = "noisec";
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;
    const ulong ZeroTerminated = ulong.MaxValue;

    public delegate void Resolver(IntPtr userData, [MarshalAs(Utf8)] string path,
        [MarshalAs(Utf8)] string importer, IntPtr request);
    public struct CompileOptions {
        public int StructSize, Reserved;
        [MarshalAs(Utf8)] public string Name;
        public IntPtr ImportFolders;
        public ulong ImportFolderCount;
        public Resolver Resolver;
        public IntPtr UserData, Outputs;
        public ulong OutputCount;
    }
    public struct Grid {
        public int StructSize, Dims;
        public long SizeX, SizeY, SizeZ;
        public double OriginX, OriginY, OriginZ, StepX, StepY, StepZ;
        public long StartX, StartY, StartZ;
    }
    public struct FillOptions {
        public int StructSize, Threads;
        public ulong Seed;
        public IntPtr Parameters;
        public ulong ParameterCount;
        public int LodMode, LodFlags;
        public double LodSpacing, LodNyquist;
    }

    [DllImport(Lib)] static extern IntPtr noisec_last_error();
    [DllImport(Lib)] static extern int noisec_jit_create(int simdLevel, out IntPtr jit);
    [DllImport(Lib)] static extern int noisec_engine_create(IntPtr jit, IntPtr options, out IntPtr engine);
    [DllImport(Lib)] static extern int noisec_compile([MarshalAs(Utf8)] string source, ulong length,
        ref CompileOptions options, out IntPtr program, IntPtr diagnostics);
    [DllImport(Lib)] static extern int noisec_engine_load(
        IntPtr engine, IntPtr program, IntPtr options, out IntPtr generator);
    [DllImport(Lib)] static extern int noisec_generator_fill(
        IntPtr generator, ref Grid grid, ref FillOptions options, [Out] float[] values, long length);
    [DllImport(Lib)] static extern void noisec_jit_destroy(IntPtr jit);
    [DllImport(Lib)] static extern void noisec_engine_destroy(IntPtr engine);
    [DllImport(Lib)] static extern void noisec_program_destroy(IntPtr program);
    [DllImport(Lib)] static extern void noisec_generator_destroy(IntPtr generator);`;

const importBinding = `    [DllImport(Lib)] static extern int noisec_import_provide(IntPtr request,
        [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string text, ulong length);`;

const erosionBinding = `    public struct ErosionOptions { public int StructSize, Threads; public ulong Seed; }
    [DllImport(Lib)] static extern int noisec_erode([In, Out] float[] heights, long length,
        long width, long height, int passes, ref ErosionOptions options, IntPtr report);`;

const literal = (text: string): string => quoted(text, "c#");
const verbatim = (text: string): string => `@"${text.replaceAll('"', '""')}"`;

export function csharpProgram(recipe: Recipe): string {
  const { size, start, step, seed, lod, erosion, imports } = recipe;
  const axes = (name: string, values: number[]): string =>
    values.map((value, axis) => `${name}${"XYZ"[axis]} = ${value}`).join(", ");
  const resolver = imports.length > 0 && [
    "    static void Resolve(IntPtr userData, string path, string importer, IntPtr request) {",
    ...imports.flatMap(({ path, importer, name, text }) => [
      `        if (path == ${literal(path)} && importer == ${literal(importer)})`,
      `            noisec_import_provide(request, ${literal(name)}, ${verbatim(text)}, ZeroTerminated);`,
    ]),
    "    }",
    "",
  ];
  return lines(
    "// It needs libnoisec on the library path.",
    "using System;",
    "using System.IO;",
    "using System.Runtime.InteropServices;",
    "",
    "public static class Field {",
    `    const string Script = ${verbatim(recipe.text)};`,
    "",
    resolver,
    "    public static float[] Fill() {",
    `        IntPtr[] outputs = { Marshal.StringToCoTaskMemUTF8("${recipe.field}") };`,
    "        var pinned = GCHandle.Alloc(outputs, GCHandleType.Pinned);",
    "        var compiling = new CompileOptions {",
    `            StructSize = Marshal.SizeOf<CompileOptions>(), Name = ${literal(session.name)},${resolver ? " Resolver = Resolve," : ""}`,
    "            Outputs = pinned.AddrOfPinnedObject(), OutputCount = 1 };",
    "        var grid = new Grid {",
    `            StructSize = Marshal.SizeOf<Grid>(), Dims = ${size.length}, ${axes("Size", size)},`,
    `            ${axes(
      "Step",
      size.map(() => step),
    )}, ${axes("Start", start)} };`,
    "        var filling = new FillOptions {",
    `            StructSize = Marshal.SizeOf<FillOptions>(), Seed = ${seed}${lod ? "," : " };"}`,
    lod &&
      `            LodMode = 1, LodFlags = ${(lod.fade ? 0 : 1) | (lod.cullLayers ? 2 : 0)}, LodNyquist = ${lod.nyquist} };`,
    "",
    "        IntPtr none = IntPtr.Zero, jit = none, engine = none, program = none, field = none;",
    "        try {",
    "            Check(noisec_jit_create(0, out jit));",
    "            Check(noisec_engine_create(jit, none, out engine));",
    "            Check(noisec_compile(Script, ZeroTerminated, ref compiling, out program, none));",
    "            Check(noisec_engine_load(engine, program, none, out field));",
    `            var values = new float[${recipe.count}];`,
    "            Check(noisec_generator_fill(field, ref grid, ref filling, values, values.Length));",
    erosion && [
      "            var eroding = new ErosionOptions { StructSize = 16, Seed = filling.Seed };",
      `            Check(noisec_erode(values, values.Length, ${erosion.join(", ")}, ref eroding, none));`,
    ],
    "            return values;",
    "        } finally {",
    "            noisec_generator_destroy(field);",
    "            noisec_program_destroy(program);",
    "            noisec_engine_destroy(engine);",
    "            noisec_jit_destroy(jit);",
    "            pinned.Free();",
    "            Marshal.FreeCoTaskMem(outputs[0]);",
    "        }",
    "    }",
    "",
    "    static void Main() {",
    `        using (var file = new BinaryWriter(File.Create(${literal(`${recipe.name}.f32`)})))`,
    "            foreach (float value in Fill()) file.Write(value);",
    "    }",
    bindings,
    resolver && importBinding,
    erosion && erosionBinding,
    "}",
  );
}
