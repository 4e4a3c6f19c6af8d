#!/usr/bin/env python3
"""Writes testdata/rules: for each rule of advice and causes, a small build whose figures depend on it.

Every size is chosen here, and no mstat has a blob that its rule does not need, so a test can add its figures up. Run it in testdata/.
"""
import re
import struct

from linker import Section, elf, place, relative
from writers import VOID, Mstat, instance, method, named, num, tok, write_links

CORE = "System.Private.CoreLib"
START, MAIN = "Startup Code Main Method", "App_App_Program__Main"


def mangled(name):
    return re.sub(r"\W", "_", name.replace(CORE, "S.P.CoreLib").replace("System.Private.", "S.P."))


class Build:
    """A type is written as in IL, such as [Lib]Lib.Outer+Inner, and a method as TYPE::NAME."""

    def __init__(self, folder, main=100):
        self.stem, self.mstat, self.tokens = f"rules/{folder}/App", Mstat((2, 2)), {}
        self.method("[App]App.Program::Main", main)
        self.links = [(START, MAIN, "")]

    def token(self, name):
        if name not in self.tokens:
            assembly, _, path = name[1:].partition("]")
            if not path:
                self.tokens[name] = self.mstat.assembly(assembly)
            elif "+" in path:
                outer, _, inner = name.rpartition("+")
                self.tokens[name] = self.mstat.type(self.token(outer), "", inner)
            else:
                space, _, last = path.rpartition(".")
                self.tokens[name] = self.mstat.type(self.token(f"[{assembly}]"), space, last)
        return self.tokens[name]

    def method(self, name, size, argument=None):
        """Returns its label. `argument` is the type that its own type is instantiated with."""
        owner, member = name.split("::")
        token, symbol = self.token(owner), mangled(owner[1:])
        if argument:
            token = self.mstat.spec(instance(token, named(self.token(argument))))
            symbol += f"<{mangled(argument[1:])}>"
        symbol += "__" + mangled(member)
        self.mstat.record("Methods", tok(self.mstat.member(token, member, method(VOID))), num(size), num(0), num(0),
                          self.mstat.name(symbol))
        return symbol

    def type(self, name, size):
        symbol = mangled(name[1:])
        label = f"_ZTV{len(symbol)}{symbol} constructed"
        self.mstat.record("Types", tok(self.token(name)), num(size), self.mstat.name(label))
        return label

    def link(self, source, reason, *targets):
        self.links += [(source, target, reason) for target in targets]

    def override(self, constructed, use, body):
        """The body is needed only if its type is constructed and the virtual method is called."""
        both = f"({constructed}, {use})"
        self.links += [(constructed, both, "Primary"), (use, both, "Secondary"), (both, body, "Virtual method")]

    def write(self, arguments=None, runtime="10.0.0"):
        self.mstat.write(self.stem + ".mstat")
        if len(self.links) > 1:
            write_links(self.stem + ".scan.dgml.xml", self.links)
        if arguments:
            core = f"-r:/packages/microsoft.netcore.app.runtime.nativeaot.linux-x64/{runtime}/runtimes/linux-x64/{CORE}.dll"
            with open(self.stem + ".ilc.rsp", "w") as file:
                file.write("".join(line + "\n" for line in [core, "--targetos:linux", *arguments]))


