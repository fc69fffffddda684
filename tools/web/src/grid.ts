import type { Call } from "./call.js";
import { axes, count, number, only, whole } from "./checks.js";
import { c } from "./library.js";

/**
 * Along each axis, sample i lies at `origin + (start + i) * step`. One number stands for every
 * axis. Cut a large grid into pieces by `start`: they then hold exactly the bits of the whole.
 */
export interface Grid {
  /** Two or three numbers. */
  size: ArrayLike<number>;
  /** By default 0. */
  origin?: number | ArrayLike<number>;
  /** By default 1. */
  step?: number | ArrayLike<number>;
  /** By default 0. */
  start?: number | ArrayLike<number>;
}

/** One chunk of an endless grid that is cut into `size` samples a side. */
export function chunk(index: ArrayLike<number>, size: number, step = 1): Grid {
  const start = axes(index, [2, 3], "a chunk's index", whole).map(
    (each) => each * count(size, "a chunk's size"),
  );
  return { size: start.map(() => size), start, step };
}

/** @internal */
export function gridFor(call: Call, grid: Grid): { struct: number; dims: number; samples: number } {
  only(grid, ["size", "origin", "step", "start"], "the members of a grid");
  const size = axes(grid.size, [2, 3], "the grid's size", whole);
  const dims = size.length;
  const each = (name: Exclude<keyof Grid, "size">, usual: number, check = number): number[] => {
    const given = grid[name] ?? usual;
    const all = typeof given === "number" ? size.map(() => given) : given;
    return axes(all, [dims], `the grid's ${name}`, check);
  };
  const struct = call.struct("grid", {
    dims,
    size,
    origin: each("origin", 0),
    step: each("step", 1),
    start: each("start", 0, whole),
    has_step: true,
  });
  // For its errors.
  call.word((place) => c._noisec_grid_buffer_size(struct, place));
  return { struct, dims, samples: size.reduce((product, side) => product * side) };
}
