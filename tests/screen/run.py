#!/usr/bin/env python3
"""Drives the real program: each *.screen file in tmux, then the tests in terminal.py and properties.py.

usage: run.py PROGRAM [--update] [FILE.screen ...]

A .screen file is a list of steps, run in a scratch folder where `data` is testdata/:

    run: COMMAND      type it at a shell          size: 80 24    resize the terminal
    keys: j Enter     tmux's names for keys       type: TEXT     keys as they stand; \\e is Escape
    shows: TEXT       wait for it on the screen   lacks: TEXT    wait for it to go
    shell: COMMAND    must succeed                | LINE         the whole screen, a line each

--update rewrites the whole screens from what the program shows.
"""
import concurrent.futures
import itertools
import os
import pathlib
import sys
import tempfile
import time

import properties
import terminal
from tmux import Session

HERE = pathlib.Path(__file__).resolve().parent


def play(program, path, update):
    written = []
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        session = Session(program, pathlib.Path(folder))
        try:
            for is_screen, group in itertools.groupby(path.read_text("utf-8").splitlines(), lambda line: line[:1] == "|"):
                lines = list(group)
                if is_screen and update:
                    time.sleep(1)
                    lines = [("| " + line).rstrip() for line in session.screen()]
                elif is_screen:
                    session.wait_for(lambda shown: shown == [line[2:] for line in lines], f"the screen after {written[-1]}")
                for line in lines:
                    if line[:1] not in ("", "#", "|"):
                        session.step(*line.split(": ", 1))
                written += lines
        finally:
            session.tmux("kill-server")
    if update:
        path.write_text("\n".join(written) + "\n", "utf-8")


def main():
    program = pathlib.Path(sys.argv[1]).resolve()
    update = "--update" in sys.argv
    named = [pathlib.Path(name) for name in sys.argv[2:] if name != "--update"]
    failed = 0
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        tests = {path.name: pool.submit(play, program, path, update) for path in named or sorted(HERE.glob("*.screen"))}
        tests.update({test.__name__: pool.submit(test, program) for test in ([] if named else terminal.TESTS + properties.TESTS)})
        for name, test in tests.items():
            if test.exception():
                failed += 1
                print(f"FAILED {name}: {test.exception()!s}")
    print(f"screens: {len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
