#!/usr/bin/env python3
"""Holds the program to the corpus: real builds, with answers that other tools gave.

usage: check.py PROGRAM CORPUS UNPACKED

ONLY in the environment chooses the checks whose names have that text.
"""
import collections
import concurrent.futures
import csv
import io
import itertools
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import traceback
import zipfile

PROGRAM, CORPUS, UNPACKED = (pathlib.Path(argument).resolve() for argument in sys.argv[1:])
TESTS = pathlib.Path(__file__).resolve().parents[1]
MSTAT = ["--measure", "mstat"]
GROUPINGS = ["owner", "namespace", "kind", "generic", "flat"]
csv.field_size_limit(1 << 30)
os.chdir(UNPACKED)
CHECKS = []


def check(function):
    CHECKS.append(function)


def run(*arguments, status=0, **options):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, **options)
    assert result.returncode == status, (arguments, result.returncode, result.stderr)
    return result.stdout.decode()


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv"), newline="")))


def table(path):
    with open(path, encoding="utf-8", errors="replace") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def mstat_totals():
    """The table also has rows for builds that the corpus does not ship."""
    return [answer for answer in table(CORPUS / "mstat-totals.tsv") if (CORPUS / "cases" / f"{answer['case']}.tar.zst").exists()]


def recorded_methods(case):
    with open(f"{case}/records.tsv", encoding="utf-8") as file:
        return [(cells[1], int(cells[4])) for cells in (line.split("\t") for line in file) if cells[0] == "method"]


def summed(pairs):
    sums = collections.Counter()
    for key, size in pairs:
        sums[key] += int(size)
    return +sums


def assert_adds_up(listed, total, what):
    whole, part = ("delta", "self_delta") if "delta" in listed[0] else ("size", "self")
    assert int(listed[0][whole]) == sum(int(row[part]) for row in listed) == int(total), what


def assert_near(figure, wanted, share):
    assert abs(int(figure) - wanted) <= abs(wanted) * share, (figure, wanted)


def named(listed, tail):
    return next(row for row in listed if row["name"].endswith(tail))


@check
def mstat_totals_under_every_grouping():
    for answer in mstat_totals():
        case = answer["case"]
        for grouping in ["owner"] if case.startswith("big") else GROUPINGS:
            assert_adds_up(rows("list", case, "--by", grouping, *MSTAT), answer["total"], (case, grouping))
        assert len(rows("list", case, case)) == 1, case


@check
def method_bytes_by_assembly():
    cases = [answer["case"] for answer in mstat_totals() if os.path.exists(answer["case"] + "/records.tsv")]
    assert cases
    for case in cases:
        listed = summed((row["assembly"], row["self"]) for row in rows("list", case, *MSTAT) if row["kind"] == "method")
        assert listed == summed(recorded_methods(case)), case


@check
def bloaty_totals_under_every_grouping():
    for answer in table(CORPUS / "bloaty-totals.tsv"):
        path = "bloaty/" + answer["file"]
        assert_adds_up(rows("list", path, "--vm"), answer["vmsize"], path)
        for grouping in GROUPINGS + ["source"]:
            assert_adds_up(rows("list", path, "--by", grouping), answer["filesize"], (path, grouping))


@check
def the_odd_pair_is_quiet():
    changed = [int(row["self_delta"]) for row in rows("list", "odd-before", "odd-after") if int(row["self_delta"])]
    assert sorted(changed) == [11, 15, 33, 51], changed
    causes = [row for row in rows("causes", "odd-before", "odd-after") if row["kind"] == "cause" and row["depth"] == "1"]
    assert [row["delta"] for row in causes] == ["33"], causes


@check
def causes_name_the_call():
    for pair, wanted in {
        ("shop-base", "shop-regex"): [("Validator.IsName", "Regex.IsMatch", 380000)],
        ("shop-base", "shop-all"): [("Receipt.Render", "XElement", 800000), ("Validator.IsName", "Regex", 300000), ("Tax.Apply", "BigInteger", 180000)],
        ("events-net8", "events-net9"): [(".NET 8.0.x → 9.0.x", "<Module>..cctor", 200000)],
        ("api-before", "api-after"): [("Weather.Fetch", "HttpClient", 2000000), ("Search.Open", "Queryable", 500000)],
        ("trimmed-base", "trimmed-regex"): [("Validator.IsName", "Regex.IsMatch", 1)],
    }.items():
        total, *causes = rows("causes", *pair, "--depth", "1", *[] if "trimmed" in pair[0] else MSTAT)
        assert sum(int(row["delta"]) for row in causes) == int(total["delta"]), pair
        for row, (name, leads_to, least) in zip(causes, wanted):
            assert name in row["name"] and leads_to in row["leads_to"] and int(row["delta"]) >= least, row


