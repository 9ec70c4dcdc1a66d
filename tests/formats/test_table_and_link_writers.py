import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pyoxigraph import RdfFormat, parse

import lexlink
from lexlink.errors import InputError, UsageError
from lexlink.formats.dictionaries import write_dictionary
from lexlink.formats.links import links_format, read_links, write_links
from lexlink.formats.reader import tidy
from lexlink.lexicon import RELATIONS, Addition, Dictionary, Entry, Label, LinkRow, Sense, Translation

AWKWARD = [
    "-ing",
    "=SUM(A1)",
    "'=x",
    "@a",
    '="7"',
    "007",
    "null",
    "a;b",
    "a\\",
    "a\\;",
    '"q" <b>',
    "é %20#?",
    "_x000D_",
]
TEXT = (
    (st.sampled_from(AWKWARD) | st.text("ab é;,\\'\"=<>#語", min_size=1, max_size=6))
    .map(tidy)
    .filter(lambda text: any(map(str.isalnum, text)))
)
MAYBE = st.just("") | TEXT
TEXTS = st.lists(TEXT, max_size=2, unique=True).map(tuple)
IDS = TEXT | st.sampled_from(
    ["http://example.org/a#b", "urn:x:1", "http://example.org/a b", "file:a#b", "a:b", "a\u0301"]
)


def several(strategy):
    return st.lists(strategy, max_size=2, unique=True).map(tuple)


SENSES = st.builds(
    Sense,
    id=IDS,
    lemma=TEXT,
    pos=st.sampled_from(["", "noun", "proper noun", "suffix", "tam"]),
    language=st.just("en"),
    **dict.fromkeys(("definition", "indicator", "number", "parent", "parent_definition"), MAYBE),
    **dict.fromkeys(("synonyms", "examples", "collocates", "hypernyms", "related"), TEXTS),
    translations=several(st.builds(Translation, TEXT, st.sampled_from(["", "de", "pt-BR"]))),
    labels=several(st.builds(Label, st.just("region"), TEXT)),
    additions=several(
        st.builds(Addition, st.just("examples"), TEXT, TEXT, TEXT, st.sampled_from([0.5, 1.0]))
    ),
)
LINKS = st.builds(
    LinkRow, IDS, IDS, st.sampled_from(RELATIONS), st.sampled_from([0.0, 0.5804, 1.0]), *[MAYBE] * 8
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "ttl"])
@settings(max_examples=25)
@given(st.lists(SENSES, min_size=1, max_size=3, unique_by=lambda sense: sense.id))
def test_a_dictionary_reads_back_equal(folder, suffix, senses):
    entries = [Entry(s.lemma, s.pos, s.language, [s]) for s in senses]
    assert write_dictionary(Dictionary(entries, "en"), folder / f"d.{suffix}") == {}
    assert [replace(sense, place=None) for sense in lexlink.read(folder / f"d.{suffix}").senses] == senses


def written(rows, path):
    with path.open("wb") as stream:
        write_links(rows, stream, links_format(path))
    return path


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "ttl", "nt", "sssom.tsv"])
@settings(max_examples=25)
@given(st.lists(LINKS, min_size=1, max_size=3, unique_by=lambda link: link.left_id))
def test_links_read_back_equal(folder, suffix, links):
    path = written(links, folder / f"l.{suffix}")
    if suffix in ("ttl", "nt"):
        assert len(list(parse(path=path))) >= len(links)  # a strict parser takes every IRI
    if suffix == "nt":
        links = [LinkRow(link.left_id, link.right_id, link.relation, link.confidence) for link in links]
    assert read_links(path) == links


def test_no_text_becomes_a_formula(tmp_path):
    link = LinkRow("+1", "@2", "exact", 0.5, "-ing", "", "=SUM(A1)", "x\r=1")
    with written([link], tmp_path / "l.csv").open(newline="") as stream:
        header, row = csv.reader(stream)
    assert header[:8] == [
        "left_id",
        "right_id",
        "relation",
        "confidence",
        "lemma",
        "pos",
        "left_text",
        "right_text",
    ]
    assert row[:7] == ["'+1", "'@2", "exact", "0.5", "'-ing", "", "'=SUM(A1)"]
    with zipfile.ZipFile(written([link], tmp_path / "l.xlsx")) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_a_broader_left_sense_has_a_narrow_match(tmp_path):
    rows = [LinkRow("http://example.org/a", "b c", "broader", 0.5804)]
    assert written(rows, tmp_path / "l.nt").read_text() == (
        "<http://example.org/a> <http://www.w3.org/2004/02/skos/core#narrowMatch>"
        " <https://lexlink.invalid/right#b%20c> . # 0.5804\n"
    )
    quad = next(parse(path=written(rows, tmp_path / "l.ttl"), format=RdfFormat.TURTLE))
    assert quad.predicate.value.endswith("#narrowMatch")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ttl", "sssom.tsv"])
def test_no_links_read_back_as_none(tmp_path, suffix):
    assert read_links(written([], tmp_path / f"l.{suffix}")) == []


