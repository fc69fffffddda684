using Noisec.Interop;

namespace Noisec;

/// <summary>The axes along which a map repeats.</summary>
[Flags]
public enum Wrap
{
    /// <summary>It ends at all its edges.</summary>
    None = 0,
    /// <summary>It repeats along x.</summary>
    X = 1,
    /// <summary>It repeats along y.</summary>
    Y = 2,
    /// <summary>It repeats along both.</summary>
    XY = X | Y,
}

/// <summary>How a map is eroded.</summary>
public sealed class ErosionOptions
{
    /// <summary>Each drops 500 droplets for each 256 by 256 samples.</summary>
    public int Passes { get; set; } = 50;

    /// <summary>Decides where the droplets fall.</summary>
    public ulong Seed { get; set; }

    /// <summary>The most threads to use; 0 is all.</summary>
    public int Threads { get; set; }

    /// <summary>For a map that repeats, so that it still does. Give exactly one period.</summary>
    public Wrap Wrap { get; set; }

    /// <summary>Is told the share that is done.</summary>
    public Action<double>? Progress { get; set; }
}

/// <summary>What erosion did. The amounts are sums of heights.</summary>
public readonly record struct ErosionReport
{
    internal ErosionReport(noisec_erosion_report from) => (Droplets, Eroded, Lost) = (from.droplets, from.eroded, from.lost);

    /// <summary>How many fell.</summary>
    public long Droplets { get; }

    /// <summary>All that they took up.</summary>
    public double Eroded { get; }

    /// <summary>What they carried over the edge. They put all the rest down again.</summary>
    public double Lost { get; }
}

/// <summary>Carves valleys into a map, by droplets that run downhill.</summary>
public static unsafe class Erosion
{
    /// <summary>Erodes a whole map in place. If it is cancelled, the heights stay as they were.</summary>
    public static ErosionReport Erode(Span<float> heights, int width, int height, ErosionOptions? options = null, CancellationToken cancellationToken = default)
    {
        options ??= new();
        using var call = NativeCall.Begin(cancellationToken);
        var native = Native.Sized<noisec_erosion_options>() with { seed = options.Seed, threads = options.Threads, progress = call.Progress(options.Progress) };
        native.wrap[0] = options.Wrap.HasFlag(Wrap.X) ? 1 : 0;
        native.wrap[1] = options.Wrap.HasFlag(Wrap.Y) ? 1 : 0;
        var report = Native.Sized<noisec_erosion_report>();
        fixed (float* start = heights)
        {
            call.Check(Native.noisec_erode(start, (ulong)heights.Length, width, height, options.Passes, &native, &report));
        }
        return new(report);
    }
}
