import pytest

import lexlink
from benchmarks.speed import downloads
from benchmarks.speed.commands import JOBS
from lexlink.cli import COMMANDS


def test_every_command_is_timed():
    assert set(COMMANDS) <= {name.split()[0] for name in JOBS}


@pytest.mark.parametrize("format", downloads.WRITERS)
def test_a_timed_download_is_read_with_its_senses(format, examples, tmp_path):
    pytest.importorskip("pyglossary")
    source = lexlink.read(examples / "english-spanish.tei")
    dictionary = lexlink.read(downloads.written(format, source, 3, tmp_path))
    assert dictionary.format == format.lower() and len(dictionary.entries) == 3
    assert all(sense.has_text for sense in dictionary.senses)
