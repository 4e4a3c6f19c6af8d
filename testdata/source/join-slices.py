#!/usr/bin/env python3
"""Writes a universal binary of two files, for x86_64 and arm64, to standard output."""
import pathlib
import struct
import sys

header, body = struct.pack(">II", 0xCAFEBABE, 2), b""
for path, processor in zip(sys.argv[1:], [(0x1000007, 3), (0x100000C, 0)]):
    contents = pathlib.Path(path).read_bytes()
    header += struct.pack(">5I", *processor, 64 + len(body), len(contents), 3)
    body += contents + bytes(-len(contents) % 8)
sys.stdout.buffer.write(header.ljust(64, b"\0") + body)