@check
def savings_match_real_rebuilds():
    for name, items, executable in [("Validator.IsName", 338598, 399584), ("Receipt.Render", 888726, 1228288), ("Tax.Apply", 43420, 53472)]:
        full = rows("saves", name, "shop-all-full")[0]
        assert full["basis"] == "full-graph"
        assert_near(full["size"], items, 0.1)
        assert_near(full["estimated_file_size"], executable, 0.2)
        ceiling = rows("saves", name, "shop-all")[0]
        assert ceiling["basis"] == "at-most" and int(ceiling["size"]) >= items


@check
def why_reaches_the_caller():
    for case in ["shop-regex", "shop-osx-regex", "trimmed-regex", "trimmed-regex-dgml"]:
        assert any("Validator.IsName" in row["name"] for row in rows("why", "Regex.IsMatch", case)), case


@check
def mono_symbols_find_their_owners():
    report = "bloaty/mono-wasm-after.tsv"
    assert_near(named(rows("list", report, "--depth", "1"), "System.Text.RegularExpressions")["size"], 1065324, 0.03)
    methods = [row for row in rows("list", report, "--assemblies", "mono-after") if row["kind"] == "method"]
    resolved = sum(int(row["self"]) for row in methods if row["name"].endswith(")"))
    assert resolved >= 0.99 * sum(int(row["self"]) for row in methods) > 0
    generics = rows("list", "bloaty/mono-wasm-base.tsv", report, "--assemblies", "mono-base", "--assemblies", "mono-after", "--by", "generic", "--depth", "1")
    assert [(row["copies_delta"], row["delta"]) for row in generics if "Enum.TryParseByValueOrName" in row["name"]] == [("17", "14494")]


@check
def binaries_agree_with_bloaty():
    for binary, report in [("shop-regex/Shop", "elf-regex"), ("shop-osx-regex/Shop", "macho-regex"), ("mono-after/dotnet.native.wasm", "mono-wasm-after")]:
        report = f"bloaty/{report}.tsv"
        total, *sections = rows("list", binary, "--by", "source", "--depth", "1")
        assert int(total["size"]) == os.path.getsize(binary)
        # Bracketed and unnamed rows are headers and padding, which the two tools name differently.
        assert summed((row["name"], row["size"]) for row in sections if row["name"][:1] not in "[(") == \
            summed((row["sections"], row["filesize"]) for row in table(report) if row["sections"][:1] not in "[("), binary
        assemblies = {row["name"] for row in rows("list", report, "--depth", "1") if row["kind"] == "assembly"}
        assert assemblies >= {"Shop", "System.Private.CoreLib", "System.Text.RegularExpressions"}, report


@check
def every_byte_of_the_file():
    checked = 0
    for answer in mstat_totals():
        mstat = next(pathlib.Path(answer["case"]).glob("*.mstat"))
        if mstat.with_suffix("").is_file():
            listed = rows("list", answer["case"], "--by", "file")
            assert_adds_up(listed, mstat.with_suffix("").stat().st_size, mstat)
            assert sum(int(row["size"]) for row in listed if row["name"] == "Unexplained") < 0.03 * int(listed[0]["size"]), mstat
            checked += 1
    assert checked
    assert_adds_up(rows("list", "shop-base", "shop-regex", "--by", "file"), 527264, "Shop")


def executables_with_symbols():
    for mstat in sorted(pathlib.Path().glob("**/*.mstat")):
        executable = pathlib.Path(str(mstat.with_suffix("")).replace("/obj/", "/bin/"))
        if executable.is_file() and ("osx" in str(mstat) or os.path.exists(f"{executable}.dbg")):
            yield mstat, executable


@check
def every_byte_has_an_owner():
    cases = list(executables_with_symbols())
    assert len(cases) > 25
    for mstat, executable in cases:
        assert "whole" not in run("list", mstat, "--depth", "1"), mstat
        for grouping in GROUPINGS + ["file"]:
            assert_adds_up(rows("list", mstat, "--by", grouping, "--depth", "2"), executable.stat().st_size, (mstat, grouping))
        top = summed((row["name"], row["size"]) for row in rows("list", mstat, "--depth", "1"))
        assert top["Runtime tables"] + top["File structure"] < 0.05 * (top["Total"] - top.get("Symbol tables", 0)), mstat


@check
def advice_is_near_the_rebuilds():
    """The savings are those of the corpus's README."""
    stack, cultures, size, fold = "StackTraceSupport=false", "InvariantGlobalization=true", "OptimizationPreference=Size", "IlcFoldIdenticalMethodBodies=true"
    notes = {stack: 290944, cultures: 213952, size: 114496, fold: 77824}
    orders = {stack: 512112, cultures: 202256, size: 179696, fold: 176128}
    for case, savings in {"notes/full": notes, "notes/base": notes, "orders/base": orders, "orders/events": {"EventSourceSupport=false": 1144624},
                          "orders/full": {**orders, "creates BrotliStream": 893216, "creates XElement": 566336}}.items():
        advice = rows("advise", case)
        for name, saving in savings.items():
            figure = next(int(row["saves"]) for row in advice if name in row["name"])
            assert abs(figure - saving) < (0.5 if name in (size, fold) else 0.2) * saving, (case, name, figure)
        assert not any("UseSystemResourceKeys" in row["name"] for row in advice), case


