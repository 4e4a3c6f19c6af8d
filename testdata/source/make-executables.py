#!/usr/bin/env python3
"""Writes testdata/aot: one small program as Native AOT would lay it out, with its mstat and graph.

Every size is chosen here, so a test knows each owner's bytes. Run it in testdata/.
"""
import os
import struct

from linker import Section, elf, macho, place, relative
from writers import STRING, VOID, Mstat, method, num, tok, write_links

MAIN, SPEAK, COUNT = "App_App_Program__Main", "App_App_Cat__Speak", "App_App_Program__Count"
PACK, CAT, PACKER = "Zip_Zip_Packer__Pack", "_ZTV11App_App_Cat", "_ZTV14Zip_Zip_Packer"
STATICS, STUB = "__NONGCSTATICSApp_App_Rules", "__DelegateCtor_Speak"
RESOURCE = 300


def packed(*numbers):
    return b"".join(bytes([n << 1]) if n < 128 else struct.pack("<H", n << 2 | 1) if n < 1 << 14 else
                    struct.pack("<I", n << 3 | 3)[:3] for n in numbers)


def text(value):
    return packed(len(value)) + value.encode()


def hashtable(records):
    """One bucket, whose entries take two bytes."""
    table, offset = bytes([0, 2, 2 + 2 * len(records)]), 3 + 2 * len(records)
    for record in records:
        table += bytes([0, offset - len(table) - 1 << 1])
        offset += len(record)
    return table + b"".join(records)


class Metadata:
    """Records are written once each, after what they point to. A namespace's parent is left out."""

    def __init__(self, kind_bits):
        self.blob, self.known, self.kind_bits = bytes(16), {}, kind_bits

    def add(self, record):
        if record not in self.known:
            self.known[record] = len(self.blob)
            self.blob += record
        return self.known[record]

    def string(self, value):
        return self.add(text(value))

    def signature(self):
        return self.add(packed(0, 0, 0, 0, 0))

    def type(self, name, methods=(), fields=(), nested=()):
        methods = [self.add(packed(6, 0, self.string(each), self.signature(), 0, 0, 0)) for each in methods]
        value = self.add(b"\xff\xff\x7f\x7f") << self.kind_bits | 0x18 if fields else 0  # float.MaxValue
        fields = [self.add(packed(6, self.string(each), 0, value, 0, 0)) for each in fields]
        lists = b"".join(packed(len(each), *each) for each in (nested, methods, fields))
        return self.add(packed(1, 0, 0, self.string(name), 0, 0, 0) + lists + packed(0, 0, 0, 0, 0))

    def scope(self, name, types):
        space = self.add(packed(0, self.string(name), len(types), *types, 0, 0))
        root = self.add(packed(0, 0, 0, 0, 1, space))
        return self.add(packed(0, self.string(name), 0, 1, 0, 0, 0, 0, 0, root, 0, 0, 0, 0, 0, 0))

    def finish(self, scopes):
        """The list of scopes is filled out with the first, so that no byte is left over."""
        scopes = [struct.pack("<I", each << 3 | 3)[:3] for each in (scopes * 3)[:3]]
        self.blob = struct.pack("<II", 0xDEADDFFD, 3 << 3 | 3)[:7] + b"".join(scopes) + self.blob[16:]


