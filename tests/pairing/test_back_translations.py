from lexlink import Dictionary, Entry, Sense, read
from lexlink.pairing.back_translations import MOST_HEADWORDS
from lexlink.pairing.meeting import pair_up

ENGLISH = read(Dictionary([Entry("heart", "noun", senses=[Sense(definition="an organ")])]))


def bilingual(**words):
    entries = [
        Entry(lemma, "noun", senses=[Sense(translations=[w]) for w in each.split()])
        for lemma, each in words.items()
    ]
    return read(Dictionary(entries))


def test_they_come_from_entries_that_the_other_dictionary_lacks():
    polish = bilingual(heart="serce sedno", gist="sedno", crux="sedno krzyż", Heart="serce")
    for sides in ((ENGLISH, polish), (polish, ENGLISH)):
        (lexeme,) = pair_up(*sides)
        assert lexeme.back_translations == {"sedno": ("crux", "gist")}
        assert lexeme.swapped().back_translations == lexeme.back_translations


def test_a_vague_translation_keeps_only_a_few():
    (lexeme,) = pair_up(ENGLISH, bilingual(heart="rzecz", **{f"word{n}x": "rzecz" for n in range(500)}))
    assert len(lexeme.back_translations["rzecz"]) == MOST_HEADWORDS
