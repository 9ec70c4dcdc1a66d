"""CLDF, JMdict, EDICT and CC-CEDICT, and markup in a table's cells."""

import json

import pytest

from lexlink import InputError, link, read
from lexlink.formats.recognition import Saved, recognise
from lexlink.lexicon import Sense


def senses(dictionary):
    return [(sense.lemma, sense.pos, sense.text) for sense in dictionary.senses]


JMDICT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [<!ENTITY n "noun (common) (futsuumeishi)"><!ENTITY v1 "Ichidan verb">
<!ENTITY vs "noun or participle which takes the aux. verb suru"><!ENTITY med "medicine">
<!ENTITY col "colloquialism"><!--PADDING-->]>
<JMdict><entry><ent_seq>7</ent_seq><k_ele><keb>手当</keb></k_ele><k_ele><keb>手当て</keb></k_ele>
<r_ele><reb>てあて</reb></r_ele>
<sense><pos>&n;</pos><pos>&vs;</pos><gloss>salary</gloss><gloss>pay</gloss><xref>給料・きゅうりょう・1</xref>
<example><ex_text>手当</ex_text><ex_sent xml:lang="jpn">手当が出る。</ex_sent>
<ex_sent xml:lang="eng">It is paid.</ex_sent></example></sense>
<sense><field>&med;</field><misc>&col;</misc><gloss>treatment</gloss><odd>much more text</odd></sense>
<sense><stagk>手当て</stagk><pos>&v1;</pos><gloss g_type="expl">to get ready</gloss></sense>
<sense><gloss xml:lang="ger">Zulage</gloss></sense></entry></JMdict>"""


@pytest.mark.parametrize("padding", [0, 70_000])
def test_jmdict(saved, padding):
    dictionary = read(saved("JMdict_e", JMDICT.replace("PADDING", "x" * padding)))
    assert senses(dictionary) == [
        ("手当", "noun", "salary; pay"),
        ("手当", "noun", "treatment"),
        ("手当て", "verb", "to get ready"),
    ]
    first, second, _ = dictionary.senses
    assert (first.id, first.related, first.examples) == ("7-1", ("給料",), ("手当が出る。",))
    assert [label.text for label in second.labels] == ["medicine", "informal"]
    assert (dictionary.language, first.translations[0].language) == ("ja", "en")
    assert dictionary.entries[0].variants == ("手当て", "てあて")
    assert dictionary.notes == {"senses in other languages than English left out": 1}
    assert dictionary.unread == {"<odd>": 14}
    assert [entry.pronunciation for entry in dictionary] == ["てあて", "てあて"]
    assert [(each.text, each.language) for each in first.translations_of("手当が出る。")] == [
        ("It is paid.", "en")
    ]


def test_jmdict_in_another_language(saved):
    assert [s.text for s in read(saved("JMdict", JMDICT), target_language="de").senses] == ["Zulage"]


EDICT = """　？？？ /EDICT/Copyright EDRDG/Created: 2021-02-03/
土手 [どて] /(n) (1) embankment/bank/(n) (2) (ksb:) (uk) (of a fish) back/(P)/
掛ける(P);懸ける [かける(P)] /(v1,vt) (1) (See 壁・かべ) to hang/(2) {math} to multiply/EntL1207610X/
アルバイト /(n,vs) part-time job (ger: Arbeit)/
"""


@pytest.mark.parametrize("encoding", ["euc_jp", "utf-8", "utf-8-sig", "utf-16"])
def test_edict(saved, encoding):
    dictionary = read(saved("edict2", EDICT, encoding))
    assert senses(dictionary) == [
        ("土手", "noun", "embankment; bank"),
        ("土手", "noun", "(of a fish) back"),
        ("掛ける", "verb", "to hang"),
        ("掛ける", "verb", "to multiply"),
        ("アルバイト", "noun", "part-time job"),
    ]
    _, fish, hang, multiply, _ = dictionary.senses
    assert (fish.labelled("region"), hang.related, multiply.id) == (["Kansai"], ("壁",), "1207610-2")
    assert multiply.labelled("domain") == ["mathematics"]
    assert dictionary.entries[1].variants == ("懸ける", "かける")
    assert (dictionary.title, dictionary.licence) == ("EDICT", "Copyright EDRDG")


CEDICT = """# CC-CEDICT
#! license=https://creativecommons.org/licenses/by-sa/4.0/
銀行 银行 [yin2 hang2] /bank/CL:家[jia1],個|个[ge4]/
機 机 [ji1] /machine; engine/(coll.) aircraft (CL:架[jia4])/Taiwan pr. [ji2]/
銀號 银号 [[yin2hao4]] /see 銀行|银行[yin2 hang2]/
"""


def test_cedict(saved):
    dictionary = read(path := saved("cedict_ts.u8", CEDICT.replace("\n", "\r\n")))
    assert [(s.lemma, s.text, s.collocates) for s in dictionary.senses] == [
        ("银行", "bank", ("家", "个")),
        ("机", "machine; engine", ()),
        ("机", "aircraft", ("架",)),
        ("银号", "see 银行", ()),
    ]
    assert dictionary.entries[0].variants == ("銀行",) and "by-sa" in dictionary.licence
    assert not dictionary.entries[2].senses[0].translations
    assert read(path, language="zh-Hant").entries[0].lemma == "銀行"


def test_a_broken_line_is_named_or_counted(saved):
    path = saved("cedict.txt", CEDICT + "水 水 [shui3] /wat")
    with pytest.raises(InputError, match="line 6: this is no entry"):
        read(path)
    assert read(path, skip_broken=True).notes == {"broken lines left out": 1}


def test_they_link_with_an_english_dictionary(saved, examples):
    links = link(saved("edict", EDICT), examples / "english.csv")
    assert {(each.left.lemma, each.right.lemma) for each in links.above(0)} == {("土手", "bank")}


TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


@pytest.fixture
def cldf(saved):
    def table(url, kind, **columns):
        described = [{"name": name, "propertyUrl": TERMS + term} for name, term in columns.items()]
        return {"url": url, "dc:conformsTo": TERMS + kind, "tableSchema": {"columns": described}}

    saved("cldf/entries.csv", "ID,Language_ID,Word,Class,Variant_Form\ne1,nqn,ag,n,aag\ne2,nqn,wén,n,\n")
    saved(
        "cldf/senses.csv",
        "ID,Description,Entry_ID,Synonym,Semantic_Domain,Lore\n"
        's1,coconut,e1,e2,Plant,long tale\ns2,"tree, wood",e2,,,\ns3,stray,e9,,,\n',
    )
    saved("cldf/examples.csv", "ID,Primary_Text,Sense_IDs\nx1,ag ym,s1 ; s2\n")
    tables = [
        table("entries.csv", "EntryTable", Word="headword", Class="partOfSpeech"),
        table("senses.csv", "SenseTable"),
        table("examples.csv", "ExampleTable"),
    ]
    about = {"@context": "http://www.w3.org/ns/csvw", "dc:title": "Toy", "tables": tables}
    return saved("cldf/Dictionary-metadata.json", json.dumps(about))


@pytest.mark.parametrize("name", ["Dictionary-metadata.json", "senses.csv", "entries.csv", ".", ".."])
def test_cldf_by_any_of_its_names(cldf, name):
    dictionary = read(cldf.parent / name)
    assert senses(dictionary) == [("ag", "noun", "coconut"), ("wén", "noun", "tree, wood")]
    first = next(dictionary.senses)
    assert (first.id, first.language, first.synonyms, first.examples) == ("s1", "nqn", ("wén",), ("ag ym",))
    assert first.labelled("domain") == ["Plant"] and dictionary.entries[0].variants == ("aag",)
    assert dictionary.notes == {"senses of entries that the dataset lacks left out": 1}
    assert dictionary.unread == {"column Lore": 9}
    assert str(cldf.with_name("examples.csv")) in dictionary.files


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("senses.csv", "../senses.csv", "no file in this file's folder"),
        ("SenseTable", "FormTable", "no dictionary"),
        ("#headword", "#form", "line 1: the EntryTable has no column for CLDF's headword"),
    ],
)
def test_cldf_that_cannot_be_read(cldf, old, new, message):
    cldf.write_text(cldf.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read(cldf)


def test_dictionaria(shared):
    dictionary = read(shared / "formats/cldf/nen/cldf-metadata.json")
    assert (len(dictionary.entries), len(list(dictionary.senses))) == (5005, 5972)


def test_markup_in_cells_is_dropped(saved):
    rows = [
        "lemma,definition,translations",
        '<b>bank</b>,<div><font color="green">edge</font>&nbsp;of a river</div>,Ufer<br>Rand',
        "tag,the <b> tag; x < y & z,[m1][i]Marke[/i][/m]",
    ]
    dictionary = read(saved("a.csv", "\n".join(rows)))
    bank, tag = dictionary.senses
    assert (bank.lemma, bank.text) == ("bank", "edge of a river → Ufer; Rand")
    assert tag.text == "the <b> tag; x < y & z → Marke"
    assert dictionary.notes == {"cells whose markup was dropped": 4}


def test_a_link_that_was_saved_with_the_markup_holds(saved):
    now = list(read(saved("a.csv", "lemma,definition\nbank,<i>edge</i>\nbank,<i>firm</i>\n")).senses)
    then = Sense(lemma="bank", definition="<i>firm</i>")
    found = recognise(Saved.from_link(f"bank--{then.digest}", then.digest, "bank", "", then.text), now)
    assert found.sense is now[1]
