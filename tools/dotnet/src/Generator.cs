using static Noisec.Interop.Native;
using Noisec.Interop;

namespace Noisec;

/// <summary>The ways to ask for samples. The JIT makes separate code for each.</summary>
public enum Layout
{
    /// <summary>A grid.</summary>
    Grid = NOISEC_LAYOUT_GRID,
    /// <summary>A list of points.</summary>
    Points = NOISEC_LAYOUT_POINTS,
#pragma warning disable CA1720 // The layouts have the same names in every language.
    /// <summary>One sample.</summary>
    Single = NOISEC_LAYOUT_SINGLE,
#pragma warning restore CA1720
    /// <summary>A 3D grid whose width is not a multiple of 16.</summary>
    Narrow = NOISEC_LAYOUT_NARROW,
}

/// <summary>Where the fills of <see cref="Backend.Gpu"/> ran.</summary>
public sealed class AcceleratorReport
{
    internal AcceleratorReport(long accelerated, long onCpu, string reason) =>
        (AcceleratedFills, CpuFills, Reason) = (accelerated, onCpu, reason);

    /// <summary>Those that the device did.</summary>
    public long AcceleratedFills { get; }

    /// <summary>Those that the CPU did.</summary>
    public long CpuFills { get; }

    /// <summary>Why the CPU last had to step in.</summary>
    public string Reason { get; }
}

/// <summary>
/// Computes some outputs of a program. Threads may share it. A buffer holds its output's own type, or floats,
/// and the components of a vector are interleaved. A call that is cancelled leaves it partly filled.
/// </summary>
public sealed unsafe partial class Generator : IDisposable
{
    private readonly GeneratorHandle handle;

    internal Generator(GeneratorHandle handle) => this.handle = handle;

    /// <summary>Fills a grid with the only output.</summary>
    public void Fill<T>(in NoiseGrid grid, Span<T> values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged
    {
        using var call = NativeCall.Begin(cancellationToken);
        grid.ToNative(out noisec_grid box);
        options.ToNative(call, out noisec_fill_options native);
        fixed (T* start = values)
        {
            noisec_typed_buffer buffer = BufferOf(start, values.Length);
            call.Check(noisec_generator_fill_typed(handle, &box, &native, &buffer, 1));
        }
    }

    /// <summary>Fills a grid with the only output.</summary>
    public void Fill<T>(in NoiseGrid grid, T[] values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged => Fill(grid, values.AsSpan(), options, cancellationToken);

    /// <summary>Fills a grid, with one buffer for each output.</summary>
    public void FillMany(in NoiseGrid grid, ReadOnlySpan<TypedBuffer> buffers, in FillOptions options = default, CancellationToken cancellationToken = default)
    {
        using var call = NativeCall.Begin(cancellationToken);
        grid.ToNative(out noisec_grid box);
        options.ToNative(call, out noisec_fill_options native);
        call.Check(noisec_generator_fill_typed(handle, &box, &native, TypedBuffer.ToNative(call, buffers), (ulong)buffers.Length));
    }

    /// <summary>Bounds of what a fill would write to the buffer of index <paramref name="output"/>.</summary>
    public NoiseRange Range(in NoiseGrid grid, in FillOptions options = default, int output = 0)
    {
        using var call = NativeCall.Begin();
        grid.ToNative(out noisec_grid box);
        options.ToNative(call, out noisec_fill_options native);
        noisec_range range;
        call.Check(noisec_generator_range(handle, &box, &native, (ulong)output, &range));
        return new(range);
    }

    /// <summary>Returns when the fastest code for such calls is ready, as a loading screen would want.</summary>
    public void Prepare(int dims, Layout layout = Layout.Grid) => Check(noisec_generator_prepare(handle, dims, (int)layout));

    /// <summary>The back end that such a call would run on now.</summary>
    public Backend GetBackend(int dims, Layout layout = Layout.Grid)
    {
        int backend;
        Check(noisec_generator_backend(handle, dims, (int)layout, &backend));
        return (Backend)backend;
    }

    /// <summary>Where its fills have run so far.</summary>
    public AcceleratorReport GetAcceleratorReport()
    {
        var report = Sized<noisec_accelerator_report>();
        Check(noisec_generator_accelerator_report(handle, &report, out BlobHandle reason));
        return new(report.accelerated_fills, report.cpu_fills, System.Text.Encoding.UTF8.GetString(Take(reason)));
    }

    /// <summary>Frees it, once the calls that are running have ended.</summary>
    public void Dispose() => handle.Dispose();

    private static noisec_typed_buffer BufferOf<T>(T* values, int length) where T : unmanaged =>
        new() { values = values, length = (ulong)length, type = (int)ValueTypes.Of<T>() };
}
