"""The real files of tables, RDF and MWSA, each counted in another way than its reader does."""

import csv
import json
import lzma

from pyoxigraph import Store

import lexlink
from lexlink.formats.dictionaries import read_dictionary
from lexlink.formats.links import read_links
from lexlink.formats.options import ReadOptions


def senses(path, side=0):
    return len(list(read_dictionary(path, ReadOptions(side=side)).senses))


def records(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return len(list(csv.DictReader(stream, delimiter="\t" if path.suffix == ".tsv" else ",")))


def test_tables(shared):
    paths = [*shared.glob("links/**/*.csv"), *shared.glob("formats/tables/*"), *shared.glob("pivot/*.csv")]
    assert len(paths) > 70
    for path in paths:
        assert (len(read_links(path)) if path.name == "links.csv" else senses(path)) == records(path), path


def test_apertium(shared):
    paths = list(shared.glob("pivot/apertium-*"))
    assert (
        [senses(path) for path in paths]
        == [lzma.decompress(p.read_bytes()).count(b"\n") for p in paths]
        != []
    )


def test_mwsa(shared):
    path = shared / "formats/mwsa/EN_KD_MWSA.json"
    body = json.loads(path.read_bytes())["body"]
    for side in (0, 1):
        assert senses(path, side) == sum(len(lexeme[f"resource_{side + 1}_senses"]) for lexeme in body)
    assert len(read_links(path)) == sum(len({str(link) for link in lexeme["alignment"]}) for lexeme in body)
    path = shared / "formats/mwsa/english_kd.tsv"
    rows = [tuple(line.split("\t")) for line in path.read_text("utf-8").splitlines()]
    for side in (0, 1):
        assert senses(path, side) == len({(*row[:2], row[2 + side]) for row in rows})
    assert len(read_links(path)) == len({row[:4] for row in rows if row[4] != "none"})


def test_rdf(shared):
    def count(path, pattern):
        store = Store()
        store.load(path=path, base_iri="http://example.org/")
        query = f"PREFIX o: <http://www.w3.org/ns/lemon/ontolex#> SELECT DISTINCT * {{ {pattern} }}"
        return len(list(store.query(query)))

    paths = [*shared.glob("formats/ontolex/[evw]*.ttl"), *shared.glob("formats/mwsa/*t_en.nt")]
    assert len(paths) > 10
    for path in paths:
        dictionary = lexlink.read(path)
        kinds = "o:LexicalEntry, o:Word, o:MultiWordExpression, o:Affix"
        assert len(dictionary.entries) == count(path, f"?e a ?kind FILTER(?kind IN ({kinds}))"), path
        listed = count(path, '?e ?p ?s FILTER(STRENDS(STR(?p), "#sense"))')
        implied = count(path, "?e o:evokes|^o:isEvokedBy ?c") or count(path, "?e o:denotes ?c")
        assert len(list(dictionary.senses)) == (listed or implied), path
    path = shared / "formats/mwsa/align-train_en.nt"
    assert len(read_links(path)) == count(path, "?s ?p ?o")
