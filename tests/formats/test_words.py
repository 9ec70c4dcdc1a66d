"""What is said of one word stays with it: its gender, labels and pronunciation."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from lxml import etree

from lexlink import read
from lexlink.formats.dictionaries import write_dictionary
from lexlink.lexicon import Dictionary, Entry, ExampleTranslation, Label, Sense, Translation

VULGAR, PLURAL = Label("register", "vulgar", "translation"), Label("grammar", "pl", "translation")


def words(sense):
    return [
        (t.text, t.gender, [label.text for label in t.labels], t.pronunciation) for t in sense.translations
    ]


def heads(book):
    return [(entry.lemma, entry.gender, entry.pronunciation, len(entry.senses)) for entry in book]


def tei_sense(tei, inner, **options):
    (sense,) = tei(f"<entry><form><orth>face</orth></form><sense>{inner}</sense></entry>", **options).senses
    return sense


@pytest.mark.parametrize(
    "inner",
    [
        '<cit type="trans"><quote>Gesicht</quote><gramGrp><gen>neut</gen></gramGrp></cit><cit type="trans">'
        '<quote>Fresse</quote><pron>fre</pron><gen>fem</gen><usg type="reg">vulgar</usg></cit>',
        '<cit type="translationEquivalent"><form><orth>Gesicht</orth><gramGrp><gram type="gender">n</gram>'
        '</gramGrp></form></cit><cit type="translationEquivalent"><form><orth>Fresse</orth><pron>fre</pron>'
        '</form><gramGrp><gram type="gender">f.</gram></gramGrp><usg type="attitude">vulgar</usg></cit>',
        "<trans><tr>Gesicht</tr><gen>n</gen><tr>Fresse</tr><pron>fre</pron><gen>f</gen>"
        '<usg type="reg">vulgar</usg></trans>',
    ],
    ids=["FreeDict", "Lex-0", "P4"],
)
def test_tei_translations_keep_what_is_theirs(tei, inner):
    assert words(tei_sense(tei, inner)) == [
        ("Gesicht", "neuter", [], ""),
        ("Fresse", "feminine", ["vulgar"], "fre"),
    ]


def test_a_tei_label_may_lead_its_word(tei):
    inner = '<usg type="geo">AT</usg><quote>Jänner</quote><usg type="geo">DE</usg><quote>Januar</quote>'
    assert words(tei_sense(tei, f'<cit type="trans">{inner}</cit>')) == [
        ("Jänner", "", ["AT"], ""),
        ("Januar", "", ["DE"], ""),
    ]


def test_a_tei_example_keeps_its_translations_in_the_language_asked_for(tei):
    into = '<cit type="trans" xml:lang="{}"><quote>{}</quote></cit>'.format
    inner = (
        f'<cit type="example"><quote>a face</quote>{into("de", "ein Gesicht")}{into("fr", "un visage")}</cit>'
    )
    assert len(tei_sense(tei, inner).translations_of("a face")) == 2
    sense = tei_sense(tei, inner, target_language="de")
    assert sense.example_translations == (ExampleTranslation("a face", "ein Gesicht", "de"),)
    assert not sense.translations


def test_tei_senses_that_differ_in_gender_are_separate_entries(tei):
    senses = "".join(
        f"<sense><gramGrp><gen>{gender}</gen></gramGrp><def>{meaning}</def></sense>"
        for gender, meaning in (("m", "lake"), ("f", "sea"), ("f", "swell"))
    )
    plural = '<form type="inflected"><orth>Seen</orth><pron>ze:n</pron></form>'
    head = f"<form><orth>See</orth><pron>ze:</pron>{plural}</form>"
    book = tei(f"<entry>{head}<gramGrp><pos>n</pos></gramGrp>{senses}</entry>")
    assert heads(book) == [("See", "masculine", "ze:", 1), ("See", "feminine", "ze:", 2)]


def test_a_wordnets_words_keep_their_gender_and_pronunciation(saved):
    def lexicon(language, word, said, synset=""):
        lemma = f'<Lemma writtenForm="{word}" partOfSpeech="n">{said}</Lemma>'
        entry = f'<LexicalEntry id="{word}">{lemma}<Sense id="{word}1" synset="s"/></LexicalEntry>'
        return f'<Lexicon language="{language}">{entry}{synset}</Lexicon>'

    english = lexicon("en", "lake", "<Pronunciation>leik</Pronunciation>", '<Synset id="s"/>')
    german = lexicon("de", "See", '<Pronunciation>ze:</Pronunciation><Tag category="gender">m</Tag>')
    book = read(saved("a.xml", f"<LexicalResource>{english}{german}</LexicalResource>"))
    assert heads(book) == [("lake", "", "leik", 1), ("See", "masculine", "ze:", 1)]
    assert words(book[0].senses[0]) == [("See", "masculine", [], "ze:")]


@pytest.fixture
def described():
    """All that can be said of a word, in labels of the sense as a source gives them."""
    spelt = [Label("grammar", gender, "translation") for gender in ("neut", "fem")]
    regional = Label("region", "AT, CH", "translation")
    face = Sense(
        "face1",
        "face",
        "noun",
        "en",
        translations=(
            Translation("Gesicht", "de", "noun", "neuter"),
            Translation("Fresse", "de", "noun", "feminine", (VULGAR,), "fresə"),
            Translation("Züge", "de", "noun", "", (PLURAL, regional)),
        ),
        examples=("no face", "a face; a name"),
        labels=(Label("domain", "anatomy"), *spelt, VULGAR, PLURAL, regional),
        example_translations=tuple(
            ExampleTranslation("a face; a name", text, "de") for text in ("ein Gesicht; ein Name", "Antlitz")
        ),
    )
    entries = [Entry("face", "noun", "en", [face], pronunciation="feɪs, fes")]
    for gender, meaning in (("masculine", "Teich"), ("feminine", "Meer")):
        sense = Sense(meaning, "See", "noun", "en", translations=(Translation(meaning, "de"),))
        entries.append(Entry("See", "noun", "en", [sense], gender=gender))
    return Dictionary(entries, "en")


@pytest.mark.parametrize("suffix", ["tei", "csv", "xlsx", "json", "ttl", "ifo"])
def test_what_is_said_of_words_reads_back(described, tmp_path, suffix):
    lost = write_dictionary(described, path := tmp_path / f"a.{suffix}")
    again = read(path)
    assert sorted(heads(again)) == sorted(heads(described))
    (face,), (original,) = again["face"][0].senses, described[0].senses
    assert face.example_translations == original.example_translations
    assert not lost.keys() & {"example_translations", "label levels", "labels"}
    assert words(face)[:2] == words(original)[:2]
    if suffix != "ifo":  # its articles are running text
        assert [word.labels for word in face.translations] == [word.labels for word in original.translations]
        assert (face.digest, set(face.labels)) == (original.digest, set(original.labels))


awkward = st.text('a;,|\\<&"=', max_size=4).map("a{}".format)
any_words = st.builds(
    Translation,
    awkward,
    st.just("de"),
    gender=st.sampled_from(["", "neuter", "common", "masculine/feminine"]),
    labels=st.lists(
        st.builds(Label, st.just("region"), awkward, st.just("translation")), max_size=2, unique=True
    ).map(tuple),
    pronunciation=st.just("") | awkward,
)


@pytest.mark.parametrize("suffix", ["tei", "csv", "json", "ttl"])
@settings(max_examples=25, phases=[Phase.generate])
@given(translations=st.lists(any_words, min_size=1, max_size=3), example=awkward, translated=awkward)
def test_any_text_said_of_a_word_reads_back(tmp_path_factory, suffix, translations, example, translated):
    sense = Sense("s", "a", "", "en", translations=tuple(translations), examples=(example,))
    sense.example_translations = (ExampleTranslation(example, translated, "de"),)
    path = tmp_path_factory.getbasetemp() / f"words.{suffix}"
    write_dictionary(Dictionary([Entry("a", "", "en", [sense])], "en"), path)
    (again,) = read(path).senses
    assert (words(again), again.example_translations) == (words(sense), sense.example_translations)


def test_what_is_said_of_words_is_valid(described, tmp_path, shared):
    described[0].senses[0].collocates = ("to",)
    described[0].senses[0].example_translations += (ExampleTranslation("to", "zu", "de"),)
    write_dictionary(described, tmp_path / "a.tei")
    etree.RelaxNG(file=str(shared / "formats/tei/lex0/TEILex0.rng")).assertValid(
        etree.parse(tmp_path / "a.tei")
    )
    write_dictionary(described, tmp_path / "a.json")
    schema = json.loads((shared / "formats/dmlex/dmlex.schema.json").read_text())
    Draft202012Validator(schema).validate(json.loads((tmp_path / "a.json").read_text()))


@pytest.mark.parametrize("suffix", ["tei", "csv", "ttl", "ifo", "json"])
def test_a_collocate_keeps_its_translation_or_is_said_to_be_lost(described, tmp_path, suffix):
    sense = described[0].senses[0]
    sense.collocates, sense.example_translations = ("of", "to"), (ExampleTranslation("to", "zu", "de"),)
    lost = write_dictionary(described, path := tmp_path / f"a.{suffix}")
    (again,) = read(path)["face"][0].senses
    if suffix == "json":
        assert (lost["collocates"], lost["translations of collocates"]) == (1, 1)
    else:
        assert (again.collocates, again.example_translations) == (
            sense.collocates,
            sense.example_translations,
        )


def test_stardict_prints_each_word_with_what_is_its_own(described, tmp_path):
    write_dictionary(described, tmp_path / "a.ifo")
    assert (tmp_path / "a.dict").read_text().splitlines()[:4] == [
        "noun /feɪs/ /fes/",
        "[anatomy] Gesicht {n}, Fresse /fresə/ {f} [vulgar], Züge {pl} [AT, CH]",
        "“no face”",
        "“a face; a name” → ein Gesicht; ein Name | Antlitznoun, masculine",
    ]


def test_a_table_does_not_give_one_words_label_to_the_sense(described):
    row = next(iter(described.rows()))
    assert (row["domain"], row["register"], row["grammar"]) == ("anatomy", "", "")
    assert (row["translation_gender"], row["translation_register"]) == ("neut; fem;", "; vulgar;")


def test_a_users_table_gives_genders_and_keeps_its_digests(saved):
    rows = "See,der,ze:,lake,am See,by the lake\n,,,pond,,\nSee,f.,,sea,,"
    book = read(saved("a.csv", f"Word,Genus,IPA,English,Example,Example translation\n{rows}"))
    assert heads(book) == [("See", "masculine", "ze:", 2), ("See", "feminine", "ze:", 1)]
    assert book[0].senses[0].example_translations == (ExampleTranslation("am See", "by the lake", "en"),)
    bare = read(saved("b.csv", "Word,English,Example\nSee,lake,am See\n,pond,\nSee,sea,"))
    assert [sense.digest for sense in book.senses] == [sense.digest for sense in bare.senses]


def test_each_language_of_a_table_has_its_own_genders(saved):
    path = saved("a.csv", "English,German,French,German gender,gender (fr)\nsun,Sonne,soleil,f,m\n")
    assert words(next(read(path).senses)) == [("Sonne", "feminine", [], ""), ("soleil", "masculine", [], "")]
    assert words(next(read(path, target_language="fr").senses)) == [("soleil", "masculine", [], "")]


@pytest.mark.parametrize(
    ("heading", "note"),
    [
        ("gender", "cells of the unused column gender"),
        ("translation gender", "cells of translation gender left out, with too many or too few items"),
    ],
)
def test_a_gender_that_may_be_of_either_word_is_reported(saved, heading, note):
    book = read(saved("a.csv", f"lemma,translations,{heading}\nface,Gesicht; Fresse,f\n"))
    assert not book[0].gender and not any(word.gender for word in book[0].senses[0].translations)
    assert book.notes == {note: 1}


def test_an_editions_translations_keep_their_tags(saved):
    def into(word, language, *tags, **more):
        return {"word": word, "lang_code": language, "sense": "front of the head", "tags": tags, **more}

    example = {"text": "une face", "english": "a face"}
    record = {
        "word": "face",
        "lang_code": "fr",
        "pos": "noun",
        "tags": ["feminine"],
        "sounds": [{"ipa": "fas"}],
    }
    record["senses"] = [{"glosses": ["The front of the head."], "examples": [example]}]
    record["translations"] = [
        into("Gesicht", "de", "neuter", "common"),
        into("Fresse", "de", "feminine", "vulgar", raw_tags=["of people"]),
        into("Gesicht", "de"),
        into("nuna", "sv", "common", raw_tags=7),
    ]
    path = saved("a.jsonl", json.dumps(record))
    book = read(path, target_language="de")
    (sense,) = book.senses
    assert heads(book) == heads(read(path)) == [("face", "feminine", "fas", 1)]
    assert words(sense) == [
        ("Gesicht", "neuter", ["common"], ""),
        ("Fresse", "feminine", ["vulgar", "of people"], ""),
    ]
    assert (sense.labels, sense.translations[1].labels[0]) == ((), VULGAR)
    assert sense.example_translations == (ExampleTranslation("une face", "a face", "en"),)
    assert words(next(read(path, target_language="sv").senses)) == [("nuna", "common", [], "")]


def test_dbnarys_translations_keep_their_usage(saved):
    turtle = """@prefix d: <http://kaiko.getalp.org/dbnary#> .
@prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix : <http://example.org/> .
:face o:canonicalForm [ o:writtenRep "face"@en ] ; o:sense :s .
:s <http://www.w3.org/2004/02/skos/core#definition> "The front of the head." .
"""
    for n, (word, usage) in enumerate([("Fresse", "f|(vulgar)|tr=x"), ("Züge", "m-p")]):
        turtle += f':t{n} d:isTranslationOf :s ; d:targetLanguageCode "de" ; d:writtenForm "{word}" .\n'
        turtle += f':t{n} d:usage "{usage}" .\n'
    (sense,) = read(saved("a.ttl", turtle), target_language="de").senses
    assert words(sense) == [("Fresse", "feminine", ["vulgar"], ""), ("Züge", "masculine", ["plural"], "")]


SEE = [("See", "masculine", "ze:", 1), ("See", "feminine", "ze:", 1)]
BY_THE_LAKE = (ExampleTranslation("am See", "by the lake", "en"),)
LIFT = """<lift><entry id="e"><lexical-unit><form lang="de"><text>See</text></form></lexical-unit>
<pronunciation><form lang="de-fonipa"><text>ze:</text></form><media href="a.mp3"/></pronunciation>
<sense><grammatical-info value="Noun"><trait name="inflection-feature" value="{nagr}[gen:m num:sg]"/>
</grammatical-info><gloss lang="en"><text>lake</text></gloss>
<example><form lang="de"><text>am See</text></form>
<translation type="Literal translation"><form lang="en"><text>at-the lake</text></form></translation>
<translation type="Free translation"><form lang="en"><text>by the lake</text></form></translation></example>
</sense><sense><grammatical-info value="Noun"><trait name="gender" value="f"/></grammatical-info>
<gloss lang="en"><text>sea</text></gloss></sense></entry></lift>"""
TOOLBOX = r"""\lx See
\ph ze:
\ps n.m.
\ge lake
\xv am See
\xe by the lake
\xv
\xe of no example
\ps n.f.
\ge sea
"""
ONTOLEX = """@prefix : <http://www.w3.org/ns/lemon/ontolex#> . @prefix e: <http://example.org/> .
@prefix l: <http://www.lexinfo.net/ontology/3.0/lexinfo#> .
@prefix r: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
e:see :canonicalForm [ :writtenRep "See"@de ; :phoneticRep "ze:"@de-fonipa ] ; :sense e:lake, e:sea .
e:lake l:gender l:masculine ; l:definition "lake" ;
  <http://www.w3.org/ns/lemon/lexicog#usageExample> [ r:value "am See"@de, "by the lake"@en ] .
