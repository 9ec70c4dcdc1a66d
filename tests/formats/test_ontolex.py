import pytest
from pyoxigraph import RdfFormat, parse, serialize

import lexlink
from lexlink.errors import InputError
from lexlink.lexicon import Label, Translation

PREFIXES = """@prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix v: <http://www.w3.org/ns/lemon/vartrans#> .
@prefix g: <http://www.w3.org/ns/lemon/lexicog#> . @prefix i: <http://www.lexinfo.net/ontology/2.0/lexinfo#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
"""
BANK = """
:bank a o:Word ; o:canonicalForm [ o:writtenRep "bank"@en ] ; i:partOfSpeech i:commonNoun ; o:sense :b1 .
:b1 skos:definition "the side of a river"@en, "Rand eines Flusses"@de ; i:register i:formalRegister ;
  i:domain "geography" ; g:usageExample [ rdf:value "a steep bank"@en ] ; o:isLexicalizedSenseOf :edge .
:shore a o:Word ; o:canonicalForm [ o:writtenRep "shore"@en ] ; o:evokes :edge .
:edge a o:LexicalConcept ; skos:broader :land .
:slope a o:Word ; o:canonicalForm [ o:writtenRep "slope"@en ] ; o:evokes :land .
:ufer a o:Word ; o:canonicalForm [ o:writtenRep "Ufer"@de ] . :u1 o:isSenseOf :ufer .
[] a v:Translation ; v:source :b1 ; v:target :u1 .
"""


@pytest.fixture
def read(tmp_path):
    def read(turtle, syntax=None, **options):
        data = (PREFIXES + turtle).encode()
        (tmp_path / "data").write_bytes(
            serialize(parse(data, RdfFormat.TURTLE), format=syntax) if syntax else data
        )
        return lexlink.read(tmp_path / "data", **options)

    return read


@pytest.mark.parametrize(
    "syntax", [None, RdfFormat.N_TRIPLES, RdfFormat.RDF_XML, RdfFormat.JSON_LD, RdfFormat.TRIG]
)
def test_every_field_arrives_in_any_syntax(read, syntax):
    senses = {sense.id: sense for sense in read(BANK, syntax).senses}
    bank = senses["http://example.org/b1"]
    assert (bank.lemma, bank.pos, bank.language, bank.definition) == (
        "bank",
        "noun",
        "en",
        "the side of a river",
    )
    assert (bank.examples, bank.synonyms, bank.hypernyms) == (("a steep bank",), ("shore",), ("slope",))
    assert set(bank.labels) == {Label("register", "formal"), Label("domain", "geography")}
    assert (bank.translations, bank.synset) == ((Translation("Ufer", "de"),), "http://example.org/edge")
    labels = {Label("register", "formal", "translation"), Label("domain", "geography", "translation")}
    (bank,) = senses["http://example.org/u1"].translations
    assert (bank.text, bank.language, bank.pos, set(bank.labels)) == ("bank", "en", "noun", labels)


def test_the_user_chooses_languages(read):
    assert [entry.lemma for entry in read(BANK, language="de").entries] == ["Ufer"]
    assert next(read(BANK, target_language="de").senses).definition == "Rand eines Flusses"


def test_lexicog_orders_and_nests_senses(read):
    dictionary = read("""
        :run a o:Word ; o:canonicalForm [ o:writtenRep "run" ] ; o:sense :c, :b, :a .
        :a skos:definition "move fast" ; i:domain "sport" .
        :b skos:definition "race" . :c skos:definition "manage" .
        :two g:describes :c . :inner g:describes :b . :one g:describes :a ; rdf:_1 :inner .
        :entry a g:Entry ; g:describes :run ; rdf:_2 :two ; rdf:_1 :one .
    """)
    assert [(s.definition, s.parent_definition, s.labelled("domain")) for s in dictionary.senses] == [
        ("move fast", "", ["sport"]),
        ("race", "move fast", ["sport"]),
        ("manage", "", []),
    ]


def test_broken_turtle_names_its_line(read):
    with pytest.raises(InputError, match="data: line 7: this is not valid Turtle"):
        read(":a a o:Word .\n:b a .")


def test_a_remote_context_is_not_fetched(tmp_path):
    (tmp_path / "a.json").write_text('{"@context": "https://lexlink.invalid/context.json", "@id": "a"}')
    with pytest.raises(InputError, match="remote context"):
        lexlink.read(tmp_path / "a.json")


def test_senses_that_one_component_describes_are_siblings(read):
    dictionary = read("""
        :key a o:Word ; o:canonicalForm [ o:writtenRep "key" ] ; o:sense :a, :b .
        :a skos:definition "for a lock" ; i:domain "home" . :b skos:definition "of a piano" .
        :c skos:definition "to a map" .
        :entry g:describes :key ; rdf:_1 [ g:describes :a, :b ] ; rdf:_2 [ g:describes :c ] .
    """)
    assert [(s.definition, s.parent, s.labelled("domain")) for s in dictionary.senses] == [
        ("for a lock", "", ["home"]),
        ("of a piano", "", []),
        ("to a map", "", []),
    ]


@pytest.mark.parametrize(
    "statements",
    [
        ':e a o:Word ; o:canonicalForm :form_1 . :form_1 o:writtenRep "well"@en ; o:sense :s .',
        ':form_1 o:writtenRep "well"@en ; o:sense :s .',
        ':e o:canonicalForm [ o:writtenRep "wɛl"@en-fonipa, "well"@en ] ; o:sense :s .',
    ],
)
def test_the_headword_is_the_written_form(read, statements):
    [entry] = read(f'{statements} :s skos:definition "a shaft" .').entries
    assert (entry.lemma, entry.variants, [sense.text for sense in entry.senses]) == ("well", (), ["a shaft"])
