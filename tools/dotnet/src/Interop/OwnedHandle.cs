using System.Runtime.InteropServices;

namespace Noisec.Interop;

/// <summary>A handle of the C API. A new one is NULL, which some functions take for "none".</summary>
internal abstract class OwnedHandle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Destroy();

    protected override bool ReleaseHandle()
    {
        Destroy();
        return true;
    }
}
