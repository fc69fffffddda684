using static Noisec.Interop.Native;
using Noisec.Interop;

namespace Noisec;

public sealed unsafe partial class NoiseProgram
{
    /// <summary>Compiles a script, or a single expression.</summary>
    /// <exception cref="ScriptException">The script has errors.</exception>
    public static NoiseProgram Compile(string source, CompileOptions? options = null)
    {
        using var call = NativeCall.Begin();
        byte* text = call.Utf8(NotNull(source, nameof(source)), out ulong length);
        return Compile(call, text, length, options ?? new());
    }

    /// <summary>Compiles the script in a file, which may import from its own folder, or loads a program file.</summary>
    /// <exception cref="ScriptException">The script has errors.</exception>
    /// <exception cref="InvalidDataException">The program file is cut, altered, too new or past a limit.</exception>
    public static NoiseProgram FromFile(string path, CompileOptions? options = null)
    {
        options ??= new();
        // No script or program file within the limits is longer.
        double most = Math.Max(Math.Max(64 << 20, options.Limits?.SourceBytes ?? 0), 1024.0 * (options.Limits?.ProgramSize ?? 0));
        if (new FileInfo(path).Length > most)
        {
            throw new InvalidDataException($"cannot read '{path}': it is past the limits, with over {most} bytes");
        }
        byte[] bytes = File.ReadAllBytes(path);
        fixed (byte* start = bytes)
        {
            int isProgram;
            Native.Check(noisec_is_program_file(start, (ulong)bytes.Length, &isProgram));
            if (isProgram != 0)
            {
                return FromProgramFile(path, bytes, options);
            }
            using var call = NativeCall.Begin();
            return Compile(call, start, (ulong)bytes.Length, options.ForFile(path));
        }
    }

    /// <summary>Loads the bytes of a program file, which need not be trusted.</summary>
    /// <exception cref="InvalidDataException">They are cut, altered, too new or past a limit.</exception>
    public static NoiseProgram FromBytes(ReadOnlySpan<byte> bytes, Limits? limits = null)
    {
        using var call = NativeCall.Begin();
        fixed (byte* start = Plain(bytes))
        {
            call.Check(noisec_program_load(start, (ulong)bytes.Length, limits is null ? null : limits.ToNative(call), out ProgramHandle handle));
            return new(handle);
        }
    }

    /// <summary>A script's errors and warnings, without throwing them. It accepts a module, which has no output.</summary>
    public static IReadOnlyList<Diagnostic> Check(string source, CompileOptions? options = null)
    {
        using var call = NativeCall.Begin();
        byte* text = call.Utf8(NotNull(source, nameof(source)), out ulong length);
        noisec_compile_options native = (options ?? new()).ToNative(call);
        int status = noisec_check(text, length, &native, out DiagnosticsHandle list);
        return Diagnostics(call, status, list);
    }

    /// <summary>The script in noisec's one layout. Of the options, the name and the limits count.</summary>
    /// <exception cref="ScriptException">The script has a syntax error.</exception>
    public static string FormatScript(string source, CompileOptions? options = null)
    {
        using var call = NativeCall.Begin();
        byte* text = call.Utf8(NotNull(source, nameof(source)), out ulong length);
        noisec_compile_options native = (options ?? new()).ToNative(call);
        int status = noisec_format_script(text, length, &native, out BlobHandle formatted, out DiagnosticsHandle list);
        Diagnostic[] diagnostics = Diagnostics(call, status, list);
        return status == NOISEC_OK ? System.Text.Encoding.UTF8.GetString(Take(formatted)) : throw new ScriptException(diagnostics);
    }

    private static NoiseProgram FromProgramFile(string path, byte[] bytes, CompileOptions options)
    {
        try
        {
            using NoiseProgram whole = FromBytes(bytes, options.Limits);
            return whole.Specialized(options);
        }
        catch (InvalidDataException error)
        {
            throw new InvalidDataException($"cannot load '{path}': {error.Message}", error);
        }
    }

    private static NoiseProgram Compile(NativeCall call, byte* text, ulong length, CompileOptions options)
    {
        noisec_compile_options native = options.ToNative(call);
        int status = noisec_compile(text, length, &native, out ProgramHandle handle, out DiagnosticsHandle list);
        Diagnostic[] diagnostics = Diagnostics(call, status, list);
        return status == NOISEC_OK ? new(handle) : throw new ScriptException(diagnostics);
    }

    /// <summary>Throws for any failure but errors in the script.</summary>
    private static Diagnostic[] Diagnostics(NativeCall call, int status, DiagnosticsHandle list)
    {
        using (list)
        {
            call.Check(status == NOISEC_ERROR_SCRIPT ? NOISEC_OK : status);
            return Diagnostic.AllIn(list);
        }
    }
}
