"""A shell in tmux at 80 by 24, with the program on its path and `data` leading to testdata/."""
import os
import subprocess
import time

import terminal

PATIENCE = int(os.environ.get("PATIENCE", 60))


def is_at_prompt(lines):
    return [line for line in lines if line][-1:] == ["$"]


class Session:
    def __init__(self, program, folder):
        self.folder = folder
        (folder / "data").symlink_to(terminal.DATA)
        self.environment = terminal.environment(PATH=f"{program.parent}:{os.environ['PATH']}", HOME=str(folder))
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", "PS1='$ ' exec sh")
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
        elif verb == "type":
            self.tmux("send-keys", "-l", "--", text.replace("\\e", "\x1b"))
        elif verb == "run":
            # What is typed while another command has the terminal is lost or garbled. Enter waits
            # for the echo, so that the next `run` cannot take this prompt for a new one.
            self.wait_for(is_at_prompt, f"the prompt, for {text}")
            self.step("type", text)
            self.wait_for(lambda lines: not is_at_prompt(lines), f"the echo of {text}")
            self.step("keys", "Enter")
        elif verb == "size":
            self.tmux("resize-window", "-x", text.split()[0], "-y", text.split()[1])
        elif verb in ("shows", "lacks"):
            self.wait_for(lambda lines: any(text in line for line in lines) == (verb == "shows"), f"{verb}: {text}")
        elif verb == "shell":
            subprocess.run(text, shell=True, cwd=self.folder, env=self.environment, check=True)
        else:
            raise AssertionError(f"no step is called {verb}")
