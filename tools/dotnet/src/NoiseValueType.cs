using Noisec.Interop;

namespace Noisec;

/// <summary>The type of an output's values, or of an image's.</summary>
public enum NoiseValueType
{
    /// <summary><see cref="float"/></summary>
    F32 = Native.NOISEC_TYPE_F32,
    /// <summary><see cref="double"/></summary>
    F64 = Native.NOISEC_TYPE_F64,
    /// <summary><see cref="byte"/></summary>
    U8 = Native.NOISEC_TYPE_U8,
    /// <summary><see cref="ushort"/></summary>
    U16 = Native.NOISEC_TYPE_U16,
    /// <summary><see cref="int"/></summary>
    I32 = Native.NOISEC_TYPE_I32,
    /// <summary><see cref="uint"/></summary>
    U32 = Native.NOISEC_TYPE_U32,
}

internal static class ValueTypes
{
    public static NoiseValueType Of<T>() =>
        typeof(T) == typeof(float) ? NoiseValueType.F32
        : typeof(T) == typeof(double) ? NoiseValueType.F64
        : typeof(T) == typeof(byte) ? NoiseValueType.U8
        : typeof(T) == typeof(ushort) ? NoiseValueType.U16
        : typeof(T) == typeof(int) ? NoiseValueType.I32
        : typeof(T) == typeof(uint) ? NoiseValueType.U32
        : throw new ArgumentException($"a buffer holds float, double, byte, ushort, int or uint, and not {typeof(T).Name}");
}
