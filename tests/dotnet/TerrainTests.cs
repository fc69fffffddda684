using System;
using System.Linq;
using System.Threading;
using Noisec;
using static Support;

static class TerrainTests
{
    const string Hills = "100 * fbm(simplex(0.02), octaves: 4)";

    public static void AGeneratorsMapIsThatOfItsHeights()
    {
        using Generator hills = Load(Hills);
        var grid = new NoiseGrid(40, 30);
        var (direct, fromHeights) = (new byte[4 * 40 * 30], new byte[4 * 40 * 30]);
        var look = new MapOptions { Style = MapStyle.Height, SeaLevel = 0.5, Relief = 2 };
        hills.DrawMap(grid, direct, look);
        (look.Range, look.Rise) = (hills.TypicalRange(), hills.TypicalRise(grid));
        Maps.DrawMap(Filled(hills, grid.Window(-1, (42, 32))), 40, 30, fromHeights, look, hasBorder: true);
        ExpectSame(direct, fromHeights);
        Expect(direct.Distinct().Count() > 100);

        Maps.DrawMap(new[] { 0f, 4 }, 2, 1, direct, new MapOptions { Style = MapStyle.Gray });
        ExpectSame(new byte[] { 0, 0, 0, 255, 255, 255, 255, 255 }, direct.Take(8));
        ExpectThrown<ArgumentException>("must rise", () => hills.DrawMap(grid, direct, new MapOptions { Range = new ValueRange(0, 0) }));
    }

    public static void VoxelsAreDrawnWhereTheyAreSolid()
    {
        var (width, height) = Maps.VoxelPictureSize(2, 1, 1);
        var rgba = new byte[4 * width * height];
        Maps.DrawVoxels(new byte[] { 1, 1 }, 2, 1, 1, rgba);
        Expect(rgba.Any(each => each != 0));
        Maps.DrawVoxels(new byte[2], 2, 1, 1, rgba);
        Expect(rgba.All(each => each == 0));

        var palette = new byte[768];
        palette[3 * 7 + 1] = 200;
        Maps.DrawVoxels(new byte[] { 7, 7 }, 2, 1, 1, rgba, palette);
        Expect(Enumerable.Range(0, 3).Select(channel => rgba.Where((_, at) => at % 4 == channel).Any(level => level != 0)).SequenceEqual(new[] { false, true, false }));
    }

    public static void ErosionMovesSoilAndAWrappedMapLosesNone()
    {
        float[] before = Filled(Load(Hills), new NoiseGrid(96, 64)), after = before.ToArray();
        ErosionReport open = Erosion.Erode(after, 96, 64, new ErosionOptions { Passes = 20 });
        Expect(open.Droplets > 0 && open.Lost > 0 && !after.SequenceEqual(before));
        Expect(Math.Abs(before.Sum(each => (double)each) - after.Sum(each => (double)each) - open.Lost) < 0.01 * open.Lost);
        Expect(Erosion.Erode(after, 96, 64, new ErosionOptions { Passes = 20, Wrap = Wrap.XY }).Lost == 0);

        using var source = new CancellationTokenSource();
        var cancelling = new ErosionOptions { Passes = 100_000, Progress = done => source.Cancel() };
        float[] kept = before.ToArray();
        ExpectThrown<OperationCanceledException>("", () => Erosion.Erode(kept, 96, 64, cancelling, source.Token));
        ExpectSame(before, kept);
    }
}
