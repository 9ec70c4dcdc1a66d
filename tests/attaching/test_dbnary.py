import random
import subprocess
import sys

import numpy as np
import pytest
from pyoxigraph import NamedNode, RdfFormat, parse, serialize

import lexlink
from lexlink.errors import InputError
from lexlink.formats.wiktionary import dbnary_graph
from lexlink.formats.wiktionary.dbnary import n_triples

PREFIXES = """@prefix : <http://example.org/> .
@prefix dbnary: <http://kaiko.getalp.org/dbnary#> .
@prefix lemon: <http://www.lemon-model.net/lemon#> .
"""
LEMON = """:page dbnary:refersTo :noun , :verb .
:noun lemon:canonicalForm [ lemon:writtenRep "bank"@en ] ; dbnary:partOfSpeech "Noun" ; lemon:sense :n2 , :n1 .
:n1 dbnary:senseNumber "1" ; lemon:definition [ lemon:value "An institution that lends money."@en ] .
:n2 dbnary:senseNumber "2" ; lemon:definition [ lemon:value "The edge of a river."@en ] .
:verb lemon:canonicalForm [ lemon:writtenRep "bank"@en ] ; dbnary:partOfSpeech "Verb" ; lemon:sense :v1 .
:v1 dbnary:senseNumber "1" ; lemon:definition [ lemon:value "To tilt an aircraft in a turn."@en ] .
:t1 dbnary:isTranslationOf :noun ; dbnary:gloss "edge of a river"@en ; dbnary:writtenForm "Ufer" ; dbnary:targetLanguageCode "de" .
:t2 dbnary:isTranslationOf :page ; dbnary:gloss "to tilt an aircraft" ; dbnary:writtenForm "kippen" ; dbnary:targetLanguageCode "de" .
:t3 dbnary:isTranslationOf :n1 ; dbnary:writtenForm "Bank" ; dbnary:targetLanguageCode "de" .
:t4 dbnary:isTranslationOf :noun ; dbnary:gloss [ dbnary:senseNumber "2" ] ; dbnary:writtenForm "rive" ; dbnary:targetLanguageCode "fr" .
"""  # noqa: E501
LINKS = {("t1", "n2"), ("t2", "v1"), ("t2", "verb"), ("t3", "n1"), ("t4", "n2")}


def links(path, output="out.ttl", **options):
    lexlink.attach(path, **options).write(path.with_name(output))
    quads = list(parse(path=path.with_name(output)))
    assert {quad.predicate.value for quad in quads} <= {"http://kaiko.getalp.org/dbnary#isTranslationOf"}
    return {tuple(term.value.rpartition("/")[2] for term in (q.subject, q.object)) for q in quads}


@pytest.fixture
def lemon(tmp_path):
    (tmp_path / "in.ttl").write_text(PREFIXES + LEMON)
    return tmp_path / "in.ttl"


@pytest.fixture(params=[90, 2**20])
def pieces(request, monkeypatch):
    monkeypatch.setattr(dbnary_graph, "PIECE_BYTES", request.param)


def said(path):
    return sorted(
        row[:9] for row in (r._replace(definition="", sense=r.sense or 0) for r in lexlink.attach(path))
    )


@pytest.mark.parametrize("syntax", [RdfFormat.TURTLE, RdfFormat.N_TRIPLES, RdfFormat.RDF_XML])
def test_any_order_and_syntax_gives_what_json_lines_give(examples, tmp_path, syntax, pieces):
    quads = list(parse(path=examples / "edition.ttl"))
    random.Random(0).shuffle(quads)
    serialize(quads, tmp_path / "edition", syntax)
    assert said(tmp_path / "edition") == said(examples / "edition.jsonl")


@pytest.mark.parametrize("output", ["out.ttl", "out.nt", "out.rdf"])
def test_lemon_with_translations_of_entries_pages_and_senses(lemon, output):
    assert links(lemon, output) == LINKS


def test_attaching_an_enhanced_edition_changes_nothing(lemon):
    links(lemon)
    lemon.write_text(lemon.read_text() + lemon.with_name("out.ttl").read_text())
    assert links(lemon) == LINKS
    assert len(lemon.with_name("out.ttl").read_text().splitlines()) == len(LINKS)
    assert lexlink.attach(lemon).summary.translations == 4


