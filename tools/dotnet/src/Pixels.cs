using System.Buffers;
using Noisec.Interop;

namespace Noisec;

/// <summary>
/// The data of one of a script's images or volumes, which is read in place. Its values are floats, or else
/// bytes or ushorts, which stand for 0 to 1.
/// </summary>
public sealed class Pixels
{
    private readonly Func<MemoryHandle> pin;
    private readonly int length;
    private readonly NoiseValueType type;
    private readonly int dims;

    private Pixels(Func<MemoryHandle> pin, int length, NoiseValueType type, int dims, Axes<long> size) =>
        (this.pin, this.length, this.type, this.dims, Size) = (pin, length, type, dims, size);

    /// <summary>The pixels along each axis.</summary>
    public Axes<long> Size { get; }

    /// <summary>The position of the first pixel, so that a host can pass only the window around a chunk.</summary>
    public Axes<long> Origin { get; set; }

    /// <summary>The values from one pixel to the next. By default there are no gaps, and x changes fastest.</summary>
    public Axes<long>? Strides { get; set; }

    /// <summary>Where among the values the first pixel is.</summary>
    public long Offset { get; set; }

    /// <summary>An image.</summary>
    public static Pixels Image<T>(ReadOnlyMemory<T> values, long width, long height) where T : unmanaged =>
        new(() => values.Pin(), values.Length, ValueTypes.Of<T>(), 2, (width, height));

    /// <inheritdoc cref="Image{T}(ReadOnlyMemory{T}, long, long)"/>
    public static Pixels Image<T>(T[] values, long width, long height) where T : unmanaged =>
        Image(new ReadOnlyMemory<T>(values), width, height);

    /// <summary>A volume.</summary>
    public static Pixels Volume<T>(ReadOnlyMemory<T> values, long width, long height, long depth) where T : unmanaged =>
        new(() => values.Pin(), values.Length, ValueTypes.Of<T>(), 3, (width, height, depth));

    /// <inheritdoc cref="Volume{T}(ReadOnlyMemory{T}, long, long, long)"/>
    public static Pixels Volume<T>(T[] values, long width, long height, long depth) where T : unmanaged =>
        Volume(new ReadOnlyMemory<T>(values), width, height, depth);

    internal unsafe noisec_pixels ToNative(NativeCall call, string name)
    {
        var pixels = new noisec_pixels
        {
            name = call.Name(name),
            values = call.Pin(pin()),
            length = (ulong)length,
            type = (int)type,
            dims = dims,
            offset = Offset,
            has_strides = Strides is null ? 0 : 1,
        };
        Size.CopyTo(pixels.size, dims, nameof(Size));
        Origin.CopyTo(pixels.origin, dims, nameof(Origin));
        Strides?.CopyTo(pixels.strides, dims, nameof(Strides));
        return pixels;
    }
}
