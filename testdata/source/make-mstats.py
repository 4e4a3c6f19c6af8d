#!/usr/bin/env python3
"""Writes testdata/tiny: small mstats of every version, their companions, and damaged ones.

No compiler at hand writes version 1.1, so these follow the format's description. Run it in testdata/.
"""
import os
import struct

TYPE_REF, MEMBER_REF, TYPE_SPEC, METHOD_SPEC = 0x01 << 24, 0x0A << 24, 0x1B << 24, 0x2B << 24
VOID, INT, STRING = b"\x01", b"\x08", b"\x0e"


def compressed(number):
    if number < 0x80:
        return bytes([number])
    return struct.pack(">H", number | 0x8000) if number < 0x4000 else struct.pack(">I", number | 3 << 30)


def padded(data, unit=4):
    return data + b"\0" * (-len(data) % unit)


def tok(token):
    return b"\xd0" + struct.pack("<I", token)


def num(value):
    if 0 <= value <= 8:
        return bytes([0x16 + value])
    return struct.pack("<Bb", 0x1F, value) if -128 <= value < 128 else struct.pack("<Bi", 0x20, value)


def named(token):
    return b"\x12" + compressed((token & 0xFFFFFF) << 2 | (2 if token & ~0xFFFFFF == TYPE_SPEC else 1))


def instance(token, *arguments):
    return b"\x15" + named(token) + compressed(len(arguments)) + b"".join(arguments)


def method(result, *parameters, arity=0):
    start = b"\x10" + compressed(arity) if arity else b"\x00"
    return start + compressed(len(parameters)) + result + b"".join(parameters)


class Mstat:
    def __init__(self, version):
        self.version = version
        self.heaps = {"#Strings": bytearray(1), "#US": bytearray(1), "#Blob": bytearray(1)}
        self.names = bytearray()
        self.tables = {0: [struct.pack("<5H", 0, self.string("App.mstat"), 0, 0, 0)]}
        self.streams = {"Methods": b"", "Types": b"", "Blobs": b""}
        self.declared_rows = {}

    def add(self, heap, data):
        self.heaps[heap] += data
        return len(self.heaps[heap]) - len(data)

    def string(self, text):
        return self.add("#Strings", text.encode() + b"\0")

    def blob(self, data):
        return self.add("#Blob", compressed(len(data)) + data)

    def text(self, text):
        data = text.encode("utf-16-le") + b"\0"
        return b"\x72" + struct.pack("<I", 0x70000000 + self.add("#US", compressed(len(data)) + data))

    def name(self, text):
        if self.version < (2, 0):
            return b""
        self.names += compressed(len(text)) + text.encode()
        return num(len(self.names) - len(text) - len(compressed(len(text))))

    def row(self, table, layout, *cells):
        rows = self.tables.setdefault(table >> 24, [])
        rows.append(struct.pack("<" + layout, *cells))
        return table | len(rows)

    def assembly(self, name, culture=""):
        return self.row(0x23 << 24, "4HI4H", 1, 0, 0, 0, 0, 0, self.string(name), self.string(culture), 0)

    def type(self, scope, space, name):
        tag = 3 if scope & ~0xFFFFFF == TYPE_REF else 2
        return self.row(TYPE_REF, "3H", (scope & 0xFFFFFF) << 2 | tag, self.string(name), self.string(space))

    def spec(self, signature):
        return self.row(TYPE_SPEC, "H", self.blob(signature))

    def member(self, owner, name, signature):
        tag = 4 if owner & ~0xFFFFFF == TYPE_SPEC else 1
        return self.row(MEMBER_REF, "3H", (owner & 0xFFFFFF) << 3 | tag, self.string(name), self.blob(signature))

    def method_spec(self, member, *arguments):
        signature = b"\x0a" + compressed(len(arguments)) + b"".join(arguments)
        return self.row(METHOD_SPEC, "2H", (member & 0xFFFFFF) << 1 | 1, self.blob(signature))

    def record(self, stream, *parts):
        self.streams[stream] = self.streams.get(stream, b"") + b"".join(parts)

    def metadata(self):
        present = sum(1 << number for number in self.tables)
        tables = struct.pack("<IBBBBQQ", 0, 2, 0, 0, 1, present, 0)
        for number in sorted(self.tables):
            tables += struct.pack("<I", self.declared_rows.get(number, len(self.tables[number])))
        tables += b"".join(b"".join(self.tables[number]) for number in sorted(self.tables))
        streams = {"#~": tables, **self.heaps}
        root = struct.pack("<4sHHII12sHH", b"BSJB", 1, 1, 0, 12, b"v4.0.30319", 0, len(streams))
        offset = len(root) + sum(8 + len(padded(name.encode() + b"\0")) for name in streams)
        for name, data in streams.items():
            root += struct.pack("<II", offset, len(padded(data))) + padded(name.encode() + b"\0")
            offset += len(padded(data))
        return root + b"".join(padded(bytes(data)) for data in streams.values())

    def write(self, path):
        start, bodies = 0x2000, b""
        for name, code in self.streams.items():
            self.row(0x06 << 24, "I5H", start + 72 + len(bodies), 0, 0, self.string(name), 0, 0)
            header = bytes([len(code) << 2 | 2]) if len(code) < 64 else struct.pack("<HHII", 0x3003, 8, len(code), 0)
            bodies += padded(header + code)
        self.row(0x02 << 24, "I5H", 0, self.string("<Module>"), 0, 0, 1, 1)
        self.row(0x20 << 24, "I4HI3H", 0, *self.version, 65535, 65535, 0, 0, self.string("App.mstat"), 0)
        metadata = self.metadata()
        cli = padded(struct.pack("<IHHII", 72, 2, 5, start + 72 + len(bodies), len(metadata)), 72)
        sections = [(b".text", start, cli + bodies + metadata)] + [(b".names", 0x40000, bytes(self.names))] * bool(self.names)
        optional = struct.pack("<H90xI112xII8x", 0x10B, 16, start, 72)
        image = struct.pack("<2s58xI4sHH12xHH", b"MZ", 64, b"PE", 0x14C, len(sections), len(optional), 0) + optional
        offset = 512
        for name, address, data in sections:
            image += struct.pack("<8s4I16x", name, len(data), address, len(data), offset)
            offset += len(data)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(padded(image, 512) + b"".join(data for _, _, data in sections))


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
    ids = {}
    for source, target, _ in links:
        ids.setdefault(source, len(ids))
        ids.setdefault(target, len(ids))
    with open(path, "w", encoding="utf-8-sig") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<DirectedGraph>\n <Nodes>\n')
        for label, number in ids.items():
            file.write(f'  <Node Id="{number}" Label="{label.replace("<", "&lt;").replace(">", "&gt;")}" />\n')
        file.write(" </Nodes>\n <Links>\n")
        for source, target, reason in links:
            file.write(f'  <Link Source="{ids[source]}" Target="{ids[target]}" Reason="{reason}" />\n')
        file.write(" </Links>\n</DirectedGraph>")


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
write_damaged()
