// Calls in the places where the compiler moves them: a lambda, an async method and an iterator.
namespace Steps;

public static class Work
{
    public static Func<string, int> Parser() =>
        text => int.Parse(text);

    public static async Task<string> ReadAsync(string path)
    {
        await Task.Yield();
        return File.ReadAllText(path);
    }

    public static double Weigh(int kind, long[] parts)
    {
        switch (kind)
        {
            case 0: return 1.5f * parts[0];
            case 1: return 2.25;
#if AFTER
            case 2: return Math.Sqrt(parts.Length);
#else
            case 2: return -300;
#endif
        }
        return typeof(List<int>).Name.Length + "say \"when\"".IndexOf(Label) + Array.Empty<byte>().Length;
    }

    public static string Label = "";
}
