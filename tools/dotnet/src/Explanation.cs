using Noisec.Interop;

namespace Noisec;

/// <summary>What a <see cref="Detail"/> is about.</summary>
public enum DetailKind
{
    /// <summary>A fractal.</summary>
    Fractal = Native.NOISEC_DETAIL_FRACTAL,
    /// <summary>A warp.</summary>
    Warp = Native.NOISEC_DETAIL_WARP,
    /// <summary>A layer of a stack.</summary>
    Layer = Native.NOISEC_DETAIL_LAYER,
    /// <summary>A call of <c>interpolate</c>.</summary>
    Interpolate = Native.NOISEC_DETAIL_INTERPOLATE,
    /// <summary>A call of <c>over_cells</c>.</summary>
    OverCells = Native.NOISEC_DETAIL_OVER_CELLS,
    /// <summary>A call of <c>surface</c>.</summary>
    Surface = Native.NOISEC_DETAIL_SURFACE,
    /// <summary>A call of <c>detail</c>.</summary>
    Detail = Native.NOISEC_DETAIL_DETAIL,
}

/// <summary>What a level of detail leaves of one part of a script.</summary>
public sealed class Detail
{
    internal unsafe Detail(noisec_detail from)
    {
        (Kind, Name, Owner, Note) = ((DetailKind)from.kind, Native.Text(from.name), Native.Text(from.owner), Native.Text(from.note));
        (File, Line, Column, Total, Active) = (Native.Text(from.file), from.line, from.column, from.total, from.active);
    }

    /// <summary>What kind of part it is.</summary>
    public DetailKind Kind { get; }

    /// <summary>The function's name, or the layer's.</summary>
    public string Name { get; }

    /// <summary>The <c>let</c> or <c>output</c> that holds it.</summary>
    public string Owner { get; }

    /// <summary>The script that it is in.</summary>
    public string File { get; }

    /// <summary>From 1.</summary>
    public int Line { get; }

    /// <summary>From 1.</summary>
    public int Column { get; }

    /// <summary>Its octaves, or the most reads of its field for one sample; 1 for a layer.</summary>
    public int Total { get; }

    /// <summary>Those that are computed.</summary>
    public int Active { get; }

    /// <summary>Why it cannot be pruned, and what to write; empty if all is well.</summary>
    public string Note { get; }
}

/// <summary>The work that one sample takes.</summary>
public sealed class Explanation
{
    internal unsafe Explanation(ExplanationHandle from)
    {
        var work = Native.Sized<noisec_work>();
        ulong count;
        Native.Check(Native.noisec_explanation_work(from, &work));
        Native.Check(Native.noisec_explanation_detail_count(from, &count));
        var details = new Detail[count];
        for (ulong i = 0; i < count; i++)
        {
            var detail = Native.Sized<noisec_detail>();
            Native.Check(Native.noisec_explanation_detail(from, i, &detail));
            details[i] = new(detail);
        }
        (SourceEvaluations, Operations, Details) = (work.source_evaluations, work.operations, details);
    }

    /// <summary>Octaves of noise.</summary>
    public long SourceEvaluations { get; }

    /// <summary>Other arithmetic that varies with position.</summary>
    public long Operations { get; }

    /// <summary>Each fractal, warp and layer.</summary>
    public IReadOnlyList<Detail> Details { get; }
}
