"""Additions stand where each format's own tools show them, and their sources are credited."""

import csv
import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from lxml import etree

import lexlink
from lexlink import Dictionary, Entry, Label, Link, Sense, Translation
from lexlink.lexicon import Credit, ExampleTranslation

WORD = Translation("Fresse", "de", "", "feminine", (Label("register", "vulgar", "translation"),), "ˈfʁɛsə")
SENSE = Sense(
    "f1",
    definition="the front of the head",
    examples=("a red face",),
    example_translations=(ExampleTranslation("a red face", "ein rotes Gesicht", "de"),),
    synonyms=("mug", "visage"),
    labels=(Label("domain", "anatomy"),),
    translations=(WORD,),
)
CREDIT = Credit("Faces & <co>", "Faces & <co>", "CC BY 4.0 -- see “terms”")
FIELDS = "definition,examples,synonyms,domain,translations"
FILES = {
    "lex0.tei": """<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0"><teiHeader><fileDesc>
<titleStmt><title>Ours</title></titleStmt><publicationStmt><publisher/><availability><p/></availability>
</publicationStmt></fileDesc><profileDesc><langUsage><language ident="en" role="objectLanguage"/></langUsage>
</profileDesc></teiHeader><text><body><entry xml:id="e" xml:lang="en">
<form type="lemma"><orth>face</orth></form>
<sense xml:id="s"><usg type="hint">head</usg></sense></entry></body></text></TEI>""",
    "p5.tei": """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Ours</title></titleStmt><publicationStmt><p/></publicationStmt><sourceDesc><p>None</p>
</sourceDesc></fileDesc></teiHeader><text><body xml:lang="en"><entry><form><orth>face</orth></form>
<sense><cit type="trans" xml:lang="es"><quote>cara</quote></cit></sense></entry></body></text></TEI>""",
    "a.lift": """<lift version="0.13">
<entry><lexical-unit><form lang="en"><text>face</text></form></lexical-unit>
<sense id="s"><gloss lang="es"><text>cara</text></gloss></sense></entry></lift>""",
    "defined.lift": """<lift version="0.13"><header><description><form lang="en"><text>Ours</text></form>
</description></header><entry><lexical-unit><form lang="en"><text>face</text></form></lexical-unit>
<sense id="s"><definition><form lang="en"><text>a countenance</text></form></definition></sense>
</entry></lift>""",
    "wn.xml": """<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="x" label="Ours" language="en" email="a@example.org" license="CC0" version="1" note="Mine">
<LexicalEntry id="e"><Lemma writtenForm="face" partOfSpeech="n"/><Sense id="s" synset="y"/></LexicalEntry>
<Synset id="y" ili=""><Example>her face</Example></Synset></Lexicon></LexicalResource>""",
    "dmlex.json": """{"langCode": "en", "translationLanguages": ["es"],
"entries": [{"headword": "face", "senses": [{"headwordTranslations": [{"text": "cara"}]}]}]}""",
    "dmlex.xml": """<lexicographicResource xmlns="http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
langCode="en">
<entry><headword>face</headword><sense><headwordTranslation><text>cara</text></headwordTranslation></sense>
</entry><translationLanguage langCode="es"/>
<labelTag tag="x"/><relationType type="y"/></lexicographicResource>""",
    "a.sfm": "\\_sh v3.0  400  MDF 4.0\n\n\\lx face\n\\gn cara\n\\dt 01/Jan/2020\n",
    "a.csv": "lemma,language,indicator\nface,en,head\n",
}


def enrich(path, output, fields=FIELDS, **options):
    other = Dictionary([Entry("face", "", "en", [SENSE])], "en", CREDIT.title, CREDIT.licence)
    link = Link(next(lexlink.read(path).senses), next(lexlink.read(other).senses), judged_by="oracle")
    enriched = lexlink.enrich(path, other, fields=fields, links=[link], **options)
    enriched.write(output)
    return enriched


@pytest.fixture(autouse=True)
def originals(files):
    files(**{name.replace(".", "_"): text for name, text in FILES.items()})


def enriched_tree(name):
    enrich(name, f"out-{name}")
    return etree.parse(f"out-{name}")


