"""A budget limits the figure that `list --select` gives, however the builds reach it."""
import fnmatch
import gzip
import subprocess

from inputs import DATA, rows_of, whybig

NAMED_KINDS = ["assembly", "namespace", "type", "method", "file", "resource", "symbol"]
COMPANIONS = ["*.dbg", "*.pdb", "*.dSYM/*", "*.dgml.xml", "*.map.xml", "*.metadata.csv", "*.rsp", "*project.assets.json",
              "*linker-dependencies.*", "*assemblies.manifest", "*.gz", "*.br"]


def default_measure(build):
    return ["--measure", "packed"] if build.suffix in (".apk", ".aab") or (build / "_framework").exists() else []


def sample_names(pair, random):
    """One of each kind, some patterns, and the total."""
    rows = rows_of(whybig("list", *pair, "--all", "--depth", 20, "--format", "csv"))
    kinds = {kind: sorted({row["name"] for row in rows if row["kind"] == kind}) for kind in NAMED_KINDS}
    names = [random.choice(found) for found in kinds.values() if found]
    names += [name.split(".")[0] + ending for name in random.sample(kinds["namespace"], min(1, len(kinds["namespace"]))) for ending in ("", ".*")]
    names += [name + ".dll" for name in kinds["assembly"][:1]] + ["*.dll"] * bool(kinds["file"])
    return [None] + list(dict.fromkeys(names))


def sample_budgets(pair, random):
    """Each has the status and the figures that `list` calls for, one byte to either side of its limit."""
    budgets = []
    for name in sample_names(pair, random):
        listed = whybig("list", *pair, *(["--select", name] if name else []), *default_measure(pair[1]), "--depth", 0, "--format", "csv")
        if listed.returncode:
            continue  # it names several things
        before, after = (int(rows_of(listed)[0][side]) for side in ("before", "after"))
        prefix = f"{name}=" if name else ""
        limits = [(f"+{max(after - before, 0)}", 0), (f"{after + 1}", 0)]
        broken = [(f"+{after - before - 1}", 1)] * (after > before) + [(f"{after - 1}", 1), ("0B", 1)] * (after > 1)
        for limit, status in [random.choice(limits)] + random.sample(broken, min(1, len(broken))):
            budgets.append((prefix + limit, status, (before, after)))
    return budgets


def verdict(*operands, budget):
    run = whybig("report", *operands, "--budget", budget, "--format", "csv")
    rows = [row for row in rows_of(run) if row["section"] == "budgets"]
    return run.returncode, (int(rows[0]["before"]), int(rows[0]["after"])) if rows else run.stderr


def pack(build, path):
    run = whybig("pack", build, "--output", path)
    assert run.returncode == 0, run.stderr
    return path


def other_ways(pair, folder):
    packs = [pack(build, folder / f"{side}.tar.zst") for side, build in enumerate(pair)]
    archives = [folder / f"{side}.tgz" for side in range(2)]
    for build, archive in zip(pair, archives):
        subprocess.run(["tar", "-C", build.parent, "-czf", archive, build.name], check=True)
    return [packs, archives, [packs[0], pair[1]], [pair[0], pack(packs[1], folder / "again.tar.zst")]]


def companions_of(build):
    files = sorted(path for path in build.rglob("*") if path.is_file())
    has_mstat = any(".mstat" in path.name for path in files)
    return [path for path in files if (".mstat" not in path.name if has_mstat else any(fnmatch.fnmatch(path, form) for form in COMPANIONS))]


def spoilings(path, build, other_build):
    """The contents that a companion might wrongly have; None for its removal."""
    contents = path.read_bytes()
    twin = other_build / path.relative_to(build)
    swapped = [twin.read_bytes()] if twin.exists() and twin.read_bytes() != contents else []
    if path.suffix in (".gz", ".br"):
        return [b"", contents[:len(contents) // 2], gzip.compress(b"stale")]
    if path.name == "libSkiaSharp.pdb":
        return []  # it ships, so another is another build
    if path.name == "assemblies.manifest":
        return [bytes(len(contents)), contents.replace(b"0001", b"____").replace(b"0000", b"0001").replace(b"____", b"0000")]
    return [None, contents[:len(contents) // 2], bytes(len(contents))] + swapped


def survive_spoiling(pair, budgets, folder, random):
    for side, build in enumerate(pair):
        for path in companions_of(build) if build.is_dir() else []:
            contents = path.read_bytes()
            for spoilt in spoilings(path, build, pair[1 - side]):
                path.unlink() if spoilt is None else path.write_bytes(spoilt)
                packed = list(pair)
                if random.random() < 0.3 and whybig("pack", build, "--output", folder / "spoilt.tar.zst").returncode == 0:
                    packed[side] = folder / "spoilt.tar.zst"
                for budget, status, _ in random.sample(budgets, min(2, len(budgets))):
                    found = verdict(*packed, budget=budget)
                    assert found[0] in (status, 2), (packed, path.name, spoilt and len(spoilt), budget, found)
                path.write_bytes(contents)


def are_the_same_every_way(folder, random, make):
    pair = make(folder)
    budgets = sample_budgets(pair, random)
    assert len(budgets) >= 6 and {0, 1} == {status for _, status, _ in budgets}, budgets
    ways = other_ways(pair, folder)
    for budget, status, figures in budgets:
        for operands in [pair, random.choice(ways)]:
            assert verdict(*operands, budget=budget) == (status, figures), (operands, budget, status, figures, verdict(*operands, budget=budget))
        # A lone mstat puts a series' rows in other sizes, and before another kind of build it is a gap.
        first = DATA / "tiny/before/App.mstat" if list(pair[1].rglob("*.mstat*")) else pair[1]
        history = whybig("history", first, *random.choice([pair, *ways]), "--budget", budget)
        assert history.returncode == status, ("history", budget, history.stderr)
    survive_spoiling(pair, budgets, folder, random)