# Methods that each setting takes out, by assembly and type. README.md says where the names are from.
SWITCHED = {
    "StackTraceSupport": """
        [System.Private.StackTraceMetadata]Internal.StackTraceMetadata.StackTraceMetadata Initialize""",
    "InvariantGlobalization": f"""
        [{CORE}]System.Globalization.GlobalizationMode LoadAppLocalIcu LoadLibrary
        [{CORE}]System.Globalization.CultureData IcuEnumCultures InitIcuCultureDataCore CreateCultureData
        [{CORE}]System.Globalization.CultureData InitCompatibilityCultureData get_CalendarIds get_LCID
        [{CORE}]System.Globalization.CultureData GetLocaleInfoCore GetDefaultLocaleName GetTimeFormatsCore
        [{CORE}]System.Globalization.CompareInfo IcuEndsWith
        [{CORE}]System.Globalization.TextInfo IcuChangeCase
        [{CORE}]System.Globalization.IdnMapping IcuGetAsciiCore
        [{CORE}]System.Globalization.Normalization IcuNormalize
        [{CORE}]System.Globalization.CalendarData IcuGetCalendars EnumCalendarInfo InitializeEraNames
        [{CORE}]System.Globalization.CalendarData EnumEraNames GetCalendarInfo
        [{CORE}]System.Globalization.CultureInfo GetCalendarInstance GetCultureByName
        [{CORE}]System.Globalization.DateTimeFormatInfo GetTaiwanCalendarDTFI TryParseHebrewNumber
        [{CORE}]System.Globalization.IcuLocaleData GetString
        [{CORE}]System.Globalization.OrdinalCasing IndexOf
        [{CORE}]System.Globalization.HebrewNumber Append
        [{CORE}]System.Globalization.HijriCalendar GetEra
        [{CORE}]System.Globalization.JapaneseCalendar GetEra
        [{CORE}]System.Globalization.KoreanCalendar GetEra
        [{CORE}]System.Globalization.PersianCalendar GetEra
        [{CORE}]System.Globalization.TaiwanCalendar GetEra
        [{CORE}]System.Globalization.ThaiBuddhistCalendar GetEra
        [{CORE}]System.Globalization.UmAlQuraCalendar GetEra
        [{CORE}]Interop+Globalization EndsWith""",
    "EventSourceSupport": f"""
        [{CORE}]System.Diagnostics.Tracing.ManifestBuilder AddTask
        [{CORE}]System.Diagnostics.Tracing.Statics Format8
        [System.Net.Http]System.Net.NetEventSource IdOf
        [System.Net.Http]System.Net.Http.HttpTelemetry OnEventCommand
        [System.Net.NameResolution]System.Net.NameResolutionTelemetry OnEventCommand
        [System.Net.Security]System.Net.Security.NetSecurityTelemetry OnEventCommand
        [System.Net.Sockets]System.Net.Sockets.SocketsTelemetry OnEventCommand
        [System.Collections.Concurrent]System.Collections.Concurrent.CDSCollectionETWBCLProvider ConcurrentBag_TryPeekSteals
        [System.Net.Http]System.Net.Http.HttpConnection Trace""",
    "MetricsSupport": """
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.MeterListener Start GetAllListeners .cctor
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.MeterListener SetMeasurementEventCallback
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.MeterListener EnableMeasurementEvents
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.Instrument Publish
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.Meter AddInstrument GetPublishedInstruments
        [System.Net.Http]System.Net.Http.Metrics.MetricsHandler Dispose""",
    "EventSourceSupport or MetricsSupport": """
        [System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.MetricsEventSource+CommandHandler LogError""",
    "HttpActivityPropagationSupport": """
        [System.Net.Http]System.Net.Http.DiagnosticsHandler SendAsync Write
        [System.Net.Http]System.Net.Http.UriRedactionHelper GetRedactedUriString""",
    "Http3Support": """
        [System.Net.Http]System.Net.Http.Http3Connection Abort
        [System.Net.Http]System.Net.Http.HttpConnectionPool TrySendUsingHttp3Async InjectNewHttp3ConnectionAsync
        [System.Net.Http]System.Net.Http.HttpConnectionPool ReturnHttp3Connection HandleAltSvc""",
    "InvariantTimezone": f"""
        [{CORE}]System.TimeZoneInfo GetLocalTimeZoneFromTzFile TryGetTimeZoneFromLocalMachineCore""",
    "UseSizeOptimizedLinq": """
        [System.Linq]System.Linq.Enumerable+ArraySelectIterator`2 Skip
        [System.Linq]System.Linq.Enumerable+ListSelectIterator`2 Skip
        [System.Linq]System.Linq.Enumerable+IListSelectIterator`2 Skip
        [System.Linq]System.Linq.Enumerable+IteratorSelectIterator`2 Skip
        [System.Linq]System.Linq.Enumerable+ArrayWhereSelectIterator`2 Clone
        [System.Linq]System.Linq.Enumerable+ListWhereSelectIterator`2 Clone
        [System.Linq]System.Linq.Enumerable+IListSkipTakeSelectIterator`2 Skip
        [System.Linq]System.Linq.Enumerable+IEnumerableWhereSelectIterator`2 Clone""",
    "UseSystemResourceKeys": f"""
        [{CORE}]System.SR InternalGetResourceString
        [System.Data.Common]System.SR get_ResourceManager""",
    "XmlResolverIsNetworkingEnabledByDefault": """
        [System.Private.Xml]System.Xml.XmlDownloadManager GetStream""",
    "JsonSerializerIsReflectionEnabledByDefault": """
        [System.Text.Json]System.Text.Json.Serialization.Metadata.DefaultJsonTypeInfoResolver GetTypeInfo""",
    "EnableUnsafeBinaryFormatterSerialization": """
        [System.Runtime.Serialization.Formatters]System.Runtime.Serialization.Formatters.Binary.BinaryFormatter Serialize""",
    "EnableUnsafeUTF7Encoding": f"""
        [{CORE}]System.Text.UTF7Encoding Equals""",
    "AutoreleasePoolSupport": f"""
        [{CORE}]System.Threading.AutoreleasePool CreateAutoreleasePool""",
    "no setting, though one takes others of the type": f"""
        [{CORE}]System.Globalization.CompareInfo Compare
        [{CORE}]System.TimeZoneInfo GetUtcOffset
        [System.Console]System.SR Format
        [System.Net.Http]System.Net.Http.HttpConnectionPool SendAsync""",
}

