#!/usr/bin/env python3
"""Writes testdata/packages: containers of our own assemblies, and a Mono image with and without symbols.

Run it in testdata/, with LLVM's tools, brotli and zstd on the path.
"""
import gzip
import pathlib
import struct
import subprocess
import tempfile
import uuid
import zipfile

from containers import new_store, old_store, single_file, text, xalz, xazs

OUT = pathlib.Path("packages")
ODD, SHOP = pathlib.Path("il/Odd.dll").read_bytes(), pathlib.Path("trimmed-regex/Shop.dll").read_bytes()


def write(name, data):
    (OUT / name).parent.mkdir(parents=True, exist_ok=True)
    (OUT / name).write_bytes(data)


def library(source, *flags):
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(["llvm-mc", "-triple=aarch64-linux", "-filetype=obj", "-o", f"{work}/o"], input=source.encode(), check=True)
        subprocess.run(["ld.lld", "-shared", "-z", "max-page-size=16", *flags, f"{work}/o", "-o", f"{work}/so"], check=True)
        return pathlib.Path(work, "so").read_bytes()


def wrapped(payload):
    return library(f'.section payload,"a"\n.byte {",".join(map(str, payload))}\n')


def metadata_of(assembly):
    """Its MVID, and how many methods it has."""
    root = assembly[assembly.index(b"BSJB"):]

    def stream(name):
        return root[struct.unpack_from("<I", root, root.index(name + b"\0") - 8)[0]:]

    present, = struct.unpack_from("<Q", stream(b"#~"), 8)
    return uuid.UUID(bytes_le=stream(b"#GUID")[:16]), struct.unpack_from("<I", stream(b"#~"), 24 + 4 * bin(present & 63).count("1"))[0]


def mono_image(version, *flags):
    """Method row n has 4n bytes of code, but for each third, which has none. Then come two wrappers."""
    mvid, count = metadata_of(SHOP)
    rows = [row for row in range(1, count + 3) if row % 3 or row > count]
    pointers = {5: "code", 6: "code_end", 7: "method_addresses", 10: "blob", 11: "class_name_table", 23: "guid", 32: "name", 33: "plt", 34: "plt_end"}
    lines = [".text", "code:", *(f"row{row}: .fill {row}, 4, 0xd503201f\n.type row{row}, @function\n.size row{row}, {4 * row}" for row in reversed(rows)), "code_end:", ".word 0", "method_addresses:",
             *(f"bl row{row}" if row in rows else "bl method_addresses" for row in range(1, count + 3)), "plt: .fill 12, 4, 0xd503201f", "plt_end:",
             ".section .rodata", "blob: .zero 100", "class_name_table: .zero 60", f'guid: .asciz "{str(mvid).upper()}"', 'name: .asciz "Shop"',
             ".data", ".globl mono_aot_file_info", "mono_aot_file_info:", f".word {version}, 0",
             *(f".quad {pointers.get(index, 0)}" for index in range(39)), f".word 0, 0, 0, 0, 0, {count + 2}"]
    return library("\n".join(lines) + "\n", *flags)


def package(name, files):
    with zipfile.ZipFile(OUT / name, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_STORED if path.endswith(".blob") else zipfile.ZIP_DEFLATED)


FILES = {"Odd.dll": ODD, "de/Shop.dll": SHOP, "App.deps.json": b"{}"}
ELF = pathlib.Path("native/elf/App").read_bytes()
write("single/elf", single_file(ELF, FILES))
write("single/pe", single_file(pathlib.Path("native/other/app.exe").read_bytes(), FILES, compress=True))
write("single/macho", single_file(pathlib.Path("native/other/macho.o").read_bytes(), FILES))
write("single/claims-4GiB", single_file(ELF, FILES, compress=True, claim=4 << 30))
write("claims-2GiB.dll", xalz(SHOP, claim=(2 << 30) - 1))

IMAGE = "lib/arm64-v8a/libaot-Shop.dll.so"
MANIFEST = "Hash 32     Hash 64             Blob ID  Blob idx  Name\n0x1  0x2  000      0001      Odd\n0x3  0x4  000      0000      Shop\n"
write("assemblies.blob", old_store([xalz(SHOP), ODD]))
write("libassembly-store.so", wrapped(new_store({"Shop.dll": xalz(SHOP), "Odd.dll": ODD})))
for store_version in (3, 4):
    write(f"zstd-{store_version}.blob", new_store({"Shop.dll": xazs(SHOP), "Odd.dll": ODD}, store_version))
write("libaot-Shop.dll.so", mono_image(185, "-s"))
write("with-symbols.so", mono_image(185))
write("future.so", mono_image(999, "-s"))
STRIPPED = (OUT / "libaot-Shop.dll.so").read_bytes()
package("old.apk", {"assemblies/assemblies.blob": (OUT / "assemblies.blob").read_bytes(), "assemblies/assemblies.manifest": MANIFEST, IMAGE: STRIPPED})
package("new.apk", {"lib/arm64-v8a/libassembly-store.so": (OUT / "libassembly-store.so").read_bytes(), IMAGE: STRIPPED, "classes.dex": bytes(100)})

WEBCIL = pathlib.Path("il/Shop.abc123xyz0.wasm").read_bytes()
write("site/_framework/Shop.abc123xyz0.wasm", WEBCIL)
write("site/_framework/Shop.abc123xyz0.wasm.gz", gzip.compress(WEBCIL, mtime=0))
write("site/_framework/Shop.abc123xyz0.wasm.br", subprocess.run(["brotli", "-c"], input=WEBCIL, capture_output=True, check=True).stdout)
write("site/index.html", b"<html></html>\n")

# One import, and then three functions of 3, 5 and 7 bytes.
BODIES = b"".join(bytes([2 + extra, 0]) + b"\1" * extra + b"\x0b" for extra in (0, 2, 4))
SECTIONS = {1: b"\1\x60\0\0", 2: b"\1" + text("env") + text("log") + b"\0\0", 3: b"\3\0\0\0", 10: b"\3" + BODIES}
write("wasm/dotnet.native.k3j2h1g0f9.wasm", b"\0asm\1\0\0\0" + b"".join(bytes([number, len(body)]) + body for number, body in SECTIONS.items()))
write("wasm/dotnet.native.z9y8x7w6v5.js.symbols", b"0:log\n1:mono_aot_Shop_get_method\n2:corlib_System_Math_Abs_int\n3:icu::open\\28int\\29\n")
