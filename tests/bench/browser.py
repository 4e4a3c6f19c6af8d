"""Times the browser on a pseudo-terminal: its first screen, and how soon each key is answered."""
import os
import pathlib
import re
import select
import sys
import time

sys.path.append(str(pathlib.Path(__file__).resolve().parent.parent / "screen"))
from terminal import Terminal

TOUR = [("open", "l"), ("open", "l"), ("next change", "]"), ("page down", "\x06"), ("top", "g"), ("sort menu", "s"), ("down", "j"),
        ("sort", "\r"), ("find", "/"), *((f"type {letter}", letter) for letter in "xmlq"), ("clear", "\x15"), ("end find", "\r"),
        *(step for name in ["namespace", "kind", "generic", "flat"] for step in [("group menu", "b"), ("down", "j"), (f"by {name}", "\r")]),
        ("swap", "x"), ("treemap", "t")]
ANSWERS = [("find", "/"), ("type", "Weather.Fetch"), ("end find", "\r"), ("why", "w"), ("walker", "d"), ("saves", "v"), ("ranking", "V"),
           ("what keeps it", "c"), ("open a row into steps", "l"), ("advice", "A"), ("what would go", "\r")]

CODE = [("top", "g"), ("common changes", "C"), ("back", "\x1b"), ("find", "/"), ("type", "EETypeCreator.CreateEETypeWorker"), ("end find", "\r"),
        ("a method's code", "C")]


def press(terminal, keys):
    """Milliseconds to the first byte drawn, and to the last."""
    start, times = time.perf_counter(), []
    os.write(terminal.master, keys.encode())
    while select.select([terminal.master], [], [], 0.35)[0]:
        times.append((time.perf_counter() - start) * 1000)
        os.read(terminal.master, 1 << 16)
    return (times[0], times[-1]) if times else (0, 0)


def session(program, inputs, steps):
    start = time.perf_counter()
    with Terminal(program, *map(os.path.abspath, inputs.split())) as terminal:
        terminal.read_until(b"help")
        times = [((time.perf_counter() - start) * 1000,) * 2]
        terminal.read_until_quiet(1)
        return times + [press(terminal, keys) for _, keys in steps]


def show(program, inputs, steps=()):
    runs = [session(program, inputs, steps) for _ in range(1 if steps else 3)]
    runs += [session(program, inputs, ()) for _ in range(2)]
    print(f"{min(times[0][0] for times in runs):8.1f} {'':7}  {inputs}: first screen", flush=True)
    for (name, _), (first, last) in zip(steps, runs[0][1:]):
        if last >= 5:
            print(f"{first:8.1f} {last:7.1f}      {name}", flush=True)


def time_history(program, folder):
    start = time.perf_counter()
    with Terminal(program, str(folder)) as terminal:
        terminal.read_until(b"help")
        while not re.search(rb"MiB[^\n]{1,40}\b49\b", terminal.read_until_quiet(0.01)):
            os.write(terminal.master, b"\f")
        print(f"{(time.perf_counter() - start) * 1000:8.1f} {'':7}  the last of the history's sizes is on the screen", flush=True)


def run(program, pairs):
    print("\n   drawn    done  browser, in ms; keys done within 5 ms are left out")
    for pair in pairs:
        show(program, pair, TOUR)
    show(program, "api-after-full", ANSWERS)
    show(program, "orders/base orders/speed", CODE)
    for inputs in ["big-after", "bloaty/mono-classic-mscorlib.tsv", "shop-osx-regex/Shop", "mono-base mono-after", "packaged/maui-net8.apk", "trimmed-base trimmed-regex"]:
        show(program, inputs)
