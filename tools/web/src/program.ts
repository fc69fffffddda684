import type { Values } from "./arrays.js";
import * as C from "./c.g.js";
import { Call, copyOut, wordAt } from "./call.js";
import { axes, choice, count, number, only, refuse, text } from "./checks.js";
import {
  type Explanation,
  named,
  type Output,
  type Parameter,
  type Range,
  readDiagnostics,
  readExplanation,
  readFixedLod,
  readOutputs,
  readParameters,
  readRange,
} from "./description.js";
import { ArgumentError, type Diagnostic } from "./errors.js";
import { type Generator, Generators } from "./generators.js";
import { type Grid, gridFor } from "./grid.js";
import { c, initialize } from "./library.js";
import {
  type Backend,
  type FillOptions,
  fillKeys,
  fillOptionsFor,
  type Limits,
  type Lod,
  limitsFor,
  namesOf,
  type Specialization,
  specializationFor,
  specializationKeys,
} from "./options.js";
import { Owned } from "./owned.js";
import { dimsOf, filledArrays, flatPoints, type Points } from "./samples.js";
import { type MapOptions, mapKeys, mapOptionsFor, type Picture, pictureOf } from "./terrain.js";

export interface OutputOptions extends FillOptions {
  /** By default the script's first. */
  output?: string;
}

export interface ManyOptions extends FillOptions {
  /** By default all but the scatters. They share the work that they have in common. */
  outputs?: readonly string[];
  /** Arrays to write into, by output. */
  out?: Record<string, Values>;
}

/** Whether the script is read in 2D or in 3D. */
export interface Dims {
  dims?: 2 | 3;
}

export interface ScatterOptions extends FillOptions {
  /** By default the script's first scatter. */
  output?: string;
  /** Other outputs, to sample at the points. */
  fields?: readonly string[];
  /** A box that meets more of the scatter's cells is refused; by default 2^26. */
  mostCells?: number;
}

/** In the order of their cells: x fastest, then y, then z. */
export interface ScatterPoints {
  /** Two or three numbers for each point. */
  positions: Float64Array;
  /** What `cell_id` gives at each. */
  ids: Uint32Array;
  fields: Record<string, Values>;
}

/** A kind of call, for which the JIT makes code of its own. */
export interface CallKind extends Dims {
  /** As for `fill`, so by default the script's first. */
  output?: string;
  /** In its place, the `outputs` of a `Many` call, in the same order. */
  outputs?: readonly string[];
  /** By default "grid". "narrow" is faster for 3D grids whose width is no multiple of 4. */
  layout?: (typeof C.LAYOUT_NAMES)[number];
  backend?: Backend;
}

/** A compiled script. It never changes. */
export class Program extends Owned {
  readonly outputs: readonly Output[];
  readonly parameters: readonly Parameter[];
  readonly warnings: readonly Diagnostic[];
  /** The level of detail that is baked in, if any. */
  readonly fixedLod: Readonly<Required<Lod>> | undefined;
  readonly #handle: number;
  readonly #generators: Generators;

  /** @internal It takes over the handle. */
  constructor(call: Call, handle: number) {
    const generators = new Generators(handle);
    super(releasing(handle, generators));
    this.#handle = handle;
    this.#generators = generators;
    this.outputs = readOutputs(call, handle);
    this.parameters = readParameters(call, handle);
    this.fixedLod = readFixedLod(call, handle);
    const warnings = call.handle(
      (to) => c._noisec_program_warnings(handle, to),
      c._noisec_diagnostics_destroy,
    );
    this.warnings = readDiagnostics(call, warnings);
  }