@pytest.mark.parametrize(
    "content",
    [
        "Gold\n\nLeft ID;Right ID;Relation;Confidence\n007; b ;Broader;0,5\nc;d;none;\n",
        '{"left_id": "007", "right_id": "b", "relation": "skos:narrowMatch", "confidence": 0.5}\n\n',
        "<file:a.xml#007> <http://www.w3.org/2004/02/skos/core#narrowMatch> <file:b.xml#b> . # 0.5000\n",
        "# curie_map:\n#   A: https://lexlink.invalid/a#\n"
        + "# comment: x, y\n" * 60
        + "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tconfidence\n"
        "A:007\tskos:narrowMatch\t\tA:b\t0.5\nA:c\tskos:exactMatch\tNot\tA:d\t1\n",
    ],
)
def test_other_peoples_links(tmp_path, content):
    (tmp_path / "gold").write_text(content)
    assert read_links(tmp_path / "gold") == [LinkRow("007", "b", "broader", 0.5)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("lemma,pos\na,n\n", "line 1: this is not a links file"),
        ("left_id,right_id,relation\na,b,same\n", "line 2: the relation 'same'"),
        ("left_id,right_id,confidence\na,b,7\n", "line 2: the confidence '7'"),
        ("left_id,right_id\na,b\nc,\n", "line 3: this link has no right_id"),
        ('{"left_id": "a", "right_id": "b"}\n{"left_id": "a"', "line 2: this line is no link"),
        ("<a:a> <a:b> <a:c> .\n<a:a> <a:b> <a", "line 2: this is not valid"),
    ],
)
def test_bad_links(tmp_path, content, message):
    (tmp_path / "gold").write_text(content)
    with pytest.raises(InputError, match=message):
        read_links(tmp_path / "gold")


def test_an_unknown_suffix_is_refused():
    with pytest.raises(UsageError, match="--output-format"):
        links_format("links.docx")
    assert links_format("links.docx", "ttl") == "skos" and links_format("a.SSSOM.tsv.gz") == "sssom"


def test_mwsa_holds_both_sides_and_the_gold(tmp_path):
    lexeme = {
        "lemma": "bank",
        "pos_tag": "n",
        "resource_1_senses": [{"#text": "a shore", "external_ID": ""}, {"#text": "a lender"}],
        "resource_2_senses": [{"#text": "a river's edge", "external_ID": "R1"}],
        "alignment": [
            {"sense_source": "a shore", "sense_target": "a river's edge", "semantic_relationship": "broader"}
        ],
    }
    (tmp_path / "a.json").write_text(json.dumps([lexeme]))
    (tmp_path / "a.tsv").write_text(
        "bank\tn\ta shore\ta river's edge\tbroader\nbank\tn\ta lender\ta river's edge\tnone\n"
    )
    for path in (tmp_path / "a.json", tmp_path / "a.tsv"):
        links = lexlink.link(path, path, method="first")
        [link], [gold] = links, read_links(path)
        assert (link.left.definition, link.right.definition) == ("a shore", "a river's edge")
        assert (gold.left_id, gold.right_id, gold.relation) == (link.left.id, link.right.id, "broader")


@pytest.mark.parametrize(("suffix", "start"), [("csv", b"id,lemma"), ("tsv", b"id\tlemma"), ("xlsx", b"PK")])
def test_a_table_is_written_as_its_suffix_says(examples, tmp_path, suffix, start):
    lexlink.convert(examples / "english.csv", path := tmp_path / f"out.{suffix}")
    assert path.read_bytes().startswith(start)


def test_sssom_holds_labels_and_ids_as_they_are_meant():
    ids = ["http://x.org/wn/bank%251:17:01::", "http://x.org/s/3/", "urn:sense:1"]
    texts = ["-ness (of state)", "=ka", '=HYPERLINK("http://x.org")']
    rows = [LinkRow(id, "b", left_text=text) for id, text in zip(ids, texts, strict=True)]
    write_links(rows, stream := io.BytesIO(), "sssom")
    table = [line for line in stream.getvalue().decode().splitlines() if not line.startswith("#")]
    assert [row[:2] for row in csv.reader(table[1:], delimiter="\t")] == [
        ["ns1:bank%251:17:01::", "-ness (of state)"],
        ["ns2:3/", "=ka"],
        ["ns3:1", "'" + texts[2]],
    ]


def test_naisc_lines_fit_lexonomy_if_files_and_ids_have_its_names(tmp_path):
    with (path := tmp_path / "links.nt").open("wb") as stream:
        write_links(
            [LinkRow("sense:12_1", "sense:7_2", "exact", 0.5)], stream, "naisc", sources=("a.csv", "b.xml")
        )
    one, _, other, _, _, confidence = path.read_text().split()
    assert one.endswith("/a#sense:12_1>") and other.endswith("/b#sense:7_2>") and confidence == "0.5000"
    assert [(row.left_id, row.right_id) for row in read_links(path)] == [("sense:12_1", "sense:7_2")]
