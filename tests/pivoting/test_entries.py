"""What a derived dictionary says of its words, and in what order."""

import csv
import io

import pytest

import lexlink
from lexlink import Dictionary, Entry, Sense, Translation, UsageError
from lexlink.lexicon import Label

VULGAR = Label("register", "vulgar", "translation")


def book(words, language="en", target="de"):
    """From `lemma` or `lemma:pos` to its translations."""
    entries = []
    for head, translations in words.items():
        lemma, _, pos = head.partition(":")
        own = [Translation(word, target) if isinstance(word, str) else word for word in translations]
        entries.append(Entry(lemma, pos or "noun", language, [Sense(translations=own)]))
    return Dictionary(entries, language)


def german(text, gender="", *labels, pronunciation=""):
    return Translation(text, "de", gender=gender, labels=labels, pronunciation=pronunciation)


@pytest.fixture
def french():
    return book({"lake": ["lac"], "sea": ["mer"], "face": ["visage"]}, target="fr")


@pytest.fixture
def gendered():
    face = [german("Fresse", "feminine", VULGAR), german("Gesicht", "neuter", pronunciation="ɡəˈzɪçt")]
    return book({"lake": [german("See", "masculine")], "sea": [german("See", "feminine")], "face": face})


@pytest.fixture(scope="module")
def inputs(examples):
    return [examples / f"english{name}.csv" for name in ("-german", "-french", "")]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_marked_word_keeps_its_label_and_follows_the_neutral_one(french, gendered, tmp_path):
    derived = lexlink.pivot(french, gendered)
    neutral, marked = (row for row in derived.rows() if row["source"] == "visage")
    assert (neutral["target"], neutral["target_gender"], neutral["target_labels"]) == (
        "Gesicht",
        "neuter",
        "",
    )
    assert (marked["target"], marked["target_labels"]) == ("Fresse", "vulgar")
    assert marked["confidence"] <= neutral["confidence"] and neutral["target_pronunciation"] == "ɡəˈzɪçt"
    derived.write(tmp_path / "out.tei")
    ((sense,),) = (entry.senses for entry in lexlink.read(tmp_path / "out.tei")["visage"])
    assert [(word.text, word.gender, word.labels) for word in sense.translations] == [
        ("Gesicht", "neuter", ()),
        ("Fresse", "feminine", (VULGAR,)),
    ]


def test_words_that_differ_in_gender_are_separate_entries(french, gendered):
    derived = lexlink.pivot(gendered, french).dictionary
    assert {e.gender: e.senses[0].text for e in derived["See"]} == {
        "masculine": "lake → lac",
        "feminine": "sea → mer",
    }
    assert {entry.homograph for entry in derived["See"]} == {"1", "2"}
    assert derived["Fresse"][0].senses[0].labels == (Label("register", "vulgar"),)
    assert derived["Gesicht"][0].pronunciation == "ɡəˈzɪçt"


def test_a_gender_that_is_given_once_holds_for_the_noun_and_not_for_the_verb():
    power = Translation("pouvoir", "fr", gender="masculine")
    a = book({"power": [power], "might": ["pouvoir"], "can:verb": ["pouvoir"]}, target="fr")
    b = book({"power": ["Macht"], "might": ["Gewalt"], "can:verb": ["können"]})
    entries = lexlink.pivot(a, b, threshold=0).dictionary["pouvoir"]
    assert sorted((entry.pos, entry.gender) for entry in entries) == [("noun", "masculine"), ("verb", "")]


def test_a_dictionary_that_is_turned_round_keeps_its_headwords_genders_and_labels(french):
    def entry(lemma, gender, english, *labels):
        sense = Sense(translations=[Translation(english, "en")], labels=labels)
        return Entry(lemma, "noun", "de", [sense], gender=gender)

    face = entry("Fresse", "feminine", "face", Label("register", "slang"))
    turned = Dictionary([entry("See", "masculine", "lake"), entry("See", "feminine", "sea"), face], "de")
    rows = lexlink.pivot(french, turned).rows()
    assert {row["source"]: (row["target_gender"], row["target_labels"]) for row in rows} == {
        "lac": ("masculine", ""),
        "mer": ("feminine", ""),
        "visage": ("feminine", "slang"),
    }


def test_only_a_word_for_nothing_but_vulgar_senses_takes_their_label():
    a = book({"shit": ["merde"], "dung": ["fumier"]}, target="fr")
    b = book({"shit": ["Scheiße", "Mist"], "dung": ["Mist"]})
    b.entries[0].senses[0].labels = (Label("register", "vulgar"), Label("region", "US"))
    labels = {row["target"]: row["target_labels"] for row in lexlink.pivot(a, b, threshold=0).rows()}
    assert labels == {"Scheiße": "vulgar", "Mist": ""}


