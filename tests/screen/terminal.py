"""What only the raw bytes on the line can show: how many there are, and what state they leave."""
import base64
import fcntl
import os
import pathlib
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time

DATA = pathlib.Path(__file__).resolve().parent.parent.parent / "testdata"
LEAVES_SCREEN = b"\x1b[?1049l"


def environment(**changes):
    kept = {name: value for name, value in os.environ.items()
            if not name.startswith(("LC_", "TMUX", "NO_COLOR", "LINES", "COLUMNS", "ENV", "STY"))}
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    # ASan on macOS warns about the nano zone, and outside SSH a copy would go to the Mac's own clipboard.
    fixed = {"LANG": locale, "TERM": "xterm-256color", "MallocNanoZone": "0", "SSH_TTY": "/dev/null"}
    return {name: value for name, value in {**kept, **fixed, **changes}.items() if value is not None}


class Terminal:
    """The program on a pseudo-terminal of 80 by 24."""

    def __init__(self, program, *arguments, own_terminal=False, **changes):
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.first_modes = self.modes()
        takes_terminal = "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"
        self.process = subprocess.Popen([*[sys.executable, "-c", takes_terminal] * own_terminal, program, *arguments], cwd=DATA, env=environment(**changes), stdin=self.slave,
                                        stdout=self.slave, stderr=self.slave, start_new_session=True)

    def modes(self):
        """macOS sets PENDIN by itself on leaving raw mode."""
        modes = termios.tcgetattr(self.slave)
        modes[3] &= ~getattr(termios, "PENDIN", 0)
        return modes

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

    def read_until(self, wanted):
        received, deadline = b"", time.monotonic() + 120
        while not re.search(wanted, received):
            assert time.monotonic() < deadline, f"{wanted} never came: {received[-600:]}"
            if select.select([self.master], [], [], 0.1)[0]:
                received += os.read(self.master, 1 << 16)
        return received

    def read_until_quiet(self, seconds=0.3):
        received = b""
        while select.select([self.master], [], [], seconds)[0]:
            received += os.read(self.master, 1 << 16)
        return received

    def press(self, keys, wanted=rb"(?s)."):
        os.write(self.master, keys)
        return self.read_until(wanted) + self.read_until_quiet(0.1)


def a_move_sends_under_a_kilobyte_and_idling_nothing(program):
    with Terminal(program, "shop-base", "shop-regex") as terminal:
        terminal.read_until(b"IsName")
        terminal.press(b"llll", b"SearchValues")
        terminal.read_until_quiet()
        sizes = [len(terminal.press(key)) for key in [b"j"] * 24 + [b"k"] * 24]
        assert max(sizes) < 1000, sizes
        assert terminal.read_until_quiet(1.2) == b""


def held_keys_do_not_queue_redraws(program):
    with Terminal(program, "hello-net9", "--by", "flat") as terminal:
        terminal.read_until(b"help")
        assert len(terminal.press(b"j" * 1000 + b"?", b"Move down")) < 10000