  /** Loads a program file, which need not be trusted. */
  static async fromBytes(
    bytes: ArrayBuffer | ArrayBufferView,
    options: { limits?: Limits } = {},
  ): Promise<Program> {
    if (!c) await initialize();
    only(options, ["limits"]);
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!ArrayBuffer.isView(view)) refuse("a program file", "bytes", bytes);
    return Call.run((call) => {
      const [file, limits] = [call.copyOf(view), limitsFor(call, options.limits)];
      return new Program(
        call,
        call.word((to) => c._noisec_program_load(file, BigInt(view.byteLength), limits, to)),
      );
    });
  }

  /** The bytes of a program file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#run({}, [], (call) => call.blob((to) => c._noisec_program_save(this.#handle, to)));
  }

  /** A hash of all that decides the samples, in hexadecimal. It is blind to comments and layout. */
  get fingerprint(): string {
    const { bytes } = this.#run({}, [], (call) =>
      call.answer("fingerprint", (to) => c._noisec_program_fingerprint(this.#handle, to)),
    );
    return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** The program that compiling with these choices would have given. */
  specialized(choices: Specialization): Program {
    return this.#run(choices, specializationKeys, (call) => {
      const given = call.struct("specialization", specializationFor(call, choices));
      return new Program(
        call,
        call.word((to) => c._noisec_program_specialize(this.#handle, given, to)),
      );
    });
  }

  /** An array of the output's own type, or else `out`, which may also be a Float32Array. */
  fill<Out extends Values = Float32Array<ArrayBuffer>>(
    grid: Grid,
    options: OutputOptions & { out?: Out } = {},
  ): Out {
    return this.#run(options, [...fillKeys, "output", "out"], (call) => {
      return this.#fill(call, grid, [this.#nameIn(options)], [options.out], options)[0] as Out;
    });
  }

  fillMany(grid: Grid, options: ManyOptions = {}): Record<string, Values> {
    return this.#many(options, [], (call, names, outs) =>
      this.#fill(call, grid, names, outs, options),
    );
  }

  /** One sample, as an f32, of an output that is not a vector. */
  sample(x: number, y: number, options?: OutputOptions): number;
  sample(x: number, y: number, z: number, options?: OutputOptions): number;
  /** The samples at a list of points. */
  sample<Out extends Values = Float32Array<ArrayBuffer>>(
    points: Points,
    options?: OutputOptions & Dims & { out?: Out },
  ): Out;
  sample(...given: unknown[]): number | Values | undefined {
    if (typeof given[0] === "number") {
      const dims = typeof given[2] === "number" ? 3 : 2;
      const position = axes(given.slice(0, dims) as number[], [dims], "the position", number);
      return this.#sampleOne(position, given[dims] ?? given[3] ?? {});
    }
    const [points, options = {}] = given as [Points, (OutputOptions & Dims & { out?: Values })?];
    return this.#run(options, [...fillKeys, "output", "out", "dims"], (call) => {
      return this.#sample(call, points, [this.#nameIn(options)], [options.out], options)[0];
    });
  }

  sampleMany(points: Points, options: ManyOptions & Dims = {}): Record<string, Values> {
    return this.#many(options, ["dims"], (call, names, outs) =>
      this.#sample(call, points, names, outs, options),
    );
  }

  /** The points of a `scatter` in a box. It is half open, so neighbours share no point. */
  scatter(
    min: ArrayLike<number>,
    max: ArrayLike<number>,
    options: ScatterOptions = {},
  ): ScatterPoints {
    return this.#run(options, [...fillKeys, "output", "fields", "mostCells"], (call) => {
      const {
        output = this.outputs.find(({ isScatter }) => isScatter)?.name,
        fields = [],
        mostCells,
        ...filling
      } = options;
      if (output === undefined)
        throw new ArgumentError("the script has no output that is a scatter");
      const least = axes(min, [2, 3], "the box's min", number);
      const dims = least.length as 2 | 3;
      const box = call.struct("scatter_box", {
        dims,
        min: least,
        max: axes(max, [dims], "the box's max", number),
        most_cells: mostCells === undefined ? 0 : count(mostCells, "mostCells"),
      });
      const generator = this.#generators.of(call, [text(output, "the output")], options.backend);
      const settings = fillOptionsFor(call, filling);
      generator.expect(dims, C.LAYOUT_POINTS);
      const found = call.handle(
        (to) => c._noisec_generator_scatter(generator.handle, box, settings, to),
        c._noisec_scatter_destroy,
      );
      const arrays = call.memory(8);
      const length = call.word((to) => c._noisec_scatter_points(found, arrays, arrays + 4, to));
      const positions = copyOut(wordAt(arrays), new Float64Array(dims * length));
      return {
        positions,
        ids: copyOut(wordAt(arrays + 4), new Uint32Array(length)),
        fields: this.sampleMany(positions, { ...filling, dims, outputs: fields }),
      };
    });
  }

  /** Bounds of that fill, at a fraction of its cost. With no grid, of all space and every seed. */
  range(grid?: Grid, options: OutputOptions & Dims = {}): Range {
    return this.#run(options, [...fillKeys, "output", ...(grid ? [] : ["dims"])], (call) => {
      const settings = fillOptionsFor(call, options);
      if (!grid) {
        const [name, dims] = [call.text(this.#nameIn(options)), this.#dimsIn(options)];
        return readRange(call, (to) =>
          c._noisec_program_range(this.#handle, name, dims, settings, to),
        );
      }
      const [{ handle }, { struct }] = [this.#generatorIn(call, options), gridFor(call, grid)];
      return readRange(call, (to) => c._noisec_generator_range(handle, struct, settings, 0n, to));
    });
  }

  /** The layers and octaves that are active, and the cost of a sample. */
  explain(options: Pick<OutputOptions, "output" | "parameters" | "lod"> & Dims = {}): Explanation {
    return this.#run(options, ["output", "parameters", "lod", "dims"], (call) => {
      const [name, settings] = [call.text(this.#nameIn(options)), fillOptionsFor(call, options)];
      const ask = (to: number): number =>
        c._noisec_program_explain(this.#handle, name, this.#dimsIn(options), settings, to);
      return readExplanation(call, call.handle(ask, c._noisec_explanation_destroy));
    });
  }

  /** Draws an output on a 2D grid. Pieces of one grid join without a seam. */
  drawMap(grid: Grid, options: OutputOptions & MapOptions = {}): Picture {
    return this.#run(options, [...fillKeys, ...mapKeys, "output"], (call) => {
      const [generator, { struct }] = [this.#generatorIn(call, options), gridFor(call, grid)];
      const [settings, look] = [fillOptionsFor(call, options), mapOptionsFor(call, options)];
      generator.expect(2, C.LAYOUT_GRID);
      return pictureOf(call, Array.from(grid.size), (rgba, length) =>
        c._noisec_generator_draw_map(generator.handle, struct, settings, look, rgba, length),
      );
    });
  }

  /** The range that the samples mostly fill, which is that of the program's own maps. */
  typicalRange(
    options: Pick<OutputOptions, "output" | "parameters" | "data"> & Dims = {},
  ): [low: number, high: number] {
    const { low, high } = this.#run(options, ["output", "parameters", "data", "dims"], (call) => {
      const [{ handle }, settings] = [
        this.#generatorIn(call, options),
        fillOptionsFor(call, options),
      ];
      return call.answer("value_range", (to) =>
        c._noisec_generator_typical_range(handle, this.#dimsIn(options), settings, to),
      );
    });
    return [low, high];
  }

  /** By how much neighbouring samples differ on steep ground, in grids with this one's steps. */
  typicalRise(
    grid: Grid,
    options: Pick<OutputOptions, "output" | "parameters" | "data" | "lod"> = {},
  ): number {
    return this.#run(options, ["output", "parameters", "data", "lod"], (call) => {
      const [{ handle }, { struct }] = [this.#generatorIn(call, options), gridFor(call, grid)];
      const rise = call.memory(8);
      call.check(
        c._noisec_generator_typical_rise(handle, struct, fillOptionsFor(call, options), rise),
      );
      return copyOut(rise, new Float64Array(1))[0] ?? 0;
    });
  }

  /** Makes the fastest code for such calls now, as a loading screen would. */
  prepare(kind: CallKind = {}): void {
    this.#withKind(kind, (call, ...which) => call.check(c._noisec_generator_prepare(...which)));
  }

  /** The back end that such a call would run on now. */
  backend(kind: CallKind = {}): Exclude<Backend, "auto"> {
    const index = this.#withKind(kind, (call, ...which) =>
      call.word((to) => c._noisec_generator_backend(...which, to)),
    );
    return named(C.BACKEND_NAMES, index) as Exclude<Backend, "auto">;
  }

  #run<Result>(options: object, keys: string[], work: (call: Call) => Result): Result {
    only(options, keys);
    return Call.run((call) => {
      this.lendTo(call, "the program");
      return work(call);
    });
  }

  #withKind<Result>(
    kind: CallKind,
    work: (call: Call, generator: number, dims: number, layout: number) => Result,
  ): Result {
    return this.#run(kind, ["output", "outputs", "dims", "layout", "backend"], (call) => {
      const names = namesOf(kind.outputs ?? [this.#nameIn(kind)], "the outputs");
      const { handle } = this.#generators.of(call, names, kind.backend);
      const layout = choice(kind.layout ?? "grid", C.LAYOUT_NAMES, "the layout");
      return work(call, handle, this.#dimsIn({ dims: kind.dims, output: names[0] }), layout);
    });
  }

  #nameIn({ output }: OutputOptions): string {
    return text(output ?? this.outputs[0]?.name, "the output");
  }

  #dimsIn(options: OutputOptions & Dims): number {
    const needsZ = this.outputs.some(({ name, has2d }) => name === this.#nameIn(options) && !has2d);
    return dimsOf(options.dims ?? (needsZ ? 3 : 2));
  }

  #generatorIn(call: Call, options: OutputOptions): Generator {
    return this.#generators.of(call, [this.#nameIn(options)], options.backend);
  }

  #many(
    options: ManyOptions,
    keys: string[],
    work: (call: Call, names: string[], outs: (Values | undefined)[]) => Values[],
  ): Record<string, Values> {
    return this.#run(options, [...fillKeys, "outputs", "out", ...keys], (call) => {
      const fields = this.outputs.filter(({ isScatter }) => !isScatter).map(({ name }) => name);
      const names = namesOf(options.outputs ?? fields, "the outputs");
      only(options.out ?? {}, names, "the outputs");
      const given = new Map(Object.entries(options.out ?? {}));
      const arrays =
        names.length > 0
          ? work(
              call,
              names,
              names.map((name) => given.get(name)),
            )
          : [];
      return Object.fromEntries(arrays.map((array, index) => [names[index], array]));
    });
  }

  #targets(
    names: string[],
    outs: (Values | undefined)[],
  ): { output: Output; out: Values | undefined }[] {
    return names.flatMap((name, index) =>
      this.outputs
        .filter((each) => each.name === name)
        .map((output) => ({ output, out: outs[index] })),
    );
  }

  #fill(
    call: Call,
    grid: Grid,
    names: string[],
    outs: (Values | undefined)[],
    options: FillOptions,
  ): Values[] {
    const generator = this.#generators.of(call, names, options.backend);
    const [shape, settings] = [gridFor(call, grid), fillOptionsFor(call, options)];
    generator.expect(shape.dims, C.LAYOUT_GRID);
    if (shape.dims === 3 && (grid.size[0] ?? 0) % 4 !== 0) generator.expect(3, C.LAYOUT_NARROW);
    return filledArrays(call, this.#targets(names, outs), shape, (buffers, length) =>
      c._noisec_generator_fill_typed(generator.handle, shape.struct, settings, buffers, length),
    );
  }

  #sample(
    call: Call,
    points: Points,
    names: string[],
    outs: (Values | undefined)[],
    options: FillOptions & Dims,
  ): Values[] {
    const generator = this.#generators.of(call, names, options.backend);
    const { numbers, dims } = flatPoints(points, options.dims);
    const [samples, list, settings] = [
      numbers.length / dims,
      call.copyOf(numbers),
      fillOptionsFor(call, options),
    ];
    generator.expect(dims, C.LAYOUT_POINTS);
    return filledArrays(call, this.#targets(names, outs), { dims, samples }, (buffers, length) =>
      c._noisec_generator_sample_points_typed(
        generator.handle,
        dims,
        list,
        BigInt(samples),
        settings,
        buffers,
        length,
      ),
    );
  }

  #sampleOne([x = 0, y = 0, z]: number[], options: OutputOptions): number {
    return this.#run(options, [...fillKeys, "output"], (call) => {
      const generator = this.#generatorIn(call, options);
      const [settings, value] = [fillOptionsFor(call, options), call.memory(4)];
      generator.expect(z === undefined ? 2 : 3, C.LAYOUT_SINGLE);
      call.check(
        z === undefined
          ? c._noisec_generator_sample_2d(generator.handle, x, y, settings, value)
          : c._noisec_generator_sample_3d(generator.handle, x, y, z, settings, value),
      );
      return copyOut(value, new Float32Array(1))[0] ?? 0;
    });
  }
}

/** Outside the class, since a closure made in it would keep the program from being collected. */
function releasing(handle: number, generators: Generators): () => void {
  return () => {
    generators.destroy();
    c._noisec_program_destroy(handle);
  };
}
