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
            if not name.startswith(("LC_", "TMUX", "NO_COLOR", "LINES", "COLUMNS", "ENV"))}
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return {name: value for name, value in {**kept, "LANG": locale, "TERM": "xterm-256color", **changes}.items() if value is not None}


class Terminal:
    """The program on a pseudo-terminal of 80 by 24."""

    def __init__(self, program, *arguments, **changes):
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen([program, *arguments], cwd=DATA, env=environment(**changes), stdin=self.slave,
                                        stdout=self.slave, stderr=self.slave, start_new_session=True)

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
            assert termios.tcgetattr(terminal.slave) == terminal.modes


def a_dropped_connection_ends_the_program(program):
    with Terminal(program, "tiny") as terminal:
        terminal.read_until(b"help")
        terminal.press(b"e", b"Export")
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


TESTS = [
    a_move_sends_under_a_kilobyte_and_idling_nothing,
    held_keys_do_not_queue_redraws,
    signals_and_quitting_leave_the_terminal_as_it_was,
    a_dropped_connection_ends_the_program,
    colours_keep_the_background_and_can_be_refused,
    poor_terminals_and_locales_get_ascii,
    control_characters_in_names_never_reach_the_terminal,
    copying_sends_markdown_by_osc_52,
]
