using Noisec.Interop;

namespace Noisec;

/// <summary>Finds what <c>import "path"</c> means in the script named <paramref name="importer"/>. Null means that there is none.</summary>
public delegate ImportedScript? ImportResolver(string path, string importer);

/// <summary>A script that a resolver has found.</summary>
public sealed class ImportedScript(string name, string text)
{
    /// <summary>It is shown in messages, and two imports with one name are the same module.</summary>
    public string Name { get; } = name;

    /// <summary>The script itself.</summary>
    public string Text { get; } = text;

    internal string? Refusal { get; private set; }

    /// <summary>Makes the import an error of the script, with this reason.</summary>
    public static ImportedScript Refused(string reason) => new("", "") { Refusal = reason };
}

/// <summary>The choices that can be made when compiling, and also afterwards.</summary>
public class Specialization
{
    /// <summary>The outputs to keep; by default all. When compiling, a <c>let</c> can be named too.</summary>
    public IReadOnlyList<string>? Outputs { get; set; }

    /// <summary>Parameters to turn into constants, which changes no bit.</summary>
    public Dictionary<string, double>? FixedParameters { get; set; }

    /// <summary>A level of detail to bake in. It needs its spacing.</summary>
    public Lod? FixedLod { get; set; }
}

/// <summary>How a script is compiled.</summary>
public sealed class CompileOptions : Specialization
{
    /// <summary>The script's name in messages. With <see cref="ImportFolders"/>, it is its path. A file always has its path.</summary>
    public string? Name { get; set; }

    /// <summary>The folders that imported files may lie in.</summary>
    public IReadOnlyList<string>? ImportFolders { get; set; }

    /// <summary>Finds imports in place of those folders. With neither, only noisec's own modules can be imported.</summary>
    public ImportResolver? Resolver { get; set; }

    /// <summary>What the script may ask of this program.</summary>
    public Limits? Limits { get; set; }

    internal CompileOptions ForFile(string path)
    {
        var own = (CompileOptions)MemberwiseClone();
        own.Name = path;
        own.ImportFolders = [Path.GetDirectoryName(Path.GetFullPath(path)) ?? ".", .. ImportFolders ?? []];
        return own;
    }

    internal unsafe noisec_compile_options ToNative(NativeCall call)
    {
        var options = Native.Sized<noisec_compile_options>() with
        {
            name = call.Name(Name),
            resolver = call.Resolver(Resolver),
            fixed_lod = Lod.ToNative(FixedLod),
            limits = Limits is null ? null : Limits.ToNative(call),
        };
        options.import_folders = call.Names(ImportFolders, out options.import_folder_count);
        options.outputs = call.Names(Outputs, out options.output_count);
        options.fixed_parameters = call.Values(FixedParameters, out options.fixed_parameter_count);
        return options;
    }
}
