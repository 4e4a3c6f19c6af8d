using System.Text;
using Microsoft.CodeAnalysis;

// For each [Prints(typeof(X))] on a partial class, writes a method that prints X's properties, and
// one Print(object) that chooses among them. It leaves no [GeneratedCode] or other mark of its own.
[Generator]
public class Printers : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context) =>
        context.RegisterSourceOutput(
            context.SyntaxProvider.ForAttributeWithMetadataName(
                "Depot.PrintsAttribute", (_, _) => true, (found, _) => found),
            (output, found) => output.AddSource($"{found.TargetSymbol.Name}.g.cs", Write(found)));

    static string Write(GeneratorAttributeSyntaxContext found)
    {
        var types = found.Attributes.Select(a => (ITypeSymbol)a.ConstructorArguments[0].Value).ToList();
        var code = new StringBuilder($"namespace Depot;\npartial class {found.TargetSymbol.Name}\n{{\n");
        code.Append("public static void Print(object value)\n{\n");
        foreach (var type in types)
            code.Append($"if (value is {type})\n    Print{type.Name}(({type})value);\n");
        code.Append("}\n");
        foreach (var type in types)
        {
            code.Append($"static void Print{type.Name}({type} value)\n{{\n");
            foreach (var property in type.GetMembers().OfType<IPropertySymbol>())
                code.Append($"Console.WriteLine(Columns<{property.Type}>.Lay(value.{property.Name}));\n");
            code.Append("}\n");
        }
        return code.Append("}\n").ToString();
    }
}
