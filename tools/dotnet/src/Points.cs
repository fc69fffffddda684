namespace Noisec;

/// <summary>A position in 2D.</summary>
public readonly record struct Point2(double X, double Y)
{
    /// <summary>Its x.</summary>
    public double X { get; } = X;

    /// <summary>Its y, which for a map of a 3D world is that world's z.</summary>
    public double Y { get; } = Y;

    /// <summary>From a tuple.</summary>
    public static implicit operator Point2((double X, double Y) point) => new(point.X, point.Y);

    /// <inheritdoc/>
    public override string ToString() => $"({X}, {Y})";
}

/// <summary>A position in 3D, with y up.</summary>
public readonly record struct Point3(double X, double Y, double Z)
{
    /// <summary>Its x.</summary>
    public double X { get; } = X;

    /// <summary>Its y.</summary>
    public double Y { get; } = Y;

    /// <summary>Its z.</summary>
    public double Z { get; } = Z;

    /// <summary>From a tuple.</summary>
    public static implicit operator Point3((double X, double Y, double Z) point) => new(point.X, point.Y, point.Z);

    /// <inheritdoc/>
    public override string ToString() => $"({X}, {Y}, {Z})";
}

/// <summary>The points of a <c>scatter</c> in a box, in the order of their cells.</summary>
public sealed class ScatterPoints<TPoint> where TPoint : unmanaged
{
    internal ScatterPoints(TPoint[] positions, uint[] ids) => (Positions, Ids) = (positions, ids);

    /// <summary>Where each lies. Another generator can sample its field there.</summary>
    public TPoint[] Positions { get; }

    /// <summary>What <c>cell_id</c> gives at each.</summary>
    public uint[] Ids { get; }
}
