"""Where each command's result goes."""

import shutil
from types import SimpleNamespace

import pytest

from lexlink.cli import output

INPUTS = {
    "link": ("english.csv", "english-german.csv"),
    "compare": ("english.csv", "english-second.csv"),
    "pivot": ("english-german.csv", "english-french.csv"),
    "enrich": ("english-german.csv", "english.csv"),
    "expand": ("wordnet.xml", "english-spanish.tei"),
    "attach": ("edition.jsonl",),
    "audit": ("edition.jsonl",),
}


@pytest.mark.parametrize("command", INPUTS)
def test_a_person_gets_a_table_and_a_pipe_gets_the_file(cli, examples, tmp_path, monkeypatch, command):
    arguments = [command, *(examples / name for name in INPUTS[command]), "--jobs", "1"]
    piped = cli(*arguments).stdout_bytes
    cli(*arguments, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes().splitlines() == piped.splitlines() != []
    monkeypatch.setattr(output, "sys", SimpleNamespace(stdout=SimpleNamespace(isatty=lambda: True)))
    assert "confidence" in (shown := cli(*arguments).stdout) and "──" in shown
    assert "──" not in cli(*arguments, "--output-format", "csv").stdout


@pytest.mark.parametrize(
    ("command", "option"),
    [("link", "--spellings"), ("pivot", "--links"), ("enrich", "--links"), ("expand", "--mapping")],
)
def test_a_file_that_an_option_names_is_never_written_over(cli, examples, tmp_path, command, option):
    kept = shutil.copy(examples / "english-french-gold.csv", tmp_path)
    inputs = [examples / name for name in INPUTS[command]]
    assert "is never written over" in cli(command, *inputs, option, kept, "-o", kept).stderr
