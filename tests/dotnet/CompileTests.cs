using System;
using System.IO;
using System.Linq;
using System.Text;
using Noisec;
using static Support;

static class CompileTests
{
    const string World = @"param lift = 2 in [0, 9]
        param mask: image = 0
        let hills = fbm(simplex(0.01), octaves: 6)
        output height = lift * hills + pixels(mask)
        output block: u8 = if z < 0 then 1 else 2
        output flow = p * 2
        output trees = scatter()";

    public static void AnErrorHasItsLineAndColumn()
    {
        var error = ExpectThrown<ScriptException>("did you mean 'simplex'", () =>
            NoiseProgram.Compile("# 山\nlet a = 1\noutput b = a + simplx()", new CompileOptions { Name = "山.noise" }));
        Expect((error.File, error.Line, error.Column, error.Diagnostics[0].Length) == ("山.noise", 3, 16, 6));
    }

    public static void CheckAndWarningsDoNotThrow()
    {
        Expect(NoiseProgram.Check("let a = 1").Count == 0);
        Expect(NoiseProgram.Check("let a = (")[0].Severity == Severity.Error);
        Expect(NoiseProgram.Compile("param unused = 1; x").Warnings.Single().Message.Contains("never used"));
    }

    public static void AScriptIsFormatted()
    {
        Expect(NoiseProgram.FormatScript("let  a=1+x # é") == "let a = 1 + x  # é\n");
        ExpectThrown<ScriptException>("never closed", () => NoiseProgram.FormatScript("let a = ("));
    }

    public static void AProgramDescribesItself()
    {
        using NoiseProgram program = NoiseProgram.Compile(World);
        ExpectSame(new[] { "height", "block", "flow", "trees" }, program.Outputs.Select(each => each.Name));
        Output block = program.Outputs[1], flow = program.Outputs[2];
        Expect(block.Type == NoiseValueType.U8 && !block.Has2D && block.Has3D && program.Outputs[3].IsScatter);
        Expect((flow.Components(2), flow.Components(3)) == (2, 3));
        Parameter lift = program.Parameters[0];
        Expect((lift.Name, lift.DefaultValue, lift.Min, lift.Max, lift.IsFixed) == ("lift", 2, 0, 9, false));
        Expect(program.Parameters[1].Kind == ParameterKind.Image);
        NoiseRange range = program.Range("block");
        Expect((range.Min, range.Max, range.MayBeNaN) == (1, 2, false));
        Explanation coarse = program.Explain(options: new FillOptions { Lod = new Lod { Spacing = 10 } });
        Detail fractal = coarse.Details.Single(each => each.Kind == DetailKind.Fractal);
        Expect((fractal.Owner, fractal.Line, fractal.Total, fractal.Active, coarse.SourceEvaluations) == ("hills", 3, 6, 3, 3));
    }

    public static void SpecializingGivesWhatCompilingWould()
    {
        var choices = new CompileOptions
        {
            Outputs = new[] { "height" },
            FixedParameters = new() { ["lift"] = 5 },
            FixedLod = new Lod { Spacing = 4, Nyquist = 3, Fade = false },
        };
        using NoiseProgram whole = NoiseProgram.Compile(World), part = whole.Specialized(choices);
        Expect(part.Fingerprint == NoiseProgram.Compile(World, choices).Fingerprint && part.Fingerprint != whole.Fingerprint);
        Expect(part.Fingerprint.Length == 32 && part.FixedLod.Equals(choices.FixedLod) && whole.FixedLod is null);
    }

    public static void ProgramFilesGoThereAndBack()
    {
        using NoiseProgram program = NoiseProgram.Compile(World);
        byte[] bytes = program.ToBytes();
        Expect(NoiseProgram.FromBytes(bytes).Fingerprint == program.Fingerprint);
        File.WriteAllBytes("world.nprog", bytes);
        Expect(NoiseProgram.FromFile("world.nprog", new CompileOptions { Outputs = new[] { "block" } }).Outputs.Count == 1);
        File.WriteAllBytes("cut.nprog", bytes.Take(40).ToArray());
        ExpectThrown<InvalidDataException>("cannot load 'cut.nprog'", () => NoiseProgram.FromFile("cut.nprog"));
        using (FileStream huge = File.Create("huge.noise"))
        {
            huge.SetLength(1 << 27);
        }
        ExpectThrown<InvalidDataException>("past the limits", () => NoiseProgram.FromFile("huge.noise"));
        ExpectThrown<InvalidDataException>("sample_cost", () => NoiseProgram.FromBytes(bytes, new Limits { SampleCost = 5 }));
    }

    public static void AFileImportsFromItsFolderHoweverItWasSaved()
    {
        Directory.CreateDirectory("мир 山");
        File.WriteAllText("мир 山/parts.noise", "let slope = 3 * x\r\n", Encoding.Unicode);
        File.WriteAllText("мир 山/world.noise", "import \"parts.noise\"\r\nparts.slope", Encoding.UTF8);
        Expect(NoiseEngine.Shared.Load(NoiseProgram.FromFile("мир 山/world.noise", new CompileOptions { Name = "mine" })).Sample(2, 0) == 6);
        ExpectThrown<ScriptException>("cannot import", () => NoiseProgram.Compile("import \"мир 山/parts.noise\"\nparts.slope"));
        ExpectThrown<FileNotFoundException>("none.noise", () => NoiseProgram.FromFile("none.noise"));
        File.WriteAllText("empty.noise", "");
        ExpectThrown<ScriptException>("no output", () => NoiseProgram.FromFile("empty.noise"));
    }

    public static void AResolverFindsRefusesOrThrows()
    {
        var options = new CompileOptions
        {
            Resolver = (path, importer) => path switch
            {
                // It may use noisec itself.
                "pack" => new ImportedScript(path, $"let seven = {Load("7").Sample(0, 0)}"),
                "broken" => throw new IOException($"a bad disk, for {importer}"),
                "secret" => ImportedScript.Refused("it is not for mods"),
                _ => null,
            },
        };
        Expect(NoiseEngine.Shared.Load(NoiseProgram.Compile("import \"pack\"\npack.seven", options)).Sample(0, 0) == 7);
        ExpectThrown<ScriptException>("'none': there is no such script", () => NoiseProgram.Compile("import \"none\"\nx", options));
        ExpectThrown<ScriptException>("it is not for mods", () => NoiseProgram.Compile("import \"secret\"\nx", options));
        ExpectThrown<IOException>("a bad disk, for script", () => NoiseProgram.Compile("import \"broken\"\nx", options));
    }

    public static void LimitsHold()
    {
        ExpectThrown<ScriptException>("octaves", () => NoiseProgram.Compile(World, new CompileOptions { Limits = new Limits { Octaves = 4 } }));
        ExpectThrown<ArgumentException>("at least 1", () => NoiseProgram.Compile("x", new CompileOptions { Limits = new Limits { Imports = 0 } }));
    }
}
