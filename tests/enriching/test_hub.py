"""Several bilinguals make a monolingual dictionary multilingual."""

import csv
from pathlib import Path

import pytest

import lexlink
from lexlink import UsageError

HUB = """id,lemma,pos,language,definition
money,bank,noun,en,a business that keeps people's money and lends it
river,bank,noun,en,the sloping land along the side of a river or lake
"""
GERMAN = """id,lemma,pos,indicator,translation (de)
d1,bank,noun,business that keeps money,Bank
d2,bank,noun,side of a river,Ufer
"""
DUTCH = """id,lemma,pos,indicator,translation (nl)
n1,bank,noun,business that keeps money,bank
n2,bank,noun,side of a river,oever; wal
"""
TABLE = [("money", "Bank", "bank"), ("river", "Ufer", "oever; wal")]


@pytest.fixture(autouse=True)
def dictionaries(files):
    files(hub_csv=HUB, de_csv=GERMAN, nl_csv=DUTCH)


def table(path):
    rows = csv.DictReader(Path(path).read_text("utf-8").splitlines())
    return [(row["id"], row["added_translations_de"], row["added_translations_nl"]) for row in rows]


def test_a_row_for_each_sense_and_a_column_for_each_language(cli):
    result = cli("enrich", "hub.csv", "de.csv", "nl.csv", "-o", "out.csv", "--jobs", 1)
    assert "Senses with added translations: de: 2; nl: 2" in result.stderr
    assert table("out.csv") == TABLE
    assert "definition,added_translations_de,added_translations_nl," in Path("out.csv").read_text("utf-8")


def test_in_python_and_one_at_a_time():
    at_once = lexlink.enrich("hub.csv", "de.csv", "nl.csv")
    assert list(at_once) == list(lexlink.enrich(dictionary="hub.csv", other=["de.csv", "nl.csv"]))
    assert [each.name for each in at_once.others] == ["de.csv", "nl.csv"]
    assert [row["language"] for row in at_once.rows()] == ["de", "nl", "de", "nl", "nl"]
    lexlink.enrich("hub.csv", "de.csv").write("once.csv")
    assert "added_translations," in Path("once.csv").read_text("utf-8")
    lexlink.enrich("once.csv", "nl.csv", keep=True).write("twice.csv")
    assert table("twice.csv") == TABLE


def test_links_are_given_for_each_other_dictionary(files, cli):
    files(links_csv="left_id,right_id\nmoney,d2\n")
    cli("enrich", "hub.csv", "de.csv", "nl.csv", "--links", "links.csv", "--links", "auto", "-o", "out.csv")
    assert table("out.csv") == [("money", "Ufer", "bank"), ("river", "", "oever; wal")]
    with pytest.raises(UsageError, match="once for each of the 2"):
        lexlink.enrich("hub.csv", "de.csv", "nl.csv", links="links.csv")


def test_a_dictionary_that_runs_the_other_way_lends_its_headwords(files):
    files(back_csv="id,lemma,gender,language,translation (en)\nu,Ufer,n,de,bank\n")
    files(links_csv="left_id,right_id\nriver,u\n")
    [(sense, added)] = lexlink.enrich("hub.csv", "back.csv", links="links.csv")
    assert (sense.id, added.text, added.language, added.gender) == ("river", "Ufer", "de", "neuter")


def test_files_of_one_name_are_told_apart():
    for folder, text in (("a", GERMAN), ("b", DUTCH)):
        Path(folder).mkdir()
        Path(folder, "words.csv").write_text(text, "utf-8")
    enriched = lexlink.enrich("hub.csv", "a/words.csv", "b/words.csv")
    assert {added.source for _, added in enriched} == {"a/words.csv", "b/words.csv"}


def test_a_bilingual_gains_translations_only_on_request():
    assert not lexlink.enrich("de.csv", "nl.csv").added
    assert lexlink.enrich("de.csv", "nl.csv", fields="translations").added == {"translations": 3}


def test_sources_that_name_no_language_get_a_column_each(files):
    files(de_csv=GERMAN.replace("translation (de)", "translations"), nl_csv=DUTCH.replace(" (nl)", "s"))
    lexlink.enrich("hub.csv", "de.csv", "nl.csv").write("out.csv")
    money, _ = csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())
    assert (money["added_translations_from_de-csv"], money["added_translations_from_nl-csv"]) == (
        "Bank",
        "bank",
    )
    assert {added.language for sense in lexlink.read("out.csv").senses for added in sense.additions} == {""}


def test_wiki_markup_is_not_lent(tmp_path):
    (tmp_path / "hub.csv").write_text("lemma,pos,definition\nsea,noun,a body of salt water\n")
    (tmp_path / "words.csv").write_text("lemma,pos,translations\nsea,noun,[[hohe]] See; }} Meer\n")
    enriched = lexlink.enrich(tmp_path / "hub.csv", tmp_path / "words.csv", threshold=0)
    assert [addition.text for _, addition in enriched] == ["hohe See"]