@pytest.mark.parametrize(
    "rows",
    [
        "Power,power\nLeistung,power\n",  # a loan
        "Gift,poison\nBoot,boat\n",  # false friends
    ],
)
@pytest.mark.parametrize("tagged", [True, False])
def test_look_alikes_do_not_decide_the_pivot_language(cli, tmp_path, rows, tagged):
    tags = ("language,target_language,", "de,en,") if tagged else ("", "")
    lines = [f"{tags[0]}lemma,translations", *(tags[1] + row for row in rows.split())]
    (tmp_path / "de-en.csv").write_text("\n".join(lines))
    (tmp_path / "en-fr.csv").write_text(
        "lemma,translations\npower,puissance\ngift,cadeau\npoison,venin\nboot,botte\nboat,bateau\n"
    )
    result = cli("pivot", tmp_path / "de-en.csv", tmp_path / "en-fr.csv", "--threshold", 0, "--jobs", 1)
    assert {row["source"] for row in table(result.stdout)} == {row.split(",")[0] for row in rows.split()}
    assert {row["target"] for row in table(result.stdout)} <= {"puissance", "venin", "bateau"}
    assert "From German to French, through English" in result.stderr


def test_a_file_name_that_the_tags_belie_names_no_language(french, gendered):
    french.path = "it-es.csv"
    french.entries[0].senses[0].translations = (Translation("lac"),)
    del french.entries[1:]
    assert lexlink.pivot(french, gendered).languages == ("", "en", "de")


def test_a_doubtful_definition_leaves_the_pivot_word_alone(inputs):
    derived = lexlink.pivot(*inputs[:2], via=inputs[2])
    assert all(pair.definition_confidence >= 0.9 for pair in derived if pair.definition)
    assert any(pair.definition for pair in derived)
    assert all(pair.definition for pair in derived.defined_above(0))
    bare = derived.defined_above(1)
    assert {(row["definition"], row["pivot_id"]) for row in bare.rows()} == {("", "")}
    assert [sense.text for sense in bare.dictionary["Ufer"][0].senses] == ["bank → rive; berge"]


def test_without_links_no_gloss_is_taken_for_a_definition(inputs):
    assert not any(pair.definition for pair in lexlink.pivot(*inputs[:2], link_senses=False, threshold=0))


def test_precision(cli, inputs):
    derived = lexlink.pivot(*inputs[:2], via=inputs[2])
    wide, narrow = derived.at_precision(0.5), derived.at_precision(0.98)
    assert len(narrow) < len(wide) and wide.definition_threshold == 0.5
    assert sum(pair.confidence for pair in narrow) >= 0.98 * len(narrow)
    result = cli("pivot", *inputs[:2], "--via", inputs[2], "--precision", 0.98, "--jobs", 1)
    assert len(table(result.stdout)) == len(narrow)
    with pytest.raises(UsageError, match="not both"):
        lexlink.pivot(*inputs[:2], threshold=0.5, precision=0.9)


def test_the_everyday_entry_and_sense_come_first():
    a = book(
        {"aqueous:adjective": ["wässrig", "Wasser"], "aqua": ["Aquamarin", "Wasser"], "water": ["Wasser"]}
    )
    b = book({"aqueous:adjective": ["aqueux"], "aqua": ["bleu-vert", "cyan"], "water": ["eau"]}, target="fr")
    noun, adjective = lexlink.pivot(a, b, threshold=0).dictionary["Wasser"]
    assert [sense.indicator for sense in noun.senses] == ["water", "aqua"] and adjective.pos == "adjective"


def test_a_numeral_that_a_wordnet_has_twice_is_given_once(tmp_path):
    (tmp_path / "a.csv").write_text(
        "lemma,pos,indicator,translations\nsix,numeral,cardinal number,kuusi\n"
        "six,noun,digit,kuutonen; kuusi\nspruce,noun,tree,kuusi\nand,conjunction,,ja\n"
    )
    (tmp_path / "b.csv").write_text(
        "lemma,pos,translations\nsix,numeral,sześć\nspruce,noun,świerk\nand,conjunction,i\n", "utf-8"
    )
    (tmp_path / "via.csv").write_text(
        "lemma,pos,definition\nsix,noun,the cardinal number that is the sum of five and one\n"
        "six,adjective,denoting a quantity consisting of six items\nspruce,noun,a coniferous tree\n"
    )
    derived = lexlink.pivot(tmp_path / "a.csv", tmp_path / "b.csv", via=tmp_path / "via.csv")
    assert sorted((pair.source, pair.pos, pair.target) for pair in derived if pair.source != "kuutonen") == [
        ("ja", "conjunction", "i"),
        ("kuusi", "noun", "świerk"),
        ("kuusi", "numeral", "sześć"),
    ]


