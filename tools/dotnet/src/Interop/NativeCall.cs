using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;

namespace Noisec.Interop;

/// <summary>
/// The memory that one call lends to C, and its callbacks. Each thread keeps its own for the next call, so
/// that a fill allocates nothing.
/// </summary>
internal sealed unsafe partial class NativeCall : IDisposable
{
    [ThreadStatic] private static NativeCall? outermost;
    [ThreadStatic] private static NativeCall? running;

    // A callback may make calls of its own.
    private readonly NativeCall? outer;
    private NativeCall? inner;

    // Most calls fit in this, and need no blocks of their own.
    private const int ScratchBytes = 1024;
    private readonly IntPtr scratch = Marshal.AllocHGlobal(ScratchBytes);
    private int usedBytes;

    private readonly List<IntPtr> blocks = [];
    private readonly List<MemoryHandle> pins = [];

    private NativeCall(NativeCall? outer) => this.outer = outer;

    ~NativeCall() => Marshal.FreeHGlobal(scratch);

    public static NativeCall Begin(CancellationToken cancellation = default)
    {
        cancellation.ThrowIfCancellationRequested();
        NativeCall? outer = running;
        NativeCall call = outer is null ? outermost ??= new(null) : outer.inner ??= new(outer);
        call.cancellation = cancellation;
        return running = call;
    }

    /// <summary>It is not cleared.</summary>
    public T* Allocate<T>(int count) where T : unmanaged
    {
        int bytes = checked((count * sizeof(T)) + 7) & ~7;
        if (bytes <= ScratchBytes - usedBytes)
        {
            usedBytes += bytes;
            return (T*)(scratch + usedBytes - bytes);
        }
        IntPtr block = Marshal.AllocHGlobal(bytes);
        blocks.Add(block);
        return (T*)block;
    }

    public void* Pin(MemoryHandle memory)
    {
        pins.Add(memory);
        return memory.Pointer;
    }

    public byte* Utf8(string text, out ulong length)
    {
        int count = Encoding.UTF8.GetByteCount(text);
        byte* bytes = Allocate<byte>(count + 1);
        bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, count))] = 0;
        length = (ulong)count;
        return bytes;
    }

    public byte* Name(string? name) =>
        name is null ? null
        : name.Contains('\0') ? throw new ArgumentException($"the name '{name.Replace('\0', ' ')}' holds a zero character")
        : Utf8(name, out _);

    public byte** Names(IReadOnlyList<string>? names, out ulong count)
    {
        count = (ulong)(names?.Count ?? 0);
        var all = (byte**)Allocate<IntPtr>((int)count);
        for (int i = 0; i < names?.Count; i++)
        {
            all[i] = Name(names[i]);
        }
        return all;
    }

    public noisec_value* Values(Dictionary<string, double>? values, out ulong count)
    {
        count = 0;
        if (values is null)
        {
            return null;
        }
        noisec_value* all = Allocate<noisec_value>(values.Count);
        int room = values.Count;
        foreach (var (name, value) in values)
        {
            // Through a span, which stays within bounds even if another thread adds to the dictionary.
            new Span<noisec_value>(all, room)[(int)count++] = new() { name = Name(name), value = value };
        }
        return all;
    }

#pragma warning disable CA1816 // This ends one call. The scratch memory is for the thread's next, until the finalizer.
    public void Dispose()
#pragma warning restore CA1816
    {
        foreach (IntPtr block in blocks)
        {
            Marshal.FreeHGlobal(block);
        }
        foreach (MemoryHandle pin in pins)
        {
            pin.Dispose();
        }
        usedBytes = 0;
        blocks.Clear();
        pins.Clear();
        (cancellation, progress, resolver, fault) = (default, null, null, null);
        running = outer;
    }
}
