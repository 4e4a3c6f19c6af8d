#!/usr/bin/env python3
"""Times the program on the corpus, as whole processes and in the browser. It asserts nothing.

usage: bench.py PROGRAM UNPACKED [commands | real | history | browser]

Each figure is the best of several runs on a warm cache. The environment may name peers and inputs:
SIZOSCOPE (sizoscope-cli), BLOATY, BIG_GRAPH (a build of big-after that has its graph) and
BIG_BINARY (its executable, beside its .dbg), TASKS (the project folders of Tasks before and after
five edits) and BICEP (two releases of its single file), none of which the corpus ships.
"""
import os
import pathlib
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import zipfile

import browser

PROGRAM = str(pathlib.Path(sys.argv[1]).resolve())
TESTDATA = pathlib.Path(__file__).resolve().parents[2] / "testdata"
ORDERS = "orders/base orders/webhook"
PAIRS = {"shop": "shop-base shop-regex", "api": "api-before api-after", "big": "big-before big-after"}
MSTAT, GRAPH = "*.mstat", "*.scan.dgml.xml"


def best_time(command):
    times, deadline = [], time.perf_counter() + 1
    while len(times) < 20 and (len(times) < 3 and sum(times) < 10 or time.perf_counter() < deadline):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def peak_memory(command):
    """In MB. A child of this process would inherit its peak, so a smaller one measures."""
    on_mac = sys.platform == "darwin"
    report = subprocess.run(["/usr/bin/time", *(["-l"] if on_mac else ["-f", "%M maximum resident"]), *command],
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    return int(report.split("maximum resident")[0].split()[-1]) * (1 if on_mac else 1024) / 1e6


def files_read(arguments, patterns):
    paths = [pathlib.Path(word) for word in arguments]
    return [file for path in paths for file in ([path] if path.is_file() else [found for pattern in patterns for found in path.glob(pattern) if found.is_file()])]


def measure(line, *patterns, peer=None):
    arguments = shlex.split(line)
    command = [PROGRAM, *arguments]
    took = best_time(command)
    floor = best_time(["wc", "-l", *files_read(arguments, patterns)])
    versus = ""
    if peer and peer[0]:
        other = best_time(peer)
        versus = f"  ({os.path.basename(peer[0])}: {other:.0f} ms, {other / took:.1f}x)"
    print(f"{took:8.1f} {took / floor:7.1f} {peak_memory(command):7.0f}  {line}{versus}", flush=True)


def chain(case, scratch):
    """A copy of a case in which each node of the graph needs the next, and nothing else."""
    folder = pathlib.Path(scratch, f"{case}-chain")
    folder.mkdir()
    graph = next(pathlib.Path(case).glob(GRAPH))
    nodes = [line for line in graph.read_bytes().partition(b"<Links>")[0].splitlines(True) if b'Label="(' not in line]
    links = (b'<Link Source="%d" Target="%d" Reason="call" />\n' % (node, node + 1) for node in range(sum(b"<Node " in line for line in nodes) - 1))
    (folder / graph.name).write_bytes(b"".join([*nodes, b"<Links>\n", *links, b"</Links>\n</DirectedGraph>"]))
    shutil.copy(next(pathlib.Path(case).glob(MSTAT)), folder)
    return folder


def single_file(scratch):
    """A single-file app of 100 MB: the corpus's host, with copies of its assemblies."""
    host = pathlib.Path("packaged/r2r-base/Notes").read_bytes()
    assemblies = [*pathlib.Path("packaged/r2r-base").glob("*.dll"), *pathlib.Path("mono-after").glob("*.dll")]
    body, entries = bytearray(host), []
    while len(body) < 100e6:
        data, name = assemblies[len(entries) % len(assemblies)].read_bytes(), b"%d.dll" % len(entries)
        entries.append(struct.pack("<3Q2B", len(body), len(data), 0, 1, len(name)) + name)
        body += data
    struct.pack_into("<Q", body, host.index(bytes.fromhex("8b1202b96a612038")) - 8, len(body))
    path = pathlib.Path(scratch, "Single")
    path.write_bytes(body + struct.pack("<3I41x", 6, 0, len(entries)) + b"".join(entries))
    return path


def long_report(scratch):
    path = pathlib.Path(scratch, "5-million-rows.tsv")
    with open(path, "w") as file:
        file.write("sections\tsymbols\tvmsize\tfilesize\n")
        file.writelines(f"__managedcode\tS_P_CoreLib_System_Space{n // 20000}_Type{n // 20}__Method{n}\t{n % 900 + 1}\t{n % 900 + 1}\n" for n in range(5_000_000))
    return path


def packs(scratch):
    """A folder of 50, which go round the Orders cases."""
    folder = pathlib.Path(scratch, "packs")
    folder.mkdir()
    cases = sorted(pathlib.Path("orders").iterdir())
    for number in range(50):
        if number < len(cases):
            subprocess.run([PROGRAM, "pack", cases[number], "--output", folder / f"{number}.tar.zst"], check=True)
        else:
            os.link(folder / f"{number % len(cases)}.tar.zst", folder / f"{number}.tar.zst")
    return folder


def commands(scratch):
    print("      ms  /wc -l      MB  whybig")
    for pair in PAIRS.values():
        after = pair.split()[1]
        measure(f"list {pair} --depth 1", MSTAT, peer=[os.environ.get("SIZOSCOPE"), *files_read(pair.split(), [MSTAT])])
        measure(f"report {pair}", MSTAT, GRAPH)
        for option in ["--depth 1", "--filter Xml", *(f"--by {name}" for name in ["namespace", "kind", "generic", "flat"]),
                       *(f"--format {name}" for name in ["csv", "json", "md"])]:
            measure(f"list {after} {option}", MSTAT)
    executable = ["**/Orders.Worker", "**/*.dbg"]
    measure(f"list {ORDERS} --depth 1", "**/" + MSTAT, *executable,
            peer=[os.environ.get("SIZOSCOPE"), *files_read(ORDERS.split(), ["**/" + MSTAT])])
    measure(f"list {ORDERS} --depth 1 --measure mstat", "**/" + MSTAT)
    measure(f"report {ORDERS}", "**/" + MSTAT, "**/" + GRAPH, *executable)
    measure("causes orders/base orders/events", "**/" + MSTAT, "**/" + GRAPH, *executable)
    measure("saves BrotliStream orders/full", "**/" + MSTAT, "**/" + GRAPH, *executable)
    for line in ["why Regex.IsMatch shop-regex", "why Weather.Fetch api-after", f"causes {PAIRS['shop']}", f"causes {PAIRS['api']}",
                 "why Weather.Fetch api-after-full", "saves Weather.Fetch api-after-full", "saves api-after-full",
                 "causes api-after-full", "advise api-after-full", "saves --own . api-after-full"]:
        measure(line, MSTAT, GRAPH)
    measure("advise orders/full", "**/" + MSTAT, "**/" + GRAPH, *executable)
    for line in ["code Main orders/base", "code . orders/base orders/speed"]:
        measure(line, "**/" + MSTAT, *executable)
    for case in ["shop-all", "api-after"]:
        measure(f"saves --own . {chain(case, scratch)}", MSTAT, GRAPH)
    if "BIG_GRAPH" in os.environ:
        measure(f"why CSharpCompilation.Create {shlex.quote(os.environ['BIG_GRAPH'])}", MSTAT, GRAPH)
    for report in ["mono-classic-mscorlib.tsv", "mono-wasm-after.tsv", "elf-regex.tsv", "macho-regex.csv", "libstdc++.csv"]:
        measure(f"list bloaty/{report}")
    measure(f"list {long_report(scratch)}")
    for binary in [*map(str, pathlib.Path("orders/webhook").glob("*/bin/**/native/Orders.Worker")), "shop-regex/Shop", "shop-osx-regex/Shop", "mono-after/dotnet.native.wasm", os.environ.get("BIG_BINARY", "")]:
        debug = [f"--debug-file={binary}.dbg"] * os.path.exists(binary + ".dbg")
        if os.path.exists(binary):
            measure(f"list {shlex.quote(binary)}", peer=[os.environ.get("BLOATY"), "-d", "symbols", "-n", "0", *debug, binary])
    stripped = shutil.copy(next(pathlib.Path("orders/webhook").glob("*/bin/**/native/Orders.Worker")), f"{scratch}/stripped")
    measure(f"list {stripped}")
    for line in ["list mono-base mono-after", "list trimmed-regex --depth 9", "causes trimmed-base trimmed-regex",
                 "causes shipped/orders-base shipped/orders-regex"]:
        measure(line, "*.*")
    measure(f"report {PAIRS['api']} " + " ".join(f"--budget System.{name}=+1GiB" for name in ["Linq", "Net.Http", "Text.Json", "Console"]), MSTAT, GRAPH)
    for package in ["packaged/maui-net8.apk", single_file(scratch)]:
        measure(f"list {package} --depth 1")
        measure(f"list {package} --by assembly")
    with zipfile.ZipFile(f"{scratch}/many.zip", "w", zipfile.ZIP_DEFLATED) as many:
        for number in range(1000):
            many.write("trimmed-base/Shop.dll", f"{number}.dll")
    measure(f"list {scratch}/many.zip --by kind")
    archive = shutil.make_archive(f"{scratch}/api", "zip", "api-after")
    measure(f"list {archive}")
    measure(f"why Weather.Fetch {archive}")
    for tool, ending in [("zstd", "zst"), ("gzip", "gz")]:
        packed = f"{scratch}/graph.{ending}"
        with open(packed, "wb") as file:
            subprocess.run([tool, "-c", "api-after/Api.scan.dgml.xml"], stdout=file, check=True)
        measure(f"why Weather.Fetch api-after --graph {packed}", peer=[tool, "-t", packed])


def real_programs(scratch):
    """The pairs that the environment names, and what --since adds to a publish that takes no time."""
    if "TASKS" in os.environ:
        pair = os.environ["TASKS"]
        before = shlex.quote(shlex.split(pair)[0])
        peer = [os.environ.get("SIZOSCOPE"), *files_read(shlex.split(pair), ["**/" + MSTAT])]
        measure(f"list {pair} --depth 1", "**/" + MSTAT, peer=peer)
        for line in [f"report {pair}", f"why Board.Summary {before}", f"advise {before}", f"pack {before} --output {scratch}/tasks.tar.zst",
                     f"report {scratch}/tasks.tar.zst {shlex.quote(shlex.split(pair)[1])}"]:
            measure(line, "**/" + MSTAT, "**/" + GRAPH)
    if "BICEP" in os.environ:
        measure(f"report {os.environ['BICEP']}")
        measure(f"advise {shlex.quote(shlex.split(os.environ['BICEP'])[1])}")
    for count in [2000, 20000]:
        folder = pathlib.Path(scratch, f"{count}-files")
        for number in range(count):
            (folder / "repo" / f"{number // 50}").mkdir(parents=True, exist_ok=True)
            (folder / "repo" / f"{number // 50}/{number}.cs").write_text(f"// {number}\n" * 1000)
        (folder / "repo/App.csproj").write_text("<Project />")
        (folder / "repo/recipe").write_text("echo published >App.txt")
        start = f". {TESTDATA}/publish/start"
        environment = {**os.environ, "DATA": str(TESTDATA), "T": str(folder)}
        subprocess.run(f"{start}; git init -q; commit All", shell=True, env=environment, check=True)
        for state, prepare in [("a first", "rm -rf $XDG_CACHE_HOME; "), ("a second", "")]:
            took = best_time(["env", f"DATA={TESTDATA}", f"T={folder}", "sh", "-c", f"{start}; {prepare}{PROGRAM} list --since HEAD"])
            print(f"{took:8.1f} {'':15}  --since, {state} time, on {count} files, less the publish", flush=True)


def main():
    os.chdir(sys.argv[2])
    parts = sys.argv[3:] or ["commands", "real", "history", "browser"]
    with tempfile.TemporaryDirectory() as scratch:
        if "commands" in parts:
            commands(scratch)
        if "real" in parts:
            real_programs(scratch)
        if "history" in parts:
            folder = packs(scratch)
            measure(f"pack orders/base --output {scratch}/base.tar.zst", "**/" + MSTAT, "**/" + GRAPH)
            measure(f"list {folder}/0.tar.zst --depth 1")
            measure(f"history {folder}", "*.zst")
            browser.time_history(PROGRAM, folder)
    if "browser" in parts:
        browser.run(PROGRAM, [*PAIRS.values(), ORDERS])


if __name__ == "__main__":
    main()
