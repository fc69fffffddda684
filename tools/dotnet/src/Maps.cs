using Noisec.Interop;

namespace Noisec;

/// <summary>How a map is coloured. The first three are hillshaded.</summary>
public enum MapStyle
{
    /// <summary>Ocean, sand, grass, forest, rock and snow.</summary>
    Biomes = Native.NOISEC_MAP_BIOMES,
    /// <summary>A gradient of colours by elevation.</summary>
    Height = Native.NOISEC_MAP_HEIGHT,
    /// <summary>The steeper, the darker.</summary>
    Slope = Native.NOISEC_MAP_SLOPE,
    /// <summary>Black to white.</summary>
    Gray = Native.NOISEC_MAP_GRAY,
    /// <summary>A normal map, whose red points right and whose green points to the picture's top.</summary>
    Normal = Native.NOISEC_MAP_NORMAL,
}

/// <summary>How a map looks.</summary>
public sealed class MapOptions
{
    /// <summary>Its colours.</summary>
    public MapStyle Style { get; set; }

    /// <summary>By default a generator's typical range, or the extremes of the heights.</summary>
    public ValueRange? Range { get; set; }

    /// <summary>Floods the map up to this share of the range. By default only <see cref="MapStyle.Biomes"/> has a sea.</summary>
    public double? SeaLevel { get; set; }

    /// <summary>Multiplies every slope before it is shaded.</summary>
    public double Relief { get; set; } = 1;

    /// <summary>The difference between neighbours that is shaded as 45 degrees; by default a typical one.</summary>
    public double? Rise { get; set; }

    internal static noisec_map_options ToNative(MapOptions? map)
    {
        var native = Native.Sized<noisec_map_options>();
        return map is null ? native : native with
        {
            style = (int)map.Style,
            range = map.Range is not { } range ? default
                : range.Low < range.High ? new() { low = range.Low, high = range.High }
                : throw new ArgumentException($"a range must rise, and not go from {range.Low} to {range.High}"),
            sea_level = map.SeaLevel ?? 0,
            has_sea_level = map.SeaLevel is null ? 0 : 1,
            relief = map.Relief,
            has_relief = 1,
            rise = map.Rise is { } rise ? Native.Positive(rise, nameof(Rise)) : 0,
        };
    }
}

/// <summary>Pictures of your own data, with four bytes a pixel and row 0 at the top.</summary>
public static unsafe class Maps
{
    /// <summary>Draws a map of heights. NaN is transparent.</summary>
    /// <remarks>
    /// With <paramref name="hasBorder"/>, the heights have one more sample on each side, which only shades the edge.
    /// Tiles with one range and one rise then join without a seam.
    /// </remarks>
    public static void DrawMap(ReadOnlySpan<float> heights, int width, int height, Span<byte> rgba, MapOptions? map = null, bool hasBorder = false, int threads = 0)
    {
        noisec_map_options look = MapOptions.ToNative(map);
        fixed (float* from = Native.Plain(heights))
        fixed (byte* to = rgba)
        {
            var native = Native.Sized<noisec_height_map>() with { heights = from, length = (ulong)heights.Length, has_border = hasBorder ? 1 : 0 };
            native.size[0] = width;
            native.size[1] = height;
            Native.Check(Native.noisec_draw_map(&native, &look, threads, to, (ulong)rgba.Length));
        }
    }

    /// <summary>The size of the picture that <c>DrawVoxels</c> makes of a volume.</summary>
    public static (long Width, long Height) VoxelPictureSize(int width, int height, int depth)
    {
        long* size = stackalloc long[] { width, height, depth };
        long across, down;
        Native.Check(Native.noisec_voxel_picture_size(size, &across, &down));
        return (across, down);
    }

    /// <summary>Draws the lit faces of the voxels that are not 0, from above and with y up.</summary>
    public static void DrawVoxels(ReadOnlySpan<byte> solid, int width, int height, int depth, Span<byte> rgba)
    {
        long* size = stackalloc long[] { width, height, depth };
        fixed (byte* from = Native.Plain(solid), to = rgba)
        {
            Native.Check(Native.noisec_draw_voxels(from, (ulong)solid.Length, size, to, (ulong)rgba.Length));
        }
    }

    /// <summary>The same for block ids. The palette has the red, green and blue of each of the 256 ids.</summary>
    public static void DrawVoxels(ReadOnlySpan<byte> blocks, int width, int height, int depth, Span<byte> rgba, ReadOnlySpan<byte> palette)
    {
        if (palette.Length != 3 * 256)
        {
            throw new ArgumentException($"a palette has 768 bytes, and not {palette.Length}", nameof(palette));
        }
        long* size = stackalloc long[] { width, height, depth };
        fixed (byte* from = Native.Plain(blocks), colours = Native.Plain(palette), to = rgba)
        {
            Native.Check(Native.noisec_draw_voxels_with_palette(from, (ulong)blocks.Length, size, colours, to, (ulong)rgba.Length));
        }
    }
}
