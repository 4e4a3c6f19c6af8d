using System.Numerics;
using System.Runtime.CompilerServices;

namespace Depot;

static partial class Checks
{
    public static void Check(string text)
    {
        Console.WriteLine(text.Length > 3);
    }
}

static class Stock
{
    public static void Count(string text)
    {
        Console.WriteLine(new Tally<int>().Rank(text.Length));
        Console.WriteLine(text.Length);
    }
}

static class Startup
{
    public static void Start(string text)
    {
        Console.WriteLine("start " + text);
    }
}

static class Inbound
{
    public static void Receive(string text)
    {
        Console.WriteLine("in " + text);
    }
}

static class Outbound
{
    public static void Send(string text)
    {
        Console.WriteLine("out " + text);
    }
}

static class Labels
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Stamp(string text)
    {
        var waiting = new PriorityQueue<char, int>();
        foreach (char letter in text)
            waiting.Enqueue(letter, letter % 7);
        Console.WriteLine(waiting.Dequeue());
    }
}

static class Ledger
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
    }
}

static class Archive
{
    public static void Store(string text)
    {
        Console.WriteLine("store " + text);
        Console.WriteLine(System.Net.WebUtility.HtmlDecode(text));
        Console.WriteLine("stored");
    }
}

static class Packing
{
    public static void Pack(string text)
    {
        Console.WriteLine("pack " + text);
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
    }
}
