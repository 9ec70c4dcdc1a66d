import json

import pytest
from lxml import etree

import lexlink
from lexlink import Dictionary, Entry, InputError, Sense
from lexlink.engine.labelling import Verdict
from lexlink.lexicon import Label
from lexlink.linking.saved_links import saved_links

OTHER = """id,lemma,pos,definition,examples,synonyms,domain,grammar
river,bank,noun,land <by> water?>,a steep bank,shore; bank,geography,countable
money,bank,noun,a place for money,,,,
"""
TEI = """<?xml version="1.0"?>
<!DOCTYPE TEI [<!ENTITY r "river">]><!-- top -->
<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:my="urn:my"><text><body>
<entry my:flag="1"><form><orth>bank</orth></form>
  <sense xml:id="s1"><!-- inner --><?pi x?>
    <usg type="hint">&r;</usg>
    <my:own><![CDATA[<raw>]]></my:own>
  </sense>
  <sense xml:id="s2"><usg type="hint">money</usg></sense>
</entry></body></text></TEI>"""
FILES = {
    "a.tei": TEI,
    "wn.xml": """<LexicalResource><Lexicon id="x" language="en"><!-- inner -->
<LexicalEntry id="e"><Lemma writtenForm="bank" partOfSpeech="n"/><Sense id="s1" synset="y1">
  <Count>1</Count></Sense>
<Sense id="s2" synset="y2"/></LexicalEntry><Synset id="y1" ili=""><Example>inner</Example></Synset>
  <Synset id="y2" ili=""/>
</Lexicon></LexicalResource>""",
    "a.lift": """<lift><entry><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
  <!-- inner -->
<sense id="s1"><gloss lang="es"><text>orilla</text></gloss></sense><sense id="s2"/></entry></lift>""",
    "dmlex.xml": """<entry xmlns="http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"><headword>bank</headword>
<sense id="s1">
  <headwordTranslation><text>orilla</text></headwordTranslation><!-- inner -->
</sense><sense id="s2"/></entry>""",
    "dmlex.json": json.dumps({"headword": "bank", "inner": 1, "senses": [{"id": "s1"}, {"id": "s2"}]}),
    "a.sfm": "\\lx bank\r\n\\sn 1\r\n\\id s1\r\n\\ge river\r\n\\zz inner\r\n\\sn 2\r\n"
    "\\id s2\r\n\\ge money\r\n",
    "house.xml": '<d><e><w>bank</w><s id="s1">river<!-- inner --></s><s id="s2">money</s></e></d>',
    "a.csv": "id,lemma,indicator,inner\ns1,bank,river,x\ns2,bank,money,y\n",
}
MAPPINGS = {
    "a.sfm": '[markers]\nid = "id"',
    "house.xml": 'xpaths = {entry = "e", lemma = "w", sense = "s", id = "@id", indicator = "self::s"}',
}
EVERYTHING = {
    ("definition", "land <by> water?>"),
    ("domain", "geography"),
    ("grammar", "countable"),
    ("examples", "a steep bank"),
    ("synonyms", "shore"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {**FILES, "other.csv": OTHER}.items():
        (tmp_path / name).write_bytes(text.encode())
    link("s1,river,exact,0.9")


def link(*rows, heading="left_id,right_id,relation,confidence"):
    with open("links.csv", "w") as file:
        file.write("\n".join([heading, *rows]))


def added(book):
    return [{(a.field, a.text) for a in sense.additions} for sense in book.senses]


def enrich(source="a.tei", **options):
    return lexlink.enrich(source, "other.csv", links="links.csv", **options)


@pytest.mark.parametrize("name", FILES)
def test_each_format_keeps_all_and_is_enriched_afresh(name, tmp_path):
    (tmp_path / "m.toml").write_text(MAPPINGS.get(name, "[pos]"))
    mapping = ["m.toml", None]
    enrich(name, mapping=mapping).write(once := tmp_path / f"once-{name}")
    before, after = lexlink.read(name, mapping="m.toml"), lexlink.read(once, mapping="m.toml")
    assert added(after) == [EVERYTHING, set()]
    assert {(a.source, a.source_sense, a.confidence) for a in next(after.senses).additions} == {
        ("other.csv", "river", 0.9)
    }
    assert [s.fingerprint for s in after.senses] == [s.fingerprint for s in before.senses]
    assert b"inner" in once.read_bytes()

    enrich(once, mapping=mapping).write(twice := tmp_path / f"twice-{name}")
    assert twice.read_bytes() == once.read_bytes()
    link("s2,money,exact,1")
    enrich(once, mapping=mapping).write(twice)
    assert added(lexlink.read(twice, mapping="m.toml")) == [set(), {("definition", "a place for money")}]


def test_xml_without_its_additions_is_the_original(tmp_path):
    entries = "".join(
        f"<div><!--{n}--><entry><form><orth>w{n}</orth></form></entry> tail</div>\n" for n in range(3000)
    )
    (tmp_path / "a.tei").write_text(
        TEI.replace("<body>", f"<body>{entries}").replace("</body>", f"{entries}</body>")
    )
    enrich().write("once.tei")
    link("s1,river,related,1")
    enrich("once.tei").write("undone.tei")
    original, undone = (etree.tostring(etree.parse(name), method="c14n") for name in ("a.tei", "undone.tei"))
    assert undone == original
    assert (tmp_path / "once.tei").read_text().count("xmlns=") == 1


def test_included_files_are_enriched_into_the_output(tmp_path):
    (tmp_path / "top.tei").write_text(
        '<TEI><include xmlns="http://www.w3.org/2001/XInclude" href="a.tei"/></TEI>'
    )
    (tmp_path / "out").mkdir()
    enrich("top.tei").write("out/top.tei")
    assert added(lexlink.read("out/top.tei")) == [EVERYTHING, set()]


@pytest.mark.parametrize(
    ("relation", "fields"),
    [("broader", {"examples"}), ("narrower", {"domain", "grammar"}), ("related", set())],
)
def test_only_what_the_relation_justifies_is_added(relation, fields):
    link(f"s1,river,{relation},0.9")
    assert set(enrich().added) == fields


def test_fields_and_threshold():
    assert enrich(fields="labels, synonyms").added == {"domain": 1, "synonyms": 1}
    assert not enrich(threshold=0.95).added
    with pytest.raises(lexlink.UsageError, match="etymology"):
        enrich(fields=["etymology"])


def test_another_language_lends_only_meaning():
    with open("other.csv", "w") as file:
        file.write(OTHER.replace(",bank,", ",orilla,"))
    assert set(enrich("a.lift", language=["en", "es"]).added) == {"definition", "domain"}


def test_a_wordnets_filing_is_not_passed_off_as_a_subject_field():
    labels = tuple(Label("domain", text) for text in ("contact", "law"))
    ours, theirs = (
        Dictionary([Entry("seal", senses=[sense])])
        for sense in (Sense("1", "seal"), Sense("2", "seal", labels=labels, synset="s1"))
    )
    assert [added.text for _, added in lexlink.enrich(ours, theirs, method="first")] == ["law"]


def test_keep_spares_other_sources(tmp_path):
    enrich().write("once.tei")
    (tmp_path / "third.csv").write_text("id,lemma,definition\nriver,bank,an edge\n")
    again = lexlink.enrich("once.tei", "third.csv", links="links.csv", keep=True)
    assert added(again.dictionary)[0] == EVERYTHING | {("definition", "an edge")}


def test_decisions_overrule_saved_links():
    class Decided:
        def on(self, lexeme):
            return [Verdict(0, 0, False), Verdict(1, 1, True)]

    assert added(enrich(decisions=Decided()).dictionary) == [set(), {("definition", "a place for money")}]


def test_a_dictionary_at_hand_is_left_as_it_was():
    book = lexlink.read("a.tei")
    enrich(book).write("out.json")
    assert added(book) == [set(), set()]
    assert added(lexlink.read("out.json")) == [EVERYTHING, set()]


def test_saved_links_follow_renumbering_and_swapping_but_not_edits():
    left, right = lexlink.read("a.tei"), lexlink.read("other.csv")
    sense, river = next(left.senses), next(right.senses)
    heading = "left_id,right_id,relation,left_fingerprint,right_fingerprint"
    link(f"s2,river,broader,{sense.fingerprint},{river.fingerprint}", heading=heading)
    assert saved_links("links.csv", left, right) == [lexlink.Link(sense, river, "broader")]
    assert saved_links("links.csv", right, left) == [lexlink.Link(river, sense, "narrower")]
    river.definition = "edited"
    with pytest.raises(InputError, match=r"1 of 1 links no longer hold: river has changed in other\.csv"):
        saved_links("links.csv", left, right)


def test_the_command_links_and_enriches(cli, examples):
    inputs = (examples / "english-spanish.tei", examples / "english.csv")
    result = cli("enrich", *inputs, "-o", "out.tei", "--method", "position", "--jobs", 1)
    assert result.exit_code == 0
    assert "senses enriched" in result.stderr
    assert next(lexlink.read("out.tei").senses).additions[0].field == "definition"
    assert cli("enrich", "a.tei", "other.csv", "--links", "links.csv", "-o", "links.csv").exit_code == 1
