using Noisec.Interop;

namespace Noisec;

/// <summary>How samples are computed. Every back end gives the same bits.</summary>
public enum Backend
{
    /// <summary>The interpreter at once, and the JIT when its code is ready.</summary>
    Auto = Native.NOISEC_BACKEND_AUTO,
    /// <summary>The interpreter, one sample at a time.</summary>
    Scalar = Native.NOISEC_BACKEND_SCALAR,
    /// <summary>The interpreter, in the CPU's vectors.</summary>
    Simd = Native.NOISEC_BACKEND_SIMD,
    /// <summary>Machine code made for this program and this CPU. The first fill waits for it.</summary>
    Jit = Native.NOISEC_BACKEND_JIT,
    /// <summary>An OpenCL device, and <see cref="Auto"/> for what that does not take.</summary>
    Gpu = Native.NOISEC_BACKEND_GPU,
}

/// <summary>How an engine works.</summary>
public sealed class EngineOptions
{
    /// <summary>Whether it may make machine code, as by default it does. Some platforms forbid that.</summary>
    public bool Jit { get; set; } = true;

    /// <summary>If not, it starts no thread for the JIT, and interprets until <see cref="Generator.Prepare"/>.</summary>
    public bool BackgroundCompile { get; set; } = true;

    /// <summary>For how many sets of outputs the JIT's code is kept between loads.</summary>
    public int CacheCapacity { get; set; } = 64;
}

/// <summary>Turns programs into generators, and keeps their machine code. Threads may share it.</summary>
public sealed unsafe class NoiseEngine : IDisposable
{
    private static readonly Lazy<NoiseEngine> SharedEngine = new(() => new() { isShared = true });

    private readonly EngineHandle handle;
    private bool isShared;

    /// <summary>An engine of your own. Most programs need only <see cref="Shared"/>.</summary>
    public NoiseEngine(EngineOptions? options = null)
    {
        options ??= new();
        var jit = new JitHandle();
        if (options.Jit)
        {
            Native.Check(Native.noisec_jit_create(Native.NOISEC_SIMD_BEST, out jit));
        }
        Native.Check(Native.noisec_opencl_create(null, out AcceleratorHandle openCl));
        using (jit)
        using (openCl)
        {
            var native = Native.Sized<noisec_engine_options>() with
            {
                no_background_compile = options.BackgroundCompile ? 0 : 1,
                cache_capacity = options.CacheCapacity > 0 ? options.CacheCapacity : -1,
                accelerator = openCl.DangerousGetHandle(),
            };
            Native.Check(Native.noisec_engine_create(jit, &native, out handle));
        }
    }

    /// <summary>One engine for the whole process, which is never disposed of.</summary>
    public static NoiseEngine Shared => SharedEngine.Value;

    /// <summary>A generator for some outputs, which share the work that they have in common; by default the first.</summary>
    public Generator Load(NoiseProgram program, params string[] outputs) => Load(program, Backend.Auto, outputs);

    /// <summary>The same, on one back end.</summary>
    public Generator Load(NoiseProgram program, Backend backend, params string[] outputs)
    {
        using var call = NativeCall.Begin();
        var options = Native.Sized<noisec_load_options>() with { backend = (int)backend };
        options.outputs = call.Names(outputs, out options.output_count);
        call.Check(Native.noisec_engine_load(handle, Native.NotNull(program, nameof(program)).Handle, &options, out GeneratorHandle generator));
        return new(generator);
    }

    /// <summary>Frees it. Its generators go on working.</summary>
    public void Dispose()
    {
        if (!isShared)
        {
            handle.Dispose();
        }
    }
}
