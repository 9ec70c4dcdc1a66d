"""A TEI file that several processes read together is what one process makes of it."""

import os
from concurrent.futures import ProcessPoolExecutor

import pytest
from xopen import xopen

from lexlink import InputError, files, inputs, read
from lexlink.formats.tei import portions

ENTRY = """<entry><form><orth>word{n}</orth></form><gramGrp><pos>{pos}</pos></gramGrp>
<odd{kind}>text</odd{kind}>
<sense><cit type="trans"><quote>Wort {n}</quote><gramGrp><gen>n</gen></gramGrp></cit></sense>
<sense><def>the same in many</def></sense><sense><def>the same in many</def></sense></entry>
<entry><sense><def>no headword</def></sense></entry>
<entry xml:lang="fr"><form><orth>mot</orth></form>
<sense xml:id="repeated"><def>un mot</def></sense></entry>"""


def volume(title, language, numbers):
    entries = "".join(ENTRY.format(n=n, pos=f"class {n // 300}", kind=n // 500) for n in numbers)
    header = f"<teiHeader><titleStmt><title>{title}</title></titleStmt></teiHeader>"
    return f'<TEI>{header}<text><body xml:lang="{language}">{entries}</body></text></TEI>'


CORPUS = f"<teiCorpus>{volume('First', 'en', range(900))}{volume('Second', 'nl', range(600))}</teiCorpus>"


class Counting(ProcessPoolExecutor):
    workers, submitted = 4, 0

    def submit(self, *arguments):
        self.submitted += 1
        return super().submit(*arguments)


@pytest.fixture
def executor(monkeypatch):
    monkeypatch.setattr(portions, "_SMALLEST", 100_000)
    with Counting(2) as executor:
        yield executor


@pytest.mark.parametrize("reading", [{}, {"language": "nl"}])
@pytest.mark.parametrize("error", [0.7, 1, 5])
def test_portions_change_nothing(saved, executor, monkeypatch, reading, error):
    """Also where the file's size is misjudged, as a compressed one's may be."""
    path = saved("corpus.tei", CORPUS)
    monkeypatch.setattr(portions, "unpacked_size", lambda path: int(error * os.path.getsize(path)))
    alone, [together] = read(path, **reading), inputs.read_all([path], reading, executor=executor)
    assert executor.submitted == 3
    assert together == alone and list(together.notes) == list(alone.notes)


def test_a_fault_in_a_later_portion_is_named_with_its_line(saved, executor):
    path = saved("corpus.tei", CORPUS.replace("</body></text></TEI></teiCorpus>", "</text>"))
    with pytest.raises(InputError) as alone:
        read(path)
    with pytest.raises(InputError) as together:
        inputs.read_all([path], {}, executor=executor)
    assert executor.submitted and str(together.value) == str(alone.value)


def test_no_core_is_taken_from_another_large_file(saved, executor):
    executor.workers = 2
    inputs.read_all([saved("a.tei", CORPUS), saved("b.tei", CORPUS)], {}, executor=executor)
    assert executor.submitted == 1


@pytest.mark.parametrize("ending", ["", *files.COMPRESSIONS])
def test_the_size_of_a_file_is_judged_from_its_start(tmp_path, monkeypatch, ending):
    data = os.urandom(2_000_000).hex().encode()
    with xopen(path := tmp_path / f"a.txt{ending}", "wb", threads=0, compresslevel=1) as stream:
        stream.write(data)
    assert files.unpacked_size(path) == len(data)
    monkeypatch.setattr(files, "_SAMPLE", 2_000_000)
    assert 0.5 < files.unpacked_size(path) / len(data) < 1.5
