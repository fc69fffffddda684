using Noisec.Interop;

namespace Noisec;

/// <summary>How grave a <see cref="Diagnostic"/> is.</summary>
public enum Severity
{
    /// <summary>The script cannot be compiled.</summary>
    Error = Native.NOISEC_SEVERITY_ERROR,
    /// <summary>It can, but may not mean what it seems to.</summary>
    Warning = Native.NOISEC_SEVERITY_WARNING,
}

/// <summary>An error or a warning about a script.</summary>
public sealed class Diagnostic
{
    private unsafe Diagnostic(noisec_diagnostic from)
    {
        (Severity, Line, Column, Length) = ((Severity)from.severity, from.line, from.column, (int)from.length);
        (File, Message, Hint) = (Native.Text(from.file), Native.Text(from.message), Native.Text(from.hint));
        (SourceLine, Text) = (Native.Text(from.source_line), Native.Text(from.text));
    }

    /// <summary>Whether it is an error.</summary>
    public Severity Severity { get; }

    /// <summary>The name of the script, which may be an imported one.</summary>
    public string File { get; }

    /// <summary>From 1; 0 if no place is at fault.</summary>
    public int Line { get; }

    /// <summary>From 1, in Unicode characters.</summary>
    public int Column { get; }

    /// <summary>The characters to underline.</summary>
    public int Length { get; }

    /// <summary>What is wrong.</summary>
    public string Message { get; }

    /// <summary>What to try instead. It may be empty.</summary>
    public string Hint { get; }

    /// <summary>The line of the script that it is about.</summary>
    public string SourceLine { get; }

    /// <summary>All of it, ready to print, with the place underlined.</summary>
    public string Text { get; }

    /// <inheritdoc cref="Text"/>
    public override string ToString() => Text;

    internal static unsafe Diagnostic[] AllIn(DiagnosticsHandle list)
    {
        ulong count;
        Native.Check(Native.noisec_diagnostics_count(list, &count));
        var all = new Diagnostic[count];
        for (ulong i = 0; i < count; i++)
        {
            var one = Native.Sized<noisec_diagnostic>();
            Native.Check(Native.noisec_diagnostics_get(list, i, &one));
            all[i] = new(one);
        }
        return all;
    }
}

/// <summary>A script has errors. The message shows them all, with their places underlined.</summary>
public sealed class ScriptException : Exception
{
    private readonly Diagnostic first;

    internal ScriptException(Diagnostic[] diagnostics) : base(string.Join("\n", diagnostics.Select(each => each.ToString().TrimEnd())))
    {
        Diagnostics = diagnostics;
        first = diagnostics.First(each => each.Severity == Severity.Error);
    }

    /// <summary>The errors, and any warnings.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; }

    /// <summary>The script that has the first error.</summary>
    public string File => first.File;

    /// <summary>Of the first error, from 1.</summary>
    public int Line => first.Line;

    /// <summary>Of the first error, from 1.</summary>
    public int Column => first.Column;

    /// <summary>What to try in place of the first error. It may be empty.</summary>
    public string Hint => first.Hint;
}