def test_a_translation_of_a_page_and_of_an_entry_belongs_to_the_entry(lemon):
    lemon.write_text(lemon.read_text() + ":t1 dbnary:isTranslationOf :page .\n")
    assert links(lemon) == LINKS and lexlink.attach(lemon).summary.translations == 4


def test_unsure_guesses_are_left_out(lemon):
    lemon.write_text(lemon.read_text() + ':t5 dbnary:isTranslationOf :page ; dbnary:writtenForm "qq" .\n')
    assert links(lemon, threshold=0.99).isdisjoint({("t5", "n1"), ("t5", "n2"), ("t5", "v1")})
    assert "t5" in dict(links(lemon, threshold=0))


@pytest.mark.parametrize(
    "middle",
    [
        '<urn:a> <urn:b> """one .\n:t1 dbnary:isTranslationOf :n1 .\n' + "and .\n" * 40 + '""" .\n',
        "prefix x: <urn:x:>\n",
    ],
)
def test_cutting_the_file_never_changes_its_meaning(lemon, pieces, middle):
    other = '@prefix : <http://example.org/other/> .\n:t1 dbnary:gloss "money" .\n' * 3
    lemon.write_text(PREFIXES + middle + LEMON + other)
    assert links(lemon) == LINKS


def test_a_broken_statement_stops_the_run_or_is_counted(lemon, pieces):
    lemon.write_text(PREFIXES + LEMON.replace('"Bank"', '"Bank'))
    with pytest.raises(InputError, match="line 12"):
        links(lemon)
    assert links(lemon, skip_broken=True) == LINKS - {("t3", "n1")}
    assert lexlink.attach(lemon, skip_broken=True).summary.notes == {"broken statements skipped": 1}


def test_resources_hash_alike_in_every_process():
    code = "import pyoxigraph; print(hash(pyoxigraph.NamedNode('urn:a')))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == hash(NamedNode("urn:a"))


def test_a_pages_translations_reach_its_entries(lemon):
    senses = lexlink.read(lemon, target_language="de").senses
    assert [(s.pos, *map(str, s.translations)) for s in senses] == [
        ("noun", "Bank"),
        ("noun", "Ufer"),
        ("verb", "kippen"),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_statement_that_lost_its_end_does_not_take_the_next_with_it(lemon, newline):
    text = "# An edition\n" + PREFIXES + LEMON.replace(":t2 ", ":t9 dbnary:writtenForm\n:t2 ")
    lemon.write_text(text, newline=newline)
    assert links(lemon, skip_broken=True) == LINKS
    assert lexlink.attach(lemon, skip_broken=True).summary.notes == {"broken statements skipped": 1}


def test_a_translation_of_nothing_is_counted(lemon):
    lemon.write_text(PREFIXES + LEMON + ':t9 dbnary:writtenForm "Damm" .\n')
    assert lexlink.attach(lemon).summary.notes == {"translations of no entry, page or sense left out": 1}


def test_a_column_gives_back_any_text():
    texts = ["", "a\0b", "ÿ \U0001f600", "line\nend", ""]
    column = dbnary_graph.Column(*dbnary_graph._part([7, 3, 9, 3, 1], [0] * 5, texts))
    assert column.texts(np.array([4, 3, -1, 2, 1, 0])) == ["", texts[3], "", texts[2], texts[1], ""]
    assert column.text_of(np.array([3, 8, 9])) == [texts[1], "", texts[2]]
    assert column.texts(np.array([], np.int64)) == []


def test_an_index_keeps_equal_values_in_the_order_of_their_rows():
    values = np.random.default_rng(0).integers(-3, 3, 500) * 2**61
    _, rows = dbnary_graph.Index(values).every(np.unique(values))
    assert rows.tolist() == np.argsort(values, kind="stable").tolist()


def test_an_iri_that_n_triples_cannot_hold_is_escaped():
    quads = parse(n_triples([("x:a", "x:é"), ("x:b c", 'x:"d"')]), RdfFormat.N_TRIPLES)
    assert [(q.subject.value, q.object.value) for q in quads] == [("x:a", "x:é"), ("x:b%20c", "x:%22d%22")]