e:sea l:gender l:feminine ; l:definition "sea" ."""
DMLEX = """<lexicographicResource langCode="de"><translationLanguage langCode="en"/>
<entry><headword>See</headword><partOfSpeech tag="n-masc"/>
<pronunciation><transcription><text>ze:</text></transcription></pronunciation>
<sense><example><text>am See</text><exampleTranslation><text>by the lake</text></exampleTranslation></example>
<headwordTranslation><text>lake</text></headwordTranslation></sense></entry>
<entry><headword>See</headword><label tag="w"/>
<pronunciation><transcription><text>ze:</text></transcription></pronunciation>
<sense><headwordTranslation><text>sea</text></headwordTranslation></sense></entry>
<labelTag tag="w" typeTag="gender"><description>weiblich</description></labelTag></lexicographicResource>"""
XDXF = """<xdxf lang_from="GER" lang_to="ENG"><ar><k>See</k><tr>ze:</tr>
<def><gr>n. m.</gr><dtrn>lake</dtrn><ex><ex_orig>am See</ex_orig><ex_tran>by the lake</ex_tran></ex></def>
<def><gr>n. f.</gr><dtrn>sea</dtrn></def></ar></xdxf>"""
TABLE = "lemma,IPA,pos,English,example,example translation\nSee,ze:,nm,lake,am See,by the lake\nSee,,nf,sea,,"
SOURCES = {"a.lift": LIFT, "a.sfm": TOOLBOX, "a.ttl": ONTOLEX, "a.xml": DMLEX, "a.xdxf": XDXF, "a.csv": TABLE}


@pytest.mark.parametrize("name", SOURCES)
def test_genders_part_entries_and_examples_keep_their_translations(saved, name):
    book = read(saved(name, SOURCES[name]))
    assert heads(book) == SEE
    assert [sense.example_translations for sense in book.senses] == [BY_THE_LAKE, ()]
    assert not book.notes


def test_cldf_gives_genders_and_translations_of_examples(saved):
    saved("d/senses.csv", "ID,Description,Entry_ID\ns1,lake,e1\ns2,sea,e2\n")
    saved(
        "d/examples.csv",
        "Primary_Text,Translated_Text,Meta_Language_ID,Sense_IDs\nam See,by the lake,eng,s1\n",
    )
    rows = "ID,Language_ID,Headword,Gender,Phonetic_Form\ne1,deu,See,m,ze:\ne2,deu,See,f,ze:\n"
    book = read(saved("d/entries.csv", rows))
    assert (heads(book), book[0].senses[0].example_translations) == (SEE, BY_THE_LAKE)


def test_a_gender_among_the_first_senses_labels_holds_for_the_entry(saved):
    book = read(
        saved("a.csv", "lemma,pos,grammar,definition\nSee,n,m,lake\nSee,n,,pond\nTor,n,m,fool\nTor,n,n,gate")
    )
    assert heads(book) == [("See", "masculine", "", 2), ("Tor", "masculine", "", 1), ("Tor", "neuter", "", 1)]


HOUSE = """<d><e><hw>face</hw><ipa>feis</ipa><s><tr g="n"><w>Gesicht</w></tr>
<tr g="f"><w>Fresse</w><u>vulgar</u></tr><ex><q>a face</q><de>ein Gesicht</de></ex></s></e></d>"""
XPATHS = """[xpaths]
entry = "//e"
lemma = "hw"
lemma_pronunciation = "ipa"
sense = "s"
translation_gender = "../@g"
translations = "tr/w"
translation_labels = "../u"
examples = "ex/q"
example_translations = "../de"
"""
MARKED = "\\lx face\n\\ph feis\n\\gn Gesicht\n\\gg n\n\\gn Fresse\n\\gg f\n\\gl vulgar\n"
MARKED += "\\xv a face\n\\xn ein Gesicht"
MARKERS = '[markers]\ngg = "translation_gender"\ngl = "translation_labels"'
COLUMNS = '[columns]\ntranslation_gender = "G"\ntranslation_labels = "L"\nexample_translations = "X"'
HEADED = "lemma,pron,translations,G,L,example,X\nface,feis,Gesicht; Fresse,n; f,; vulgar,a face,ein Gesicht"


@pytest.mark.parametrize(
    ("name", "text", "mapping"),
    [("a.xml", HOUSE, XPATHS), ("a.sfm", MARKED, MARKERS), ("a.csv", HEADED, COLUMNS)],
)
def test_a_mapping_says_what_describes_a_word(saved, name, text, mapping):
    book = read(saved(name, text), mapping=saved("m.toml", f'target_language = "de"\n{mapping}'))
    (sense,) = book.senses
    assert (heads(book), book.unmapped) == ([("face", "", "feis", 1)], {})
    assert words(sense) == [("Gesicht", "neuter", [], ""), ("Fresse", "feminine", ["vulgar"], "")]
    assert sense.example_translations == (ExampleTranslation("a face", "ein Gesicht", "de"),)
