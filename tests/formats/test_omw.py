import pytest

import lexlink
from lexlink import InputError

TABLE = """# Toy Wordnet\tpol\thttps://example.org\tCC BY 4.0
00000001-n\tpol:lemma\tpies
00000001-n\tpol:lemma\tpies_domowy
00000001-n\tpol:def\t0\tzwierzę, które szczeka
00000001-n\teng:def\t0\tan animal that barks
00000001-n\tpol:exe\t0\t"pies" szczeka
00000002-n\tlemma\tpies
00000002-n\tpol:lemma:root\tps
00000003-s\tpol:lemma\tGAP!
00000004-v\tpol:lemma\t
"""


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_table_is_a_wordnet(tmp_path, encoding, ending):
    (tmp_path / "wn.tab").write_bytes(TABLE.replace("\n", ending).encode(encoding))
    wordnet = lexlink.read(tmp_path / "wn.tab")
    assert (wordnet.format, wordnet.title, wordnet.licence) == ("omw", "Toy Wordnet", "CC BY 4.0")
    assert [(entry.lemma, entry.pos, entry.language) for entry in wordnet] == [
        ("pies", "noun", "pl"),
        ("pies domowy", "noun", "pl"),
    ]
    dog, other = wordnet[0].senses
    assert (dog.synset, dog.synonyms, other.synset) == ("00000001-n", ("pies domowy",), "00000002-n")
    assert (dog.definition, dog.examples) == ("zwierzę, które szczeka", ('"pies" szczeka',))
    assert wordnet.notes["rows without a word left out"] == 2


def test_a_broken_row_is_placed(tmp_path):
    (tmp_path / "wn.tab").write_text(TABLE + "00000005-n pol:lemma kot\n", "utf-8")
    with pytest.raises(InputError, match=r"line 11.*tabs"):
        lexlink.read(tmp_path / "wn.tab")
    assert lexlink.read(tmp_path / "wn.tab", skip_broken=True).notes["broken lines left out"] == 1


def test_the_text_is_not_simply_the_last_cell(tmp_path):
    rows = ["lemma\tkot\tchecked", "def\t0\t", "def\t1\tzwierzę,\tktóre miauczy", "exe\tkot śpi"]
    (tmp_path / "wn.tab").write_text(TABLE + "".join(f"00000005-n\tpol:{row}\n" for row in rows), "utf-8")
    (cat,) = lexlink.read(tmp_path / "wn.tab")[-1].senses
    assert (cat.lemma, cat.definition, cat.examples) == ("kot", "zwierzę, które miauczy", ("kot śpi",))