@check
def advice_leaves_out_what_is_chosen():
    for case, chosen in {"notes/nostack": ["StackTraceSupport", "IlcFold"], "notes/invariant": ["InvariantGlobalization"], "notes/net8": ["IlcFold"],
                         "orders/base": ["EventSource", "UseSizeOptimizedLinq"]}.items():
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(case, f"{scratch}/bare", ignore=shutil.ignore_patterns("*.rsp"), copy_function=lambda source, copy: os.symlink(os.path.abspath(source), copy))
            for build in [case, f"{scratch}/bare"]:
                names = [row["name"] for row in rows("advise", build)]
                assert "OptimizationPreference=Size" in names and not any(name.startswith(tuple(chosen)) for name in names), (build, names)


@check
def one_build_is_split_by_what_keeps_it():
    for case in ["orders/full", "notes/full", "notes/rooted", "notes/net8", "net11/async", "shop-osx-regex", "shop-win", "api-after-full"]:
        assert_adds_up(rows("causes", case), int(rows("list", case, "--depth", "0")[0]["size"]), case)
    calls = {row["name"].rpartition(".")[2]: int(row["size"]) for row in reversed(rows("causes", "orders/full", "--depth", "2"))}
    assert abs(calls["BrotliStream"] - 893216) < 9000 and calls["CreateApplicationBuilder"] > 10**6, calls


@check
def the_tables_have_their_measured_sums():
    """The sums are those of the corpus's note on the format."""
    for case, sums in {"shop-base": (351135, 100228, 43439, 74904, 20353), "shop-regex": (654795, 153252, 77334, 122205, 28977)}.items():
        every = rows("list", case)
        owned = [row for row in every if row["kind"] not in ("section", "blob")]
        managed = [row for row in owned if row["kind"] != "symbol"]
        found = [sum(int(row[column]) for row in listed for column in columns) for listed, columns in
                 [(managed, ["code", "padding"]), (owned, ["unwind"]), (owned, ["gc_info"]), (every, ["dehydrated"]), (owned, ["stack_trace"])]]
        for figure, wanted in zip(found, sums):
            assert_near(figure, wanted, 0.001)


@check
def metadata_agrees_with_the_compilers_log():
    """A record's size is the distance to the next handle in the log, and the log lists what each needs."""
    for case in ["hello-net8", "hello-net9", "hello-net10"]:
        listed = rows("list", case)
        blob = int(rows("list", case, "--select", "Metadata", *MSTAT)[0]["size"])
        log = pathlib.Path(case, "Hello.metadata.csv").read_text("utf-8", "replace")
        mask = (1 << 25 if case == "hello-net10" else 1 << 24) - 1
        records = re.findall(r'^([0-9a-f]{8}), (\w+), "(.*?)", "([0-9a-f ]*)"$', log, re.M | re.S)
        offsets = [int(record[0], 16) & mask for record in records]
        sizes = {record[0]: end - start for record, start, end in zip(records, offsets, offsets[1:] + [blob])}
        assert sum(int(row["metadata"]) for row in listed if row["kind"] != "blob") == sum(sizes.values()), case
        # A type has at least its own record, and at most all that it and its fields and methods reach.
        needs = {handle: (kind, children.split()) for handle, kind, _, children in records}
        owned = summed((row["name"], row["metadata"]) for row in listed if row["kind"] == "type")
        types = [(handle, name.split()[0]) for handle, kind, name, _ in records if kind == "TypeDefinition" and re.fullmatch(r"(\w+\.)+\w+( .*)?", name)]
        names = collections.Counter(name for _, name in types)
        types = [(handle, name) for handle, name in types if names[name] == 1]
        assert len(types) > 200
        for handle, name in types:
            reached, waiting = set(), [handle]
            while waiting:
                reached.add(record := waiting.pop())
                waiting += [each for each in needs[record][1] if each in needs and each not in reached and not needs[each][0].endswith("Definition")]
            assert sizes[handle] <= owned[name] <= sum(sizes[each] for each in reached), (case, name)


@check
def one_cause_has_the_files_change():
    for before, after, cause in [("orders/base", "orders/nobrotli", "ArchiveSink.WriteAsync"), ("orders/base", "orders/regex", "Sku.IsValid"),
                                 ("orders/base", "orders/webhook", "Program.Main registers WebhookSink"), ("shop-base", "shop-regex", "Validator.IsName"),
                                 ("shop-osx-base", "shop-osx-regex", "Validator.IsName")]:
        listed = rows("causes", before, after, "--depth", "1")
        change = int(listed[0]["delta"]) - sum(int(row["delta"]) for row in listed if row["name"] == "Symbol tables")
        assert_near(abs(int(named(listed, cause)["delta"])), abs(change), 0.1)