@pytest.mark.parametrize(
    ("name", "output"),
    [
        *((name, f"out-{name}") for name in FILES),
        *(("a.csv", f"out.{end}") for end in ("tei", "json", "ttl")),
    ],
)
def test_words_examples_and_credits_read_back(name, output):
    enriched = enrich(name, output)
    before, after = lexlink.read(name), lexlink.read(output)
    (sense,) = after.senses
    assert set(sense.additions) == {added for _, added in enriched}
    by_field = {added.field: added for added in sense.additions}
    assert by_field["translations"].word == WORD
    assert by_field["examples"].translations == (Translation("ein rotes Gesicht", "de"),)
    assert {added.judged_by for added in sense.additions} == {"oracle"}
    assert after.credits == (CREDIT,)
    (own,) = before.senses
    assert (sense.digest, sense.translations) == (own.digest, own.translations)
    assert (after.title, after.licence) == (before.title, before.licence)


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_enriching_twice_adds_nothing_twice(name, keep):
    enrich(name, f"once-{name}")
    enrich(f"once-{name}", f"twice-{name}", keep=keep)
    assert Path(f"twice-{name}").read_bytes() == Path(f"once-{name}").read_bytes()


@pytest.mark.parametrize("name", ["lex0.tei", "p5.tei", "a.lift", "defined.lift", "wn.xml"])
def test_a_credit_goes_with_the_last_addition(name):
    enrich(name, f"once-{name}")
    enrich(f"once-{name}", f"undone-{name}", fields="region")
    original, undone = (
        etree.canonicalize(from_file=each, strip_text=True) for each in (name, f"undone-{name}")
    )
    assert undone == original


@pytest.mark.parametrize("name", FILES)
def test_what_is_kept_keeps_its_details_and_its_credit(name, files):
    first = enrich(name, f"once-{name}")
    files(third_csv="lemma,indicator,synonyms\nface,head,mug; phiz\n")
    again = lexlink.enrich(f"once-{name}", "third.csv", keep=True, method="first")
    again.write(f"twice-{name}")
    twice = lexlink.read(f"twice-{name}")
    new = set(next(twice.senses).additions) - {added for _, added in first}
    assert [added.text for added in new] == ["phiz"]
    assert CREDIT in twice.credits


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("lex0.tei", "tei/lex0/TEILex0.rng"),
        ("p5.tei", "tei/freedict/freedict-P5.rng"),
        ("a.lift", "lift/lift-0.13.rng"),
        ("defined.lift", "lift/lift-0.13.rng"),
        ("wn.xml", "wn-lmf/WN-LMF-1.1.dtd"),
    ],
)
def test_xml_stays_valid(shared, name, schema):
    path = str(shared / "formats" / schema)
    validator = etree.DTD(path) if schema.endswith(".dtd") else etree.RelaxNG(file=path)
    validator.assertValid(enriched_tree(name))


def test_dmlex_stays_valid(shared):
    enrich("dmlex.json", "out.json")
    schema = json.loads((shared / "formats/dmlex/dmlex.schema.json").read_text())
    Draft202012Validator(schema).validate(json.loads(Path("out.json").read_text("utf-8")))


def test_dmlex_lists_a_new_language_and_names_the_old_one():
    root = enriched_tree("dmlex.xml").getroot()
    assert [etree.QName(child).localname for child in root] == [
        *(
            "entry",
            "translationLanguage",
            "translationLanguage",
            "labelTag",
            "sourceIdentityTag",
            "relationType",
        )
    ]
    words = [(word.findtext("{*}text"), word.get("langCode")) for word in root.iter("{*}headwordTranslation")]
    assert words == [("cara", "es"), ("Fresse", "de")]


def test_lift_has_the_elements_that_fieldworks_shows():
    tree = enriched_tree("a.lift")
    sense = tree.find("entry/sense")
    assert sense.findtext("definition/form[@lang='en']/text") == "the front of the head"
    assert sense.findtext("example/form/text") == "a red face"
    assert sense.findtext("example/translation/form[@lang='de']/text") == "ein rotes Gesicht"
    assert sense.findtext("gloss[@lang='de']/text") == "Fresse /ˈfʁɛsə/ {f} [vulgar]"
    assert sense.findtext("field[@type='Added synonyms']/form/text") == "mug; visage"
    assert sense.find("trait") is None
    assert set(sense.xpath("field/@type")) == set(tree.xpath("header/fields/field/@tag"))
    assert CREDIT.licence in tree.findtext("header/description/form/text")