# The compiler's arguments for a project that has made every choice that costs bytes.
LARGEST = ["--stacktracedata", "--defaultrooting", "--reflectiondata:all", "--completetypemetadata",
           "--runtimeknob:System.GC.Server=true",
           "--feature:System.Runtime.Serialization.EnableUnsafeBinaryFormatterSerialization=true",
           "--feature:System.Text.Encoding.EnableUnsafeUTF7Encoding=true",
           "--feature:System.Threading.Thread.EnableAutoreleasePool=true"]


def write_names():
    """Each named method has 5,000 bytes, and Main has the rest of 1,000,000."""
    lines = [line.split() for text in SWITCHED.values() for line in text.strip().splitlines()]
    methods = [f"{owner}::{member}" for owner, *members in lines for member in members]
    build = Build("names", main=1_000_000 - 5000 * len(methods))
    for name in methods:
        build.method(name, 5000)
    build.write(LARGEST)


# Calls that are known traps, and that no program of the corpus makes.
TRAPS = """
    [System.Text.Json]System.Text.Json.Serialization.Metadata.DefaultJsonTypeInfoResolver::.ctor
    [Newtonsoft.Json]Newtonsoft.Json.JsonConvert::SerializeObject
    [System.Private.Xml]System.Xml.Serialization.XmlSerializer::.ctor
    [System.Private.Xml]System.Xml.Serialization.XmlSerializer::Deserialize
    [System.Private.DataContractSerialization]System.Runtime.Serialization.DataContractSerializer::.ctor
    [System.Private.DataContractSerialization]System.Runtime.Serialization.Json.DataContractJsonSerializer::.ctor
    [Microsoft.Extensions.Hosting]Microsoft.Extensions.Hosting.Host::CreateDefaultBuilder""".split()


def write_traps():
    """Main makes each call, of 5,000 bytes. The web builder also adds the event log, of 7,000."""
    build = Build("traps")
    for name in TRAPS:
        build.link(MAIN, "newobj" if name.endswith(".ctor") else "call", build.method(name, 5000))
    builder = build.method("[Microsoft.AspNetCore]Microsoft.AspNetCore.Builder.WebApplication::CreateBuilder", 5000)
    logger = "[Microsoft.Extensions.Logging.EventLog]Microsoft.Extensions.Logging.EventLoggerFactoryExtensions"
    build.link(MAIN, "call", builder)
    build.link(builder, "call", build.method(logger + "::AddEventLog", 7000))
    build.write()


