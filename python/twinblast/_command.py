"""Starts the `clblast` command that the wheel carries."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    """Replaces this process by the command."""
    # Python ignores these, and so would every program that `clblast run` starts.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "clblast", ["clblast", *sys.argv[1:]])
