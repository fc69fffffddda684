using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Noisec.Interop;

// Ahead-of-time compilers allow only static callbacks. C runs them on the caller's thread, so they find
// their call there. No exception may pass through C, so one waits until the call has returned.
internal sealed unsafe partial class NativeCall
{
    private static readonly noisec_progress ProgressCallback = OnProgress;
    private static readonly noisec_resolver ImportCallback = OnImport;
    private static readonly IntPtr ProgressAddress = Marshal.GetFunctionPointerForDelegate(ProgressCallback);
    private static readonly IntPtr ImportAddress = Marshal.GetFunctionPointerForDelegate(ImportCallback);

    private CancellationToken cancellation;
    private Action<double>? progress;
    private ImportResolver? resolver;
    private ExceptionDispatchInfo? fault;

    /// <summary>Null if there is nothing to report or to cancel.</summary>
    public IntPtr Progress(Action<double>? listener)
    {
        progress = listener;
        return listener is not null || cancellation.CanBeCanceled ? ProgressAddress : IntPtr.Zero;
    }

    public IntPtr Resolver(ImportResolver? given)
    {
        resolver = given;
        return given is null ? IntPtr.Zero : ImportAddress;
    }

    /// <summary>Throws what a callback threw, or else what the status means.</summary>
    public void Check(int status)
    {
        fault?.Throw();
        Native.Check(status);
    }

    [MonoPInvokeCallback(typeof(noisec_progress))]
    private static int OnProgress(void* userData, double done)
    {
        NativeCall call = running!;
        try
        {
            call.progress?.Invoke(done);
            call.cancellation.ThrowIfCancellationRequested();
            return 0;
        }
        catch (Exception exception)
        {
            call.fault = ExceptionDispatchInfo.Capture(exception);
            return 1;
        }
    }

    [MonoPInvokeCallback(typeof(noisec_resolver))]
    private static void OnImport(void* userData, byte* path, byte* importer, IntPtr request)
    {
        NativeCall call = running!;
        try
        {
            ImportedScript? found = call.resolver?.Invoke(Native.Text(path), Native.Text(importer));
            if (found is null || found.Refusal is not null)
            {
                Native.Check(Native.noisec_import_refuse(request, call.Utf8(found?.Refusal ?? "there is no such script", out _)));
                return;
            }
            byte* text = call.Utf8(found.Text, out ulong length);
            Native.Check(Native.noisec_import_provide(request, call.Name(found.Name), text, length));
        }
        catch (Exception exception)
        {
            call.fault ??= ExceptionDispatchInfo.Capture(exception);
        }
    }
}

/// <summary>Mono and IL2CPP know this by its name, and compile an entry for C ahead of time.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type signature) : Attribute
{
    public Type Signature { get; } = signature;
}
