#!/usr/bin/env python3
"""Writes testdata/aot/tables: the program of make-executables.py with no symbols, and with all the
tables that name its parts. Run it in testdata/."""
import importlib
import pathlib
import struct

from linker import Section, elf, pe, place, relative
from writers import write_links

base = importlib.import_module("make-executables")
packed, MAIN, SPEAK, COUNT, PACK, CAT = base.packed, base.MAIN, base.SPEAK, base.COUNT, base.PACK, base.CAT
HANDLER, IMAGE_BASE = "Speak's handler", 0x140000000
SCOPE, NAMESPACE, TYPE, SCOPE_REFERENCE, NAMESPACE_REFERENCE, TYPE_REFERENCE = 0x38, 0x2F, 0x3A, 0x39, 0x30, 0x3D
VECTOR, BY_REFERENCE, INSTANTIATION, SPECIFICATION, METHOD_VARIABLE = 0x37, 0x02, 0x3C, 0x3E, 0x2C


def wide(number):
    return struct.pack("<I", number << 3 | 3)[:3]


def address_of(name, plus=0):
    return 4, lambda here, at: struct.pack("<I", at[name] + plus)


class Metadata(base.Metadata):
    """A definition comes before its parent, whose offset is `ahead`, from an earlier pass."""

    def __init__(self, ahead):
        super().__init__(7)
        self.speak = self.add(packed(6, 0, self.string("Speak"), self.signature_of(0, self.reference("System", "String")), 0, 0, 0))
        self.cat = self.add(packed(1, 0) + wide(ahead[0]) + packed(self.string("Cat"), 0, 0, 0, 0, 1, self.speak, 0, 0, 0, 0, 0, 0))
        space = self.add(wide(ahead[1] << 7 | NAMESPACE) + packed(self.string("App"), 1, self.cat, 0, 0))
        root = self.add(wide(ahead[2] << 7 | SCOPE) + packed(0, 0, 0, 1, space))
        scope = self.add(packed(0, self.string("App"), 0, 1, 0, 0, 0, 0, 0, root, 0, 0, 0, 0, 0, 0))
        self.finish([scope])
        self.offsets = space, root, scope

    def handle(self, kind, *fields):
        return self.add(packed(*fields)) << 7 | kind

    def reference(self, space, name):
        assembly = self.handle(SCOPE_REFERENCE, 0, self.string("System.Private.CoreLib" if space == "System" else space), 0, 0, 0, 0, 0, 0)
        return self.handle(TYPE_REFERENCE, self.handle(NAMESPACE_REFERENCE, self.handle(NAMESPACE_REFERENCE, assembly, 0), self.string(space)), self.string(name))

    def signature_of(self, arity, *parameters):
        return self.add(packed(0, arity, 0, len(parameters), *parameters, 0))


