"""What results and inputs offer in a notebook."""

import csv
import subprocess
import sys

import pytest
from lxml import html

import lexlink
from lexlink import Dictionary, Entry, Sense

pandas, polars, wn = map(pytest.importorskip, ("pandas", "polars", "wn"))


@pytest.fixture(autouse=True)
def in_examples(examples, monkeypatch):
    monkeypatch.chdir(examples)


RESULTS = {
    "link": lambda: lexlink.link("english.csv", "english-french.csv"),
    "attach": lambda: lexlink.attach("edition.jsonl"),
    "audit": lambda: lexlink.audit("edition.jsonl"),
    "pivot": lambda: lexlink.pivot("english-german.csv", "english-french.csv"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_rows_are_those_of_the_table(name, tmp_path):
    result = RESULTS[name]()
    result.write(tmp_path / "out.csv")
    with open(tmp_path / "out.csv", encoding="utf-8") as stream:
        written = list(csv.DictReader(stream))
    rows = [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in result.rows()]
    assert rows == written and rows
    assert pandas.DataFrame(result.rows()).shape == polars.DataFrame(result.rows()).shape
    items = list(result)
    assert (result[0], result[-1], result[1:3], result[-2:]) == (items[0], items[-1], items[1:3], items[-2:])
    with pytest.raises(IndexError):
        result[len(items)]


@pytest.mark.parametrize(
    ("make", "column"),
    [
        (lambda: lexlink.enrich("english-french.csv", "english.csv"), "source_sense"),
        (lambda: lexlink.explain("english.csv", "english-french.csv", "bank"), "reasons"),
        (lambda: lexlink.evaluate("links", RESULTS["link"]().rows(), "english-french-gold.csv"), "f1"),
        (lambda: lexlink.read("english.csv"), "definition"),
    ],
)
def test_other_results_are_tables_too(make, column):
    result = make()
    assert column in polars.DataFrame(result.rows()).columns
    assert column in html.fromstring(result._repr_html_()).xpath("//th/text()")


def test_the_view_is_short_and_text_stays_text():
    own = Dictionary([Entry(f"w{n}", senses=[Sense(definition="<img src=x> $1")]) for n in range(99)])
    page = html.fromstring(lexlink.link(own, own)._repr_html_())
    assert len(page.xpath("//tr")) == 11 and not page.xpath("//img")
    assert "<img src=x> $1" in page.xpath("//td/text()") and "99 links" in page.text_content()


def test_a_dictionary_gives_a_headwords_entries():
    dictionary = lexlink.read("english.csv")
    assert {entry.lemma for entry in dictionary["bank"]} == {"bank"}
    assert dictionary["Bank"] == dictionary["bank"] and dictionary[0] is dictionary.entries[0]
    assert "zebra" not in dictionary
    with pytest.raises(KeyError, match="zebra"):
        dictionary["zebra"]
    dictionary.entries.append(Entry("zebra", variants=("zebre",)))
    assert dictionary["zebre"] == dictionary.entries[-1:]


@pytest.mark.parametrize("library", [pandas, polars], ids=lambda library: library.__name__)
def test_a_data_frame_is_its_table(library, tmp_path):
    left, right = library.read_csv("english.csv"), library.read_csv("english-french.csv")
    assert lexlink.link(left, right).rows() == RESULTS["link"]().rows()
    assert lexlink.inspect(left, right)["overlap"] == lexlink.inspect("english.csv", right)["overlap"]
    assert lexlink.convert(left, tmp_path / "a.tei").dictionary.entries
    assert lexlink.evaluate("methods", left, right, "english-french-gold.csv", method="fast").rows()
    lexlink.enrich(right, left).write(tmp_path / "b.csv")
    assert "added_" in (tmp_path / "b.csv").read_text("utf-8")


def test_a_frames_lists_gaps_and_index():
    columns = {"word": ["null", "bank"], "id": [1, None], "translations": [["Null", "a; b"], pandas.NA]}
    first, second = lexlink.read(pandas.DataFrame(columns).set_index("word")).senses
    assert (first.lemma, first.id, [word.text for word in first.translations]) == (
        "null",
        "1",
        ["Null", "a; b"],
    )
    assert second.translations == ()
    with pytest.raises(lexlink.InputError, match=r"DataFrame: no column is headed lemma.*found: a"):
        lexlink.read(pandas.DataFrame({"a": ["x"]}))


def test_a_wordnet_of_wn(tmp_path, monkeypatch):
    (path := tmp_path / "toy.xml").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource><Lexicon id="t" label="Toy" language="en" email="" license="CC0" version="1">'
        '<LexicalEntry id="t-e"><Lemma writtenForm="crane" partOfSpeech="n"/><Sense id="t-s" synset="t-1"/>'
        '</LexicalEntry><Synset id="t-1" ili="i7" partOfSpeech="n"><Definition>a wading bird</Definition>'
        "</Synset></Lexicon></LexicalResource>"
    )
    (tmp_path / "data").mkdir()
    monkeypatch.setattr(wn.config, "_data_directory", wn.config._data_directory)
    wn.config.data_directory = tmp_path / "data"
    wn.add(path, progress_handler=None)
    links = lexlink.link(wn.Wordnet("t:1"), "english.csv")
    assert links.rows() == lexlink.link(path, "english.csv").rows()
    assert (links.rows()[0]["ili"], links.left.name) == ("i7", "Toy")
    links.write(tmp_path / "links.csv")
    assert lexlink.read(wn.Wordnet()).rows() == links.left.rows()


@pytest.mark.parametrize("wrong", [[("bank", "edge")], {"bank": "edge"}, 3, None, pandas.Series(["a"])])
def test_anything_else_is_named(wrong, tmp_path):
    for call in (
        lambda: lexlink.link(wrong, "english.csv"),
        lambda: lexlink.convert(wrong, tmp_path / "a.csv"),
        lambda: lexlink.enrich(wrong, "english.csv"),
        lambda: lexlink.pivot(wrong, "english.csv"),
        lambda: lexlink.review(tmp_path / "a.lexlink", wrong, "english.csv"),
    ):
        with pytest.raises(
            lexlink.UsageError, match=f"DataFrame or a wn.Wordnet, not {type(wrong).__name__}"
        ):
            call()


def test_neither_library_is_loaded():
    code = (
        "import lexlink, sys; lexlink.link('english.csv', 'english-french.csv').rows();"
        "assert not {'pandas', 'polars', 'wn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
