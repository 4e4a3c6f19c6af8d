// Beside Shop.cs, with KEPT defined: code that is kept in each way but a call.
using System.Diagnostics.CodeAnalysis;
using static System.Diagnostics.CodeAnalysis.DynamicallyAccessedMemberTypes;

namespace Shop;

public class Options { public int Width; public string Spell() => Convert.ToBase64String(BitConverter.GetBytes(Width)); }
public class Legacy { public string Stamp(string text) => Version.Parse(text).ToString(); }
public class Mailer { public Mailer() => Console.WriteLine(Convert.ToHexString(new byte[3])); }

// keep.xml preserves this type, and logo.bin is an embedded resource of 1,000 bytes.
public class Spare { public string Wrap(string text) => text.PadLeft(9).ReplaceLineEndings(); }

public static class Setup
{
    static void Bind<[DynamicallyAccessedMembers(All)] T>() => Console.WriteLine(typeof(T).Name);
    static void Add<[DynamicallyAccessedMembers(PublicConstructors)] TImplementation>() => Console.WriteLine(typeof(TImplementation).Name);

    [DynamicDependency(All, typeof(Legacy))]
    static void Import() => Console.WriteLine();

    internal static void Start() { Bind<Options>(); Add<Mailer>(); Import(); }
}
