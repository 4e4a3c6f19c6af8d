namespace Depot;

static class Program
{
    static void Main(string[] args)
    {
        string text = string.Concat(args);
        Printer.Print(args.Length > 1 ? new Crate() : args.Length > 0 ? new Pallet() : text);
        Checks.Check(text);
        Stock.Count(text);
        Startup.Start(text);
        Inbound.Receive(text);
        Outbound.Send(text);
        Labels.Stamp(text);
        Ledger.Open(text);
        Ledger.Close(text);
        Billing.Total(text);
        Archive.Store(text);
        Packing.Pack(text);
        Manifest.Describe(text);
        Shelving.Shelve(text);
    }
}