def write_uses():
    """Who uses what a setting takes away, and who reaches a costly feature or a trap's sign."""
    build = Build("uses", main=100_000)

    def chain(source, *methods):
        for name, size in methods:
            target = build.method(name, size)
            build.link(source, "call", target)
            source = target
        return source

    listener = "[System.Diagnostics.DiagnosticSource]System.Diagnostics.Metrics.MeterListener"
    constructor, made = build.method(listener + "::.ctor", 10), build.type(listener, 40)
    provider = chain(MAIN, ("[Telemetry]Telemetry.Provider::Start", 10))
    build.link(provider, "newobj", made, "Tentative instance method: " + constructor)
    build.override("Tentative instance method: " + constructor, made, constructor)
    chain(provider, (listener + "::Start", 50_000))

    build.link(MAIN, "call", build.type(f"[{CORE}]System.DateTime", 40))
    now = "S_P_CoreLib_System_DateTime__get_Now"
    build.link(MAIN, "call", now)
    chain(now, (f"[{CORE}]System.TimeZoneInfo::GetLocalTimeZoneFromTzFile", 6000))
    chain(MAIN, ("[Microsoft.Extensions.Logging]Microsoft.Extensions.Logging.Logger::Log", 10),
          (f"[{CORE}]System.Globalization.CultureInfo::.ctor", 10), (f"[{CORE}]System.Globalization.GlobalizationMode::LoadAppLocalIcu", 7000))

    paint = chain(MAIN, ("[Cli]Cli.Parser::Run", 10), ("[Cli]Cli.Colours::Paint", 10))
    chain(paint, ("[Microsoft.CSharp]Microsoft.CSharp.RuntimeBinder.Binder::InvokeMember", 20_000))
    chain(paint, ("[System.Linq.Expressions]System.Runtime.CompilerServices.CallSiteBinder::BindCore", 3000))
    interpreter = chain(paint, ("[System.Linq.Expressions]System.Linq.Expressions.Interpreter.LightCompiler::CompileTop", 9000))
    build.link(START, "call", interpreter)

    regex = "[System.Text.RegularExpressions]System.Text.RegularExpressions."
    made = chain(MAIN, ("[App]App.Rules::Load", 10), (regex + "Regex::.ctor", 10))
    chain(made, (regex + "RegexParser::Parse", 8000))
    chain(made, (regex + "Symbolic.SymbolicRegexRunnerFactory::.ctor", 12_000))
    chain(MAIN, ("[App]App.Rules::Check", 10), (regex + "Regex::IsMatch", 5000))
    chain(MAIN, ("[App]App.Store::Save", 10), ("[System.Text.Json]System.Text.Json.JsonSerializer::Serialize", 5000))
    chain(START, ("[System.Text.Json]System.Text.Json.Serialization.Metadata.DefaultJsonTypeInfoResolver::get_DefaultInstance", 10))

    shared = [build.method(name, 500) for name in ("[Cli]Cli.Help::Show", f"[{CORE}]System.Threading.Tasks.Task::Wait",
                                                   f"[{CORE}]System.Threading.Timer::Change")]
    for name in ("[Left]Left.Part::Run", "[Right]Right.Part::Run"):
        build.link(chain(MAIN, (f"[App]App.Jobs::{name[1:5].strip(']')}", 10), (name, 10)), "call", *shared)
    build.write([f"-r:/packages/{name.lower()}/1.0.0/lib/net10.0/{name}.dll" for name in ("Telemetry", "Cli", "Microsoft.Extensions.Logging")])


def write_typical():
    for folder, runtime, option in [("net10", "10.0.0", "-O"), ("net8", "8.0.0", "-O"), ("speed", "10.0.0", "--Ot")]:
        Build("typical/" + folder, main=1_000_000).write([option], runtime)


