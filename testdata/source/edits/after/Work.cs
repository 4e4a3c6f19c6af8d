using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Depot;

static partial class Checks
{
    public static void Check(string text)
    {
        Console.WriteLine(text.Length > 3);
        Console.WriteLine(Barcode().IsMatch(text));
    }

    [GeneratedRegex("^[A-Z]{2}-[0-9]+$")]
    private static partial Regex Barcode();
}

static class Stock
{
    public static void Count(string text)
    {
        Console.WriteLine(new Tally<int>().Rank(text.Length));
        Console.WriteLine(new Tally<double>().Rank(text.Length));
    }
}

static class Startup
{
    public static void Start(string text)
    {
        Console.WriteLine("start " + text);
        AddSync(text);
    }

    static void AddSync(string text)
    {
        Push(text);
        Pull(text);
    }

    static void Push(string text)
    {
        Console.WriteLine(new SortedSet<long> { text.Length, 1 }.Min);
    }

    static void Pull(string text)
    {
        Console.WriteLine(new SortedSet<long> { text.Length, 2 }.Max);
    }
}

static class Inbound
{
    public static void Receive(string text)
    {
        Console.WriteLine("in " + text);
        Console.WriteLine(TimeSpan.Parse(text).Days);
    }
}

static class Outbound
{
    public static void Send(string text)
    {
        Console.WriteLine("out " + text);
        Console.WriteLine(TimeSpan.Parse(text).Hours);
    }
}

static class Stickers
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Mark(string text)
    {
        var waiting = new PriorityQueue<char, int>();
        foreach (char letter in text)
            waiting.Enqueue(letter, letter % 7);
        Console.WriteLine(waiting.Dequeue());
    }
}

static class Journal
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Open(string text)
    {
        Console.WriteLine(text.PadLeft(12).ToUpperInvariant());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Close(string text)
    {
        Console.WriteLine(text.PadRight(20).Replace('a', 'b').Trim());
    }
}

static class Billing
{
    public static void Total(string text)
    {
        Console.WriteLine("total " + text);
        Console.WriteLine(double.Parse(text) > 0 && Guid.Parse(text) != Guid.Empty);
    }
}

static class Archive
{
    public static void Store(string text)
    {
        Console.WriteLine("store " + text);
        Console.WriteLine("stored");
    }
}

static class Packing
{
    public static void Pack(string text)
    {
        Console.WriteLine("pack " + text);
        Console.WriteLine(Nest(text.Length, text.Length));
    }

    struct Wrap<T>
    {
        public T Inner;
    }

    static int Nest<T>(T value, int depth)
    {
        var layers = new Stack<T>();
        layers.Push(value);
        return depth > 0 ? Nest(new Wrap<T> { Inner = layers.Pop() }, depth - 1) + 1 : 0;
    }
}

static class Manifest
{
    public static void Describe(string text)
    {
        Console.WriteLine("manifest");
        Console.WriteLine(BigInteger.ModPow(BigInteger.Parse(text), 3, 1001).Sign);
    }
}

static class Shelving
{
    public static void Shelve(string text)
    {
        Console.WriteLine("shelve " + text);
        Console.WriteLine(Boxes.Enclose((ulong)text.Length, text.Length));
    }
}
