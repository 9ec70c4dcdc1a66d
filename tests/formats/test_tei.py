from lexlink import read
from lexlink.lexicon import Label, Translation


def trans(text, more="", lang="pl"):
    return f'<cit type="trans" xml:lang="{lang}"><quote>{text}</quote>{more}</cit>'


def entry(lemma, body):
    return f"<entry><form><orth>{lemma}</orth></form>{body}</entry>"


def words(sense):
    return [translation.text for translation in sense.translations]


def test_leaves_inherit_from_the_senses_above(tei):
    inner = (
        '<sense n="a"><def>of a river</def></sense><sense n="b" xml:id="b"><usg type="geo">US</usg></sense>'
    )
    outer = f'<sense n="1" xml:id="top"><usg type="dom">geog.</usg><def>a slope</def>{inner}</sense>'
    a, b = tei(entry("bank", f"<gramGrp><pos>n</pos></gramGrp>{outer}")).senses
    assert (a.definition, a.parent_definition, a.number, a.parent) == ("of a river", "a slope", "1.a", "top")
    assert (b.id, b.pos, b.language, b.definition) == ("b", "noun", "en", "a slope")
    assert b.labels == (Label("domain", "geog."), Label("region", "US"))


def test_the_language_of_the_whole_text_may_be_the_translations(saved):
    body = entry("bank", f"<sense>{trans('Ufer', lang='de')}</sense>")
    path = saved("ding.tei", f'<TEI><text xml:lang="de"><body>{body}</body></text></TEI>')
    assert [s.language for s in read(path).senses] == [""]
    assert [(s.language, s.translations[0].language) for s in read(path, language="en").senses] == [
        ("en", "de")
    ]


def test_each_wikdict_gloss_is_a_leaf(tei):
    glosses = "<sense><def>institution</def></sense><sense><def>branch office</def></sense>"
    senses = tei(entry("bank", f"<sense>{trans('pankki')}{glosses}</sense>")).senses
    assert [(s.indicator, s.definition, words(s)) for s in senses] == [
        ("institution", "", ["pankki"]),
        ("branch office", "", ["pankki"]),
    ]


def test_nested_phrases_keep_their_translations(tei):
    idiom = f'<sense><cit type="idiom"><quote>break the bank</quote>{trans("rozbić bank")}</cit></sense>'
    compound = f'<sense><form><orth type="variant">bank holiday</orth></form>{trans("święto")}</sense>'
    related = f"<re><form><orth>bank on</orth></form><sense>{trans('polegać')}</sense></re>"
    book = tei(entry("bank", f"<sense>{trans('brzeg')}{related}</sense>{idiom}{compound}"))
    assert {e.lemma: [words(s) for s in e.senses] for e in book.entries} == {
        "bank": [["brzeg"]],
        "bank on": [["polegać"]],
        "break the bank": [["rozbić bank"]],
        "bank holiday": [["święto"]],
    }


def test_an_entry_is_split_by_part_of_speech(tei):
    senses = "".join(f"<sense><gramGrp><pos>{p}</pos></gramGrp>{trans(p)}</sense>" for p in "nvn")
    assert [(e.pos, len(e.senses)) for e in tei(entry("aid", senses)).entries] == [("noun", 2), ("verb", 1)]


def test_homonyms_take_the_headword_above(tei):
    homonyms = "".join(
        f'<entry xml:id="{p}"><gram type="pos">{p}</gram><sense><def>{p}</def></sense></entry>' for p in "nv"
    )
    found = tei(entry("aid", homonyms)).entries
    assert [(e.lemma, e.pos, e.id) for e in found] == [("aid", "noun", "n"), ("aid", "verb", "v")]


def test_labels_keep_their_level_and_gender_shows_a_noun(tei):
    below = '<gramGrp><gen>fem</gen></gramGrp><usg type="reg">ugs.</usg>'
    example = '<cit type="example"><quote>Hi <hi>there</hi>!</quote><usg type="geo">Am.</usg></cit>'
    (sense,) = tei(
        entry("a", f'<sense><usg type="hint">x</usg>{trans("Bank", below, "deu")}{example}</sense>')
    ).senses
    assert sense.translations == (Translation("Bank", "de", "noun"),)
    assert (sense.indicator, sense.examples) == ("x", ("Hi there!",))
    assert sense.labels == (
        Label("grammar", "fem", "translation"),
        Label("register", "ugs.", "translation"),
        Label("region", "Am.", "example"),
    )


def test_a_target_language_is_chosen_and_the_rest_counted(tei):
    book = tei(
        entry("a", f"<sense>{trans('x')}{trans('y', lang='de')}<etym/></sense>"), target_language="ger"
    )
    assert [words(sense) for sense in book.senses] == [["y"]]
    assert book.notes == {"translations into other languages left out": 1}
    assert book.unmapped == {"<etym>": 1}


def test_repeated_ids_are_told_apart(tei):
    book = tei(entry("a", '<sense xml:id="s"><def>x</def></sense><sense xml:id="s"><def>y</def></sense>'))
    assert len({sense.id for sense in book.senses}) == 2


def test_forms_and_variants(tei):
    forms = '<form type="variant"><orth>color</orth></form><form type="inflected"><orth>colours</orth></form>'
    (found,) = tei(entry("colour", f"{forms}<def>hue</def>")).entries
    assert (found.variants, found.forms, found.senses[0].definition) == (("color",), ("colours",), "hue")


def test_a_file_of_many_chunks_loses_no_entry(tei):
    entries = [entry(f"w{n}", f"<sense><def>d{n}</def></sense>") for n in range(4000)]
    divs = "".join(f"<div>{''.join(entries[n : n + 7])}</div>" for n in range(0, 4000, 7))
    assert [sense.definition for sense in tei(divs).senses] == [f"d{n}" for n in range(4000)]
