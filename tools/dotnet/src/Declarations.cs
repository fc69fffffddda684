using Noisec.Interop;

namespace Noisec;

/// <summary>What a <see cref="Parameter"/> takes.</summary>
public enum ParameterKind
{
    /// <summary>Any number in its range.</summary>
    Number = Native.NOISEC_PARAMETER_NUMBER,
#pragma warning disable CA1720 // The kinds have the same names in every language.
    /// <summary>A whole number.</summary>
    Integer = Native.NOISEC_PARAMETER_INTEGER,
#pragma warning restore CA1720
    /// <summary>0 or 1.</summary>
    Boolean = Native.NOISEC_PARAMETER_BOOLEAN,
    /// <summary>2D <see cref="Pixels"/>, and a number that stands wherever there are none.</summary>
    Image = Native.NOISEC_PARAMETER_IMAGE,
    /// <summary>The same in 3D.</summary>
    Volume = Native.NOISEC_PARAMETER_VOLUME,
}

/// <summary>A <c>param</c> of a script.</summary>
public sealed class Parameter
{
    internal unsafe Parameter(noisec_parameter from) =>
        (Name, Kind, DefaultValue, Min, Max, IsFixed) =
        (Native.Text(from.name), (ParameterKind)from.kind, from.default_value, from.min, from.max, from.is_fixed != 0);

    /// <summary>Its name.</summary>
    public string Name { get; }

    /// <summary>What it takes.</summary>
    public ParameterKind Kind { get; }

    /// <summary>Its value if a fill gives none.</summary>
    public double DefaultValue { get; }

    /// <summary>The least that it takes, which may be infinite.</summary>
    public double Min { get; }

    /// <summary>The most that it takes, which may be infinite.</summary>
    public double Max { get; }

    /// <summary>Whether it was fixed at compile time, to its default.</summary>
    public bool IsFixed { get; }
}

/// <summary>An <c>output</c> of a script.</summary>
public sealed class Output
{
    internal unsafe Output(noisec_output from)
    {
        (Name, Type, IsScatter) = (Native.Text(from.name), (NoiseValueType)from.type, from.is_scatter != 0);
        (Has2D, Has3D) = (from.has_2d != 0, from.has_3d != 0);
        (Components2D, Components3D) = (from.components_2d, from.components_3d);
    }

    /// <summary>Its name.</summary>
    public string Name { get; }

    /// <summary>The type of its values.</summary>
    public NoiseValueType Type { get; }

    /// <summary>Whether it is a set of points, and not a field.</summary>
    public bool IsScatter { get; }

    /// <summary>Whether it has 2D samples, which one that needs z has not.</summary>
    public bool Has2D { get; }

    /// <summary>Whether it has 3D samples.</summary>
    public bool Has3D { get; }

    /// <summary>The values in each 2D sample, which are several for a vector.</summary>
    public int Components2D { get; }

    /// <summary>The values in each 3D sample.</summary>
    public int Components3D { get; }

    /// <summary>The values in each sample of that many dimensions.</summary>
    public int Components(int dims) => dims switch
    {
        2 => Components2D,
        3 => Components3D,
        _ => throw new ArgumentOutOfRangeException(nameof(dims), dims, "samples are 2D or 3D"),
    };
}
