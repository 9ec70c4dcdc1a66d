"""No reader loses a file's text without a word."""

import json
import warnings
from pathlib import PurePosixPath, PureWindowsPath

import pytest

import lexlink
from lexlink import ReadingWarning
from lexlink.formats.xml_input import local_path

TEI = "<TEI><text><body><entry><form><orth>bank</orth></form><sense>{}</sense></entry></body></text></TEI>"
LIFT = """<lift><entry><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
<sense>{}</sense></entry></lift>"""
WORDNET = """<LexicalResource><Lexicon><LexicalEntry><Lemma writtenForm="bank" partOfSpeech="n"/>
<Sense id="a" synset="s"/></LexicalEntry><Synset id="s">{}</Synset></Lexicon></LexicalResource>"""
TURTLE = """@prefix o: <http://www.w3.org/ns/lemon/ontolex#> . @prefix : <http://example.org/> .
:bank o:canonicalForm [ o:writtenRep "bank" ] ; o:sense [ {} ] ."""
MEANING = "the sloping land along the side of a river"


def dmlex(**sense):
    return json.dumps({"langCode": "en", "entries": [{"headword": "bank", "senses": [sense]}]})


def wiktextract(*senses):
    return json.dumps({"word": "bank", "lang_code": "en", "senses": senses})


@pytest.mark.parametrize(
    ("name", "text", "culprit"),
    [
        ("a.tei", TEI.format(f"<def>edge</def><meaning>{MEANING}</meaning>"), "<meaning>"),
        ("a.tei", TEI.format(f"{MEANING} <def>edge</def>"), "bare text in <sense>"),
        ("a.lift", LIFT.format(f'<field type="Meaning">{MEANING}</field>'), '<field type="Meaning">'),
        ("a.xml", WORDNET.format(f"<Gloss>{MEANING}</Gloss>"), "<Gloss>"),
        ("a.ttl", TURTLE.format(f':meaning "{MEANING}"'), "property meaning"),
        ("a.json", dmlex(indicator="edge", meaning=MEANING), "meaning"),
        ("a.jsonl", wiktextract({"glosses": ["edge"]}, {"meaning": MEANING}), "senses[].meaning"),
        ("a.sfm", f"\\lx bank\n\\ge edge\n\\zz {MEANING}\n\\dt 01/Jan/2020\n", "\\zz ("),
        ("a.csv", f"lemma,definition,remarks\nbank,edge,{MEANING}\n", "column remarks"),
    ],
)
def test_unread_text_is_named(saved, name, text, culprit):
    with pytest.warns(ReadingWarning, match="of the entries' text reached no field") as caught:
        lexlink.read(saved(name, text))
    assert f"not read: {culprit}" in str(caught[0].message)


def test_what_tells_of_no_meaning_is_no_cause_for_a_warning(saved, examples):
    with warnings.catch_warnings():
        warnings.simplefilter("error", ReadingWarning)
        book = lexlink.read(saved("a.tei", TEI.format(f"<def>edge</def><etym>{MEANING}</etym>")))
        for name in ("english.csv", "english-spanish.tei", "edition.jsonl", "edition.ttl"):
            lexlink.read(examples / name)
    assert book.unmapped == {"<etym>": 1}


EMPTY = "\\lx bank\n\\ps n\n\\sn 1\n\\zz land by a river\n\\sn 2\n\\zz a place for money\n"


@pytest.mark.parametrize("command", ["inspect", "link", "explain", "enrich", "convert"])
def test_commands_say_when_most_senses_have_no_text(cli, saved, examples, tmp_path, command):
    path = saved("a.sfm", f"{EMPTY}\\sn 3\n\\de a row of machines\n")
    other = tmp_path / "out.csv" if command == "convert" else examples / "english.csv"
    more = {"explain": ["bank"], "enrich": ["-o", tmp_path / "out.sfm"]}.get(command, [])
    result = cli(command, path, other, *more)
    assert result.exit_code == 0
    assert result.stderr.count("a.sfm: 2 of 3 senses have no text") == 1 and "\\zz" in result.stderr


def test_a_sense_with_no_text_is_linked_to_nothing(saved):
    rows = "1,kaa,noun,***\n2,kaa,noun,a crab\n3,paa,noun,—\n"
    path = saved("a.csv", f"id,lemma,pos,definition\n{rows}")
    links = lexlink.link(path, path, threshold=0.001)
    assert [(link.left.id, link.right.id) for link in links] == [("2", "2")]


def test_a_run_with_nothing_to_compare_is_refused(cli, saved, examples):
    result = cli("link", examples / "english.csv", saved("a.sfm", EMPTY))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nothing to compare" in result.stderr and "a.sfm have no text; not read: \\zz" in result.stderr


@pytest.mark.parametrize(
    ("url", "folder", "path"),
    [
        ("file:///C:/My%20Words/a.xml", PureWindowsPath("C:/My Words"), "C:/My Words/a.xml"),
        ("file://office/words/a.xml", PureWindowsPath("//office/words/"), "//office/words/a.xml"),
        ("file://other/words/a.xml", PureWindowsPath("C:/My Words"), None),
        ("file:////other/words/a.xml", PureWindowsPath("C:/My Words"), None),
        ("file:///C:/a.xml", PurePosixPath("/words"), "/C:/a.xml"),
    ],
)
def test_the_path_of_an_included_file(url, folder, path):
    assert local_path(url, folder) == (path and type(folder)(path))


def test_attach_counts_the_entries_whose_senses_have_no_text(cli, edition):
    result = cli("attach", edition({"senses": [{"meaning": MEANING}], "translations": ["edge"]}), "--jobs", 1)
    assert "no text in senses[].glosses: 1" in result.stderr
