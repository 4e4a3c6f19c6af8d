namespace Depot;

class Tally<T>
{
    readonly List<T> seen = [];

    public int Rank(T value)
    {
        seen.Add(value);
        seen.Sort();
        return seen.BinarySearch(value);
    }
}

static class Boxes
{
    struct Box<T>
    {
        public T Inner;
    }

    public static int Enclose<T>(T value, int depth)
    {
        var layers = new Stack<T>();
        layers.Push(value);
        return depth > 0 ? Enclose(new Box<T> { Inner = layers.Pop() }, depth - 1) + 1 : 0;
    }
}
