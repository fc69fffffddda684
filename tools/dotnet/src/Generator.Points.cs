using static Noisec.Interop.Native;
using Noisec.Interop;

namespace Noisec;

public sealed unsafe partial class Generator
{
    /// <summary>One 2D sample of the only output. A list or a grid is much faster for each.</summary>
    public float Sample(double x, double y, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        options.ToNative(call, out noisec_fill_options native);
        float value;
        call.Check(noisec_generator_sample_2d(handle, x, y, &native, &value));
        return value;
    }

    /// <summary>One 3D sample of the only output. A list or a grid is much faster for each.</summary>
    public float Sample(double x, double y, double z, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        options.ToNative(call, out noisec_fill_options native);
        float value;
        call.Check(noisec_generator_sample_3d(handle, x, y, z, &native, &value));
        return value;
    }

    /// <summary>Samples the only output at each point.</summary>
    public void Sample<T>(ReadOnlySpan<Point2> points, Span<T> values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged => SampleList(points, values, options, cancellationToken);

    /// <summary>Samples the only output at each point.</summary>
    public void Sample<T>(ReadOnlySpan<Point2> points, T[] values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged => SampleList(points, values.AsSpan(), options, cancellationToken);

    /// <summary>Samples each point, with one buffer for each output.</summary>
    public void SampleMany(ReadOnlySpan<Point2> points, ReadOnlySpan<TypedBuffer> buffers, in FillOptions options = default, CancellationToken cancellationToken = default) =>
        SampleLists(points, buffers, options, cancellationToken);

    /// <summary>The points of a <c>scatter</c> from <paramref name="min"/> up to, but not on, <paramref name="max"/>.</summary>
    /// <remarks>A box that meets more than <paramref name="mostCells"/> of its cells, by default 2²⁶, is refused.</remarks>
    public ScatterPoints<Point2> Scatter(Point2 min, Point2 max, in FillOptions options = default, long? mostCells = null, CancellationToken cancellationToken = default) =>
        ScatterIn(min, max, options, mostCells, cancellationToken);

    /// <summary>The points of a <c>scatter</c> from <paramref name="min"/> up to, but not on, <paramref name="max"/>.</summary>
    public ScatterPoints<Point2> Scatter(Point2 min, Point2 max, in FillOptions options, CancellationToken cancellationToken) =>
        ScatterIn(min, max, options, null, cancellationToken);

    /// <summary>Samples the only output at each point.</summary>
    public void Sample<T>(ReadOnlySpan<Point3> points, Span<T> values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged => SampleList(points, values, options, cancellationToken);

    /// <summary>Samples the only output at each point.</summary>
    public void Sample<T>(ReadOnlySpan<Point3> points, T[] values, in FillOptions options = default, CancellationToken cancellationToken = default)
        where T : unmanaged => SampleList(points, values.AsSpan(), options, cancellationToken);

    /// <summary>Samples each point, with one buffer for each output.</summary>
    public void SampleMany(ReadOnlySpan<Point3> points, ReadOnlySpan<TypedBuffer> buffers, in FillOptions options = default, CancellationToken cancellationToken = default) =>
        SampleLists(points, buffers, options, cancellationToken);

    /// <summary>The points of a <c>scatter</c> from <paramref name="min"/> up to, but not on, <paramref name="max"/>.</summary>
    /// <remarks>A box that meets more than <paramref name="mostCells"/> of its cells, by default 2²⁶, is refused.</remarks>
    public ScatterPoints<Point3> Scatter(Point3 min, Point3 max, in FillOptions options = default, long? mostCells = null, CancellationToken cancellationToken = default) =>
        ScatterIn(min, max, options, mostCells, cancellationToken);

    /// <summary>The points of a <c>scatter</c> from <paramref name="min"/> up to, but not on, <paramref name="max"/>.</summary>
    public ScatterPoints<Point3> Scatter(Point3 min, Point3 max, in FillOptions options, CancellationToken cancellationToken) =>
        ScatterIn(min, max, options, null, cancellationToken);

    private static int DimsOf<TPoint>() where TPoint : unmanaged => sizeof(TPoint) / sizeof(double);

    private void SampleList<TPoint, T>(ReadOnlySpan<TPoint> points, Span<T> values, in FillOptions options, CancellationToken cancellation)
        where TPoint : unmanaged where T : unmanaged
    {
        using var call = NativeCall.Begin(cancellation);
        fixed (T* start = values)
        {
            noisec_typed_buffer buffer = BufferOf(start, values.Length);
            SampleInto(call, points, options, &buffer, 1);
        }
    }

    private void SampleLists<TPoint>(ReadOnlySpan<TPoint> points, ReadOnlySpan<TypedBuffer> buffers, in FillOptions options, CancellationToken cancellation)
        where TPoint : unmanaged
    {
        using var call = NativeCall.Begin(cancellation);
        SampleInto(call, points, options, TypedBuffer.ToNative(call, buffers), buffers.Length);
    }

    private void SampleInto<TPoint>(NativeCall call, ReadOnlySpan<TPoint> points, in FillOptions options, noisec_typed_buffer* buffers, int count)
        where TPoint : unmanaged
    {
        options.ToNative(call, out noisec_fill_options native);
        fixed (TPoint* start = Plain(points))
        {
            call.Check(noisec_generator_sample_points_typed(handle, DimsOf<TPoint>(), (double*)start, (ulong)points.Length, &native, buffers, (ulong)count));
        }
    }

    private ScatterPoints<TPoint> ScatterIn<TPoint>(TPoint min, TPoint max, in FillOptions options, long? mostCells, CancellationToken cancellation)
        where TPoint : unmanaged
    {
        Positive(mostCells ?? 1, nameof(mostCells));
        using var call = NativeCall.Begin(cancellation);
        var box = Sized<noisec_scatter_box>() with { dims = DimsOf<TPoint>(), most_cells = mostCells ?? 0 };
        *(TPoint*)box.min = min;
        *(TPoint*)box.max = max;
        options.ToNative(call, out noisec_fill_options native);
        call.Check(noisec_generator_scatter(handle, &box, &native, out ScatterHandle scatter));
        using (scatter)
        {
            double* positions;
            uint* ids;
            ulong count;
            Check(noisec_scatter_points(scatter, &positions, &ids, &count));
            int length = checked((int)count);
            return new(new ReadOnlySpan<TPoint>(positions, length).ToArray(), new ReadOnlySpan<uint>(ids, length).ToArray());
        }
    }
}