class Stripped(base.Program):
    def __init__(self, packs=True, is_windows=False, has_frames=True):
        super().__init__(10, packs=packs)
        self.is_windows, self.has_frames, self.lengths = is_windows, has_frames, {}

    def function(self, section, name, size, *more, **options):
        """The last 20 bytes of Speak are an exception handler."""
        super().function(section, name, size, *more, **options)
        self.lengths[name] = size
        if name == SPEAK:
            section.symbols.append((HANDLER, section.size - 20, 0))
            self.functions.append(HANDLER)
            self.lengths.update({SPEAK: size - 20, HANDLER: 20})

    def add_code(self):
        super().add_code()
        self.functions.remove(base.STUB)
        self.gc_info = Section(".rdata" if self.is_windows else ".dotnet_eh_table", "", "")
        for name in self.functions:
            self.gc_info.label(".unwind " + name, align=4).add(bytes([1, 0, 2, 0, 0, 0, 0, 0]) * self.is_windows).label(".flags " + name)
            if name == SPEAK:
                self.gc_info.add(b"\4", (address_of if self.is_windows else relative)("__ehinfo_" + SPEAK), bytes(3))
            elif name == HANDLER or name in [method[2] for method in self.methods]:
                self.gc_info.add(bytes([name == HANDLER, 0, 0, 0]))

    def frame_details(self, name):
        is_managed = name == HANDLER or name in [method[2] for method in self.methods]
        return [struct.pack("<IB", self.lengths[name], 4 * is_managed), relative(".flags " + name), bytes(3)]

    def pointer(self, name):
        self.pointers.append((self.data.size, name))
        self.data.add((8, lambda here, at: struct.pack("<Q", (at[name] + IMAGE_BASE) * self.is_windows)))

    def add_objects(self):
        """The type of strings, then Cat, and then a literal: its lock, its type, its length and its text."""
        types = [struct.pack("<II16x", 0x80000002, 22), bytes(64), bytes(8)]
        rest = struct.pack("<I", 9) + "hello all\0".encode("utf-16-le")
        heap = self.data if self.is_windows else self.hydrated
        for name, piece in zip([base.STATICS, CAT, ".frozen"], types):
            heap.label(name).add(piece)
        if self.is_windows:
            self.pointer(base.STATICS)
        heap.add(bytes(8) * (not self.is_windows), rest).label("..frozen end")
        self.tables.append((206, ".frozen", 40))
        return [bytes([24 << 3]) + types[0], bytes([29 << 3 | 1, 64 - 28]), bytes([8 << 3 | 1]), bytes([1 << 3 | 5]), relative(base.STATICS), bytes([24 << 3]) + rest]

    def add_metadata(self):
        """Reflection can call Speak, so only the invoke map names it."""
        m = self.metadata = Metadata(Metadata((0, 0, 0)).offsets)
        span = m.handle(SPECIFICATION, m.handle(INSTANTIATION, m.reference("System", "Span`1"), 1, m.handle(SPECIFICATION, m.handle(METHOD_VARIABLE, 0))))
        named = [(MAIN, "App", "Program", "Main", m.signature_of(0, m.handle(SPECIFICATION, m.handle(VECTOR, m.reference("System", "String"))))),
                 (COUNT, "App", "Program", "Count", m.signature_of(1, span, m.handle(SPECIFICATION, m.handle(BY_REFERENCE, m.reference("System", "Int32")))))]
        if self.packs:
            named.append((PACK, "Zip", "Packer", "Pack", m.signature_of(0)))
        frames = [struct.pack("<I", len(named) * self.has_frames)]
        for symbol, space, owner, name, signature in named:
            frames += [struct.pack("<BI", 7, TYPE_REFERENCE << 25 | m.reference(space, owner) >> 7) + packed(m.string(name), signature), relative(symbol)] * self.has_frames
        self.table(313, "__embedded_metadata", m.blob if self.has_frames else Metadata(m.offsets).blob)
        self.table(327, "_stacktrace_methodRVA_to_token_mapping", *frames)

    def table(self, number, name, *pieces):
        if number == 301:
            pieces = [base.hashtable([packed(0) + struct.pack("<BI", 15, TYPE << 25 | self.metadata.cat)])]
        if number == 306:
            pieces = [base.hashtable([packed(0x20, self.metadata.speak, 0, 1)])]
        if number != 207 or not self.is_windows:
            super().table(number, name, *pieces)

    def windows_file(self):
        functions, relocations = Section(".pdata", "", ""), Section(".reloc", "", "")
        for name in self.functions:
            functions.add(address_of(name), address_of(name, self.lengths[name]), address_of(".unwind " + name))
        relocations.add((4, lambda here, at: struct.pack("<I", self.data.address)), struct.pack("<I", 8 + 2 * len(self.pointers)),
                        *[struct.pack("<H", 10 << 12 | offset) for offset, _ in self.pointers])
        self.managed.name, self.unbox.name, self.rodata.name = ".text", ".text", ".rdata"
        sections = [self.managed, self.text, self.unbox, self.rodata, self.gc_info, self.data, functions, relocations]
        return pe(sections, place(sections, 0), IMAGE_BASE, {".managedcode$I": self.managed, ".text$mn": self.text})

    def write(self, folder):
        folder = pathlib.Path("aot/tables", folder)
        folder.mkdir(parents=True, exist_ok=True)
        self.add_code()
        self.add_data()
        self.write_mstat(f"{folder}/App.mstat")
        write_links(f"{folder}/App.scan.dgml.xml", self.links())
        if self.is_windows:
            (folder / "App.exe").write_bytes(self.windows_file())
            return
        sections = [self.text, self.managed, self.unbox, self.rodata, self.gc_info, *self.unwind_sections(), *self.elf_sections(), self.data, self.hydrated]
        (folder / "App").write_bytes(elf(sections, place(sections, 0), with_symbols=False))


Stripped(packs=False).write("before")
Stripped().write("after")
Stripped(has_frames=False).write("nostack")
Stripped(is_windows=True).write("windows")
