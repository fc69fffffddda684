using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Noisec;
using static Support;

static class FillTests
{
    const string Costly = "fbm(fbm(cellular(0.9), octaves: 20), octaves: 20)";

    public static void AGridIsPlacedAsItSays()
    {
        using Generator place = Load("x + 100 * y");
        var grid = new NoiseGrid(3, 2) { Origin = (0.5, 1), Step = (2, -1), Start = (1, 0) };
        ExpectSame(new[] { 102.5f, 104.5f, 106.5f, 2.5f, 4.5f, 6.5f }, Filled(place, grid));
        ExpectSame(new[] { 4.5f, 6.5f }, Filled(place, grid.Window((1, 1), (2, 1))));
        ExpectSame(new[] { 0f, 100, 1, 101 }, Filled(place, new NoiseGrid(2, 2) { Strides = (2, 1) }));
        ExpectSame(new[] { 98f, 98.5f, 148, 148.5f }, Filled(place, NoiseGrid.Chunk((-2, 1), 2, step: 0.5)));
        Expect(Filled(Load("z"), NoiseGrid.Chunk((0, 0, 3), 2))[7] == 7);
        Expect(Filled(place, new NoiseGrid(0, 5)).Length == 0);
    }

    public static void OutputsKeepTheirTypes()
    {
        const string script = "output block: u8 = 200 * x\noutput flow = vec2(x, 7)";
        Span<byte> onStack = stackalloc byte[3];
        Load(script).Fill(new NoiseGrid(3, 1), onStack);
        ExpectSame(new byte[] { 0, 200, 255 }, onStack.ToArray());

        var (blocks, flow) = (new byte[2], new float[5]);
        TypedBuffer[] both = { TypedBuffer.Of(blocks), TypedBuffer.Of(flow.AsMemory(1)) };
        using Generator world = Load(script, "block", "flow");
        world.FillMany(new NoiseGrid(2, 1), both);
        ExpectSame(new[] { 0f, 0, 7, 1, 7 }, flow);
        world.SampleMany(new Point2[] { (0.5, 0), (0, 0) }, both);
        ExpectSame(new byte[] { 100, 0 }, blocks);
    }

    public static void ParametersAndPixelsReachTheScript()
    {
        using Generator painted = Load("param gain = 1\nparam mask: image = 9\ngain * pixels(mask, edge: default, filter: constant)");
        Pixels mask = Pixels.Image(new float[] { 1, 2, 3 }, 2, 1);
        (mask.Origin, mask.Offset, mask.Strides) = ((1, 0), 2, (-2, 0));
        var options = new FillOptions { Parameters = new() { ["gain"] = 2 }, Data = new() { ["mask"] = mask } };
        ExpectSame(new[] { 18f, 6, 2, 18 }, Filled(painted, new NoiseGrid(4, 1), options));
    }

    public static void ALevelOfDetailFollowsTheGrid()
    {
        using Generator hills = Load("fbm(simplex(0.01), octaves: 8)");
        var grid = new NoiseGrid(8, 8) { Step = 10 };
        float[] coarse = Filled(hills, grid, new FillOptions { Lod = new Lod() });
        ExpectSame(coarse, Filled(hills, grid, new FillOptions { Lod = new Lod { Spacing = 10 } }));
        Expect(!coarse.SequenceEqual(Filled(hills, grid)));
        NoiseRange range = Load("x").Range(grid);
        Expect((range.Min, range.Max) == (0, 70));
    }

    public static void ScatterPointsCanBeSampled()
    {
        const string script = "output trees = scatter(frequency: 0.1)\noutput id: u32 = cell_id(0.1)";
        ScatterPoints<Point3> trees = Load(script).Scatter((0, 0, 0), (30, 30, 30));
        var ids = new uint[trees.Ids.Length];
        Load(script, "id").Sample(trees.Positions, ids);
        Expect(ids.Length > 10);
        ExpectSame(trees.Ids, ids);
        ExpectThrown<ArgumentException>("cells", () => Load(script).Scatter((0, 0), (99, 99), mostCells: 3));
    }

