using static Noisec.Interop.Native;
using Noisec.Interop;

namespace Noisec;

public sealed unsafe partial class Generator
{
    /// <summary>Draws the only output on a 2D grid, with four bytes a pixel. Windows of one grid join without a seam.</summary>
    public void DrawMap(in NoiseGrid grid, Span<byte> rgba, MapOptions? map = null, in FillOptions options = default, CancellationToken cancellationToken = default)
    {
        using var call = NativeCall.Begin(cancellationToken);
        grid.ToNative(out noisec_grid box);
        options.ToNative(call, out noisec_fill_options native);
        noisec_map_options look = MapOptions.ToNative(map);
        fixed (byte* start = rgba)
        {
            call.Check(noisec_generator_draw_map(handle, &box, &native, &look, start, (ulong)rgba.Length));
        }
    }

    /// <summary>The range that the samples mostly fill, which <see cref="DrawMap"/> uses by default.</summary>
    public ValueRange TypicalRange(int dims = 2, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        options.ToNative(call, out noisec_fill_options native);
        noisec_value_range range;
        call.Check(noisec_generator_typical_range(handle, dims, &native, &range));
        return new(range.low, range.high);
    }

    /// <summary>By how much neighbouring samples differ on steep ground, in all grids with this one's step.</summary>
    public double TypicalRise(in NoiseGrid grid, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        grid.ToNative(out noisec_grid box);
        options.ToNative(call, out noisec_fill_options native);
        double rise;
        call.Check(noisec_generator_typical_rise(handle, &box, &native, &rise));
        return rise;
    }
}
