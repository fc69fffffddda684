using System.Runtime.InteropServices;

namespace Noisec.Interop;

internal static unsafe partial class Native
{
    /// <summary>A struct of defaults, with its <c>struct_size</c> set.</summary>
    public static T Sized<T>() where T : unmanaged
    {
        T value = default;
        *(uint*)&value = (uint)sizeof(T);
        return value;
    }

    /// <summary>For reading only. Debian's Mono cannot index or pin a ReadOnlySpan that Roslyn's code hands it.</summary>
    public static Span<T> Plain<T>(ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

    public static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";

    /// <summary>Takes the bytes of a blob, and ends it.</summary>
    public static byte[] Take(BlobHandle blob)
    {
        using (blob)
        {
            byte* data;
            ulong size;
            Check(noisec_blob_data(blob, &data, &size));
            return new ReadOnlySpan<byte>(data, checked((int)size)).ToArray();
        }
    }

    public static void Check(int status)
    {
        if (status != NOISEC_OK)
        {
            throw Failure(status, Text(noisec_last_error()));
        }
    }

    public static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    /// <summary>C takes 0 for "the default", so a 0 that was really given must be refused here.</summary>
    public static double Positive(double value, string name) =>
        value > 0 ? value : throw new ArgumentOutOfRangeException(name, value, $"{name} must be above 0");

    private static Exception Failure(int status, string cause) => status switch
    {
        NOISEC_ERROR_NULL or NOISEC_ERROR_ARGUMENT or NOISEC_ERROR_SHORT_BUFFER => new ArgumentException(cause),
        NOISEC_ERROR_FILE => new InvalidDataException(cause),
        NOISEC_ERROR_UNAVAILABLE => new NotSupportedException(cause),
        NOISEC_ERROR_MEMORY => new InsufficientMemoryException(cause),
        _ => new InvalidOperationException(cause),
    };
}