def test_a_piece_of_a_phrase_is_doubtful_in_a_part_of_speech_not_its_own():
    nouns = dict.fromkeys(("water", "aqua", "liquid", "fluid", "lotion"), ("vesi",))
    b = book({**dict.fromkeys(nouns, ("woda",)), "water:verb": ["łzawić"]}, target="pl")

    def confidence(*verbs):
        derived = lexlink.pivot(book({**nouns, "water:verb": verbs}, target="fi"), b, threshold=0)
        return next(p.confidence for p in derived if (p.source, p.target) == ("vesi", "łzawić"))

    assert confidence("heittää", "vesi") < 0.5 < confidence("vesi", "heittää")


def test_headwords_that_got_nothing_are_listed_with_their_best_candidate(cli, inputs, tmp_path):
    (tmp_path / "a.csv").write_text(
        "lemma,pos,indicator,translations\nbank,n,side of a river,Ufer\ndog,n,,Hund\nmouse,n,,Maus\n"
    )
    (tmp_path / "b.csv").write_text(
        "lemma,pos,indicator,translations\nbank,n,business for money,banque\nmouse,n,,souris\n"
    )
    command = "pivot", tmp_path / "a.csv", tmp_path / "b.csv", "--via", inputs[2], "--jobs", 1, "--missing"
    result = cli(*command, tmp_path / "missing.csv")
    rows = table((tmp_path / "missing.csv").read_text())
    assert [(row["source"], row["reason"], row["candidate"]) for row in rows] == [
        ("Ufer", "other-sense", "banque"),
        ("Hund", "no-candidate", ""),
    ]
    assert "the 2 headwords that got nothing" in result.stderr
    nearest = lexlink.pivot(tmp_path / "a.csv", tmp_path / "b.csv", threshold=1).missing[0]
    assert (nearest.source, nearest.reason, nearest.candidate) == ("Maus", "doubtful", "souris")
    assert cli(*command, tmp_path / "a.csv").exit_code == 1
    assert cli(*command, tmp_path / "missing.tei").exit_code == 2
    assert cli(*command, tmp_path / "same.csv", "-o", tmp_path / "same.csv").exit_code == 2


@pytest.mark.parametrize("name", ["out.tei", "out.ifo"])
def test_the_header_credits_the_sources(french, gendered, tmp_path, name):
    french.title, french.licence, gendered.title = "Petit", "CC BY 4.0", "Klein"
    lexlink.pivot(french, gendered).write(tmp_path / name)
    assert "Petit (CC BY 4.0); Klein (licence not stated)" in (tmp_path / name).read_text("utf-8")


def test_the_summary_gives_the_credits_that_a_table_cannot(cli, french, gendered, tmp_path):
    french.title, french.licence = "Petit", "CC BY 4.0"
    lexlink.convert(french, tmp_path / "a.tei")
    lexlink.convert(gendered, tmp_path / "b.tei")
    command = "pivot", tmp_path / "a.tei", tmp_path / "b.tei", "--jobs", 1, "-o"
    assert "Petit (CC BY 4.0)" in cli(*command, tmp_path / "out.csv").stderr
    assert "Petit" not in cli(*command, tmp_path / "out.tei").stderr


def test_saved_links_pass_on_who_judged_them(inputs, tmp_path):
    links = lexlink.link(*inputs[:2]).rows()
    with open(tmp_path / "links.csv", "w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, [*links[0], "judged_by"])
        writer.writeheader()
        writer.writerows({**row, "judged_by": "oracle" * (row["lemma"] == "bank")} for row in links)
    rows = lexlink.pivot(*inputs[:2], links=tmp_path / "links.csv").rows()
    assert {(row["pivot_lemma"] == "bank", row["judged_by"]) for row in rows} == {
        (True, "oracle"),
        (False, ""),
    }
    assert "judged_by" not in lexlink.pivot(*inputs[:2]).rows()[0]


def test_wiki_markup_is_not_printed(french):
    marked_up = book(
        {
            "lake": ["[[Binnensee]]", "Binnensee"],
            "sea": ["[[hoch|hohe]] See", "}} Meer"],
            "pond": ["[[Teich]]"],
        }
    )
    derived = lexlink.pivot(marked_up, french)
    assert [(pair.source, pair.target) for pair in derived] == [("Binnensee", "lac"), ("hohe See", "mer")]
    assert [word.source for word in derived.missing] == ["Teich"]
    assert {pair.target for pair in lexlink.pivot(french, marked_up)} == {"Binnensee", "hohe See"}
