"""Text formats as people paste and save them."""

import pytest

import lexlink
from lexlink.errors import InputError
from lexlink.formats.links import read_links, write_links
from lexlink.lexicon import LinkRow

TEXTS = {
    "toolbox": "\\_sh v3.0  400  MDF 4.0\n\n\\lx bank\n\\ps n\n\\de The sloping land beside a river.",
    "omw": "# Words\teng\t\tCC0\n02084071-n\teng:lemma\tdog",
    "cc-cedict": "銀行 银行 [yin2 hang2] /bank/",
    "edict": "銀行 [ぎんこう] /(n) bank/",
    "dsl": '#NAME "Words"\n\nbank\n\t[m1]The edge of a river.[/m]',
    "mwsa-tsv": "bank\tnoun\tthe edge of a river\ta river's side\texact",
}
PASTED = ["```\n{}\n```", "~~~ text\r\n{}\r\n~~~\r\n", "Here it is:\n\n```\n{}\n```\nAsk, if in doubt.\n"]


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.parametrize(("pasted", "outside"), list(zip(PASTED, (0, 0, 2), strict=True)))
def test_a_markdown_fence_is_no_text(saved, format, pasted, outside):
    plain = lexlink.read(saved("plain.txt", TEXTS[format]))
    book = lexlink.read(saved("pasted.txt", pasted.format(TEXTS[format])))
    assert book.format == format and book.rows() == plain.rows() != []
    assert book.notes["lines outside the Markdown fence left out"] == outside


def test_an_entry_outside_a_fence_is_no_prose(saved):
    book = lexlink.read(saved("a.db", "\\lx one\n\\de first\n```\n\\lx two\n\\de second\n```\n"))
    assert [sense.definition for sense in book.senses] == ["first", "second"]


def test_a_pasted_toolbox_file_is_enriched_in_the_right_place(saved, examples, tmp_path):
    for name, pasted in (("plain", "{}"), ("pasted", PASTED[2])):
        source = saved(f"{name}/a.db", pasted.format(TEXTS["toolbox"]))
        enriched = lexlink.enrich(source, examples / "english-german.csv", threshold=0.1)
        assert len(enriched)
        enriched.write(tmp_path / f"{name}.db")
    assert (tmp_path / "pasted.db").read_text().strip() == (tmp_path / "plain.db").read_text().strip()


@pytest.mark.parametrize("name", ["english-spanish.tei", "edition.ttl", "edition.jsonl"])
@pytest.mark.parametrize("pasted", PASTED)
def test_a_fence_around_xml_json_or_rdf_is_named(saved, examples, name, pasted):
    with pytest.raises(InputError, match="line 1: it starts with a Markdown fence"):
        lexlink.read(saved(name, pasted.format((examples / name).read_text("utf-8"))))


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("format", [*TEXTS, "dbnary"])
def test_line_ends_change_nothing(saved, examples, format, newline):
    text = TEXTS.get(format) or "# An edition\n" + (examples / "edition.ttl").read_text("utf-8")
    text += "\nbank\tnoun\ta lender\ta firm that lends\texact" * (format == "mwsa-tsv")
    book = lexlink.read(saved("a.txt", text.replace("\n", newline)))
    assert book.format == format and book.rows() == lexlink.read(saved("b.txt", text)).rows() != []


@pytest.mark.parametrize("format", ["naisc", "skos", "sssom", "jsonl"])
def test_line_ends_change_no_link(tmp_path, format):
    with (path := tmp_path / "links").open("wb") as stream:
        write_links([LinkRow("a", "b", "exact", 0.5), LinkRow("c", "d", "broader", 0.25)], stream, format)
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r"))
    assert [(row.left_id, row.confidence) for row in read_links(path)] == [("a", 0.5), ("c", 0.25)]