def test_lift_has_one_definition_in_a_language():
    tree = enriched_tree("defined.lift")
    assert tree.xpath("entry/sense/definition/form/text/text()") == ["a countenance"]
    assert tree.findtext("entry/sense/field[@type='Added definition']/form/text") == "the front of the head"
    assert set(tree.xpath("entry/sense/field/@type")) == set(tree.xpath("header/fields/field/@tag"))


def test_toolbox_has_the_markers_of_mdf_and_an_edited_field_is_the_users(files):
    enrich("a.sfm", "once.sfm")
    once = Path("once.sfm").read_text("utf-8")
    assert once.startswith("\\_sh v3.0  400  MDF 4.0\n\\_lexlink Additions from Faces")
    for field in (
        "xv a red face\n\\xn ein rotes Gesicht",
        "sy mug",
        "sd anatomy",
        "de the front of the head",
    ):
        assert f"\n\\{field}\n" in once
    files(edited_sfm=once.replace("\\sy mug", "\\sy mush"))
    enrich("edited.sfm", "undone.sfm", fields="region")
    assert Path("undone.sfm").read_text("utf-8") == FILES["a.sfm"].replace("cara\n", "cara\n\\sy mush\n")


def test_toolbox_keeps_a_gloss_with_its_field(files):
    files(a_sfm="\\lx face\n\\gn cara\n\\cf head\n\\ce top of\nthe body \n\\dt 2020\n")
    enrich("a.sfm", "out.sfm", fields="definition")
    assert "\\cf head\n\\ce top of\nthe body \n\\de the front" in Path("out.sfm").read_text("utf-8")


def test_ontolex_and_stardict_show_them():
    enrich("a.csv", "out.ttl")
    assert 'skos:definition "the front of the head"' in Path("out.ttl").read_text("utf-8")
    enrich("a.csv", "out.ifo")
    assert "Fresse /ˈfʁɛsə/ {f} [vulgar]" in Path("out.dict").read_text("utf-8")
    assert "Licence: CC BY 4.0" in Path("out.ifo").read_text("utf-8")


def test_tables_say_which_model_judged_a_link():
    enriched = enrich("a.csv", "out.csv")
    assert {row["judged_by"] for row in enriched.rows()} == {"oracle"}
    (row,) = csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())
    assert (row["added_definition_judged_by"], row["added_translations_gender"]) == ("oracle", "feminine")


def test_a_wordnet_cannot_show_translations_and_the_summary_says_so(cli, files):
    files(de_csv="lemma,pos,translation (de)\nface,n,Gesicht\n")
    result = cli("enrich", "wn.xml", "de.csv", "--fields", "translations", "--method", "first", "-o", "o.xml")
    assert "WN-LMF cannot show these additions: translations (1)" in result.stderr
    assert "`lexlink expand`" in result.stderr
    result = cli("enrich", "wn.xml", "de.csv", "--fields", "translations", "--method", "first", "-o", "o.tei")
    assert "cannot show" not in result.stderr


MARK = "lexlink definition old.csv#1 0.9"


@pytest.mark.parametrize(
    ("name", "before", "old"),
    [
        (
            "a.lift",
            "</sense>",
            f'<trait name="lexlink-definition" value="old">\n'
            f'<annotation name="source" value="{MARK}"/></trait>',
        ),
        ("a.sfm", "\\dt", f"\\lexlink old [{MARK}]\n"),
        ("p5.tei", "</sense>", f'<def n="{MARK}">old</def>'),
        (
            "dmlex.xml",
            "<headwordTranslation>",
            f'<label tag="old [{MARK.replace("definition", "translations")}]"/>',
        ),
    ],
)
def test_what_the_first_release_added_is_read_and_replaced(name, before, old):
    Path(name).write_text(FILES[name].replace(before, old + before), "utf-8")
    assert [(a.text, a.source) for a in next(lexlink.read(name).senses).additions] == [("old", "old.csv")]
    assert enrich(name, f"out-{name}").replaced == 1
    assert "old" not in Path(f"out-{name}").read_text("utf-8")
