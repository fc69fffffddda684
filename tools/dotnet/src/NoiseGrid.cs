using System.Runtime.CompilerServices;
using Noisec.Interop;

namespace Noisec;

/// <summary>
/// The samples of a fill. Along each axis, sample i lies at <c>Origin + (Start + i) * Step</c>. In a buffer,
/// x changes fastest.
/// </summary>
public struct NoiseGrid
{
    private Axes<long> size, start, strides;
    private Axes<double> origin, step;

    /// <summary>A 2D grid.</summary>
    public NoiseGrid(long width, long height) => (Dims, Size, Step) = (2, (width, height), 1);

    /// <summary>A 3D grid, whose height is along y.</summary>
    public NoiseGrid(long width, long height, long depth) => (Dims, Size, Step) = (3, (width, height, depth), 1);

    /// <summary>2 or 3.</summary>
    public int Dims { get; }

    /// <summary>The samples along each axis.</summary>
    public Axes<long> Size { readonly get => size; private set => size = value; }

    /// <summary>The position of index 0.</summary>
    public Axes<double> Origin { readonly get => origin; set => origin = value; }

    /// <summary>The distance between neighbours, by default 1.</summary>
    public Axes<double> Step { readonly get => step; set => step = value; }

    /// <summary>The index of the first sample. Pieces that differ only in this hold exactly the bits of the whole.</summary>
    public Axes<long> Start { readonly get => start; set => start = value; }

    /// <summary>The samples from one to the next in a buffer. If all are 0, it has no gaps.</summary>
    public Axes<long> Strides { readonly get => strides; set => strides = value; }

    /// <summary>The samples that a buffer must hold. Each is one value, or the few of a vector.</summary>
    public readonly unsafe int BufferSize
    {
        get
        {
            ToNative(out noisec_grid grid);
            ulong length;
            Native.Check(Native.noisec_grid_buffer_size(&grid, &length));
            return length <= int.MaxValue
                ? (int)length
                : throw new ArgumentException($"the grid has {length} samples, which no span can hold; fill it in windows");
        }
    }

    /// <summary>One chunk of an endless 2D grid that is cut into squares of <paramref name="size"/> samples a side.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static NoiseGrid Chunk((long X, long Y) index, long size, double step = 1) =>
        new(size, size) { Step = step, Start = (FirstOf(index.X, size), FirstOf(index.Y, size)) };

    /// <summary>One chunk of an endless 3D grid that is cut into cubes of <paramref name="size"/> samples a side.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static NoiseGrid Chunk((long X, long Y, long Z) index, long size, double step = 1) =>
        new(size, size, size) { Step = step, Start = (FirstOf(index.X, size), FirstOf(index.Y, size), FirstOf(index.Z, size)) };

    /// <summary>A piece of this grid, with exactly the bits that the whole has there, for a buffer without gaps.</summary>
    public readonly unsafe NoiseGrid Window(Axes<long> offset, Axes<long> size)
    {
        ToNative(out noisec_grid whole);
        long* by = stackalloc long[3];
        offset.CopyTo(by, Dims, nameof(offset));
        (long x, long y, long z) = (Moved(whole.start[0], by[0]), Moved(whole.start[1], by[1]), Moved(whole.start[2], by[2]));
        return this with { Size = size, Strides = 0, Start = Dims == 2 ? (Axes<long>)(x, y) : (x, y, z) };
    }

    private static long FirstOf(long chunk, long size) => Fits((double)chunk * size) ? chunk * size : throw TooFar();

    private static long Moved(long start, long by) => Fits((double)start + by) ? start + by : throw TooFar();

    private static bool Fits(double index) => Math.Abs(index) < long.MaxValue;

    private static ArgumentException TooFar() => new("the index of the grid's first sample does not fit in 64 bits");

    // It is written in place, since a wide copy of what was just written in pieces stalls the CPU.
    internal readonly unsafe void ToNative(out noisec_grid native)
    {
        native = default;
        fixed (noisec_grid* grid = &native)
        {
            grid->struct_size = (uint)sizeof(noisec_grid);
            grid->dims = Dims;
            grid->has_step = 1;
            size.CopyTo(grid->size, Dims, nameof(Size));
            origin.CopyTo(grid->origin, Dims, nameof(Origin));
            step.CopyTo(grid->step, Dims, nameof(Step));
            start.CopyTo(grid->start, Dims, nameof(Start));
            strides.CopyTo(grid->strides, Dims, nameof(Strides));
        }
    }
}
