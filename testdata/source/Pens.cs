// A library for the graph that is read from IL. Each member is used by Sketch.cs in one way only.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Pens;

public abstract class Shape { public abstract int Area(); }
public class Square : Shape { public override int Area() => Sums.Product(); }
public class Circle : Shape { public override int Area() => Sums.Pi(); }

public interface IInk<T> { int Mix(T colour); }
public class Ink : IInk<int>
{
    public int Mix(int colour) => Sums.Blend();
    public virtual int Mix(string name) => 0;
}

public class Label { public override string ToString() => Sums.Spell(); }

public sealed class DrawnByAttribute(Type type) : Attribute { public Type Type => type; }
public class Painter { public Painter() => Sums.Prime(); }

public static class Services
{
    public static object Add<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicConstructors)] TService>() =>
        Activator.CreateInstance<TService>();
}

public static class Tray
{
    public static int Hold<T>(T pen) => Weigh(pen);
    static int Weigh<T>(T pen) => pen.GetHashCode();
}

// The embedded descriptor keeps Refill.Called, and each resource is named by one of these.
public static class Refill
{
    static int Called() => 6;
    static int Uncalled() => 8;
    static object Load() => typeof(Refill).Assembly.GetManifestResourceStream("nib.svg");
}
class Captions { }

public static class Sums
{
    public static int Product() => 4;
    public static int Pi() => 3;
    public static int Blend() => 7;
    public static string Spell() => "label";
    public static int Prime() => 2;
    public static int Unused() => Helper();
    static int Helper() => 5;
    public static int Plot() => plot();
    [DllImport("plotter")] static extern int plot();
}
