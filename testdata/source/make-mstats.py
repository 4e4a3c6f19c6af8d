#!/usr/bin/env python3
"""Writes testdata/tiny: small mstats of every version, their companions, and damaged ones.

No compiler at hand writes version 1.1, so these follow the format's description. Run it in testdata/.
"""
from writers import INT, STRING, TYPE_REF, TYPE_SPEC, VOID, Mstat, instance, method, named, num, tok, write_links


def program(version, after=False):
    """2,190 bytes in every version. `after` adds 500 in two methods and 10 to Main."""
    m = Mstat(version)
    app, core = m.assembly("App"), m.assembly("System.Private.CoreLib")
    main, cat = m.type(app, "App", "Program"), m.type(app, "App", "Cat")
    string, parser = m.type(core, "System", "String"), m.type(core, "System", "Parser")
    generic = m.type(core, "System.Collections.Generic", "List`1")
    of_int, of_cat = m.spec(instance(generic, INT)), m.spec(instance(generic, named(cat)))
    add = method(VOID, b"\x13\x00")
    add_int = m.member(of_int, "Add", add)
    pick = m.member(main, "Pick", method(b"\x1e\x00", b"\x1d\x1e\x00", arity=1))
    list_symbol = "S_P_CoreLib_System_Collections_Generic_List_1"
    methods = [
        (m.member(main, "Main", method(VOID, b"\x1d" + STRING)), 310 if after else 300, 12, 0, "App_App_Program__Main"),
        (m.member(cat, "Speak", method(VOID)), 100, 8, 20, "App_App_Cat__Speak"),
        (add_int, 200, 0, 0, list_symbol + "<Int32>__Add"),
        (m.method_spec(pick, INT), 50, 0, 0, "App_App_Program__Pick<Int32>"),
    ]
    if after:
        methods.append((m.member(parser, "Parse", method(INT, STRING)), 400, 0, 0, "S_P_CoreLib_System_Parser__Parse"))
        methods.append((m.member(parser, "Scan", method(VOID)), 100, 0, 0, "S_P_CoreLib_System_Parser__Scan"))
    for token, code, gc_info, eh_info, symbol in methods:
        m.record("Methods", tok(token), num(code), num(gc_info), num(eh_info), m.name(symbol))
    m.record("Types", tok(cat), num(80), m.name("_ZTV11App_App_Cat constructed"))
    m.record("Types", tok(of_int), num(120), m.name(f"_ZTV52{list_symbol}<Int32> constructed"))
    m.record("Types", tok(m.spec(b"\x14" + INT + b"\x02\x00\x00")), num(40), m.name("_ZTV18__MDArray<Int32,2> constructed"))
    blobs = {"Metadata": 1000, "ArrayOfFrozenObjects": 100, "FieldRvaData": 16, "ResourceData": 64, "NovelKind": 80}
    for kind, size in blobs.items():
        m.record("Blobs", m.text(kind), num(size))
    if version >= (2, 1):
        m.record("RvaFields", tok(m.member(main, "Primes", b"\x06" + INT)), num(16), m.name("App_App_Program__Primes"))
        m.record("FrozenObjects", tok(string), num(32), m.name("__Str_hello"), num(0))
        m.record("FrozenObjects", tok(cat), num(24), m.name("__FrozenObj_App_App_Program7"), tok(main))
        m.record("ManifestResources", num(app), m.text('=1+1, "a|b" `c` @d\x1b[2J'), num(40))
        m.record("ManifestResources", num(m.assembly("App.resources", "de")), m.text("Strings"), num(14))
        m.record("ManifestResources", num(m.assembly("App.resources", "fr")), m.text("Strings"), num(10))
    if version >= (2, 2):
        m.record("DeduplicatedMethods", tok(m.member(of_cat, "Add", add)), num(1), tok(add_int), m.name(methods[2][4]))
    if version > (2, 2):
        m.record("StreamOfTheFuture", num(7))
    return m


def write_graph(path, after):
    """Main calls Check, which is inlined, and which calls Parse only in the later build."""
    list_symbol = "S_P_CoreLib_System_Collections_Generic_List_1<Int32>"
    main, check, cat = "App_App_Program__Main", "App_App_Rules__Check", "_ZTV11App_App_Cat constructed"
    use = "VirtualMethodUse [App]App.Pet.Speak()"
    both = f"({cat}, {use})"
    links = [("Startup Code Main Method", main, ""), (main, check, "call"), (main, cat, "newobj"), (main, use, "callvirt"),
             (cat, both, "Primary"), (use, both, "Secondary"), (both, "App_App_Cat__Speak", "Virtual method")]
    links += [(main, label, "reloc") for label in (
        list_symbol + "__Add", "App_App_Program__Pick<Int32>", f"_ZTV52{list_symbol} constructed",
        "_ZTV18__MDArray<Int32,2> constructed", "__Str_hello", "__GCSTATICSApp_App_Program",
        "__RuntimeFieldHandle_App_App_Program__Primes")]
    if after:
        parse = "S_P_CoreLib_System_Parser__Parse"
        links += [(check, "Tentative method: " + parse, "call"), ("Tentative method: " + parse, parse, "body"),
                  (parse, "S_P_CoreLib_System_Parser__Scan", "call")]
    write_links(path, links)


