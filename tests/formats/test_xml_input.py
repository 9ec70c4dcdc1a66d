import pytest

from lexlink import InputError, limits, read

XI = 'xmlns="http://www.w3.org/2001/XInclude"'
ENTRY = '<entry xmlns="http://www.tei-c.org/ns/1.0"><form><orth>{}</orth></form><def>x</def></entry>'


def lemmas(book):
    return [entry.lemma for entry in book.entries]


def test_own_entities_work(tei, saved):
    saved("book/b.xml", ENTRY.format("b"))
    doctype = '<!DOCTYPE TEI SYSTEM "absent.dtd" [<!ENTITY e "é"><!ENTITY b SYSTEM "b.xml">]>'
    assert lemmas(tei(ENTRY.format("caf&e;") + "&b;", doctype)) == ["café", "b"]


def test_entities_of_a_dtd_in_the_folder_work(tei, saved):
    saved("book/house.dtd", '<!ENTITY e "é">')
    assert lemmas(tei(ENTRY.format("caf&e;"), '<!DOCTYPE TEI SYSTEM "house.dtd">')) == ["café"]


def test_an_undefined_entity_is_not_dropped(tei):
    with pytest.raises(InputError, match=r"line 2.*eacute"):
        tei(ENTRY.format("caf&eacute;"), '<!DOCTYPE TEI SYSTEM "absent.dtd">')


def test_includes_nest_and_fall_back(tei, saved):
    saved("book/parts/a b.xml", f'<div>{ENTRY.format("a")}<include {XI} href="c.xml"/></div>')
    saved("book/parts/c.xml", ENTRY.format("c"))
    fallback = f'<include {XI} href="gone.xml"><fallback>{ENTRY.format("d")}</fallback></include>'
    assert lemmas(tei(f'<include {XI} href="parts/a%20b.xml"/>{fallback}')) == ["a", "c", "d"]


@pytest.mark.parametrize(
    "href", ["../outside.xml", "link.xml", "{folder}/outside.xml", "file://{folder}/outside.xml"]
)
def test_nothing_outside_the_folder_is_read(tei, saved, tmp_path, href):
    outside, href = saved("outside.xml", ENTRY.format("secret")), href.format(folder=tmp_path)
    saved("book/a.tei", "").with_name("link.xml").symlink_to(outside)
    with pytest.raises(InputError, match=r"line 2: .* no file in this file's folder"):
        tei(f'<include {XI} href="{href}"/>')
    with pytest.raises(InputError, match="no file in this file's folder"):
        tei(ENTRY.format("a") + "&x;", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{href}">]>')


@pytest.mark.parametrize("command", ["convert", "link", "enrich", "pivot"])
def test_an_included_file_is_never_written_over(cli, tei, saved, command):
    sense = '<sense><def>a slope</def><cit type="trans"><quote>rive</quote></cit></sense>'
    part = saved("book/part.xml", text := f"<entry><form><orth>bank</orth></form>{sense}</entry>")
    path = tei(f'<include {XI} href="part.xml"/>').path
    rest = [part] if command == "convert" else [path, "-o", part, "--jobs", 1]
    result = cli(command, path, *rest, *(["--output-format", "csv"] * (command == "link")))
    assert "never written over" in result.stderr and part.read_text() == text


def test_a_dtd_outside_the_folder_is_not_read(tei, saved):
    saved("outside.dtd", '<!ENTITY e "secret">')
    with pytest.raises(InputError, match="'e' not defined"):
        tei(ENTRY.format("&e;"), '<!DOCTYPE TEI SYSTEM "../outside.dtd">')


def test_an_entity_bomb_is_refused(tei):
    entities = '<!ENTITY e0 "lol">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(InputError, match="entities expand"):
        tei(ENTRY.format("&e12;"), f"<!DOCTYPE TEI [{entities}]>")


def test_include_loops_and_bombs_are_refused(tei, saved):
    with pytest.raises(InputError, match="over and over"):
        tei(f'<include {XI} href="a.tei"/>')
    for n in range(12):
        saved(f"book/{n}.xml", "<div>" + f'<include {XI} href="{n + 1}.xml"/>' * 10 + "</div>")
    saved("book/12.xml", "<div/>")
    with pytest.raises(InputError, match="over and over"):
        tei(f'<include {XI} href="0.xml"/>')


@pytest.mark.parametrize("depth", [60, 5000])
def test_deep_nesting_is_refused(tei, depth):
    with pytest.raises(InputError, match=r"line 2: .* nested"):
        tei(f"<entry><form><orth>a</orth></form>{'<sense>' * depth}{'</sense>' * depth}</entry>")


def test_a_long_record_is_refused(tei, monkeypatch):
    monkeypatch.setattr(limits, "RECORD", 2**17)
    assert len(tei(ENTRY.format("a") * 5000).entries) == 5000
    with pytest.raises(InputError, match="line 2: one record is longer"):
        tei(f"<entry>{'<def>x</def>' * 50_000}</entry>")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("<TEI>\n<text><entry><form>", "line 2: the XML is cut short"),
        ("<TEI>\n<text></TEI>", "line 2: broken XML"),
        ("lemma,pos\n", "line 1: this is not XML"),
        ("\n<html/>", "line 2: this is not TEI: its root is <html>"),
    ],
)
def test_a_bad_file_gets_one_line(saved, text, message):
    with pytest.raises(InputError, match=rf"a\.tei: {message}"):
        read(saved("a.tei", text), input_format="tei")


@pytest.mark.parametrize(
    ("start", "encoding", "option"),
    [
        ("", "utf-16", None),
        ('\n<?xml version="1.0"?>', "utf-8-sig", None),
        ('<?xml version="1.0" encoding="windows-1252"?>', "cp1252", None),
        ('<?xml version="1.0" encoding="UTF-8"?>', "cp1252", "cp1252"),
        ("", "latin-1", "latin-1"),
    ],
)
def test_encodings(saved, start, encoding, option):
    path = saved("a.tei", f"{start}<TEI>{ENTRY.format('café')}</TEI>", encoding)
    assert lemmas(read(path, encoding=option)) == ["café"]
