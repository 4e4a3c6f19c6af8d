"""Writes mstats and dependency graphs, from the descriptions of their formats."""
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


def write_links(path, links):
    """Each link is a source's label, a target's and a reason."""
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