def write_logs(folder):
    objects = [("MethodCode", "all", 690), ("ConstructedEEType", "all", 240), ("Metadata", "__embedded_metadata", 1000),
               ("ArrayOfFrozenObjects", "all", 100), ("FieldRvaData", "App_App_Program__Primes", 16),
               ("ResourceData", "all", 64), ("NovelKind", "first&lt;1&gt;", 50), ("NovelKind", "second", 30)]
    with open(folder + "/App.map.xml", "w") as file:
        rows = "".join(f'  <{kind} Name="{name}" Length="{size}" />\n' for kind, name, size in objects)
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n<ObjectNodes>\n{rows}</ObjectNodes>')
    with open(folder + "/App.metadata.csv", "w") as file:
        file.write('Handle, Kind, Name, Children\n7000000f, ScopeDefinition, "App", "74000100"\n'
                   '74000100, TypeDefinition, "App.Cat", "340003d0"\n'
                   '340003d0, ConstantStringValue, "two\n"lines"", ""\n340003e0, ConstantStringValue, "Cat", ""\n')


def write_async():
    """As .NET 11 has it: two bodies of Read, and a stub that resumes the second."""
    m = Mstat((2, 2))
    app = m.assembly("App")
    owner, module = m.type(app, "App", "Pump"), m.type(m.assembly("System.Private.CompilerGenerated"), "Internal.CompilerGenerated", "<Module>")
    first, second = "App_App_Pump__Read", "App_App_Pump__<AsyncCallable>App_App_Pump__Read"
    inlined, stub = "App_App_Pump__<AsyncCallable>App_App_Pump__Fill", "Internal_CompilerGenerated__Module___<Resume>" + second
    for parent, result, symbol, size in [(module, VOID, stub, 7), (owner, INT, second, 200), (owner, STRING, first, 30)]:
        m.record("Methods", tok(m.member(parent, "Read", method(result))), num(size), num(0), num(0), m.name(symbol))
    m.write("async/App.mstat")
    write_links("async/App.scan.dgml.xml", [("Startup Code Main Method", first, ""), (first, second, "call"), (second, inlined, "call"), (second, stub, "reloc")])


def write_damaged():
    m = program((2, 2))
    m.declared_rows[0x0A] = 1_000_000_000
    m.write("tiny/damaged/billion-rows.mstat")

    m = program((2, 2))
    m.record("Types", tok(m.spec(b"\x1d" + named(TYPE_SPEC | len(m.tables[0x1B]) + 1))), num(8), m.name("x"))
    m.write("tiny/damaged/self-referring.mstat")

    m = program((2, 2))
    pair, level = m.type(0x23000001, "App", "Pair`2"), m.spec(b"\x1d" + INT)
    for _ in range(64):
        level = m.spec(instance(pair, named(level), named(level)))
    m.record("Types", tok(level), num(8), m.name("x"))
    m.write("tiny/damaged/doubling.mstat")

    m = program((2, 2))
    m.record("Types", tok(m.spec(b"\x1d" * 2000 + INT)), num(8), m.name("x"))
    m.write("tiny/damaged/deep.mstat")

    m = program((2, 2))
    m.type(TYPE_REF | len(m.tables[1]) + 1, "", "Ouroboros")
    m.write("tiny/damaged/nested-in-itself.mstat")

    m = program((2, 2))
    m.record("RvaFields", tok(m.member(TYPE_REF | 1, "Extra", b"\x06" + INT)), num(1), m.name("x"))
    m.write("tiny/damaged/more-than-its-blob.mstat")


for major, minor in [(1, 0), (1, 1), (2, 0), (2, 1), (2, 9), (3, 0)]:
    program((major, minor)).write(f"tiny/versions/{major}.{minor}.mstat")
for folder in ("before", "after"):
    program((2, 2), folder == "after").write(f"tiny/{folder}/App.mstat")
    write_graph(f"tiny/{folder}/App.scan.dgml.xml", folder == "after")
write_logs("tiny/before")
write_async()
write_damaged()
