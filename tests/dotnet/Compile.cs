// Compiles each file to a program beside it, in one process, because Roslyn is slow to start.
// Usage: Compile REFERENCE_FOLDER FILE...    Prints each file's errors as one line of JSON.
using System;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

var references = Directory.GetFiles(args[0], "*.dll").Select(path => MetadataReference.CreateFromFile(path)).ToList();
var usings = CSharpSyntaxTree.ParseText("""
    global using System;
    global using System.Collections.Generic;
    global using System.IO;
    global using System.Linq;
    global using System.Net.Http;
    global using System.Threading;
    global using System.Threading.Tasks;
    """);
var options = new CSharpCompilationOptions(OutputKind.ConsoleApplication)
    .WithOptimizationLevel(OptimizationLevel.Release)
    .WithConcurrentBuild(false)
    .WithAllowUnsafe(true);

foreach (string path in args.Skip(1))
{
    var source = CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: path);
    var compilation = CSharpCompilation.Create(Path.GetFileNameWithoutExtension(path), [source, usings], references, options);
    var errors = compilation.Emit(Path.ChangeExtension(path, "dll")).Diagnostics
        .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error);
    Console.WriteLine(JsonSerializer.Serialize(errors.Select(error => error.ToString())));
}
