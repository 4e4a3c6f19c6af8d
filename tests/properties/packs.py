"""A pack has nothing that no reader asks for, however deep that lies."""
import gzip
import io
import subprocess
import tarfile
import zipfile
import zlib

from inputs import containers, read, rows_of, whybig, write, write_zip

SECRET = b"planted-secret-7f3a"
SOURCE_LINK = b"compiler-version"  # lies among the blobs of a PDB that hold its source and addresses
DWARF = b"clang version"


def zstd(contents, *flags):
    return subprocess.run(["zstd", "-qc", *flags], input=contents, capture_output=True, check=True).stdout


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return out.getvalue()


def inflated(contents, window=-15):
    try:
        return zlib.decompressobj(window).decompress(contents)
    except zlib.error:
        return b""


def every_form(contents):
    """The bytes, and all that unpacks from any place in them."""
    yield contents
    if contents.startswith(b"\x28\xb5\x2f\xfd"):
        yield from every_form(zstd(contents, "-d"))
        return
    if contents[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(contents)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                yield from every_form(archive.extractfile(member).read())
        return
    view = memoryview(contents)
    for start in range(len(contents)):
        if contents[start] & 1 and len(unpacked := inflated(view[start:])) >= len(DWARF):
            yield unpacked
            if b"MPDB" in unpacked:
                yield inflated(unpacked[unpacked.index(b"MPDB") + 8:])


def markers_in(path):
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    return {marker for file in files for form in every_form(file.read_bytes()) for marker in (SECRET, SOURCE_LINK, DWARF) if marker in form}


def wasm_with_dwarf():
    body = containers.text(".debug_str") + SECRET
    return read("native/other/mono.wasm") + bytes([0, len(body)]) + body


def secret_files():
    text = b'{"ConnectionString": "' + SECRET + b'"}\n' * 3
    embedded = read("code/embedded/Shop.dll")
    inner = {"appsettings.json": text, "Shop.dll": embedded, "de/Shop.dll": read("code/regex/Shop.dll"), "de/Shop.pdb": read("code/regex/Shop.pdb")}
    return {
        "appsettings.json": text, "appsettings.json.gz": gzip.compress(text), "app.js.map.gz": gzip.compress(text),
        "notes.txt.zst": zstd(text), "web.config": text, "app.manifest": text, "other.symbols": text, "MZ.txt": b"MZ" + text,
        "extras.zip": zipped({"a.json": text}), "Stray.pdb": b"Microsoft C/C++ MSF 7.00\r\n" + text,
        "Shop.app/Shop.dll": read("code/regex/Shop.dll"), "Shop.app/Shop.pdb": read("code/regex/Shop.pdb"),
        "Shop.app/Shop.dwarf": read("native/ios/Shop.app.dSYM/Contents/Resources/DWARF/Shop"),
        "embedded/Shop.dll": embedded, "packed/Shop.dll.gz": gzip.compress(embedded), "mono.wasm": wasm_with_dwarf(),
        "stored/App": containers.single_file(read("native/elf/App"), inner),
        "deflated/App": containers.single_file(read("native/elf/App"), inner, compress=True),
        "store/assemblies.blob": containers.new_store({"Shop.dll": containers.xalz(embedded)}),
    }


def expect_clean_and_alike(build, folder):
    assert SECRET in markers_in(build) and SOURCE_LINK in markers_in(build), "the search finds what was planted"
    packed = folder / "p.tar.zst"
    run = whybig("pack", build, "--output", packed)
    assert run.returncode == 0, run.stderr
    assert not markers_in(packed), (build.name, markers_in(packed))
    for options in (["--depth", 20], ["--measure", "packed"]):
        answers = [rows_of(whybig("list", source, *options, "--format", "csv")) for source in (build, packed)]
        assert answers[0] == answers[1] and len(answers[0]) > 3, (build.name, options, [pair for pair in zip(*answers) if pair[0] != pair[1]][:1])


def a_packed_folder_has_no_marker(folder, _):
    expect_clean_and_alike(write(folder / "app", secret_files()), folder)


def a_packed_zip_or_package_has_no_marker(folder, _):
    for name in ("app.zip", "app.ipa"):
        expect_clean_and_alike(write_zip(folder / name, secret_files()), folder)


def a_packed_single_file_has_no_marker(folder, _):
    for name in ("stored/App", "deflated/App"):
        expect_clean_and_alike(write(folder, {name: secret_files()[name]}) / name, folder)


def a_pack_keeps_the_lines_of_an_embedded_pdb(folder, _):
    build = write(folder / "app", {"Shop.dll.gz": gzip.compress(read("code/embedded/Shop.dll")), "a.txt": b"a"})
    whybig("pack", build, "--output", folder / "p.tar.zst")
    assert "Shop.cs:12" in whybig("code", "Cart.Add", folder / "p.tar.zst").stdout


TESTS = [a_packed_folder_has_no_marker, a_packed_zip_or_package_has_no_marker, a_packed_single_file_has_no_marker,
         a_pack_keeps_the_lines_of_an_embedded_pdb]
