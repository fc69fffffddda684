using Noisec.Interop;

namespace Noisec;

/// <summary>What goes with a fill. Changing any of it causes no recompile.</summary>
public struct FillOptions
{
    /// <summary>The world's seed.</summary>
    public ulong Seed { get; set; }

    /// <summary>Values for the script's <c>param</c>s, with 1 for true. Those left out keep their defaults.</summary>
    public Dictionary<string, double>? Parameters { get; set; }

    /// <summary>The pixels of the script's images and volumes. They must not change during the call.</summary>
    public Dictionary<string, Pixels>? Data { get; set; }

    /// <summary>The level of detail; by default none.</summary>
    public Lod? Lod { get; set; }

    /// <summary>The most threads to use; 0 is all. With 1, the fill stays on the calling thread.</summary>
    public int Threads { get; set; }

    /// <summary>Is told the share that is done, about every 10 ms and on the calling thread.</summary>
    public Action<double>? Progress { get; set; }

    internal readonly unsafe void ToNative(NativeCall call, out noisec_fill_options options)
    {
        options = default;
        options.struct_size = (uint)sizeof(noisec_fill_options);
        options.seed = Seed;
        options.threads = Threads;
        options.progress = call.Progress(Progress);
        if (Lod is not null)
        {
            options.lod = Noisec.Lod.ToNative(Lod);
        }
        options.parameters = call.Values(Parameters, out options.parameter_count);
        if (Data is not null)
        {
            int room = Data.Count;
            options.data = call.Allocate<noisec_pixels>(room);
            foreach (var (name, pixels) in Data)
            {
                new Span<noisec_pixels>(options.data, room)[(int)options.data_count++] = Native.NotNull(pixels, name).ToNative(call, name);
            }
        }
    }
}
