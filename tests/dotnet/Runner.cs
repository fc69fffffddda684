using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Noisec;

/// <summary>With no argument it runs every test. With a back end and program files, it prints their golden hashes.</summary>
static class Runner
{
    [DllImport("mend_wine", EntryPoint = "mend_wine")]
    static extern void MendWine();

    static int Main(string[] arguments)
    {
        if (Environment.GetEnvironmentVariable("MEND_WINE") != null)
        {
            MendWine();
        }
        if (arguments.Length > 0)
        {
            GoldenHashes.Print(Enum.Parse<Backend>(arguments[0], ignoreCase: true), arguments.Skip(1));
            return 0;
        }
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int failures = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length - failures} passed, {failures} failed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
            return false;
        }
    }
}
