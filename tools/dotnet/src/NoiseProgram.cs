using static Noisec.Interop.Native;
using Noisec.Interop;

namespace Noisec;

/// <summary>A compiled script. It never changes, and threads may share it.</summary>
public sealed unsafe partial class NoiseProgram : IDisposable
{
    private NoiseProgram(ProgramHandle handle)
    {
        Handle = handle;
        Outputs = ReadOutputs(handle);
        Parameters = ReadParameters(handle);

        Native.Check(noisec_program_warnings(handle, out DiagnosticsHandle warnings));
        using (warnings)
        {
            Warnings = Diagnostic.AllIn(warnings);
        }
    }

    /// <summary>Its outputs. The first is the default.</summary>
    public IReadOnlyList<Output> Outputs { get; }

    /// <summary>Its parameters.</summary>
    public IReadOnlyList<Parameter> Parameters { get; }

    /// <summary>What the compiler warned of.</summary>
    public IReadOnlyList<Diagnostic> Warnings { get; }

    /// <summary>32 hex digits that change with anything that can change a sample's bits.</summary>
    public string Fingerprint
    {
        get
        {
            noisec_fingerprint print;
            Native.Check(noisec_program_fingerprint(Handle, &print));
            byte[] bytes = new ReadOnlySpan<byte>(print.bytes, sizeof(noisec_fingerprint)).ToArray();
            return string.Concat(bytes.Select(each => $"{each:x2}"));
        }
    }

    /// <summary>The level of detail that is baked in, if any.</summary>
    public Lod? FixedLod
    {
        get
        {
            noisec_lod lod;
            Native.Check(noisec_program_fixed_lod(Handle, &lod));
            return Lod.From(lod);
        }
    }

    internal ProgramHandle Handle { get; }

    /// <summary>The bytes of a program file, which loads without the script.</summary>
    public byte[] ToBytes()
    {
        Native.Check(noisec_program_save(Handle, out BlobHandle file));
        return Take(file);
    }

    /// <summary>The program that compiling with these choices would have given.</summary>
    public NoiseProgram Specialized(Specialization choices)
    {
        using var call = NativeCall.Begin();
        var native = Sized<noisec_specialization>() with { fixed_lod = Lod.ToNative(NotNull(choices, nameof(choices)).FixedLod) };
        native.outputs = call.Names(choices.Outputs, out native.output_count);
        native.fixed_parameters = call.Values(choices.FixedParameters, out native.fixed_parameter_count);
        call.Check(noisec_program_specialize(Handle, &native, out ProgramHandle specialized));
        return new(specialized);
    }

    /// <summary>Bounds of an output, by default the first, over all of space and for every seed.</summary>
    public NoiseRange Range(string? output = null, int? dims = null, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        options.ToNative(call, out noisec_fill_options native);
        noisec_range range;
        call.Check(noisec_program_range(Handle, call.Name(output), dims ?? DimsOf(output), &native, &range));
        return new(range);
    }

    /// <summary>The layers and octaves of an output that are active, and the cost of a sample.</summary>
    public Explanation Explain(string? output = null, int? dims = null, in FillOptions options = default)
    {
        using var call = NativeCall.Begin();
        options.ToNative(call, out noisec_fill_options native);
        call.Check(noisec_program_explain(Handle, call.Name(output), dims ?? DimsOf(output), &native, out ExplanationHandle explanation));
        using (explanation)
        {
            return new(explanation);
        }
    }

    /// <summary>Frees it. Its generators go on working.</summary>
    public void Dispose() => Handle.Dispose();

    /// <summary>2, unless the output has only 3D samples.</summary>
    private int DimsOf(string? output) => Outputs.FirstOrDefault(each => output is null || each.Name == output) is { Has2D: false } ? 3 : 2;

    private static Output[] ReadOutputs(ProgramHandle handle)
    {
        ulong count;
        Native.Check(noisec_program_output_count(handle, &count));
        var all = new Output[count];
        for (ulong i = 0; i < count; i++)
        {
            var one = Sized<noisec_output>();
            Native.Check(noisec_program_output(handle, i, &one));
            all[i] = new(one);
        }
        return all;
    }

    private static Parameter[] ReadParameters(ProgramHandle handle)
    {
        ulong count;
        Native.Check(noisec_program_parameter_count(handle, &count));
        var all = new Parameter[count];
        for (ulong i = 0; i < count; i++)
        {
            var one = Sized<noisec_parameter>();
            Native.Check(noisec_program_parameter(handle, i, &one));
            all[i] = new(one);
        }
        return all;
    }
}
