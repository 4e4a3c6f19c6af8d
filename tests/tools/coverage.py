#!/usr/bin/env python3
"""Prints the line coverage of each top folder, and fails if model/ or loaders/ is under 90%.

usage: coverage.py BUILD_FOLDER
"""
import collections
import json
import pathlib
import subprocess
import sys

FLOORS = {"model": 90, "loaders": 90, "tui": 0}

reached = collections.defaultdict(bool)
for notes in pathlib.Path(sys.argv[1]).rglob("*.gcno"):
    output = subprocess.run(["gcov", "--json-format", "--stdout", notes], capture_output=True, check=True).stdout
    for file in json.loads(output)["files"]:
        for line in file["lines"]:
            reached[file["file"].removeprefix("./"), line["line_number"]] |= line["count"] > 0

enough = True
for folder, floor in FLOORS.items():
    lines = [hit for (path, _), hit in reached.items() if path.startswith(folder + "/")]
    percent = 100 * sum(lines) / len(lines)
    print(f"{folder}: {percent:.1f}% of {len(lines)} lines")
    enough &= percent >= floor
sys.exit(0 if enough else "coverage is too low")
