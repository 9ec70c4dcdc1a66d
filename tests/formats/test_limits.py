"""Input past a limit is refused in one line, by a process that has little memory and time."""

import gzip
import subprocess
import sys

import pytest
from xlsxwriter import Workbook

resource = pytest.importorskip("resource")

ONTOLEX = "@prefix : <http://www.w3.org/ns/lemon/ontolex#> . <#e> a :Word ; :sense <#0> .\n"


def endless(start):
    """Two gigabytes on one line."""
    return gzip.compress(start) + gzip.compress(b"a" * 2**22) * 500


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    rdf = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    rdf += '<rdf:Bag rdf:value="&e10;"/></rdf:RDF>'
    return f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "lol">{levels}]>{rdf}'


def stray_cell(path):
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "lemma")
        sheet.write("XFD1048576", "x")


CASES = {
    "senses.csv": (lambda: "lemma,definition\n" + "a,b\n" * 50_000, "the limit is 1,000"),
    "text.csv": (lambda: "lemma,examples\na," + "b" * 200_000, "the limit is 100,000"),
    "line.csv.gz": (lambda: endless(b"lemma,definition\na,"), "longer than 32 MiB"),
    "wide.csv": (lambda: "lemma" + ",x" * 100_000 + "\n" + "a\n" * 100_000, "more than 1,000 columns"),
    "cell.xlsx": (None, "cell XFD1048576"),
    "literal.ttl.gz": (lambda: endless(ONTOLEX.encode() + b'<#0> :definition "'), "too long"),
    "nested.ttl": (
        lambda: ONTOLEX + "".join(f"<#{n}> :subsense <#{n + 1}> ." for n in range(5000)),
        "nested",
    ),
    "entities.rdf": (entities, "entities"),
    "nested.json": (lambda: '{"@id": "a", ' + '"a:b": {' * 20_000 + "}" * 20_001, "nested"),
    "nested-mwsa.json": (lambda: '{"resource_1": ' + "[" * 200_000, "nested too deeply"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize("name", CASES)
def test_refused(tmp_path, name):
    (make, message), path = CASES[name], tmp_path / name
    if make is None:
        stray_cell(path)
    else:
        path.write_bytes(content.encode() if isinstance(content := make(), str) else content)
    command = [sys.executable, "-m", "lexlink", "convert", path, tmp_path / "out.csv"]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr[-500:]
    assert message in result.stderr.partition(name)[2]