def write_executable():
    """Cat.Speak, Dog.Speak and Fox.Speak have the same code; Owl.Speak differs only in what it calls."""
    build = Build("executable", main=64)
    native, managed = Section(".text", "", "x"), Section("__managedcode", "", "x")

    def function(section, name, size, callee=None):
        call = [b"\xe8", relative(callee, -4)] if callee else []
        section.label(name, size, 16).add(*call, b"\x90" * (size - 5 * bool(callee)))

    for name, size in [("main", 16), ("RhpNew", 32), ("_ZN3WKS7gc_heap10plan_phaseEi", 480), ("_ZN3SVR7gc_heap10plan_phaseEi", 640),
                       ("_Z13ep_file_allocP13_StreamWriter28EventPipeSerializationFormat", 320), ("GlobalizationNative_LoadICU", 240)]:
        function(native, name, size)
    function(managed, MAIN, 64)
    for animal in ["Cat", "Dog", "Fox", "Owl"]:
        function(managed, build.method(f"[App]App.{animal}::Speak", 400), 400, MAIN if animal == "Owl" else "RhpNew")
    for name, size in [("System.Diagnostics.Tracing.ManifestBuilder::AddTask", 48), ("System.Globalization.GlobalizationMode::LoadAppLocalIcu", 80)]:
        function(managed, build.method(f"[{CORE}]{name}", size), size)
    data = Section(".data", "", "w").label("__ReadyToRunHeader").add(struct.pack("<4sHHIHBB", b"RTR", 16, 0, 0, 0, 24, 1))
    data.label(build.type("[App]App.Cat", 1000).removesuffix(" constructed"), 1000, 8).add(bytes(1000))
    # The cells are larger than all the file's data, as they take no room in it.
    for name, size in [("InterfaceDispatchCellSection", 8000), ("InterfaceDispatchCellInfoSection", 8)]:
        build.mstat.record("Blobs", build.mstat.text(name), num(size))
    sections = [native, managed, data]
    build.write(LARGEST)
    with open(build.stem, "wb") as file:
        file.write(elf(sections, place(sections, 0)))


def write_lines(form):
    """A .NET 11 build whose stack traces have "frames", or "lines" too: two tables, and a pointer to each of two methods."""
    build = Build("lines/" + form, main=64)
    managed, tables = Section("__managedcode", "", "x"), Section(".rodata", "", "")
    methods = [MAIN, build.method("[System.Private.StackTraceMetadata]Internal.StackTraceMetadata.StackTraceMetadata::Initialize", 640)]
    for name, size in zip(methods, [64, 640]):
        managed.label(name, size, 16).add(b"\x90" * size)
    contents = []
    if form == "lines":
        contents = [(308, "ExternalReferencesTable", 8, [relative(name) for name in methods]),
                    (328, "StackTraceLineNumbers", 6000, [bytes(6000)]), (329, "StackTraceDocuments", 2000, [bytes(2000)])]
    data = Section(".data", "", "w").label("__ReadyToRunHeader")
    data.add(struct.pack("<4sHHIHBB", b"RTR", 26, 0, 0, len(contents), 16, 1))
    tables.label("greeting", 8).add(bytes(8))
    for number, name, size, parts in contents:
        build.mstat.record("Blobs", build.mstat.text(name), num(size))
        tables.label(name, size).add(*parts)
        data.add(struct.pack("<II", number, size), (8, lambda here, at, name=name: struct.pack("<Q", at[name])))
    build.link(MAIN, "call", methods[1])
    build.write(["-O", "--stacktracedata:" + form], "11.0.0")
    sections = [managed, tables, data]
    with open(build.stem, "wb") as file:
        file.write(elf(sections, place(sections, 0)))


def write_first_mark():
    """The download is the first to need three things, and only Downloader.Fetch has no sign of another user."""
    build = Build("first-mark")
    download = build.method("[System.Private.Xml]System.Xml.XmlDownloadManager::GetStream", 5000)
    cat, use = build.type("[App]App.Cat", 40), f"VirtualMethodUse [{CORE}]System.Object.ToString()"
    build.link(MAIN, "call", download, build.method("[Net]Net.Address::Print", 300))
    build.link(MAIN, "newobj", cat)
    build.link(download, "call", build.method("[Net]Net.Downloader::Fetch", 2000), build.method("[Net]Net.Address::Parse", 700))
    build.link(download, "callvirt", use)
    build.override(cat, use, build.method("[App]App.Cat::ToString", 90))
    build.write(["-O"])