class Program:
    def __init__(self, net, is_mac=False, packs=True):
        self.net, self.is_mac, self.packs = net, is_mac, packs
        self.base = 1 << 32 if is_mac else 0
        self.text = Section(".text", "__TEXT,__text", "x")
        self.managed = Section("__managedcode", "__TEXT,__managedcode", "x")
        self.unbox = Section("__unbox", "__TEXT,__unbox", "x")
        self.rodata = Section(".rodata", "__TEXT,__const", "")
        self.gc_info = Section(".dotnet_eh_table", "__DATA,.dotnet_eh_table", "")
        self.data = Section(".data", "__DATA,__data", "w")
        self.hydrated = Section(".hydrated", "__DATA,hydrated", "wz")
        self.functions, self.pointers, self.tables = [], [], []
        # Each has its type, name, symbol, code, GC info and EH info, and what it calls and reads.
        self.methods = [("Program", "Main", MAIN, 100, 8, 0, [SPEAK, COUNT, STUB, "RhpNew"] + [PACK] * packs, [STATICS]),
                        ("Cat", "Speak", SPEAK, 52, 4, 12, [STUB], []),
                        ("Program", "Count", COUNT, 32, 4, 0, ["tally_words"], [])]
        self.methods += [("Packer", "Pack", PACK, 72, 4, 0, ["CompressionNative_Deflate"], [])] * packs

    def call(self, name):
        if self.is_mac:
            return [(4, lambda here, at: struct.pack("<I", 0x94000000 | (at[name] - here >> 2) & 0x3FFFFFF))]
        return [b"\xe8", relative(name, -4)]

    def load(self, name):
        def page_and_rest(here, at):
            pages = (at[name] >> 12) - (here >> 12)
            rest = at[name] & 0xFFF
            second = 0x91000000 | rest << 10 if rest % 16 else 0xF9400000 | rest << 7
            return struct.pack("<II", 0x90000000 | (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5, second)
        return [(8, page_and_rest)] if self.is_mac else [b"\x48\x8d\x05", relative(name, -4)]

    def function(self, section, name, size, calls=(), reads=(), has_size=True):
        start = section.label(name, size * has_size, 16).size
        for piece in [piece for each in calls for piece in self.call(each)] + [piece for each in reads for piece in self.load(each)]:
            section.add(piece)
        section.add(b"\x90" * (start + size - section.size))
        self.functions.append(name)

    def pointer(self, name):
        """A linker need not write a pointer that has a relocation, and a chained one is an offset."""
        self.pointers.append((self.data.size, name))
        if self.is_mac:
            self.data.add((8, lambda here, at: struct.pack("<Q", at[name] - self.base | 2 << 51)))
        else:
            self.data.add((8, lambda here, at: struct.pack("<Q", at[name] * (self.net == 8))))

    def table(self, number, name, *pieces):
        start = self.rodata.label(name, align=4).size
        self.rodata.add(*pieces).label("." + name + " end")
        self.tables.append((number, name, self.rodata.size - start))

    def add_code(self):
        self.function(self.text, STUB, 16)
        self.function(self.text, "main", 48, ["_ZN3WKS7gc_heap4markEv", "_Z13ep_write_linev"])
        self.function(self.text, "RhpNew", 32)
        self.function(self.text, "_ZN3WKS7gc_heap4markEv", 160)
        self.function(self.text, "_Z13ep_write_linev", 16)
        self.function(self.text, "tally_words", 64, reads=["tally_table"])
        self.function(self.text, "tally_unused", 96)
        if self.packs:
            self.function(self.text, "longest_match" if self.is_mac else ".static", 208, reads=["deflate_tables"])
            self.function(self.text, "CompressionNative_Deflate", 48, [self.functions[-1]])
        for _, _, name, code, gc_info, _, calls, reads in self.methods:
            self.function(self.managed, name, code, calls, reads, has_size=self.net > 8 or name != COUNT)
            self.gc_info.label("_lsda0" + name).add(bytes(gc_info + 4))
        self.managed.add(bytes(-self.managed.size % 16))
        self.unbox.label("unbox_" + SPEAK, 16).add(b"\x90" * 16)

    def add_objects(self):
        """Cat has 16 bytes for the GC before its symbol, and a string has 8."""
        heap = self.data if self.net == 8 else self.hydrated
        heap.label(STATICS).add(bytes(16), bytes(16)).label(CAT).add(bytes(40))
        heap.add(relative("__GenericInstance_Cat"), bytes(4 + 8)).label("__Str_hello").add(bytes(32))
        commands = [bytes([16 << 3 | 1]), bytes([16 << 3]) + bytes(16), bytes([29 << 3 | 1, 32 - 28]), bytes([0 << 3 | 3]),
                    bytes([1 << 3 | 4]), relative("__GenericInstance_Cat"), bytes([4 << 3 | 1]),
                    bytes([8 << 3 | 1]), bytes([29 << 3, 32 - 28]) + bytes(32)]
        if self.packs:
            heap.label(PACKER).add(bytes(24))
            commands.append(bytes([24 << 3]) + bytes(24))
        return commands

    def add_metadata(self):
        kind_bits = 8 if self.net < 10 else 7
        m = Metadata(kind_bits)
        cat = m.type("Cat", ["Speak"], ["Lives"], [m.type("Paw`1")])
        m.finish([m.scope("App", [cat])] + [m.scope("Zip", [m.type("Packer")]) for _ in range(self.packs)])
        frames = [struct.pack("<I", len(self.methods))]
        for owner, name, symbol, *_ in self.methods:
            handle = 0x3A << 32 - kind_bits | cat if owner == "Cat" else 0x3D << 32 - kind_bits | m.add(packed(0, m.string(owner)))
            is_generic = symbol == COUNT
            frames += [struct.pack("<BI", 11 if is_generic else 7, handle) + packed(m.string(name), m.signature(), *[0] * is_generic), relative(symbol)]
        self.table(313, "__embedded_metadata", m.blob)
        self.table(327, "_stacktrace_methodRVA_to_token_mapping", *frames)

    def add_data(self):
        commands = self.add_objects()
        self.rodata.label("__readonlydata_" + SPEAK).add(bytes(16)).label("__GenericInstance_Cat").add(bytes(8))
        self.add_metadata()
        self.table(301, "__type_to_metadata_map", hashtable([packed(0, 99)]))
        self.table(306, "__method_to_entrypoint_map", hashtable([packed(0x20, 99, 0, 1)]))
        self.table(308, "__external_CommonFixupsTable_references", relative(CAT), relative(SPEAK))
        self.table(324, "__embedded_resourceindex", hashtable([text("Zip, Version=1.0") + text("words.txt") + packed(0, RESOURCE)] * self.packs))
        self.table(325, "__embedded_resourcedata", b"w" * RESOURCE * self.packs)
        self.table(330, "__nativelayoutinfo", bytes(20))
        if self.net > 8:
            size = 8 + sum(len(each) if isinstance(each, bytes) else 4 for each in commands)
            later = self.net > 10
            self.table(207, "__dehydrated_data", relative(STATICS), struct.pack("<I", size) * later, *commands, *[relative(SPEAK)] * later)
            self.rodata.add(*[relative(SPEAK)] * (not later))
        if self.packs:
            self.rodata.label(".window", align=16).add(b"z" * 512)
        self.rodata.label("tally_table", 1024, 16).add(b"t" * 1024)
        self.data.label("__ehinfo_" + SPEAK).add(bytes(16))
        self.add_header()
        if self.packs:
            self.data.label("deflate_tables", 8)
            self.pointer(".window")

    def add_header(self):
        is_short = self.net > 10
        version = {8: 9, 10: 16, 11: 26}[self.net]
        self.data.label("__ReadyToRunHeader").add(struct.pack("<4sHHIHBB", b"RTR", version, 0, 0, len(self.tables), 16 if is_short else 24, 1))
        for number, name, size in self.tables:
            self.data.add(struct.pack("<II", number, size if is_short else 1))
            for label in [name] if is_short else [name, "." + name + " end"]:
                self.pointer(label)

    def frame_details(self, name):
        return [bytes(12)]

    def unwind_sections(self):
        frames = Section(".eh_frame", "__TEXT,__eh_frame", "").add(struct.pack("<II8x", 12, 0))
        if self.is_mac:
            count = len(self.functions)
            index = Section("", "__TEXT,__unwind_info", "").add(struct.pack("<7I", 1, 0, 0, 0, 0, 28, 2), struct.pack("<6I", 0, 60, 52, 0, 0, 60))
            offset = [(4, lambda here, at, name=name: struct.pack("<I", at[name] - self.base)) for name in [SPEAK] + self.functions]
            return [index.add(offset[0], bytes(4), struct.pack("<IHH4x", 3, 12, count), *offset[1:]), frames]
        index = Section(".eh_frame_hdr", "", "").label(".index").label("__GNU_EH_FRAME_HDR").add(struct.pack("<I8x", 0x3B031B01))
        for name in self.functions:
            frames.add(struct.pack("<II", 20, 1), relative(name), *self.frame_details(name))
            index.add((4, lambda here, at, name=name: struct.pack("<i", at[name] - at[".index"])), bytes(4))
        return [index, frames]

    def elf_sections(self):
        note = Section(".note.gnu.build-id", "", "").add(struct.pack("<III4sI", 4, 4, 3, b"GNU", self.packs))
        relocations = Section(".rela.dyn", "", "")
        for offset, name in self.pointers * (self.net > 8):
            relocations.add((24, lambda here, at, offset=offset, name=name: struct.pack("<3Q", self.data.address + offset, 8, at[name])))
        return [note, relocations]

    def write(self, folder):
        self.add_code()
        self.add_data()
        self.write_mstat(folder + "/App.mstat")
        write_links(folder + "/App.scan.dgml.xml", self.links())
        sections = [self.text, self.managed, self.unbox, self.rodata, self.gc_info, *self.unwind_sections(),
                    *([] if self.is_mac else self.elf_sections()), self.data, self.hydrated]
        at = place(sections, self.base)
        files = {"App": macho(sections, at, self.base) if self.is_mac else elf(sections, at, with_symbols=self.net == 8)}
        if self.net == 10:
            files["App.dbg"] = elf(sections, at, with_contents=False)
        if self.is_mac:
            os.makedirs("aot/stripped", exist_ok=True)
            files["Signed"] = macho(sections, at, self.base, signed=True)
            files["../stripped/App"] = macho(sections, at, self.base, kept={"main", "tally_table"})
        for name, contents in files.items():
            with open(f"{folder}/{name}", "wb") as file:
                file.write(contents)

    def write_mstat(self, path):
        m = Mstat((2, 0) if self.net == 8 else (2, 2))
        app, zip_assembly = m.assembly("App"), m.assembly("Zip")
        types = {name: m.type(app, "App", name) for name in ["Program", "Cat"]}
        types["Packer"] = m.type(zip_assembly, "Zip", "Packer")
        for owner, name, symbol, code, gc_info, eh_info, *_ in self.methods:
            m.record("Methods", tok(m.member(types[owner], name, method(VOID))), num(code), num(gc_info), num(eh_info), m.name(symbol))
        for name, size, symbol in [("Cat", 64, CAT)] + [("Packer", 24, PACKER)] * self.packs:
            m.record("Types", tok(types[name]), num(size), m.name(symbol + " constructed"))
        blobs = {207: "DehydratedData", 313: "Metadata", 325: "ResourceData", 327: "StackTraceMethodMapping"}
        for number, _, size in self.tables:
            if number in blobs:
                m.record("Blobs", m.text(blobs[number]), num(size))
        if self.net > 8:
            m.record("Blobs", m.text("ArrayOfFrozenObjects"), num(40))
            m.record("FrozenObjects", tok(m.spec(STRING)), num(40), m.name("__Str_hello"), num(0))
        if self.net > 8 and self.packs:
            m.record("ManifestResources", num(zip_assembly), m.text("words.txt"), num(RESOURCE))
        m.write(path)

    def links(self):
        """Only the graphs for Linux have all their edges."""
        metadata = "Reflectable type: " if self.net == 8 else "Type metadata: "
        cat, packer = CAT + " constructed", PACKER + " constructed"
        links = [("Startup Code Main Method", MAIN, ""), (MAIN, cat, "newobj"), (MAIN, SPEAK, "call"), (MAIN, COUNT, "call"),
                 (MAIN, "__Str_hello", "ldstr"), (MAIN, STATICS, "static"), (cat, metadata + "[App]App.Cat", "Reflectable type"),
                 (cat, "Method metadata: [App]App.Cat.Speak()", "Reflectable method"),
                 (metadata + "[App]App.Cat", "Reflectable module: App, Version=1.0", "Containing module")]
        links += [(SPEAK, "__Str_hello", "ldstr")] * (not self.is_mac)
        return links + [(MAIN, PACK, "call"), (PACK, packer, "newobj"), (packer, metadata + "[Zip]Zip.Packer", "Reflectable type"),
                        (metadata + "[Zip]Zip.Packer", "Reflectable module: Zip, Version=1.0", "Containing module")] * self.packs


if __name__ == "__main__":
    Program(10, packs=False).write("aot/before")
    Program(10).write("aot/after")
    Program(8).write("aot/net8")
    Program(11, is_mac=True).write("aot/mac")
