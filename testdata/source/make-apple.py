#!/usr/bin/env python3
"""Writes testdata/aot/apple: the program of make-executables.py as the parts of a universal app.

Each processor has its mstat and graph, the linker's output and a stripped copy. Only the x64 one
has Zip. `Classes` and `Renumbered` have the symbols of a registrar. Run it in testdata/.
"""
import importlib
import os
import pathlib
import struct
import subprocess
import sys

from linker import Section, macho, place, relative
from writers import write_links

executables = importlib.import_module("make-executables")
SPARE = "App_App_Program__Spare"
PROCESSORS = {"x64": (0x1000007, 3), "arm64": (0x100000C, 0)}


def identified(image, processor):
    """Sets the processor, and adds a UUID in the room after the last load command."""
    count, size = struct.unpack_from("<II", image, 16)
    header = struct.pack("<6I", 0xFEEDFACF, *PROCESSORS[processor], 2, count + 1, size + 24)
    return header + image[24:32 + size] + struct.pack("<II16s", 0x1B, 24, b"link for " + processor.encode()) + image[56 + size:]


class Slice(executables.Program):
    def __init__(self, processor):
        super().__init__(11, is_mac=True, packs=processor == "x64")
        self.processor = processor
        self.methods.append(("Program", "Spare", SPARE, 96, 4, 0, [], []))

    def call(self, name):
        return [b"\xe8", relative(name, -4)] if self.processor == "x64" else super().call(name)

    def load(self, name):
        return [b"\x48\x8d\x05", relative(name, -4)] if self.processor == "x64" else super().load(name)

    def add_code(self):
        self.function(self.text, "xamarin_main", 80)
        self.function(self.text, "_ZL30native_to_managed_trampoline_1Pv", 112)
        super().add_code()

    def links(self):
        """The graph has every edge, and a rooted assembly keeps Count, Speak and a method that nothing calls."""
        return super().links() + [(executables.SPEAK, "__Str_hello", "ldstr"), ("Command line root", executables.COUNT, "root"),
                                  ("Command line root", executables.SPEAK, "root"), ("Command line root", SPARE, "root")]

    def write(self, folder):
        os.makedirs(folder, exist_ok=True)
        self.add_code()
        self.add_data()
        self.write_mstat(folder + "/App.mstat")
        write_links(folder + "/App.scan.dgml.xml", self.links())
        sections = [self.text, self.managed, self.unbox, self.rodata, self.gc_info, *self.unwind_sections(), self.data, self.hydrated]
        at = place(sections, self.base)
        for name, kept in [("Linked", None), ("Stripped", {"main"})]:
            pathlib.Path(folder, name).write_bytes(identified(macho(sections, at, self.base, kept), self.processor))


def write_classes(path, trampolines):
    text = Section("", "__TEXT,__text", "x")
    names = ["-[Cat speak:]", "+[Cat(Wild) load]", "__13-[Cat speak:]_block_invoke", "OBJC_CLASS_$_Cat", "OBJC_IVAR_$_Cat.lives",
             "_OBJC_$_INSTANCE_METHODS_Cat", "_OBJC_$_CATEGORY_CLASS_METHODS_Cat_$_Wild", "_OBJC_PROTOCOL_$_Pet",
             "_OBJC_$_PROTOCOL_INSTANCE_METHODS_OPT_Pet", "xamarin_create_classes", "_ZL19__xamarin_class_map", "xamarin_main", "main"]
    for name in names:
        text.label(name).add(bytes(16))
    for number, (parameter, size) in enumerate(trampolines, 1):
        text.label(f"_ZL30native_to_managed_trampoline_{number}{parameter}").add(bytes(size))
    image = macho([text], place([text], 1 << 32), 1 << 32)
    # A method's name is the only kind with no underscore before it.
    for method in names[:2]:
        image = image.replace(b"\0_" + method.encode(), b"\0" + method.encode() + b"\0")
    pathlib.Path(path).write_bytes(image)


for each in PROCESSORS:
    Slice(each).write("aot/apple/" + each)
with open("aot/apple/Universal", "wb") as file:
    subprocess.run([sys.executable, "source/join-slices.py", *(f"aot/apple/{each}/Stripped" for each in PROCESSORS)], stdout=file, check=True)
write_classes("aot/apple/Classes", [("i", 32), ("d", 48)])
write_classes("aot/apple/Renumbered", [("f", 64), ("i", 32), ("d", 48)])
