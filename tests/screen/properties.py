"""A figure depends on the inputs and the query alone. Queries are drawn at random, from a fixed seed.

usage: properties.py PROGRAM SEED [INPUTS ...]     to try other seeds, or other inputs
"""
import csv
import io
import json
import os
import pathlib
import random
import re
import shlex
import subprocess
import sys
import tempfile

import terminal
from tmux import Session

INPUTS = [
    "tiny", "tiny/before", "tiny/before --binary native/elf/App", "hello-net9 hello-net10", "archives/pair.zip",
    "tiny/before/App.scan.dgml.xml tiny/after/App.scan.dgml.xml", "bloaty/macho-diff-sample.tsv",
    "bloaty/mono-classic-sample.tsv bloaty/mono-wasm-sample.tsv", "native/elf/App native/other/universal",
    "native/other/mono.wasm", "native/other/app.exe", "native/other/libapp.a", "il/Odd.dll",
    "trimmed-base trimmed-regex", "trimmed-base archives/trimmed.tar.zst", "native/ios", "il native",
    "aot/before aot/after", "aot/mac",
]
GROUPINGS = ["namespace", "kind", "generic", "flat", "source", "file", "extension"]
# These say how a row's size is shared with the rows listed below it, or in words what the others say.
NOT_FIGURES = {"self", "self_delta", "code", "gc_info", "eh_info", "padding", "unwind", "stack_trace", "dehydrated", "data",
               "stubs", "metadata", "tables", "other", "apportioned", "status", "section", "detail"}
csv.field_size_limit(1 << 30)


class Case:
    def __init__(self, program, inputs, seed):
        self.program, self.inputs, self.random = program, inputs.split(), random.Random(f"{seed} {inputs}")
        self.all_rows = self.rows("list", [["--depth", "200"], ["--all"]])
        self.has_baseline = "delta" in self.all_rows[0]
        self.groupings = [name for name in GROUPINGS if self.run("list", [["--by", name], ["--depth", "0"]]).returncode == 0]
        self.names = [name for name in dict.fromkeys(self.random.choice(self.all_rows)["name"] for _ in range(8))
                      if self.run("list", [["--select", name], ["--depth", "0"]]).returncode == 0]

    def run(self, command, options, form="csv"):
        return subprocess.run([self.program, command, *self.inputs, *sum(options, []), "--format", form],
                              cwd=terminal.DATA, capture_output=True)

    def output(self, command, options, form="csv"):
        result = self.run(command, options, form)
        assert result.returncode == 0, (command, self.inputs, options, result.stderr)
        return result.stdout

    def rows(self, command, options):
        return json.loads(self.output(command, options, "json"))

    def word(self):
        word = self.random.choice(re.findall(r"[A-Za-z]{3,}", self.random.choice(self.all_rows)["name"]) or ["a"])
        return self.random.choice([word, word.lower()])

    def query(self, groups=True):
        choices = [["--filter", self.word()], ["--filter", self.word()], ["--exclude", self.word()]]
        choices += [["--by", self.random.choice(self.groupings)], ["--group", "Mine=" + self.word()]] * groups
        choices += [["--status", self.random.choice(["added", "removed", "resized"])]] * self.has_baseline
        choices += [["--select", name] for name in self.random.sample(self.names, min(1, len(self.names)))]
        return self.random.sample(choices, self.random.choice([0, 0, 1, 1, 2, 3]))


def figures(rows):
    """Each row's figures, with the names that lead to it."""
    found, path = set(), []
    for row in rows:
        path[row["depth"]:] = [row["name"]]
        found.add((*path, *sorted((key, value) for key, value in row.items() if key not in NOT_FIGURES and value not in (None, ""))))
    return found


