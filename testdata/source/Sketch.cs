using Pens;

namespace Sketch;

[DrawnBy(typeof(Painter))]
class Canvas { }

static class Program
{
    static int Measure(Shape shape) => shape.Area();
    static int Colour(IInk<int> ink) => ink.Mix(1);
    static object Register() => Services.Add<Canvas>();
#if BEFORE
    static int Stock() => Tray.Hold(1);
#else
    static int Stock() => Tray.Hold(1) + Tray.Hold(2L);
#endif

    static int Main() => Stock() +
        Measure(new Square()) + Colour(new Ink()) + new Label().GetHashCode() + Register().GetHashCode() + Sums.Plot();
}
