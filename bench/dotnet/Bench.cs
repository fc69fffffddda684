// Times 16³ fills from C# and from C in turns, on one library and one buffer.

using System.Diagnostics;
using System.Runtime.InteropServices;
using Noisec;

const int Fills = 2000, Turns = 101;
float[] values = GC.AllocateArray<float>(16 * 16 * 16, pinned: true);

Console.WriteLine($"{"five octaves of",-28}{"C",10}{"C#",10}{"ratio",8}");
foreach (var (source, hasParameter) in new[] { ("simplex", false), ("simplex", true), ("perlin", false), ("perlin", true) })
{
    string script = $"param gain = 0.5\nfbm({source}(frequency: 0.005), octaves: 5, gain: gain)";
    using NoiseProgram program = NoiseProgram.Compile(script);
    using Generator generator = NoiseEngine.Shared.Load(program, Backend.Jit);
    var options = new FillOptions { Seed = 42, Threads = 1, Parameters = hasParameter ? new() { ["gain"] = 0.6 } : null };
    IntPtr inC = Loop.load_script(script);

    var turns = new List<(double InC, double InCSharp)>();
    for (int turn = 0; turn < Turns; turn++)
    {
        turns.Add((Microseconds(() => Loop.fill_chunks(inC, Fills, hasParameter ? 1 : 0, values)), Microseconds(() => FillChunks(generator, options, values))));
    }
    double Median(Func<(double InC, double InCSharp), double> of) => turns.Select(of).Order().ElementAt(Turns / 2);
    string name = source + (hasParameter ? ", with a parameter" : "");
    Console.WriteLine($"{name,-28}{Median(each => each.InC),7:F2} µs{Median(each => each.InCSharp),7:F2} µs{Median(each => each.InCSharp / each.InC),8:F3}");
}

static void FillChunks(Generator generator, in FillOptions options, Span<float> values)
{
    for (int i = 0; i < Fills; i++)
    {
        generator.Fill(NoiseGrid.Chunk((i, 0, 0), 16), values, options);
    }
}

static double Microseconds(Action fills)
{
    long start = Stopwatch.GetTimestamp();
    fills();
    return Stopwatch.GetElapsedTime(start).TotalMicroseconds / Fills;
}

static class Loop
{
    [DllImport("chunk_loop")]
    public static extern IntPtr load_script(string script);

    [DllImport("chunk_loop")]
    public static extern void fill_chunks(IntPtr generator, int count, int hasParameter, float[] values);
}
