"""Lays out sections, and writes them as an ELF or Mach-O file. Nothing that it writes can run."""
import struct

from writers import padded


class Section:
    """A piece is bytes, or a size and a function from its address and all addresses to bytes."""

    def __init__(self, name, macho_name, flags):
        self.name, self.macho_name, self.flags = name, macho_name, flags
        self.pieces, self.symbols, self.size, self.address = [], [], 0, 0

    def add(self, *pieces):
        for piece in pieces:
            size = len(piece) if isinstance(piece, bytes) else piece[0]
            self.pieces.append((self.size, piece))
            self.size += size
        return self

    def label(self, name, size=0, align=1):
        """A name that begins with a dot is not written as a symbol."""
        self.add(bytes(-self.size % align))
        self.symbols.append((name, self.size, size))
        return self

    def contents(self, at):
        return b"".join(piece if isinstance(piece, bytes) else piece[1](self.address + offset, at) for offset, piece in self.pieces)


def relative(name, bias=0):
    return 4, lambda here, at: struct.pack("<i", at[name] - here + bias)


def place(sections, base):
    """Returns each label's address. Sections with no bytes in the file must come last."""
    address = base + 0x600
    for section in sections:
        section.address = address
        address += section.size + -section.size % 16
    return {name: section.address + offset for section in sections for name, offset, _ in section.symbols}


def body(sections, at):
    return b"".join(padded(section.contents(at), 16) for section in sections if "z" not in section.flags)


def named_symbols(sections):
    for number, section in enumerate(sections, 1):
        for name, offset, size in section.symbols:
            if name[0] != ".":
                yield number, name, section.address + offset, size


def elf(sections, at, with_contents=True, with_symbols=True):
    strings, symbols = b"\0", bytes(24)
    for number, name, address, size in named_symbols(sections):
        symbols += struct.pack("<IBBHQQ", len(strings), 1 if size else 0, 0, number, address, size)
        strings += name.encode() + b"\0"
    image = bytes(0x600) + (body(sections, at) if with_contents else b"")
    headers = []
    for section in sections:
        kind = {".rela.dyn": 4, ".note.gnu.build-id": 7}.get(section.name, 1)
        offset = section.address
        if kind == 7 and not with_contents:
            offset, image = len(image), image + padded(section.contents(at), 16)
        elif "z" in section.flags or not with_contents:
            kind = 8
        flags = 2 | ("w" in section.flags) | ("x" in section.flags) << 2
        headers.append((section.name, kind, flags, section.address, offset, section.size, 0, 24 * (kind == 4)))
    tables = [(".symtab", 2, symbols, len(sections) + 2), (".strtab", 3, strings, 0)] * with_symbols
    names = b"\0" + b"".join(row[0].encode() + b"\0" for row in headers + tables) + b".shstrtab\0"
    for name, kind, data, link in tables + [(".shstrtab", 3, names, 0)]:
        headers.append((name, kind, 0, 0, len(image), len(data), link, 24 * (kind == 2)))
        image += padded(data, 8)
    start = struct.pack("<4s4B8xHHIQQQI6H", b"\x7fELF", 2, 1, 1, 0, 3, 62, 1, 0, 0, len(image), 0, 64, 0, 0, 64, len(headers) + 1, len(headers))
    return start + image[64:] + bytes(64) + b"".join(
        struct.pack("<IIQQQQIIQQ", names.index(b"\0" + name.encode() + b"\0") + 1, *rest, 0, 8, entry) for name, *rest, entry in headers)


def unhashed_signature(size):
    """One code directory, with room for 32 bytes for each page of 4 KiB."""
    pages = size + 4095 >> 12
    directory = struct.pack(">9I4B", 0xFADE0C02, 40 + 32 * pages, 0x20001, 2, 40, 0, 0, pages, size, 32, 2, 0, 12) + bytes(32 * pages)
    return struct.pack(">5I", 0xFADE0CC0, 20 + len(directory), 1, 0, 20) + directory


def macho(sections, at, base, kept=None, signed=False):
    """With `kept`, it has only those symbols, and a list of where functions start."""
    strings, symbols = b"\0", b""
    for number, name, address, _ in named_symbols(sections):
        if kept and name not in kept:
            continue
        symbols += struct.pack("<IBBHQ", len(strings), 0x0E, number, 0, address)
        strings += (name[:6] + "_" + name[6:] if name.startswith("_lsda") else "_" + name).encode() + b"\0"
    contents = body(sections, at)
    end = 0x600 + len(contents)
    listed = b""
    for section in sections:
        segment, name = section.macho_name.encode().split(b",")
        is_zeroes = "z" in section.flags
        listed += struct.pack("<16s16sQQ8I", name, segment, section.address, section.size, 0 if is_zeroes else section.address - base,
                              4, 0, 0, 1 if is_zeroes else 0x400 * ("x" in section.flags), 0, 0, 0)
    commands = struct.pack("<II16s4Q4I", 0x19, 72 + len(listed), b"__TEXT", base, 1 << 16, 0, end, 5, 5, len(sections), 0) + listed
    commands += struct.pack("<4I", 0x80000034, 16, end, 32)
    commands += struct.pack("<6I", 2, 24, end + 32, len(symbols) // 16, end + 32 + len(symbols), len(strings))
    starts = sorted(address for number, _, address, _ in named_symbols(sections) if kept and "x" in sections[number - 1].flags)
    steps = b"".join(bytes([b - a & 0x7F | 0x80, b - a >> 7]) for a, b in zip([base] + starts, starts))
    commands += struct.pack("<4I", 0x26, 16, end + 32 + len(symbols) + len(strings), len(steps)) * bool(kept)
    tail = bytes(32) + symbols + strings + steps
    signature = unhashed_signature(end + len(tail)) * signed
    commands += struct.pack("<4I", 0x1D, 16, end + len(tail), len(signature)) * signed
    header = struct.pack("<8I", 0xFEEDFACF, 0x100000C, 0, 2, 3 + bool(kept) + signed, len(commands), 0, 0)
    return padded(header + commands, 0x600) + contents + tail + signature

def pe(sections, at, base, groups):
    """As Microsoft's linker leaves it, with a list of where the input sections went. An address is also a file offset."""
    listed = b"LTCG" + b"".join(struct.pack("<II", group.address, group.size) + padded(name.encode() + b"\0", 4) for name, group in groups.items())
    image = bytes(0x600) + body(sections, at)
    tail = struct.pack("<12x4I", 13, len(listed), len(image) + 28, len(image) + 28) + listed
    merged = {}
    for section in sections:
        start, _, flags = merged.get(section.name, (section.address, 0, section.flags))
        merged[section.name] = start, section.address + section.size - start, flags
    merged[".debug"] = len(image), len(tail), ""
    directories = {3: merged[".pdata"][:2], 5: merged[".reloc"][:2], 6: (len(image), 28)}
    header = padded(b"MZ", 60) + struct.pack("<I4sHH12xHHH22xQ76xI", 64, b"PE", 0x8664, len(merged), 240, 0, 0x20B, base, 16)
    header += b"".join(struct.pack("<II", *directories.get(index, (0, 0))) for index in range(16))
    header += b"".join(struct.pack("<8s4I12xI", name.encode(), size, start, size, start, ("x" in flags) << 29) for name, (start, size, flags) in merged.items())
    return header + image[len(header):] + tail