def check_commands(case):
    for _ in range(3):
        query = case.query()
        where = (case.inputs, query)
        deep = figures(case.rows("list", query + [["--depth", "200"]]))
        for depth in [[["--depth", "0"]], [["--depth", "1"]], [["--depth", "2"]], []]:
            extra = figures(case.rows("list", query + depth)) - deep
            assert not extra, (where, depth, list(extra)[:3])

        listed, sheet = case.rows("list", query), case.output("list", query)
        cells = list(csv.DictReader(io.StringIO(sheet.decode(errors="replace"), newline="")))
        assert len(cells) == len(listed), where
        assert all(line[key] == str(value) for line, row in zip(cells, listed) for key, value in row.items() if isinstance(value, int)), where
        parts = [row for row in case.rows("report", query + [["--top", "0"]]) if row["section"] == "parts"]
        assert figures(parts) == figures(case.rows("list", query + [["--depth", "1"]])), where

        # A budget has a name looked up, and more layers read, before the list is made.
        others = query + [["--budget", f"{name}={'+' * case.has_baseline}1GiB"] for name in case.names[:2]]
        case.random.shuffle(others)
        result = case.run("list", others)
        assert result.stdout == sheet or re.search(b"the budget .* (needs|names a section|compares)", result.stderr), (case.inputs, others)

        for row in case.random.sample(listed, min(4, len(listed))):
            named = [option for option in query if option[0] != "--select"] + [["--select", row["name"]], ["--depth", "0"]]
            result = case.run("list", named)
            assert result.returncode == 0 or b"give one of them" in result.stderr, (case.inputs, named, result.stderr)


class Browser:
    def __init__(self, session, arguments):
        self.session, self.exports = session, 0
        session.step("run", f"clear; (cd data && exec whybig {shlex.join(arguments)})")
        session.step("shows", "[Tree]")

    def press(self, text):
        """Types the keys, and waits until they have all been answered."""
        self.session.step("type", text + "?")
        self.session.wait_for(lambda lines: lines[0] == " Keys", "the help")
        self.session.step("type", "z")
        self.session.step("lacks", "Keys")

    def wait_for_loading(self):
        self.press("")
        self.session.wait_for(lambda lines: not re.search("loading|opening|working", lines[1]), "the end of loading")

    def wander(self, case):
        for _ in range(3):
            self.press(case.random.choice(["ll", "jl", "]]", "w", "v", "V", "c", "t", "jd", f"/{case.word()}\r"]))
            while "[Tree]" not in self.session.screen()[1]:
                self.session.step("keys", "Escape")
                self.press("")

    def export(self):
        self.exports += 1
        path = self.session.folder / f"{self.exports}.csv"
        self.session.step("type", f"ge\x15{path}\r")
        self.session.step("shows", f"{self.exports}.csv.")
        exported = path.read_bytes()
        path.unlink()
        return exported


def check_browser(case):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        session = Session(case.program, pathlib.Path(folder))
        try:
            for groups in [True, False]:
                query = case.query(groups)
                browser = Browser(session, case.inputs + sum(query, []))
                assert browser.export() == case.output("list", query), (case.inputs, query)
                browser.wait_for_loading()
                browser.wander(case)
                assert browser.export() == case.output("list", query), (case.inputs, query, "after other questions")
                for key, command in [] if groups else [("c", "causes"), ("V", "saves")]:
                    result = case.run(command, query)
                    if result.returncode == 0 and (key == "c" or not any(option[0] == "--select" for option in query)):
                        browser.press(key)
                        assert browser.export() == result.stdout, (case.inputs, query, command)
                session.step("type", "q")
                session.step("lacks", "? help")
        finally:
            session.tmux("kill-server")


def test_of(inputs, seed):
    def test(program):
        case = Case(program, inputs, seed)
        check_commands(case)
        check_browser(case)
    test.__name__ = f"figures depend on the query alone: {inputs}"
    return test


TESTS = [test_of(inputs, 1) for inputs in INPUTS]

if __name__ == "__main__":
    for each in sys.argv[3:] or INPUTS:
        test_of(each, sys.argv[2])(pathlib.Path(os.path.abspath(sys.argv[1])))
