#!/usr/bin/env python3
"""Writes the modules of references-mono/: what Mono would compile for Sketch.cs. Run it in testdata/."""
import pathlib
import struct


def leb(number):
    return bytes([number]) if number < 64 else bytes([number & 127 | 128]) + leb(number >> 7)


def sized(contents):
    return leb(len(contents)) + contents


def listed(entries):
    return leb(len(entries)) + b"".join(entries)


def segments():
    """The image's tables, strings and header. The blob is cut in two where it has 100 zeroes, as an optimiser would."""
    pointers = {11: 1024, 10: 1064, 23: 1464, 32: 1504}
    header = struct.pack("<II39I", 187, 0, *[pointers.get(index, 0) for index in range(39)])
    strings = b"01234567-89AB-CDEF-0123-456789ABCDEF\0\0\0\0Sketch\0\0"
    return [(1024, b"\1" * 140), (1264, b"\2" * 200 + strings + header)]


def write(side, functions):
    names = listed([leb(index) + sized(name.encode()) for index, name in enumerate(functions)])
    code = listed([sized(b"\0" + b"\1" * (size - 4) + b"\x0b") for size in functions.values()])
    data = listed([b"\0\x41" + leb(address) + b"\x0b" + sized(contents) for address, contents in segments()])
    pathlib.Path(f"references-mono/{side}/dotnet.native.wasm").write_bytes(
        b"\0asm\1\0\0\0\x0a" + sized(code) + b"\x0b" + sized(data) + b"\0" + sized(sized(b"name") + b"\1" + sized(names)))


BOTH = {"mono_aot_Sketch_get_method": 70, "mono_aot_corlib_get_method": 70, "corlib_System_Object__ctor": 70,
        "Sketch_Sketch_Program_Stock": 100, "Sketch_Pens_Tray_Hold_T_INT_T_INT": 200, "Sketch_Pens_Tray_Weigh_T_INT_T_INT": 300}
write("before", BOTH)
write("after", BOTH | {"Sketch_Pens_Tray_Hold_T_LONG_T_LONG": 2000, "Sketch_Pens_Tray_Weigh_T_LONG_T_LONG": 3000})
