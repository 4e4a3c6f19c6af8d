namespace Depot;

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
class PrintsAttribute(Type type) : Attribute
{
    public Type Type => type;
}

[Prints(typeof(Crate))]
[Prints(typeof(Pallet))]
static partial class Printer
{
}

static class Columns<T>
{
    public static int Lay(T value)
    {
        var cells = new LinkedList<T>();
        cells.AddLast(value);
        cells.AddFirst(value);
        cells.Remove(value);
        return new Queue<T>(cells).Count;
    }
}
