#!/usr/bin/env python3
"""Drives the real program: each *.screen file in tmux, then terminal.py on a bare pseudo-terminal.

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
import subprocess
import sys
import tempfile
import time

import terminal

HERE = pathlib.Path(__file__).resolve().parent
PATIENCE = 60


class Session:
    def __init__(self, program, folder):
        self.folder = folder
        (folder / "data").symlink_to(HERE.parent.parent / "testdata")
        self.environment = terminal.environment(PATH=f"{program.parent}:{os.environ['PATH']}", HOME=str(folder), PS1="$ ")
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", "exec sh")
        self.tmux("set", "status", "off", ";", "resize-window", "-x", "80", "-y", "24")

    def tmux(self, *arguments):
        return subprocess.run(["tmux", "-u", "-S", str(self.folder / ".tmux"), *arguments], cwd=self.folder,
                              env=self.environment, check=True, capture_output=True, encoding="utf-8").stdout

    def screen(self):
        return [line.rstrip() for line in self.tmux("capture-pane", "-p").splitlines()]

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition(self.screen()):
            if time.monotonic() > deadline:
                raise AssertionError(f"{what}; the screen is\n" + "\n".join("| " + line for line in self.screen()))
            time.sleep(0.02)

    def step(self, verb, text):
        if verb == "keys":
            for key in text.split():
                self.tmux("send-keys", "--", key)
                time.sleep(0.08 if key == "Escape" else 0)  # or it would begin an escape sequence
        elif verb in ("type", "run"):
            self.tmux("send-keys", "-l", "--", text.replace("\\e", "\x1b") + "\r" * (verb == "run"))
        elif verb == "size":
            self.tmux("resize-window", "-x", text.split()[0], "-y", text.split()[1])
        elif verb in ("shows", "lacks"):
            self.wait_for(lambda lines: any(text in line for line in lines) == (verb == "shows"), f"{verb}: {text}")
        elif verb == "shell":
            subprocess.run(text, shell=True, cwd=self.folder, env=self.environment, check=True)
        else:
            raise AssertionError(f"no step is called {verb}")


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
        tests.update({test.__name__: pool.submit(test, program) for test in ([] if named else terminal.TESTS)})
        for name, test in tests.items():
            if test.exception():
                failed += 1
                print(f"FAILED {name}: {test.exception()!s}")
    print(f"screens: {len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
