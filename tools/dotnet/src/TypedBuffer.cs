using System.Buffers;
using Noisec.Interop;

namespace Noisec;

/// <summary>The memory for one of several outputs. Keep it from fill to fill, and those allocate nothing.</summary>
public sealed class TypedBuffer
{
    private readonly Func<MemoryHandle> pin;
    private readonly int length;
    private readonly NoiseValueType type;

    private TypedBuffer(Func<MemoryHandle> pin, int length, NoiseValueType type) =>
        (this.pin, this.length, this.type) = (pin, length, type);

    /// <summary>Its values have the output's own type, or are floats.</summary>
    public static TypedBuffer Of<T>(Memory<T> values) where T : unmanaged =>
        new(() => values.Pin(), values.Length, ValueTypes.Of<T>());

    /// <inheritdoc cref="Of{T}(Memory{T})"/>
    public static TypedBuffer Of<T>(T[] values) where T : unmanaged => Of(values.AsMemory());

    internal static unsafe noisec_typed_buffer* ToNative(NativeCall call, ReadOnlySpan<TypedBuffer> buffers)
    {
        noisec_typed_buffer* all = call.Allocate<noisec_typed_buffer>(buffers.Length);
        for (int i = 0; i < buffers.Length; i++)
        {
            TypedBuffer own = Native.NotNull(Native.Plain(buffers)[i], nameof(buffers));
            all[i] = new() { values = call.Pin(own.pin()), length = (ulong)own.length, type = (int)own.type };
        }
        return all;
    }
}
