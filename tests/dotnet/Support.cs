using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Noisec;

static class Support
{
    public static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new Exception($"line {line} does not hold");
        }
    }

    public static void ExpectSame<T>(IEnumerable<T> wanted, IEnumerable<T> found)
    {
        if (!wanted.SequenceEqual(found))
        {
            throw new Exception($"expected {string.Join(" ", wanted.Take(20))}, not {string.Join(" ", found.Take(20))}");
        }
    }

    public static T ExpectThrown<T>(string cause, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown) when (thrown.Message.Contains(cause))
        {
            return thrown;
        }
        throw new Exception($"expected a {typeof(T).Name} that says '{cause}'");
    }

    public static Generator Load(string script, params string[] outputs)
    {
        using NoiseProgram program = NoiseProgram.Compile(script);
        return NoiseEngine.Shared.Load(program, Backend.Simd, outputs);
    }

    public static float[] Filled(Generator generator, NoiseGrid grid, FillOptions options = default)
    {
        var values = new float[grid.BufferSize];
        generator.Fill(grid, values, options);
        return values;
    }
}
