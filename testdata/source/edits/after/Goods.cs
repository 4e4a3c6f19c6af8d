namespace Depot;

class Crate
{
    public int Weight { get; set; }
    public sbyte Tilt { get; set; }
}

class Pallet
{
    public short Layers { get; set; }
    public float Height { get; set; }
}
