using Noisec.Interop;

namespace Noisec;

/// <summary>Bounds that no sample leaves. They are proved, not measured, so samples may stay well inside.</summary>
public readonly record struct NoiseRange
{
    internal NoiseRange(noisec_range from) => (Min, Max, MayBeNaN) = (from.min, from.max, from.may_be_nan != 0);

    /// <summary>No sample is less.</summary>
    public float Min { get; }

    /// <summary>No sample is greater.</summary>
    public float Max { get; }

    /// <summary>Whether a sample may be NaN.</summary>
    public bool MayBeNaN { get; }
}

/// <summary>The values at the two ends of a map's colours.</summary>
public readonly record struct ValueRange(double Low, double High)
{
    /// <summary>The lower end.</summary>
    public double Low { get; } = Low;

    /// <summary>The upper end.</summary>
    public double High { get; } = High;
}