KNOWN_CHANGES = [
    ("orders/regex", "call", "Sku.IsValid"), ("orders/webhook", "reflection", "Main registers WebhookSink"),
    ("orders/nobrotli", "call", "ArchiveSink.WriteAsync"), ("orders/events", "setting", "EventSourceSupport false → true"),
    ("orders/speed", "setting", "OptimizationPreference (unset) → Speed"), ("orders/polly", "package", "Polly.Core 8.2.0 → 8.9.1"),
    ("notes/markdig", "package", "Markdig 0.31.0 → 1.6.0"),
    ("notes/annotation", "reflection", "Settings is kept for reflection by the annotation on Binder.Bind<>"),
    ("notes/dynamic", "reflection", "LegacyImport is kept for reflection by [DynamicDependency] on Vault.LoadAsync"),
    ("notes/rooted", "root", "Notes.Core is a root"), ("notes/rdxml", "root", "rd.xml roots code in Markdig"),
    ("notes/resource", "resource", "font.woff is embedded in Notes.Render"), ("notes/nostack", "setting", "StackTraceSupport true → false"),
    ("notes/invariant", "setting", "InvariantGlobalization false → true"), ("notes/net8", "runtime", ".NET 10.0.12 → 8.0.31"),
]


@check
def the_first_cause_is_what_was_done():
    for case, how, words in KNOWN_CHANGES:
        pair = case.split("/")[0] + "/base", case
        total, first, *others = rows("causes", *pair)
        assert first["how"] == how and words in first["name"], (case, first)
        assert 0.75 <= int(first["delta"]) / int(total["delta"]) <= 1.25, (case, first)
        assert not [row for row in others if row["name"] == row["leads_to"]], case
        assert run("report", *pair, "--format", "md").split("<details>")[0].count("\n") <= 20, case
    assert "InitializeDefaultEventSources" in run("causes", "events-net8", "events-net9").splitlines()[7]


@check
def versions_are_read_from_mstats_alone():
    with tempfile.TemporaryDirectory() as folder:
        for case in "base", "markdig", "net8":
            shutil.copytree(next(pathlib.Path("notes", case).glob("*/obj/*/*/*/native")), f"{folder}/{case}", ignore=shutil.ignore_patterns("*.rsp"))
        for case, name in ("markdig", "Markdig 0.31.0 → 1.6.0"), ("net8", ".NET 10.0.x → 8.0.x"):
            assert rows("causes", f"{folder}/base", f"{folder}/{case}", "--depth", "1")[1]["name"] == name


@check
def why_is_short():
    steps = run("why", "ArchiveSink.WriteAsync", "orders/base").splitlines()[2:]
    assert len(steps) == 4 and "Pump.ExecuteAsync" in steps[1] and "registers it" in steps[3], steps
    assert not [row for row in rows("why", "Orders.Infra", "orders/base")[1:] if row["name"].startswith("Orders.Infra")]
    assert run("why", "System.Net.Http.HttpClient", "orders/webhook").splitlines()[2].endswith(" HttpClient")


@check
def savings_are_the_files_bytes():
    for name, rebuilt in [("Invoice.Render", 566336), ("BrotliStream", 893216)]:
        assert_near(rows("saves", name, "orders/full")[0]["size"], rebuilt, 0.02)
    assert any("ArchiveSink" in row["name"] for row in rows("why", "brotli", "orders/base"))


@check
def archives_give_what_folders_give():
    pair = {"before": "shop-base", "after": "shop-regex"}
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(f"{folder}/both.zip", "w") as both:
            for side, case in pair.items():
                with tarfile.open(f"{folder}/{side}.tgz", "w:gz", compresslevel=1) as tar:
                    tar.add(case)
                with zipfile.ZipFile(f"{folder}/{side}.zip", "w", zipfile.ZIP_DEFLATED) as one:
                    for file in sorted(pathlib.Path(case).iterdir(), reverse=True):
                        one.write(file)
                        both.write(file, f"{side}/{file.name}")
        for command in ["list", "causes"]:
            wanted = rows(command, *pair.values())
            assert rows(command, f"{folder}/both.zip") == wanted
            for ending in ["zip", "tgz"]:
                assert rows(command, f"{folder}/before.{ending}", f"{folder}/after.{ending}") == wanted
            piped = run(command, "shop-base", "-", "--format", "csv", input=pathlib.Path(folder, "after.tgz").read_bytes())
            assert piped == run(command, *pair.values(), "--format", "csv")


@check
def bundles_open_down_to_methods():
    for grouping in ["owner", "extension"]:
        assert_adds_up(rows("list", "mono-base", "mono-after", "--by", grouping), 5645585, grouping)
    inside = rows("list", "mono-after", "--select", "dotnet.native.wasm")
    assert_adds_up(inside, os.path.getsize("mono-after/dotnet.native.wasm"), "wasm")
    assert any(row["kind"] == "method" and "RegexParser.ScanRegex(" in row["name"] for row in inside)


