"""A baseline and a build of each kind. Each maker fills an empty folder and returns the two paths."""
import csv
import gzip
import io
import pathlib
import shutil
import subprocess
import sys
import tarfile
import zipfile

DATA = pathlib.Path(__file__).resolve().parent.parent.parent / "testdata"
sys.path.append(str(DATA / "source"))
import containers  # noqa: E402

PROGRAM = None
NATIVE = "Release/net10.0/linux-x64/native"


def whybig(*arguments):
    run = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", errors="replace")
    assert run.returncode in (0, 1, 2), (arguments, run.stderr)
    return run


def rows_of(run):
    return list(csv.DictReader(io.StringIO(run.stdout)))


def read(name):
    return (DATA / name).read_bytes()


def write(root, files):
    for name, contents in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(contents)
    return root


def write_zip(path, files):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return path


def write_tgz(path, files):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        archive.add(write(path.parent / "package", files), "package")
    shutil.rmtree(path.parent / "package")
    return path


def copies(*sources):
    def make(folder):
        made = [folder / side / source.name for side, source in zip("ab", sources)]
        for source, copy in zip(sources, made):
            copy.parent.mkdir()
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
        return made
    return make


def written(files_of, name="app", store=write):
    return lambda folder: [store(folder / side / name, files_of(side == "b")) for side in "ab"]


def project(is_new):
    build = "aot/after" if is_new else "aot/before"
    return {"App.csproj": b"", "obj/project.assets.json": read("settings/project.assets.json"),
            f"obj/{NATIVE}/App.ilc.rsp": read("settings/App.ilc.rsp"),
            **{f"obj/{NATIVE}/{name}": read(f"{build}/{name}") for name in ("App.mstat", "App.scan.dgml.xml")},
            **{f"bin/{NATIVE}/{name}": read(f"{build}/{name}") for name in ("App", "App.dbg")}}


def shop(is_new):
    return read("code/regex/Shop.dll" if is_new else "code/base/Shop.dll")


def publish_folder(is_new):
    return {"Shop.dll": shop(is_new), "Shop.pdb": read("code/regex/Shop.pdb" if is_new else "code/base/Shop.pdb"),
            "Odd.dll": read("precompiled/x64/Odd.dll"), "libSkiaSharp.pdb": bytes(5000 if is_new else 10)}


def site(is_new):
    script = b"let a = 1;\n" * (900 if is_new else 100)
    assets = {f"_framework/{path.name}": path.read_bytes() for path in (DATA / "packages/site/_framework").iterdir()}
    return {**assets, "index.html": b"<html>", "app.js": script, "app.js.gz": gzip.compress(script, mtime=0)}


def apk(is_new):
    manifest = b"0x1 0x2 000 0001 Odd\n0x3 0x4 000 0000 Shop\n"
    return {"assemblies/assemblies.blob": containers.old_store([containers.xalz(shop(is_new)), read("il/Odd.dll")]),
            "assemblies/assemblies.manifest": manifest, "AndroidManifest.xml": b"<manifest/>" * (90 if is_new else 9)}


def app_bundle(is_new):
    return {"BundleConfig.pb": b"1", "BUNDLE-METADATA/proguard.map": b"a -> b\n" * 50, "base/root/Shop.dll": shop(is_new),
            "base/lib/x86/libapp.so": read("native/elf/App"), "base/lib/arm64-v8a/libodd.so": read("il/Odd.dll")}


def moved_tool(is_new):
    return {f"tools/{'any' if is_new else 'net10.0'}/Shop.dll": shop(is_new), "index.html": b"<html>"}


def single_file(is_new):
    files = {"Shop.dll": shop(is_new), "Odd.dll": read("il/Odd.dll"), "App.deps.json": b"{}"}
    return {"App": containers.single_file(read("native/elf/App"), files, compress=True), "index.html": b"<html>"}


def binary_with_symbols(is_new):
    return {name: read(f"aot/{'after' if is_new else 'before'}/{name}") for name in ("App", "App.dbg")}


PAIRS = {
    "an executable with its mstat": copies(DATA / "aot/before", DATA / "aot/after"),
    "a project": written(project),
    "lone mstats": copies(DATA / "tiny/before", DATA / "tiny/after"),
    "trimmed IL": copies(DATA / "trimmed-base", DATA / "trimmed-regex"),
    "a publish folder": written(publish_folder),
    "a binary with its symbols": written(binary_with_symbols),
    "an iOS app": copies(DATA / "native/ios", DATA / "native/ios"),
    "a site": written(site),
    "a package": written(apk, "App.apk", write_zip),
    "an app bundle": written(app_bundle, "App.aab", write_zip),
    "a compressed tar": written(moved_tool, "tool.tgz", write_tgz),
    "an unpacked package": written(apk),
    "a single file": written(single_file),
    "bloaty reports": copies(DATA / "bloaty/mono-wasm-sample.tsv", DATA / "bloaty/mono-wasm-sample.tsv"),
}


def corpus_pairs(corpus):
    pairs = [("shop-base", "shop-regex"), ("packaged/r2r-base", "packaged/r2r-markdig"), ("trimmed-base", "trimmed-regex"),
             ("packaged/maui-preview.apk", "packaged/maui-net8.apk"), ("shipped/notes-base", "shipped/notes-markdig")]
    return {after: copies(corpus / before, corpus / after) for before, after in pairs}