    public static void AWrongCallNamesItsCauseAndWritesNothing()
    {
        using Generator ones = Load("param gain = 1 in [0, 2]\ngain");
        var (grid, values) = (new NoiseGrid(2, 2), new float[4]);
        ExpectThrown<ArgumentException>("buffer", () => ones.Fill(new NoiseGrid(5, 1), values));
        ExpectThrown<ArgumentException>("did you mean 'gain'", () => ones.Fill(grid, values, new FillOptions { Parameters = new() { ["gian"] = 1 } }));
        ExpectThrown<ArgumentException>("zero character", () => ones.Fill(grid, values, new FillOptions { Parameters = new() { ["gain\0x"] = 1 } }));
        ExpectThrown<ArgumentException>("Step is (1, 2), but must have 3 axes", () => ones.Fill(new NoiseGrid(1, 1, 1) { Step = (1, 2) }, values));
        ExpectThrown<ArgumentException>("not Int64", () => ones.Fill(grid, new long[4]));
        ExpectThrown<ArgumentException>("u8", () => ones.Fill(grid, new byte[4]));
        ExpectThrown<ArgumentException>("in windows", () => _ = new NoiseGrid(1 << 20, 1 << 20).BufferSize);
        ExpectThrown<ArgumentException>("64 bits", () => NoiseGrid.Chunk((long.MaxValue, 0), 16));
        ExpectThrown<ArgumentException>("output", () => ones.Range(grid, output: -1));
        ExpectThrown<ArgumentException>("'none'", () => Load("x", "none"));
        ones.Dispose();
        ExpectThrown<ObjectDisposedException>("", () => ones.Fill(grid, values));
        ExpectSame(new float[4], values);
    }

    public static void AFillCanBeCancelledOrFailedByItsListener()
    {
        using Generator costly = Load(Costly);
        var (grid, values) = (new NoiseGrid(2048, 2048), new float[2048 * 2048]);
        using var source = new CancellationTokenSource();
        var cancelling = new FillOptions { Progress = done => source.Cancel() };
        var stop = ExpectThrown<OperationCanceledException>("", () => costly.Fill(grid, values, cancelling, source.Token));
        Expect(stop.CancellationToken == source.Token && values.Count(value => value == 0) > values.Length / 2);
        ExpectThrown<OperationCanceledException>("", () => costly.Fill(new NoiseGrid(1, 1), values, default, source.Token));

        using var timed = new CancellationTokenSource(TimeSpan.FromMilliseconds(30));
        ExpectThrown<OperationCanceledException>("", () => costly.Fill(grid, values, cancellationToken: timed.Token));
        var failing = new FillOptions { Progress = done => throw new FormatException("mine") };
        ExpectThrown<FormatException>("mine", () => costly.Fill(grid, values, failing));
        Expect(Filled(costly, new NoiseGrid(2, 2)).All(value => value != 0));
    }

    public static void AFillAllocatesNothing()
    {
        using Generator world = Load("param gain = 1\nparam mask: volume = 0\ngain * simplex() + pixels(mask)");
        using var source = new CancellationTokenSource();
        var (values, points) = (new float[4096], new Point3[9]);
        TypedBuffer[] buffers = { TypedBuffer.Of(values) };
        var options = new FillOptions
        {
            Lod = new Lod { Spacing = 1 },
            Parameters = new() { ["gain"] = 2 },
            Data = new() { ["mask"] = Pixels.Volume(new byte[8], 2, 2, 2) },
        };
        long BytesOfARound()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++)
            {
                world.Fill(NoiseGrid.Chunk((i, 0, 0), 16), values.AsSpan(), options, source.Token);
                world.FillMany(NoiseGrid.Chunk((i, 0, 0), 16), buffers, options);
                world.Sample(points, values, options);
                world.Sample(i, 2, 3, options);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        BytesOfARound();
        ExpectSame(new[] { 0L }, new[] { BytesOfARound() });
    }

    public static void ThreadsShareAGeneratorWhileTheCollectorRuns()
    {
        using Generator hills = Load("param gain = 1\ngain * fbm(simplex())");
        float[] Chunk(int i) => Filled(hills, NoiseGrid.Chunk((i, 0, 0), 16), new FillOptions { Parameters = new() { ["gain"] = i } });
        float[][] wanted = Enumerable.Range(0, 64).Select(Chunk).ToArray();
        Parallel.For(0, 64, i =>
        {
            GC.Collect(0);
            ExpectSame(wanted[i], Chunk(i));
        });
    }

    public static void AnEngineChoosesItsBackEnds()
    {
        using NoiseProgram program = NoiseProgram.Compile("simplex()");
        using var patient = new NoiseEngine(new EngineOptions { BackgroundCompile = false });
        Generator lazy = patient.Load(program);
        float[] interpreted = Filled(lazy, new NoiseGrid(9, 9));
        Expect(lazy.GetBackend(2) == Backend.Simd);
        lazy.Prepare(2);
        Expect(lazy.GetBackend(2) == Backend.Jit);
        ExpectSame(interpreted, Filled(lazy, new NoiseGrid(9, 9)));
        ExpectThrown<NotSupportedException>("JIT", () => new NoiseEngine(new EngineOptions { Jit = false }).Load(program, Backend.Jit));

        NoiseEngine.Shared.Dispose();
        Generator offered = NoiseEngine.Shared.Load(program, Backend.Gpu);
        ExpectSame(interpreted, Filled(offered, new NoiseGrid(9, 9)));
        AcceleratorReport report = offered.GetAcceleratorReport();
        Expect(report.AcceleratedFills + report.CpuFills == 1 && (report.CpuFills == 0) == (report.Reason == ""));
    }
}
