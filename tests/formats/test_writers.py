import json
import shutil
import subprocess
from unicodedata import normalize

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from lxml import etree

from lexlink import LexlinkError, read
from lexlink.formats.catalogue import FORMATS
from lexlink.formats.dictionaries import write_dictionary
from lexlink.lexicon import Addition, Dictionary, Entry, Label, Sense, Translation

quick = settings(max_examples=25, phases=[Phase.generate])
texts = (
    st.text("ab é<>&\"'\n=[]#%_x字😀", min_size=1, max_size=8)
    .map(lambda t: normalize("NFC", t.strip()))
    .filter(lambda text: any(map(str.isalnum, text)))
)
maybe = st.just("") | texts
parts_of_speech = st.sampled_from(["", "noun", "verb"])


def several(items):
    return st.lists(items, max_size=2, unique=True).map(tuple)


kinds, levels = (
    st.sampled_from(["domain", "register", "region", "grammar"]),
    st.sampled_from(["sense", "translation", "example"]),
)
fields = st.sampled_from(["definition", "examples", "synonyms", "domain", "grammar", "translations"])
senses = st.builds(
    Sense,
    id=texts,
    definition=maybe,
    indicator=maybe,
    number=st.sampled_from(["", "1", "II.a"]),
    translations=several(
        st.builds(Translation, texts, st.sampled_from(["", "fi", "pt-BR"]), parts_of_speech)
    ),
    labels=several(st.builds(Label, kinds, texts, levels)),
    additions=several(st.builds(Addition, fields, texts, texts, texts, st.sampled_from([0.0, 0.5123, 1.0]))),
    **dict.fromkeys(("synonyms", "examples", "collocates", "hypernyms", "related"), several(texts)),
)


@st.composite
def dictionaries(draw):
    language = draw(st.sampled_from(["", "en"]))
    entry = st.builds(
        Entry,
        texts,
        parts_of_speech,
        st.just(language),
        st.lists(senses, max_size=2),
        maybe,
        forms=several(texts),
    )
    book = Dictionary(draw(st.lists(entry, max_size=3)), language, "A <title>", "A & B")
    for n, sense in enumerate(book.senses):
        sense.id += str(n)
    for each in book.entries:
        for sense in each.senses:
            sense.lemma, sense.pos, sense.language = each.lemma, each.pos, language
    return book


def held(book, format):
    def fields(sense):
        return {name: getattr(sense, name) for name in FORMATS[format].holds} | {
            "additions": set(sense.additions)
        }

    return [(entry.lemma, entry.pos, entry.forms, *map(fields, entry.senses)) for entry in book.entries]


@pytest.mark.parametrize("format", ["tei", "dmlex-json"])
@quick
@given(book=dictionaries())
def test_what_is_written_reads_back_equal(tmp_path_factory, format, book):
    write_dictionary(book, path := tmp_path_factory.getbasetemp() / f"equal.{format}", format)
    again = read(path)
    assert held(again, format) == held(book, format)
    assert again.title == book.title


@pytest.fixture(scope="module")
def schemas(shared):
    dmlex = json.loads((shared / "formats/dmlex/dmlex.schema.json").read_text())
    return etree.RelaxNG(file=str(shared / "formats/tei/lex0/TEILex0.rng")), Draft202012Validator(dmlex)


@quick
@given(book=dictionaries())
def test_what_is_written_is_valid(tmp_path_factory, schemas, book):
    write_dictionary(book, tei := tmp_path_factory.getbasetemp() / "valid.tei")
    schemas[0].assertValid(etree.parse(tei))
    write_dictionary(book, dmlex := tei.with_suffix(".json"))
    schemas[1].validate(json.loads(dmlex.read_text()))


@pytest.mark.parametrize("name", ["a.tei", "a.json", "a.ttl", "a.csv"])
def test_a_translations_trace_reads_back(tmp_path, name):
    traces = tuple(Addition("trace", "rive", source, "bank 2", 0.98) for source in ("de.csv", "fr.csv"))
    sense = Sense("s", "Ufer", translations=(Translation("rive"), Translation("berge")), additions=traces)
    write_dictionary(Dictionary([Entry("Ufer", senses=[sense])]), tmp_path / name)
    (again,) = read(tmp_path / name).senses
    assert (again.translations, again.additions) == (sense.translations, traces)


def test_a_traced_translation_stands_once(tmp_path):
    traces = (Addition("trace", "rive", "de.csv", "2", 0.98),)
    book = Dictionary([Entry("Ufer", senses=[Sense(translations=(Translation("rive"),), additions=traces)])])
    write_dictionary(book, tmp_path / "a.tei")
    write_dictionary(book, tmp_path / "a.ifo")
    assert (tmp_path / "a.tei").read_text().count("rive") == 1
    assert (tmp_path / "a.dict").read_text() == "rive (98%)"


def test_control_characters_do_not_break_tei(tmp_path):
    write_dictionary(Dictionary([Entry("a\x01", senses=[Sense(definition="b\x00")])]), tmp_path / "a.tei")
    assert [(s.lemma, s.definition) for s in read(tmp_path / "a.tei").senses] == [("a\ufffd", "b\ufffd")]


WORDS = ["Zebra", "apple", "Apple", "_a", "äiti", "mouse", "字"]


@pytest.fixture
def small():
    entries = [Entry(word, senses=[Sense(translations=(Translation(f"<{word}>"),))]) for word in WORDS]
    entries[5].forms = ("mice",)
    return Dictionary(entries, title="Two\nlines", licence="CC BY")


@pytest.mark.skipif(not shutil.which("sdcv"), reason="sdcv is not installed")
def test_sdcv_finds_every_word(small, tmp_path):
    write_dictionary(small, tmp_path / "a.ifo")
    for asked, word in [*zip(WORDS, WORDS, strict=True), ("mice", "mouse")]:
        command = ["sdcv", "-n", "-e", "-j", "-x", "--utf8-input", "--utf8-output", "-2", tmp_path, asked]
        output = subprocess.run(command, capture_output=True, text=True, env={"HOME": str(tmp_path)}).stdout
        (found,) = json.loads(output.splitlines()[-1])
        assert (found["dict"], found["word"]) == ("Two lines", word)
        assert found["definition"].strip() == f"<{word}>"


def test_stardict_is_whole_or_absent(small, tmp_path):
    (source := tmp_path / "a.dict").write_text("an input")
    with pytest.raises(LexlinkError, match="never written over"):
        write_dictionary(small, tmp_path / "a.ifo", inputs=[source])
    assert list(tmp_path.iterdir()) == [source]
    write_dictionary(small, tmp_path / "b.ifo")
    assert "CC BY" in (tmp_path / "b.ifo").read_text()