@check
def il_bytes_by_method():
    for case in ["trimmed-base", "trimmed-regex"]:
        by_kind = rows("list", case, "--by", "kind", "--depth", "99")
        start = next(index for index, row in enumerate(by_kind) if row["name"] == "Methods") + 1
        bodies = itertools.takewhile(lambda row: row["depth"] != "1", by_kind[start:])
        listed = collections.Counter((row["assembly"], int(row["self"])) for row in bodies if row["kind"] == "method")
        recorded = collections.Counter(recorded_methods(case))
        # A body that several methods share counts for one, and is 0 for the others.
        assert all(size == 0 for _, size in listed - recorded), case
        assert {method for method in recorded if method[1]} <= set(listed), case


@check
def figures_do_not_depend_on_how_they_are_asked():
    for inputs in [("shop-base", "shop-regex"), ("trimmed-base", "trimmed-regex"), ("hello-net10",)]:
        subprocess.run([sys.executable, TESTS / "screen/properties.py", PROGRAM, "1", " ".join(str(UNPACKED / each) for each in inputs)], check=True)


def is_used(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True).returncode == 0


@check
def companions_go_only_with_their_own_builds():
    """`full` is its base with more edges. Settings and resources do not show in a scan graph."""
    def program(mstat):
        return re.sub("/full$", "/base", re.sub("-full$", "", "/".join(mstat.parts[:-1][:2])))
    mstats = [mstat for mstat in sorted(pathlib.Path().glob("**/*.mstat")) if not mstat.parts[0].startswith("big")]
    one_scan = [{"notes/base", "notes/resource", "notes/nostack"}, {"orders/base", "orders/speed"}]
    with tempfile.TemporaryDirectory() as folder:
        for other in mstats:
            executable = pathlib.Path(str(other.with_suffix("")).replace("/obj/", "/bin/"))
            bare = shutil.copy(executable, folder) if executable.is_file() else None
            for mstat in mstats:
                is_own = program(mstat) == program(other)
                assert not bare or is_used("list", mstat, "--binary", bare, "--depth", "0") == is_own, (mstat, executable)
                if mstat.name != other.name or not is_own and any({program(mstat), program(other)} <= each for each in one_scan):
                    continue
                for graph in other.parent.glob("*.dgml.xml"):
                    assert is_used("why", "StartupCodeMain", mstat, "--graph", graph) == is_own, (mstat, graph)
    assert not is_used("why", "Validator.IsName", "trimmed-base", "--graph", "trimmed-regex")
    assert not is_used("why", "Validator.IsName", "trimmed-regex", "--graph", "trimmed-base")


@check
def nothing_is_misread():
    assert rows("list", "shop-osx-base/Shop", "--section", "__text")[0]["size"] == "369208"
    assert "846,489" in run("report", "api-before", "api-after", "--budget", "System.Net=+100KiB", status=1)
    assert "absent" in run("report", "shop-base", "--budget", "System.Text.RegularExpressions=0B")
    assert [row["name"] for row in rows("why", "System.Text.RegularExpressions", "trimmed-regex")[1:]] == ["Shop.Validator.IsName(string)"]


def own_sizes(*arguments):
    sizes = collections.Counter()
    for row in rows("list", *arguments):
        if row["kind"] == "method":
            sizes[row["name"]] += int(row["self"])
    return sizes


@check
def single_files_open_to_methods():
    changes = rows("list", "packaged/single-base", "packaged/single-markdig", "--depth", "9")
    assert changes[1]["name"] == "Markdig.dll" and any(row["kind"] == "method" for row in changes)
    inside = rows("list", "packaged/single-compressed", "--depth", "20")
    assert sum(int(row["self"]) for row in inside) == os.path.getsize("packaged/single-compressed/Notes")
    assert any(row["name"].startswith("Markdig.Markdown.ToHtml(") for row in inside)


@check
def stripped_mono_images_match_the_format_note():
    for name, code, plain in [("System.Private.CoreLib", 657_304, 581_840), ("Mono.Android", 74_560, 68_176), ("System.Linq", 19_680, 19_664)]:
        image = rows("list", "packaged/maui-net8.apk", "--select", f"libaot-{name}.dll.so")
        assert sum(int(row["self"]) for row in image if row["kind"] == "method") == plain
        others = sum(int(row["self"]) for row in image if row["name"] == "Instantiations and wrappers")
        assert 0 <= code - plain - others <= 16, (name, others)
    assert "3,325,587" in run("report", "packaged/maui-net8.apk", "--budget", "4MiB")


