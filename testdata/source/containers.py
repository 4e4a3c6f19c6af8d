"""Writes the containers that .NET puts assemblies in."""
import struct
import subprocess
import zlib

MARKER = bytes.fromhex("8b1202b96a612038727b930214d7a032") + bytes(16)


def text(name):
    return bytes([len(name)]) + name.encode()


def single_file(host, files, compress=False, claim=None):
    body, entries = host + bytes(8) + MARKER, b""
    for name, data in files.items():
        stored = zlib.compress(data, 9, -15) if compress else data
        entries += struct.pack("<3QB", len(body), claim or len(data), len(stored) * compress, 1) + text(name)
        body += stored
    manifest = struct.pack("<3I", 6, 0, len(files)) + text("id") + bytes(40) + entries
    return host + struct.pack("<Q", len(body)) + body[len(host) + 8:] + manifest


def xalz(data, claim=None):
    """One run of literals, with each long run of zeroes as a match."""
    def length(count):
        return b"\xff" * ((count - 15) // 255) + bytes([(count - 15) % 255]) if count >= 15 else b""

    block, size = b"", len(data)
    while 0 <= (start := data.find(bytes(32), 0, len(data) - 12)):
        run = min(len(data[start + 1:]) - len(data[start + 1:].lstrip(b"\0")), len(data) - start - 13)
        block += bytes([min(start + 1, 15) << 4 | 15]) + length(start + 1) + data[:start + 1] + b"\1\0" + length(run - 4)
        data = data[start + 1 + run:]
    return b"XALZ" + struct.pack("<2I", 0, claim or size) + block + bytes([min(len(data), 15) << 4]) + length(len(data)) + data


def xazs(data):
    return b"XAZS" + struct.pack("<2I", 0, len(data)) + subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def old_store(assemblies):
    offset, descriptors = 20 + 24 * len(assemblies), b""
    for data in assemblies:
        descriptors += struct.pack("<2I16x", offset, len(data))
        offset += len(data)
    return b"XABA" + struct.pack("<4I", 1, len(assemblies), len(assemblies), 0) + descriptors + b"".join(assemblies)


def new_store(files, version=3):
    content_id = bytes(8 if version == 4 else 0)
    index, names = bytes(13 * 2 * len(files)), b"".join(struct.pack("<I", len(name)) + name.encode() for name in files)
    offset, descriptors = 20 + len(content_id) + len(index) + 28 * len(files) + len(names), b""
    for number, data in enumerate(files.values()):
        descriptors += struct.pack("<3I16x", number, offset, len(data))
        offset += len(data)
    return b"XABA" + struct.pack("<4I", 0x80010000 | version, len(files), 2 * len(files), len(index)) + content_id + index + descriptors + names + b"".join(files.values())
