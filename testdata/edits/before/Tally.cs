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
