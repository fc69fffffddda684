using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Noisec;

/// <summary>The calls of tests/golden/probes.h, made through the package.</summary>
sealed class GoldenHashes
{
    const int MostWords = 4096;
    const uint Unwritten = 0xffdeadbe;

    static readonly (ulong Seed, double Spacing, long[] Size, double[] Origin, double[] Step, long[] Start)[] Probes =
    {
        (0x0123456789abcdef, 0, new long[] { 21, 10, 3 }, new[] { -7.3, -4.1, 20.5 }, new double[] { 1, 1, 1 }, new long[3]),
        (1, 0, new long[] { 32, 5, 2 }, new[] { 0.1, 0.2, 0.3 }, new[] { 1503.7, -977.1, 2011.3 }, new[] { -16, 3, -5000000000 }),
        (ulong.MaxValue, 0, new long[] { 5, 3, 2 }, new[] { 1e12, -1e12, 3e10 }, new[] { 0.7, 13.1, 5 }, new long[3]),
        (42, 24, new long[] { 70, 2, 2 }, new double[] { 100, 30, -200 }, new double[] { 24, 24, 24 }, new long[] { 7, 0, 1 }),
    };
    static readonly byte[] Picture = { 9, 200, 41, 255, 0, 77, 130, 18, 240, 63, 5, 171, 88, 1, 222, 35, 150, 99, 254, 12, 47, 190, 70, 128 };
    static readonly double[] Coordinates = Enumerable.Range(0, 3 * 19).Select(i => (i * i * 7919 % 60013 - 30000) / 16.0).ToArray();

    readonly Generator generator;
    readonly Output output;
    readonly int dims;
    readonly Dictionary<string, Pixels> data;

    GoldenHashes(Generator generator, NoiseProgram program, Output output, int dims)
    {
        (this.generator, this.output, this.dims) = (generator, output, dims);
        data = program.Parameters
            .Where(each => each.Kind is ParameterKind.Image or ParameterKind.Volume)
            .ToDictionary(each => each.Name, each => PixelsFor(each.Kind));
    }

    public static void Print(Backend backend, IEnumerable<string> files)
    {
        foreach (string file in files)
        {
            using NoiseProgram program = NoiseProgram.FromFile(file);
            for (int dims = 2; dims <= 3; dims++)
            {
                foreach (Output output in program.Outputs.Where(each => dims == 2 ? each.Has2D : each.Has3D).OrderBy(each => each.IsScatter))
                {
                    using Generator generator = NoiseEngine.Shared.Load(program, backend, output.Name);
                    ulong hash = new GoldenHashes(generator, program, output, dims).Hash();
                    Console.Write($"{Path.GetFileNameWithoutExtension(file)} {dims} {output.Name} {hash:x16}\n");
                }
            }
        }
    }

    static Pixels PixelsFor(ParameterKind kind)
    {
        bool isImage = kind == ParameterKind.Image;
        Pixels pixels = isImage ? Pixels.Image(Picture, 4, 3) : Pixels.Volume(Picture, 4, 3, 2);
        pixels.Origin = isImage ? (Axes<long>)(-2, -1) : (-2, -1, 20);
        return pixels;
    }

    static ulong Mixed(ulong hash, Span<uint> words)
    {
        int count = words.Length;
        while (count > 0 && words[count - 1] == Unwritten)
        {
            count--;
        }
        foreach (uint word in words.Slice(0, count))
        {
            ulong mixed = (hash ^ word) * 0x9e3779b97f4a7c15;
            hash = (mixed ^ mixed >> 32) + 1;
        }
        return hash;
    }

    Axes<T> AxesOf<T>(T[] three) where T : unmanaged => dims == 2 ? (Axes<T>)(three[0], three[1]) : (three[0], three[1], three[2]);

    FillOptions OptionsOf(ulong seed, double spacing) =>
        new() { Seed = seed, Data = data, Lod = spacing > 0 ? new Lod { Spacing = spacing } : null };

    ulong Hash() => output.IsScatter ? HashOfScatter() : output.Type switch
    {
        NoiseValueType.F32 => HashOfField<float>(),
        NoiseValueType.F64 => HashOfField<double>(),
        NoiseValueType.U8 => HashOfField<byte>(),
        NoiseValueType.U16 => HashOfField<ushort>(),
        NoiseValueType.I32 => HashOfField<int>(),
        _ => HashOfField<uint>(),
    };

    ulong HashOfField<T>() where T : unmanaged
    {
        ulong hash = 0;
        var words = new uint[MostWords];
        Span<T> Memory()
        {
            hash = Mixed(hash, words);
            Array.Fill(words, Unwritten);
            return MemoryMarshal.Cast<uint, T>(words);
        }
        Array.Fill(words, Unwritten);
        foreach (var (seed, spacing, size, origin, step, start) in Probes)
        {
            FillOptions options = OptionsOf(seed, spacing);
            NoiseGrid grid = dims == 2 ? new(size[0], size[1]) : new NoiseGrid(size[0], size[1], size[2]);
            (grid.Origin, grid.Step, grid.Start) = (AxesOf(origin), AxesOf(step), AxesOf(start));
            generator.Fill(grid, Memory(), options);
            Sample(Coordinates.AsSpan(0, 19 * dims), Memory(), options);
            for (int i = 0; i < 3; i++)
            {
                Sample(Coordinates.AsSpan(i, dims), Memory(), options);
            }
        }
        return Mixed(hash, words);
    }

    void Sample<T>(Span<double> at, Span<T> values, FillOptions options) where T : unmanaged
    {
        if (at.Length == dims && output.Type == NoiseValueType.F32 && output.Components(dims) == 1)
        {
            MemoryMarshal.Cast<T, float>(values)[0] = dims == 2 ? generator.Sample(at[0], at[1], options) : generator.Sample(at[0], at[1], at[2], options);
        }
        else if (dims == 2)
        {
            generator.Sample(MemoryMarshal.Cast<double, Point2>(at), values, options);
        }
        else
        {
            generator.Sample(MemoryMarshal.Cast<double, Point3>(at), values, options);
        }
    }

    ulong HashOfScatter()
    {
        ulong ofPositions = 0, ofIds = 0;
        void Add<TPoint>(ScatterPoints<TPoint> points) where TPoint : unmanaged =>
            (ofPositions, ofIds) = (Mixed(ofPositions, MemoryMarshal.Cast<TPoint, uint>(points.Positions)), Mixed(ofIds, points.Ids));
        foreach (var (seed, spacing, _, min, _, _) in Probes)
        {
            if (dims == 2)
            {
                Add(generator.Scatter((min[0], min[1]), (min[0] + 110, min[1] + 110), OptionsOf(seed, spacing)));
            }
            else
            {
                Add(generator.Scatter((min[0], min[1], min[2]), (min[0] + 30, min[1] + 30, min[2] + 30), OptionsOf(seed, spacing)));
            }
        }
        return ofPositions ^ ofIds;
    }
}