@check
def a_mono_image_gives_the_same_methods_without_its_symbols():
    """The preview package's images have symbols. A section of type 0 is not read."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile("packaged/maui-preview.apk") as package:
        package.extractall(folder)
        path = next(pathlib.Path(folder).glob("lib/*/libaot-System.Private.CoreLib.dll.so"))
        image = bytearray(path.read_bytes())
        table, count = int.from_bytes(image[0x28:0x30], "little"), int.from_bytes(image[0x3c:0x3e], "little")
        for kind in range(table + 4, table + 64 * count, 64):
            image[kind] = 0 if image[kind] == 2 else image[kind]
        with_symbols = own_sizes(folder, "--select", path.name)
        path.write_bytes(image)
        without = own_sizes(folder, "--select", path.name)
    # With symbols, a generic method's code is in the rows of its instantiations.
    plain = [name for name in without if with_symbols[name]]
    assert set(without) <= set(with_symbols) and len(plain) > 400
    assert all(0 <= without[name] - with_symbols[name] < 16 for name in plain)


@check
def ready_to_run_code_goes_to_methods():
    code = own_sizes("packaged/r2r-base/Markdig.dll", "--by", "kind", "--select", "Precompiled code")
    assert len(code) > 1500 and sum(code.values()) > 0.3 * os.path.getsize("packaged/r2r-base/Markdig.dll")


@check
def the_first_cause_is_the_same_without_symbols():
    with tempfile.TemporaryDirectory(dir=".") as folder:
        for case in ["orders/base", "notes/base", *(case for case, _, _ in KNOWN_CHANGES)]:
            shutil.copytree(case, f"{folder}/{case}", copy_function=os.link, ignore=shutil.ignore_patterns("*.dbg"))
        for case, _, _ in KNOWN_CHANGES:
            pair = case.split("/")[0] + "/base", case
            wanted, found = (rows("causes", *(root + each for each in pair), "--depth", "1")[1] for root in ["", f"{folder}/"])
            assert found["name"] == wanted["name"], (case, found)
            assert_near(found["delta"], int(wanted["delta"]), 0.15)


def llvm(tool, *arguments):
    return subprocess.check_output([pathlib.Path(subprocess.check_output(["llvm-config", "--bindir"], text=True).strip(), f"llvm-{tool}"), *arguments], text=True)


def plain(name):
    return re.sub(r"[^A-Za-z0-9]", "", name)


def is_named_by(symbol, owner, method):
    """A symbol has only letters and digits, its instantiations in brackets, and a number if it is an overload."""
    while (shorter := re.sub(r"(?<=[^_])<[^<>]*>", "", symbol)) != symbol:
        symbol = shorter
    symbol = plain(re.sub(r"__[A-Za-z_]+_F[0-9A-F]{64}__", "", symbol))  # a file-local type's prefix
    short_names = {"System.Boolean": "Bool", "System.Byte": "UInt8", "System.SByte": "Int8"}
    owner = short_names.get(owner, re.sub(r"^System\.(?=(Object|String|Char|U?Int\d\d|U?IntPtr|Single|Double)$)", "", owner))
    owner = plain(re.sub(r"<(,*)>(?=\.|$)", lambda arity: str(len(arity[1]) + 1), owner))
    name = owner + plain(method.rsplit("(", 1)[0])
    return name in symbol and re.fullmatch(r"(Unbox)?\d*", symbol.rpartition(name)[2]) is not None


@check
def a_stripped_executable_names_its_methods_as_its_symbols_do():
    executables = [str(path)[:-4] for path in sorted(pathlib.Path().rglob("*.dbg")) if "nostack" not in path.parts and path.with_suffix("").exists()]
    for path in executables + ["shop-osx-base/Shop", "shop-osx-regex/Shop"]:
        is_mac = path.startswith("shop-osx")
        symbols = collections.defaultdict(list)
        for address, name in re.findall(r"^([0-9a-f]+) [tTsS] (.*)", llvm("nm", path + ".dbg" * (not is_mac)), re.M):
            symbols[int(address, 16)].append(name)
        address = int(re.search(r"__managedcode +\w+ (\w+)", llvm("objdump", "-h", path))[1], 16)
        with tempfile.TemporaryDirectory() as folder:
            llvm("strip", path, "-o", f"{folder}/App")
            code = next(row for row in rows("list", f"{folder}/App", "--by", "source", "--depth", "1") if "__managedcode" in row["name"])
            methods = [line.split("\t") for line in subprocess.check_output([PROGRAM.with_name("corpus-methods"), f"{folder}/App"], text=True).splitlines()]
        shift = 1 << 32 if is_mac else address - int(re.search(r"__managedcode +PROGBITS +\w+ (\w+)", llvm("readelf", "-S", path))[1], 16)
        sums = summed((any(is_named_by(symbol, owner, method) for symbol in symbols[int(offset) + shift]), length) for offset, length, owner, method in methods)
        assert sums[True] > 0.9 * int(code["code"]) and sums[False] < 0.005 * int(code["code"]), (path, sums)


@check
def shipped_il_has_the_true_causes():
    """The trimmer removes [DynamicDependency], so that case gives the method that it kept."""
    for before, after, name in [("shipped/orders-base", "shipped/orders-regex", "Sku.IsValid"), ("shipped/orders-base", "shipped/orders-webhook", "registers WebhookSink"),
                                ("shipped/orders-noxml", "shipped/orders-base", "Invoice.Render"), ("shipped/notes-base", "shipped/notes-dynamic", "LegacyImport"),
                                ("shipped/notes-base", "shipped/notes-annotation", "Settings is kept for reflection"), ("shipped/notes-base", "shipped/notes-markdig", "Markdig 0.31.0"),
                                ("packaged/r2r-base", "packaged/r2r-markdig", "Markdig 0.31.0"), ("packaged/single-base", "packaged/single-markdig", "Markdig 0.31.0")]:
        total, first, *_ = rows("causes", before, after, "--depth", "1")
        assert name in first["name"] and int(first["delta"]) > 0.8 * int(total["delta"]), (after, first)


@check
def mono_code_goes_to_the_two_calls_that_brought_it():
    total, first, second, *_ = rows("causes", "mono-base", "mono-after", "--depth", "1")
    assert "Validator.IsName" in first["name"] and "Options.Parse" in second["name"], (first, second)
    assert int(first["delta"]) + int(second["delta"]) > 0.8 * int(total["delta"]), (first, second)


@check
def savings_beside_a_trimmers_log_are_near_the_rebuild():
    real = int(rows("list", "trimmed-base", "trimmed-regex", "--select", "*.dll", "--depth", "0")[0]["delta"])
    assert abs(int(rows("saves", "Validator.IsName", "trimmed-regex", "--depth", "0")[0]["size"]) - real) < 0.02 * real


@check
def shipped_il_predicts_savings():
    for name, without, build in [("Sku.IsValid", "orders-base", "orders-regex"), ("Invoice.Render", "orders-noxml", "orders-base"), ("WebhookSink", "orders-base", "orders-webhook")]:
        real = int(rows("list", f"shipped/{without}", f"shipped/{build}", "--depth", "0")[0]["delta"])
        assert abs(int(rows("saves", name, f"shipped/{build}", "--depth", "0")[0]["size"]) - real) < 0.2 * real, name


@check
def causes_have_the_line_of_their_call():
    for case, line in [("regex", "Orders.Domain/Domain.cs:39"), ("nobrotli", "Orders.Infra/Infra.cs:33 (before)"), ("webhook", "Orders.Worker/Program.cs:9")]:
        assert rows("causes", "orders/base", f"orders/{case}", "--depth", "1")[1]["source"] == line, case


@check
def instructions_agree_with_llvm_objdump():
    for case, option in [("shop-regex", "-Mintel"), ("shop-osx-regex", "--mattr=+v8.5a,+rcpc,+rcpc-immo,+lse,+crc,+crypto,+dotprod")]:
        listing = llvm("objdump", "-d", "-z", "--no-show-raw-insn", option, f"{case}/Shop")
        theirs = {int(address, 16): re.sub(r"\.\d*[bhsdq]$", "", word) for address, word in re.findall(r"^ *([0-9a-f]+):\s+(\S+)", listing, re.M)}
        ours = [(int(row["address"], 16), row["name"].split()[0]) for row in rows("code", ".", case) if row["kind"] == "instruction"]
        # Capstone 4 spells pointer authentication as hints.
        others = [(address, word) for address, word in ours if word not in (theirs[address], ".word", "hint")]
        assert len(ours) > 250000 and not others, others[:9]


@check
def a_method_that_only_moved_has_an_empty_diff():
    sizes = []
    for row in rows("code", ".", "shop-base", "shop-regex", "--all"):
        if row["kind"] == "method":
            sizes.append(collections.Counter())
        elif row["kind"] == "instruction":
            sizes[-1][row["status"]] += int(row["size"])
    kept = [size for size in sizes if size["same"] and size["added"] == size["removed"]]
    assert len(kept) > 2000 and sum(not size["added"] for size in kept) >= 0.98 * len(kept)


@check
def common_changes_add_up():
    for pair in [("events-net8", "events-net9"), ("orders/base", "orders/speed")]:
        total, *listed = rows("code", ".", *pair, "--depth", "1")
        assert int(total["methods"]) > 2500 and sum(int(row["delta"]) for row in listed) == int(total["delta"])


@check
def a_pack_gives_its_checkouts_answers():
    with tempfile.TemporaryDirectory() as folder:
        cases = sorted(map(str, pathlib.Path("orders").iterdir()))
        for number, case in enumerate(cases):
            pack = f"{folder}/{number}.tar.zst"
            run("pack", case, "--output", pack)
            for question in [["list"], ["advise"], ["causes", "orders/base"]]:
                # An attribute's line is found in the source, which a pack does not have.
                expected = re.sub(r"(?m)(\[JsonSerializable\].*\.cs):\d+(?=,?\r?$)", r"\1", run(*question, case, "--format", "csv"))
                assert run(*question, pack, "--format", "csv") == expected, (case, question)
            assert case != "orders/base" or os.path.getsize(pack) < 12e6
        assert [int(row["size"]) for row in rows("history", folder)] == [next(pathlib.Path(case).glob("*/bin/**/native/Orders.Worker")).stat().st_size for case in cases]


@check
def async_methods_have_their_parts():
    causes = run("causes", "net11/base", "net11/async", "--format", "csv")
    assert "StreamReader.ReadToEndAsyncInternal" in causes and "AsyncCallable" not in causes
    assert rows("list", "net11/async", "--select", "StreamReader.ReadToEndAsyncInternal")[0]["items"] == "3"


@check
def budgets_decide_the_exit_status():
    assert "Validator.IsName" in run("report", "shop-base", "shop-regex", "--budget", "+1%", "--format", "md", status=1)
    assert "within" in run("report", "shop-base", "shop-regex", "--budget", "+60%", "--format", "md")
    assert len(run("report", "big-before", "big-after", "--format", "md")) < 65536


@check
def apple_projects_and_their_packs():
    """The Catalyst case has no PDB, so its statement's two calls are not advised as one."""
    with tempfile.TemporaryDirectory() as folder:
        for name, app, saving in [("ios", "*/*/*/Shop.app/Shop", 0.05), ("catalyst", "*/*/Shop.app/Contents/MacOS/Shop", 0.15)]:
            case, pack = f"apple/shop/{name}", f"{folder}/{name}.tar.zst"
            size = next(pathlib.Path(case, "bin").glob(app)).stat().st_size
            run("pack", case, "--output", pack)
            listed = rows("list", case)
            assert_adds_up(listed, size, case)
            assert named(listed, "GC (native)")
            causes = rows("causes", case, "--depth", "1")
            assert len(causes) < 50 and "Receipt.Render" in causes[1]["name"] and "XElement" in causes[1]["leads_to"], case
            advice = rows("advise", case)
            # What a rebuild of shop-all without that call saves.
            assert_near(named(advice, "Receipt.Render creates XElement")["saves"], 1228288, saving)
            assert named(advice, "calls Regex.IsMatch") and not any(row["kind"] == "root" or "Strip" in row["name"] for row in advice), case
            for question in ["list", "causes", "advise"]:
                assert rows(question, pack) == rows(question, case), (case, question)
            for build in [case, pack]:
                run("report", build, "--budget", f"{size}B")
                run("report", build, "--budget", f"{size - 1}B", status=1)


