"""Standard streams and signals, in a process of the command's own."""

import os
import signal
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits, terminals or signals")
ESCAPES = "\x1b]0;title\x07\x9b2J"


def run(*arguments, before="", stdout=subprocess.PIPE, **environment):
    program = f"{before}\nfrom lexlink.cli import main\nmain()"
    command = [sys.executable, "-B", "-c", program, *map(str, arguments)]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, timeout=120
    )


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_off_is_a_failure(examples, tmp_path, unbuffered):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    with (tmp_path / "out").open("wb") as out:
        result = run(
            "inspect",
            examples / "english.csv",
            "--json",
            before=limit,
            stdout=out,
            PYTHONUNBUFFERED=unbuffered,
        )
    assert (result.returncode, result.stderr) == (
        1,
        b"lexlink: the output cannot be written: file too large\n",
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["link", "--help"]])
def test_help_on_a_full_disk_fails_in_one_line(arguments):
    with open("/dev/full", "wb") as full:
        result = run(*arguments, stdout=full)
    assert result.returncode == 1
    assert result.stderr == b"lexlink: the output cannot be written: no space left on device\n"


def test_a_redirected_table_is_utf_8_whatever_the_code_page(tmp_path):
    (path := tmp_path / "a.csv").write_text("lemma,pos\nберег,нечто\n", "utf-8")
    result = run("inspect", path, PYTHONIOENCODING="cp1252")
    assert result.returncode == 0 and "нечто" in result.stdout.decode()


# Signals the process twice as it writes, as a closing terminal does.
SIGNALLING = """
import os, signal
from lexlink.formats.tables import writer
def write(dictionary, stream, format):
    try:
        signal.raise_signal(signal.{0})
    finally:
        signal.raise_signal(signal.{0})
writer.write = write
signal.signal(signal.{0}, signal.{1})
"""


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT"])
def test_a_signal_leaves_no_draft(examples, tmp_path, name):
    result = run(
        "convert", examples / "english.csv", tmp_path / "out.csv", before=SIGNALLING.format(name, "SIG_DFL")
    )
    assert (result.returncode, result.stderr) == (1, b"lexlink: interrupted\n")
    assert not list(tmp_path.iterdir())


@posix
def test_under_nohup_a_hangup_ends_nothing(examples, tmp_path):
    before = SIGNALLING.format(signal.SIGHUP.name, "SIG_IGN")
    assert run("convert", examples / "english.csv", tmp_path / "out.csv", before=before).returncode == 0


def test_no_line_holds_a_files_escape_codes(cli, tmp_path):
    (bad := tmp_path / "bad.csv").write_text(f"id,{ESCAPES},gloss\n1,2,3\n", "utf-8")
    (odd := tmp_path / "odd.csv").write_text(f"lemma,definition,{ESCAPES}\nbank,edge{ESCAPES},x\n", "utf-8")
    for arguments in (
        ["inspect", bad],
        ["inspect", odd],
        ["inspect", odd, "--json"],
        ["explain", odd, odd, "bank"],
    ):
        output = cli(*arguments).output
        assert "title" in output and not {*output} & {"\x1b", "\x07", "\x9b"}


@posix
def test_a_result_on_a_terminal_holds_no_escape_codes(tmp_path):
    (odd := tmp_path / "odd.csv").write_text(f"lemma,definition\nbank,an edge{ESCAPES}\n", "utf-8")
    screen, terminal = os.openpty()
    assert run("link", odd, odd, "--output-format", "csv", "--jobs", "1", stdout=terminal).returncode == 0
    os.close(terminal)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    assert "left_id" in shown and not {*shown} & {"\x1b", "\x07", "\x9b"}
