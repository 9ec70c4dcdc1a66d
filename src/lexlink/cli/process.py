"""The process's standard streams and signals, set up so that no run ends cut short and unnoticed."""

import io
import os
import signal
import sys
from contextlib import suppress
from types import FrameType

# Each of these would end the process at once, and leave its unfinished output. No platform has them all.
_ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGXCPU", "SIGALRM", "SIGUSR1", "SIGUSR2")


def prepare_streams() -> None:
    if sys.stdout is None:  # it was closed; writing to this fails, as it should
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    elif isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED a write may take only part of its bytes. A buffer goes on with the rest.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected stream in a code page, which lacks most letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def abandon_output() -> None:
    """After a failure, write what can be. Python would try the rest again as it ends, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def end_as_on_ctrl_c() -> None:
    """Turn the signals that end a process into KeyboardInterrupt, which removes unfinished output."""
    command = os.getpid()

    def interrupt(number: int, frame: FrameType | None) -> None:
        # A closing terminal signals twice, and signals the workers too, which the command stops itself.
        if os.getpid() == command and not isinstance(sys.exception(), KeyboardInterrupt):
            raise KeyboardInterrupt

    for name in _ENDINGS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # under nohup, SIGHUP stays ignored
            signal.signal(number, interrupt)
