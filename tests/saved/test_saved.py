"""Links and decisions hold while their source is unchanged, whichever release reads it.

`format-1` is kept as lexlink 0.1 wrote it: never make it again. Each dictionary there was reviewed beside
itself, and each sense linked to itself alone.
"""

import csv
import shutil
from pathlib import Path

import pytest

import lexlink
from lexlink import lexicon
from lexlink.errors import InputError
from lexlink.formats.recognition import Saved
from lexlink.formats.tei.parts import TeiParts
from lexlink.lexicon import Mend
from lexlink.linking.evaluate_links import evaluate_links
from lexlink.linking.gold import gold_labels
from lexlink.linking.saved_links import saved_links
from lexlink.pairing import lexemes
from lexlink.project import load_decisions
from lexlink.reviewing.desk import Desk, Step
from lexlink.reviewing.queue import Filter
from lexlink.reviewing.sources import refresh
from lexlink.text import pos

# For each saved link in turn, a word of its sense.
LINKED = {
    "table.csv": "river money tilt pots hops France prueba prueba tuber",
    "numbered.csv": "pots hops animal spy",
    "english.tei": "tasting true table head bird Haus wood crystals time",
    "eng-fra.tei": "bouc printemps ressort",
    "swahili.lift": "handle arm - bribe",
    "lexicon.sfm": "paddle - - - -",
    "german.jsonl": "Sitz Geld Heizen Motorrad",
    "lexicon.ttl": "shaft piano",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def learn_word_classes(monkeypatch):
    """Add to the table: a word that was unknown, and one that passed for a common noun."""
    caches = (pos.part_of_speech, pos.parts_of_speech, lexemes._classes, lexemes._groups)

    def learn():
        names = pos._names() | {"naamwoordje": "noun", "nomen proprium": "proper noun"}
        monkeypatch.setattr(pos, "_names", lambda: names)
        for cached in caches:
            cached.cache_clear()

    yield learn
    for cached in caches:
        cached.cache_clear()


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def followed(name, links=None):
    dictionary = lexlink.read(name)
    links = saved_links(links or f"{name}.links.csv", dictionary, dictionary)
    assert all(link.left is link.right for link in links)
    return [link.left for link in links]


def lapsed(name):
    """The headwords of the decisions that `link` cannot apply."""
    decisions = load_decisions(f"{name}.lexlink")
    links = lexlink.link(name, name, method="position", decisions=decisions)
    grid, accepted = links.grid, links.decided.linked == 1
    assert [grid.left[n].id for n in grid.row[accepted]] == [grid.right[n].id for n in grid.column[accepted]]
    return {decision.lemma for decision in decisions.lapsed()}


def reopened(name):
    return Desk(f"{name}.lexlink", refresh(f"{name}.lexlink", [], reread=True), "ana")


@pytest.mark.parametrize("learned", [False, True])
@pytest.mark.parametrize("name", LINKED)
def test_what_the_first_release_saved_holds(name, learned, learn_word_classes):
    if learned:
        learn_word_classes()
    senses = followed(name)
    assert len({sense.id for sense in senses}) == len(senses)
    for sense, word in zip(senses, LINKED[name].split(), strict=True):
        assert word in sense.text + "".join(sense.examples) + "-"
    gone = {"Stummel"} if name == "german.jsonl" else set()  # a stub, which is no sense
    assert lapsed(name) == gone
    desk = reopened(name)
    # A lexeme also returns to the queue if a sense with subsenses is now read as one of its senses.
    changed = [desk.sheet(row["id"]) for row in desk.listing(Filter(state="changed"), 9)[0]]
    assert {sheet.lexeme.lemma for sheet in changed if sheet.lapsed} == gone
    for change in (change for sheet in changed if not sheet.lapsed for change in sheet.changes):
        assert [kind for kind, _ in change.wording] == ["added"]
    assert {link.left.id for link in desk.links(checked=True)} == {sense.id for sense in senses}
    assert lapsed(name) == gone


@pytest.mark.parametrize("suffix", ["ttl", "nt", "sssom.tsv"])
def test_every_links_format_outlives_a_new_word_class(suffix, learn_word_classes):
    before = followed("table.csv", f"table.csv.links.{suffix}")
    learn_word_classes()
    after = followed("table.csv", f"table.csv.links.{suffix}")
    assert [sense.place for sense in after] == [sense.place for sense in before]
    assert {sense.pos for sense in after if sense.lemma in ("kiln", "Paris")} == {"noun", "proper noun"}


def test_attachments_outlive_a_new_word_class(learn_word_classes):
    learn_word_classes()
    # As decided, which is against the glosses.
    expected = {
        ("bench", "Geld"),
        ("stove", "Motorrad"),
        ("bike", "Heizen"),
        ("bank", "mehrere"),
        ("bank", "Geld"),
    }
    desk = Desk("attach.lexlink", refresh("attach.lexlink", [], reread=True), "ana")
    links = desk.links(checked=True)
    assert {(link.right.translations[0].text, link.left.text.split()[-1]) for link in links} == expected


def test_the_command_applies_attachments_after_a_new_word_class(cli, learn_word_classes):
    learn_word_classes()
    result = cli("attach", "german.jsonl", "--decisions", "attach.lexlink", "--jobs", 1)
    assert "10 of 10 decisions applied" in result.stderr


@pytest.mark.parametrize("learned", [False, True])
@pytest.mark.parametrize(
    ("name", "old", "new", "lemma"),
    [
        ("table.csv", "the far bank", "the near bank", "bank"),
        ("table.csv", "horno", "horno; estufa", "kiln"),
        ("table.csv", "an oven for pots", "an oven", "kiln"),
        ("numbered.csv", "a spy", "a spy at home", "mole"),
        ("english.tei", "taking a long time", "taking a very long time", "slow"),
        ("english.tei", "to take some", "to hold some", "beleivebelieve"),
        ("english.tei", "white crystals", "white crystals and flakes", "salt"),
        ("english.tei", "a pot for the table", "a pot for the dinner table", "cellar"),
        ("english.tei", "Haus", "Haus, Heim", "house"),
        ("eng-fra.tei", "chèvre, bouc", "chèvre", "goat"),
        ("swahili.lift", ">bribe<", ">gift<", "tʃai"),
        ("lexicon.sfm", "\\ge paddle", "\\ge oar", "miru"),
        ("german.jsonl", "Haus für Geld", "Haus für viel Geld", "Bank"),
    ],
)
def test_a_real_edit_lapses(name, old, new, lemma, learned, learn_word_classes):
    if learned:
        learn_word_classes()
    before = lapsed(name)
    edit(name, old, new)
    with pytest.raises(InputError, match=r": 1 of \d+ links no longer hold"):
        followed(name)
    assert lapsed(name) - before == {lemma}


def test_a_sense_moved_to_another_word_class_lapses():
    left = lexlink.read("numbered.csv")
    edit("numbered.csv", "4,mole,noun", "4,mole,verb")
    with pytest.raises(InputError, match="4 has changed"):
        saved_links("numbered.csv.links.csv", left, lexlink.read("numbered.csv"))


def test_a_decision_on_a_noun_says_nothing_of_a_verb_that_reads_alike():
    Path("twins.csv").write_text("lemma,pos,translations\ntest,noun,prueba\ntest,verb,prueba\n")
    desk = Desk("twins.lexlink", refresh("twins.lexlink", ["twins.csv"] * 2, method="position"), "ana")
    sheet = desk.sheet(desk.listing(Filter(pos="noun"), 1)[0][0]["id"])
    desk.decide(sheet.id, Step(sheet.version, finish=True))
    links = lexlink.link("twins.csv", "twins.csv", method="position", decisions="twins.lexlink")
    assert [link.left.pos for link in links] == ["verb"]


def test_what_is_saved_today_outlives_a_reader_that_reads_more(monkeypatch):
    name = "english.tei"
    edit(name, "<def>a water bird</def>", "<def>a water bird</def><etym>from diving</etym>")
    desk = reopened(name)
    for row in desk.listing(Filter(state=""), 99)[0]:
        desk.decide(row["id"], Step(desk.sheet(row["id"]).version, finish=True))
    desk.links(checked=True).write("today.csv")
    count, part = len(followed(name, "today.csv")), TeiParts.part

    def reads_more(self, element, tag, draft, *rest):
        if tag != "etym":
            return part(self, element, tag, draft, *rest)
        draft.definitions.append(element.text)
        draft.mends += (Mend(lexicon.REVISION + 1, "definition", "read"),)

    monkeypatch.setattr(TeiParts, "part", reads_more)
    senses = followed(name, "today.csv")
    assert len(senses) == count and "a water bird; from diving" in [sense.text for sense in senses]
    assert lapsed(name) == set()
    edit(name, "a water bird", "a farm bird")
    with pytest.raises(InputError, match=": 1 of"):
        followed(name, "today.csv")
    assert lapsed(name) == {"duck"}


def test_history_follows_a_lexeme_to_its_new_word_class(learn_word_classes):
    learn_word_classes()
    desk = reopened("numbered.csv")
    sheet = desk.sheet(desk.listing(Filter(text="kiln", state=""), 1)[0][0]["id"])
    assert (sheet.lexeme.pos, sheet.state, len(sheet.history)) == ("noun", "checked", 1)


def test_gold_follows_renumbering_and_leaves_out_what_was_edited():
    shutil.copy("numbered.csv", "left.csv")
    edit("numbered.csv", "1,kiln", "7,kiln")
    edit("numbered.csv", "2,kiln", "1,kiln")
    edit("numbered.csv", "7,kiln", "2,kiln")
    pair, gold = ("left.csv", "numbered.csv"), "numbered.csv.links.csv"
    lexlink.link(*pair, method="position").write("links.csv")
    for dictionaries in (pair, ()):
        figures = evaluate_links("links.csv", gold, *dictionaries).quality["links"]["all"]
        assert (figures.true_positives, figures.f1) == (4, 1)
    edit("numbered.csv", "a spy", "a breakwater")
    known = gold_labels(*pair, gold)
    assert [lexeme.lemma for lexeme in known.labels.grid.lexemes] == ["kiln"]
    assert known.labels.linked.tolist() == [1, 0, 0, 1]
    assert "1 gold links have senses that have changed" in known.notes[0]


@pytest.mark.parametrize(
    ("digest", "mangled", "same"),
    [
        ("730834123456", "7.30834E+11", True),
        ("730834923456", "7,30835E+11", True),
        ("003083412345", "3083412345", True),
        ("12345678e123", "1.23E+130", True),
        ("1234567890e2", "123456789000", True),
        ("730844123456", "7.30834E+11", False),
        ("730834123456", "730834123457", False),
        ("73083412345a", "7.30834E+11", False),
    ],
)
def test_a_fingerprint_that_a_spreadsheet_took_for_a_number(digest, mangled, same):
    class Hashed:
        pass

    Hashed.digest = digest
    assert Saved.from_link("1", mangled, "", "", "").hashes(Hashed) is same


def test_a_links_table_survives_a_spreadsheet():
    rows = "".join(f"{n:03},word{n},noun,meaning {n}\n" for n in range(1000))
    Path("many.csv").write_text(f"id,lemma,pos,definition\n{rows}")
    lexlink.link("many.csv", "many.csv", method="position").write("new.csv")

    def as_excel(cell):
        try:
            return f"{float(cell):G}" if float(cell) < 1e300 else cell
        except ValueError:
            return cell

    table = list(csv.reader(Path("new.csv").read_text("utf-8").splitlines()))
    assert all(as_excel(row[8]) == row[8] for row in table)
    table = [[as_excel(cell.removeprefix("v2-")) for cell in row] for row in table]
    assert any("E+" in row[8] for row in table)
    with open("old.csv", "w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows(table)
    assert [sense.id for sense in followed("many.csv", "old.csv")] == [
        sense.id for sense in followed("many.csv", "new.csv")
    ]


def test_a_lapsed_link_does_not_pass_to_another_headword_that_reads_alike():
    text = Path("english.tei").read_text("utf-8")
    [salt] = [line for line in text.splitlines() if "white crystals" in line]
    edit("english.tei", "white crystals", "grey lumps")
    edit("english.tei", "</body>", f"<entry><form><orth>halite</orth></form>{salt}</entry></body>")
    with pytest.raises(InputError, match="salt-noun"):
        followed("english.tei")