@check
def trimmed_apps_get_no_false_advice():
    for case in sorted(pathlib.Path("shipped").iterdir()):
        advice = rows("advise", case)
        assert not [row for row in advice if re.search("trimmed|Nothing references", row["name"])], case
        debug, = [row for row in advice if row["kind"] == "file"]
        assert int(debug["saves"]) == sum(path.stat().st_size for path in case.glob("*.pdb"))
    call, = [row for row in rows("advise", "shipped/orders-webhook") if "HttpClient" in row["name"]][:1]
    assert 0 < int(call["saves"]) <= int(rows("list", "shipped/orders-base", "shipped/orders-webhook", "--depth", "0")[0]["delta"])
    assert rows("advise", call["name"], "shipped/orders-webhook")[0]["size"] == call["saves"]


@check
def a_second_abi_is_advised_against_and_is_the_cause():
    assert not rows("advise", "packaged/maui-net8.apk")
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile("packaged/maui-net8.apk") as real:
        both = shutil.copy("packaged/maui-net8.apk", f"{folder}/both.apk")
        os.chmod(both, 0o600)
        with zipfile.ZipFile(both, "a") as archive:
            for member in real.infolist():
                if re.search("arm64.v8a", member.filename):
                    archive.writestr(re.sub("arm64.v8a", "x86_64", member.filename), real.read(member), member.compress_type)
            added = [member for member in archive.infolist() if "x86_64" in member.filename]
        size, packed = sum(member.file_size for member in added), sum(member.compress_size for member in added)
        assert [(row["saves"], row["download"]) for row in rows("advise", both)] == [(str(size), str(packed))]
        assert [(row["name"], int(row["delta"])) for row in rows("causes", "packaged/maui-net8.apk", both, "--depth", "1")[1:]] == [("x86_64 was added", size)]


@check
def a_pack_gives_its_bundles_advice():
    with tempfile.TemporaryDirectory() as folder:
        for case in ["shipped/orders-base", "packaged/single-base/Notes", "packaged/r2r-base"]:
            run("pack", case, "--output", f"{folder}/pack.tar.zst")
            assert rows("advise", f"{folder}/pack.tar.zst") == rows("advise", case) != [], case


def main():
    CHECKS[:] = [each for each in CHECKS if os.environ.get("ONLY", "") in each.__name__]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [error for error in [job.exception() for job in [pool.submit(each) for each in CHECKS]] if error]
    for error in failures:
        traceback.print_exception(error)
    print(f"corpus: {len(CHECKS) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
