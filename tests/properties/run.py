#!/usr/bin/env python3
"""What must hold for every kind of input, tried on a seeded sample. SEED chooses another.

usage: run.py PROGRAM [UNPACKED_CORPUS]
"""
import concurrent.futures
import os
import pathlib
import random
import sys
import tempfile

import inputs
import packs
import verdicts


def attempt(name, test, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        test(pathlib.Path(folder), random.Random(f"{os.environ.get('SEED', 1)} {name}"), *arguments)


def main():
    inputs.PROGRAM = pathlib.Path(sys.argv[1]).resolve()
    pairs = inputs.corpus_pairs(pathlib.Path(sys.argv[2]).resolve()) if sys.argv[2:] else inputs.PAIRS
    tests = {f"verdicts on {name}": (verdicts.are_the_same_every_way, make) for name, make in pairs.items()}
    tests.update({} if sys.argv[2:] else {test.__name__: (test,) for test in packs.TESTS})
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = {name: pool.submit(attempt, name, *test) for name, test in tests.items()}
    failures = [f"FAILED {name}: {outcome.exception()!r}" for name, outcome in outcomes.items() if outcome.exception()]
    print(*failures, f"properties: {len(tests) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
