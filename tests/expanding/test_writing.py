import itertools
import re

import pytest
from lxml import etree

import lexlink
from lexlink import LexlinkError


@pytest.fixture
def wn(tmp_path):
    """The library, with an empty database."""
    wn = pytest.importorskip("wn")
    usual, wn.config.data_directory = wn.config.data_directory, tmp_path
    yield wn
    wn.config.data_directory = usual


def pairs(senses):
    return {(sense.lemma, sense.synset[-10:]) for sense in senses}


@pytest.mark.parametrize("ilis", ["all", "some", "none"])
def test_wn_walks_up_the_hypernyms(inputs, wn, tmp_path, ilis):
    numbers = itertools.count(1)

    def ili(match):
        number = next(numbers)
        return f'ili="i{number}"' if ilis == "all" or (ilis == "some" and number != 2) else match[0]

    (tmp_path / "original.xml").write_text(re.sub('ili=""', ili, inputs[0].read_text()))
    lexlink.expand(tmp_path / "original.xml", inputs[1]).write(tmp_path / "new.xml")
    for name in ("original.xml", "new.xml"):
        wn.add(tmp_path / name, progress_handler=None)
    (bird,) = wn.Wordnet("lexlink-es").synsets("grulla")
    (path,) = bird.hypernym_paths()
    assert len(path) == 2 and "wading bird" in bird.definition()
    if ilis == "all":
        assert [synset.translate("demo")[0].lemmas()[0] for synset in (bird, *path)] == [
            "crane",
            "animal",
            "thing",
        ]
        assert "SynsetRelation" not in (tmp_path / "new.xml").read_text()
    else:
        assert path[0].definition() == "a living creature that moves and feeds"
    assert 0.5 < float(bird.senses()[0].metadata()["confidenceScore"]) <= 1


def test_the_header_credits_the_sources(cli, inputs, tmp_path):
    cli("expand", *inputs, "-o", tmp_path / "new.xml", "--lexicon", "eswn:2.1", "--title", "Mine & yours")
    lexicon = etree.parse(tmp_path / "new.xml").find("Lexicon")
    about = {etree.QName(name).localname: value for name, value in lexicon.items()}
    assert [about[name] for name in ("id", "version", "label", "language")] == [
        "eswn",
        "2.1",
        "Mine & yours",
        "es",
    ]
    assert about["rights"] == "A small English wordnet: MIT; A small English-Spanish dictionary: MIT"
    assert dict(lexicon.find("Requires").items()) == {"id": "demo", "version": "1"}


def test_odd_words_stay_text_in_valid_wn_lmf(inputs, table, shared, tmp_path):
    rows = (
        "lemma,pos,translations",
        "bank,noun,R&D; l'eau; 銀行; a b; a_x0020_b; 3D",
        "light,adjective,claro",
    )
    expanded = lexlink.expand(inputs[0], table("odd.csv", *rows), threshold=0)
    expanded.write(tmp_path / "new.xml", email='"x" <y>')
    etree.DTD(shared / "formats/wn-lmf/WN-LMF-1.1.dtd").assertValid(etree.parse(tmp_path / "new.xml"))
    assert {"R&D", "l'eau", "銀行", "a b"} <= {entry.lemma for entry in lexlink.read(tmp_path / "new.xml")}


@pytest.mark.parametrize("name", ["new.xml", "new.tab", "new.tab.gz", "new.csv", "new.xlsx"])
def test_every_format_is_read_back(expanded, tmp_path, name):
    expanded.write(tmp_path / name)
    assert pairs(lexlink.read(tmp_path / name).senses) == pairs(expanded)


def test_the_open_multilingual_wordnets_table(expanded, tmp_path):
    expanded.write(tmp_path / "new.tab", title="Spanish", licence="CC0")
    lines = (tmp_path / "new.tab").read_text("utf-8").splitlines()
    assert lines[:2] == ["# Spanish\tspa\t\tCC0", "00000005-n\tspa:lemma\tbanco"]


def test_refusals_leave_no_file(cli, inputs, expanded, tmp_path):
    with pytest.raises(LexlinkError, match="no word is sure enough"):
        expanded.above(1).write(tmp_path / "new.xml")
    assert ".xml, .tab" in cli("expand", *inputs, "-o", tmp_path / "new.tei").stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["my wordnet", "9x", ":1", "a:b:c", "a:1 beta", "a:*", "demo", "demo:2"])
def test_a_lexicon_that_wn_could_not_tell_or_find_is_refused(cli, inputs, tmp_path, name):
    result = cli("expand", *inputs, "-o", tmp_path / "new.xml", "--lexicon", name)
    assert result.exit_code == 2 and re.search("cannot name a lexicon|is the id of", result.stderr)
    assert not list(tmp_path.iterdir())


def test_a_misspelt_option_is_not_ignored(expanded, tmp_path):
    with pytest.raises(TypeError, match="'license'"):
        expanded.write(tmp_path / "new.xml", license="CC0")


def test_every_output_passes_on_the_licences(cli, inputs, table):
    words = table("words.csv", "lemma,translations", "bank,orilla")
    assert 'license="MIT; not stated for words.csv"' in (
        cli("expand", inputs[0], words, "--output-format", "xml").stdout
    )
    assert "A small English wordnet (MIT); words.csv (licence not stated)" in (
        cli("expand", inputs[0], words).stderr
    )


def test_a_shared_synset_keeps_the_language_of_its_definition(inputs, tmp_path):
    swedish = """<Lexicon id="sv" label="Swedish" language="sv" email="" license="MIT" version="1">
        <LexicalEntry id="sv-trana"><Lemma writtenForm="trana" partOfSpeech="n"/>
        <Sense id="sv-trana-1" synset="demo-00000011-n"/></LexicalEntry></Lexicon></LexicalResource>"""
    (tmp_path / "two.xml").write_text(inputs[0].read_text().replace("</LexicalResource>", swedish))
    lexlink.expand(tmp_path / "two.xml", inputs[1]).write(tmp_path / "new.xml")
    assert set(etree.parse(tmp_path / "new.xml").xpath("//Definition/@language")) == {"en"}