def write_net11_labels():
    """Main needs Pipe.Flush through a chain of nodes whose labels are worded as .NET 11 words them."""
    build = Build("net11-labels")
    struct_data, event = "Struct marshaling data for [App]App.Header", "Event metadata: [App]App.Pipe.Closed"
    characteristic = "Analysis characteristic: GenericVirtualMethodsPresent"
    pipe, use = build.type("[App]App.Pipe", 40), "VirtualMethodUse Async variant: [App]App.Sink.Flush()"
    build.link(MAIN, "Struct marshalling", struct_data)
    build.link(struct_data, "reloc", event)
    build.link(event, "reloc", characteristic)
    build.link(characteristic, "reloc", pipe)
    build.link(MAIN, "callvirt", use)
    build.override(pipe, use, build.method("[App]App.Pipe::Flush", 500))
    build.write()


def write_joint_calls():
    """Both calls into Pdf need its engine. The calls into Csv share too little to be advised together."""
    build = Build("joint-calls")
    for library, sizes, shared in [("Pdf", (10, 20), 20000), ("Csv", (3000, 4000), 500)]:
        engine = build.method(f"[{library}]{library}.Engine::Run", shared)
        for name, size in zip(["Reader::Read", "Writer::Write"], sizes):
            entry = build.method(f"[{library}]{library}.{name}", size)
            build.link(MAIN, "call", entry)
            build.link(entry, "call", engine)
    build.write()


def write_arguments():
    """Main creates a Page and adds it to a List<Page>, which needs the type too."""
    build = Build("arguments")
    page, constructor = build.type("[Pdf]Pdf.Page", 200), build.method("[Pdf]Pdf.Page::.ctor", 5000)
    add = build.method(f"[{CORE}]System.Collections.Generic.List`1::Add", 30, argument="[Pdf]Pdf.Page")
    build.link(MAIN, "call", add, constructor)
    build.link(MAIN, "newobj", page)
    build.link(add, "reloc", page)
    build.write()


def write_two_causes(after):
    """Later, Make creates a Circle and Show calls Shape.Draw. Circle.Draw needs both."""
    build = Build("two-causes/" + ("after" if after else "before"))
    make, show = build.method("[App]App.Program::Make", 50), build.method("[App]App.Program::Show", 60)
    build.link(MAIN, "call", make, show)
    build.link(make, "call", show)  # A second edge into one node makes it a full graph.
    if after:
        circle, use = build.type("[Art]Art.Circle", 40), "VirtualMethodUse [Art]Art.Shape.Draw()"
        draw = build.method("[Art]Art.Circle::Draw", 5000)
        build.link(make, "newobj", circle)
        build.link(show, "callvirt", use)
        build.override(circle, use, draw)
        build.link(draw, "call", build.method("[Art]Art.Pen::Curve", 700))
    build.write()


def write_renumbered(after):
    """An overload of Rules.Check is inlined, so it has no record. Later it has another number, and calls Scan."""
    build = Build("renumbered/" + ("after" if after else "before"))
    parse, check = build.method("[Lib]Lib.Parser::Parse", 300), f"Lib_Lib_Rules__Check_{int(after)}"
    build.method("[Lib]Lib.Rules::.cctor", 20)
    build.link(MAIN, "call", parse, "Lib_Lib_Rules___cctor")
    build.link(parse, "call", check)
    if after:
        build.link(check, "call", build.method("[Lib]Lib.Scanner::Scan", 5000))
    build.write()


write_names()
write_traps()
write_uses()
write_typical()
write_executable()
write_lines("frames")
write_lines("lines")
write_first_mark()
write_net11_labels()
write_joint_calls()
write_arguments()
for is_after in (False, True):
    write_two_causes(is_after)
    write_renumbered(is_after)
