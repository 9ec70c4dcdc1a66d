"""No output replaces what must stay, and no input changes unnoticed."""

import os
import shutil

import pytest

import lexlink
from lexlink import InputError, LexlinkError
from lexlink.files import open_input


@pytest.fixture
def copy(examples, tmp_path):
    return lambda name: shutil.copyfile(examples / name, tmp_path / name)


@pytest.mark.parametrize("command", ["link", "enrich", "convert", "train"])
def test_a_review_project_is_never_replaced(cli, examples, tmp_path, command):
    inputs, project = [examples / "english.csv", examples / "english-french.csv"], tmp_path / "work.lexlink"
    assert cli("review", project, *inputs, "--output-format", "csv").exit_code == 0
    before = project.read_bytes()
    arguments = {
        "convert": [inputs[0], project, "--output-format", "csv"],
        "train": [*inputs, examples / "english-french-gold.csv", "-o", project],
    }
    result = cli(command, *arguments.get(command, [*inputs, "-o", project, "--output-format", "csv"]))
    assert (result.exit_code, project.read_bytes()) == (1, before)
    assert "this is a review project" in result.stderr


def test_a_read_only_file_is_never_replaced(examples, tmp_path):
    (output := tmp_path / "out.csv").write_text("mine")
    output.chmod(0o444)
    with pytest.raises(LexlinkError, match="read-only"):
        lexlink.convert(examples / "english.csv", output)
    assert output.read_text() == "mine"


def test_a_file_that_is_open_elsewhere_stays_as_it_was(examples, tmp_path, monkeypatch):
    def deny(*paths):
        raise PermissionError(13, "Access is denied")  # as Windows does

    (output := tmp_path / "out.csv").write_text("mine")
    monkeypatch.setattr("pathlib.Path.replace", deny)
    with pytest.raises(LexlinkError, match="if another program has it open"):
        lexlink.convert(examples / "english.csv", output)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_stardict_replaces_only_its_own_companions(examples, tmp_path):
    for _ in range(2):
        lexlink.convert(examples / "english.csv", tmp_path / "a.ifo")
    (unrelated := tmp_path / "d.idx").write_text("the index of a book")
    with pytest.raises(LexlinkError, match=r"d\.idx: this belongs to no StarDict dictionary"):
        lexlink.convert(examples / "english.csv", tmp_path / "d.ifo")
    assert list(tmp_path.glob("d.*")) == [unrelated]


def test_a_dash_is_no_file(cli, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not standard input; name a file" in cli("inspect", "-").stderr
    assert "not standard input; name a file" in cli("attach", "-").stderr
    assert "cannot go to standard output" in cli("convert", examples / "english.csv", "-").stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["english-german.csv", "english-spanish.tei"])
def test_a_dictionary_that_is_saved_before_enrich_writes_is_refused(copy, examples, tmp_path, name):
    enriched = lexlink.enrich(path := copy(name), examples / "english.csv")
    # An edit that keeps the file's size and its date.
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b"bank", b"tank"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(InputError, match="changed or moved while lexlink was working"):
        enriched.write(output := tmp_path / f"out{path.suffix}")
    assert not output.exists()


def test_an_edition_that_is_saved_between_passes_is_refused(copy, tmp_path):
    attachments = lexlink.attach(path := copy("edition.jsonl"))
    assert list(attachments)
    path.write_bytes(path.read_bytes() * 2)
    with pytest.raises(InputError, match="changed or moved"):
        attachments.write(tmp_path / "out.csv")


def test_a_file_that_is_saved_during_a_read_is_refused(copy):
    path = copy("english.csv")
    with pytest.raises(InputError, match="changed or moved"), open_input(path) as stream:
        path.write_bytes(stream.read(10))
