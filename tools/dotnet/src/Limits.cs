using Noisec.Interop;

namespace Noisec;

/// <summary>What a script may ask of its host. Each that is left null keeps its default.</summary>
public sealed class Limits
{
    /// <summary>Of a script and all that it imports.</summary>
    public long? SourceBytes { get; set; }

    /// <summary>Brackets, calls, conditions and loops within each other.</summary>
    public long? Nesting { get; set; }

    /// <summary>The files that are imported, however indirectly.</summary>
    public long? Imports { get; set; }

    /// <summary>Of one <c>for</c>.</summary>
    public long? LoopRounds { get; set; }

    /// <summary>Of one fractal or warp.</summary>
    public long? Octaves { get; set; }

    /// <summary>The elements of one array.</summary>
    public long? ArraySize { get; set; }

    /// <summary>Those that compiling goes through, with functions and loops written out.</summary>
    public long? Expressions { get; set; }

    /// <summary>The operations of all the outputs.</summary>
    public long? ProgramSize { get; set; }

    /// <summary>The most work that one sample can take. An addition is 1.</summary>
    public long? SampleCost { get; set; }

    internal unsafe noisec_limits* ToNative(NativeCall call)
    {
        static long Given(long? limit, string name) =>
            limit < 1 ? throw new ArgumentOutOfRangeException(name, limit, "a limit must be at least 1") : limit ?? 0;

        noisec_limits* limits = call.Allocate<noisec_limits>(1);
        *limits = Native.Sized<noisec_limits>() with
        {
            source_bytes = Given(SourceBytes, nameof(SourceBytes)),
            nesting = Given(Nesting, nameof(Nesting)),
            imports = Given(Imports, nameof(Imports)),
            loop_rounds = Given(LoopRounds, nameof(LoopRounds)),
            octaves = Given(Octaves, nameof(Octaves)),
            array_size = Given(ArraySize, nameof(ArraySize)),
            expressions = Given(Expressions, nameof(Expressions)),
            program_size = Given(ProgramSize, nameof(ProgramSize)),
            sample_cost = Given(SampleCost, nameof(SampleCost)),
        };
        return limits;
    }
}