def signals_and_quitting_leave_the_terminal_as_it_was(program):
    for number in (None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        with Terminal(program, "shop-regex") as terminal:
            terminal.read_until(b"help")
            if number:
                terminal.process.send_signal(number)
            terminal.press(b"" if number else b"q", re.escape(LEAVES_SCREEN))
            assert terminal.process.wait(60) == -(number or 0)
            assert terminal.modes() == terminal.first_modes


def a_dropped_connection_ends_the_program(program):
    with Terminal(program, "tiny") as terminal:
        terminal.read_until(b"help")
        terminal.press(b"e", b"Export")
        os.close(terminal.master)
        terminal.master = None
        assert terminal.process.wait(60) == 0


def a_hang_up_ends_the_program_though_isatty_stays_true(program):
    """As on macOS. A sanitizer's runtime must be loaded first, so it is told not to mind."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", f"{folder}/mac.so"], check=True,
                       input=b"int isatty(int descriptor) { return descriptor < 3; }")
        for inputs in (["tiny"], ["shop-base", "shop-regex", "shop-kept"]):
            with Terminal(program, *inputs, LD_PRELOAD=f"{folder}/mac.so", ASAN_OPTIONS="verify_asan_link_order=0") as terminal:
                terminal.read_until(b"help")
                os.close(terminal.master)
                terminal.master = None
                assert terminal.process.wait(60) == 0


def colours_keep_the_background_and_can_be_refused(program):
    with Terminal(program, "tiny") as terminal:
        screen = terminal.read_until(b"help")
        assert b"\x1b[31m" in screen, "growth is red"
        assert not re.search(rb"\x1b\[(4[0-8]|3[07])m", screen), "no background, black or white is set"
    with Terminal(program, "tiny", NO_COLOR="1") as terminal:
        assert not re.search(rb"\x1b\[[34][0-8]m", terminal.read_until(b"help"))


def poor_terminals_and_locales_get_ascii(program):
    for changes in ({"LANG": None}, {"LANG": "xx_XX.UTF-8"}, {"TERM": "vt100"}, {"TERM": "terminal-of-the-future", "LANG": "C"}):
        with Terminal(program, "odd-after", "--select", "Odd!Odd", **changes) as terminal:
            screen = terminal.read_until(b"help")
            assert screen.isascii() and rb"\u5bf8\u6cd5" in screen, changes
    with Terminal(program, "tiny", TERM="dumb") as terminal:
        terminal.read_until(b"cannot show the browser")


def control_characters_in_names_never_reach_the_terminal(program):
    with tempfile.NamedTemporaryFile() as report:
        report.write(b"symbols\tvmsize\tfilesize\n\x1b]0;owned\x07\xc2\x9b\t1\t1\n")
        report.flush()
        with Terminal(program, report.name) as terminal:
            screen = terminal.read_until(b"help") + terminal.press(b"t") + terminal.press(b"i") + terminal.press(b"xe", b"to:")
            assert rb"\x1b]0;owned\x07" in screen and b"\x07" not in screen and b"\xc2\x9b" not in screen


def copying_sends_markdown_by_osc_52(program):
    with Terminal(program, "tiny") as terminal:
        terminal.read_until(b"Check")
        sent = terminal.press(b"/Scan\rwy", b"Sent 4 rows")
        text = base64.b64decode(re.search(rb"\x1b\]52;c;([^\x07]*)\x07", sent)[1], validate=True).decode()
        assert "| 0 B | `Rules.Check` calls it |" in text, text


def copying_passes_through_gnu_screen(program):
    with tempfile.TemporaryDirectory() as folder:
        with Terminal("screen", "-c", "/dev/null", "-U", program, "shop-regex", SCREENDIR=folder, own_terminal=True) as terminal:
            terminal.read_until(b"help")
            sent = terminal.press(b"gy", b"Sent")
            terminal.press(b"q", b"terminating")
    copied = re.search(rb"\x1b\]52;c;([^\x07]*)\x07", sent)
    assert len(copied[1]) > 800 and b"`System.Text.RegularExpressions`" in base64.b64decode(copied[1], validate=True)
    assert not re.search(rb"[A-Za-z0-9+/]{40}", sent.replace(copied[0], b"")), "none of it is spilled"


def copying_at_a_mac_uses_pbcopy(program):
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, "pbcopy").write_text(f"#!/bin/sh\ncat >{folder}/copied\n")
        os.chmod(f"{folder}/pbcopy", 0o755)
        with Terminal(program, "tiny", PATH=f"{folder}:{os.environ['PATH']}", SSH_TTY=None, SSH_CONNECTION=None) as terminal:
            terminal.read_until(b"Check")
            assert b"]52;" not in terminal.press(b"/Scan\rwy", b"Copied 4 rows")
        assert "`Rules.Check` calls it" in pathlib.Path(folder, "copied").read_text()


def a_long_command_shows_progress_and_then_clears_it(program):
    with tempfile.TemporaryDirectory() as folder:
        os.mkfifo(f"{folder}/slow")
        with Terminal(program, "list", f"{folder}/slow") as terminal:
            terminal.read_until(rb"whybig: reading, \d+ s")
            pathlib.Path(folder, "slow").write_bytes((DATA / "tiny/after/App.mstat").read_bytes())
            assert re.search(rb"\r {9,}\rslow\r\nmstat total", terminal.read_until(b"Total"))


TESTS = [
    a_long_command_shows_progress_and_then_clears_it,
    a_move_sends_under_a_kilobyte_and_idling_nothing,
    held_keys_do_not_queue_redraws,
    signals_and_quitting_leave_the_terminal_as_it_was,
    a_dropped_connection_ends_the_program,
    a_hang_up_ends_the_program_though_isatty_stays_true,
    colours_keep_the_background_and_can_be_refused,
    poor_terminals_and_locales_get_ascii,
    control_characters_in_names_never_reach_the_terminal,
    copying_sends_markdown_by_osc_52,
    copying_passes_through_gnu_screen,
    copying_at_a_mac_uses_pbcopy,
]
