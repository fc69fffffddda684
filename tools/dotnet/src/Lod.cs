using Noisec.Interop;

namespace Noisec;

/// <summary>Level of detail, which leaves out what is too fine to show. <c>new Lod()</c> follows the grid.</summary>
public struct Lod
{
    private double nyquist;
    private bool dropsAtOnce;

    /// <summary>The distance between samples; by default the grid's largest step. Points need it.</summary>
    public double? Spacing { get; set; }

    /// <summary>An octave is kept while it spans this many spacings; by default 2.</summary>
    public double Nyquist
    {
        readonly get => nyquist == 0 ? 2 : nyquist;
        set => nyquist = Native.Positive(value, nameof(Nyquist));
    }

    /// <summary>Whether an octave fades out before it is dropped, as by default it does.</summary>
    public bool Fade
    {
        readonly get => !dropsAtOnce;
        set => dropsAtOnce = !value;
    }

    /// <summary>Whether to skip the layers whose <c>feature_size</c> is too small to show.</summary>
    public bool CullLayers { get; set; }

    internal static noisec_lod ToNative(in Lod? given) => given is not { } lod ? default : new()
    {
        mode = lod.Spacing is null ? Native.NOISEC_LOD_GRID : Native.NOISEC_LOD_SPACING,
        flags = (uint)((lod.Fade ? 0 : Native.NOISEC_LOD_NO_FADE) | (lod.CullLayers ? Native.NOISEC_LOD_CULL_LAYERS : 0)),
        spacing = lod.Spacing ?? 0,
        nyquist = lod.nyquist,
    };

    internal static Lod? From(noisec_lod lod) => lod.mode == Native.NOISEC_LOD_OFF ? null : new()
    {
        Spacing = lod.spacing,
        nyquist = lod.nyquist,
        Fade = (lod.flags & Native.NOISEC_LOD_NO_FADE) == 0,
        CullLayers = (lod.flags & Native.NOISEC_LOD_CULL_LAYERS) != 0,
    };
}
