namespace Noisec;

/// <summary>A number for each axis. Give a tuple, as in <c>(10, 20)</c>, or one number for all axes.</summary>
public readonly struct Axes<T> where T : unmanaged
{
    /// <summary>The axes that were given, or 0 for all.</summary>
    private readonly int dims;

    private Axes(T x, T y, T z, int dims) => (X, Y, Z, this.dims) = (x, y, z, dims);

    /// <summary>The number for x.</summary>
    public T X { get; }

    /// <summary>The number for y.</summary>
    public T Y { get; }

    /// <summary>The number for z, which 2D ignores.</summary>
    public T Z { get; }

    /// <summary>The same number for all axes.</summary>
    public static implicit operator Axes<T>(T all) => new(all, all, all, 0);

    /// <summary>For 2D.</summary>
    public static implicit operator Axes<T>((T X, T Y) each) => new(each.X, each.Y, default, 2);

    /// <summary>For 3D.</summary>
    public static implicit operator Axes<T>((T X, T Y, T Z) each) => new(each.X, each.Y, each.Z, 3);

    /// <inheritdoc/>
    public override string ToString() => dims == 0 ? $"{X}" : dims == 2 ? $"({X}, {Y})" : $"({X}, {Y}, {Z})";

    internal unsafe void CopyTo(T* three, int wanted, string name)
    {
        if (dims != 0 && dims != wanted)
        {
            throw Misfit(wanted, name);
        }
        three[0] = X;
        three[1] = Y;
        three[2] = Z;
    }

    private ArgumentException Misfit(int wanted, string name) => new($"{name} is {this}, but must have {wanted} axes");
}
