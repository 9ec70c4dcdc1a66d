"""The statements of DBnary's file of enhancements, as N-Triples."""

from lexlink.attaching.judging import Judged
from lexlink.formats.wiktionary.dbnary import statement

_BLANK = "links of blank nodes, which another file cannot name, left out"


def statements(judged: Judged) -> bytes:
    """Each translation is of its senses. One that stood on a page is of those senses' entries too."""
    lines = []
    for article, outcomes in judged:
        meanings = article.record.senses or []
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            sure = [meanings[n] for n in judged.sure(outcome)]
            senses = [str(meaning.id or "") for meaning in sure]
            entries = list(dict.fromkeys(meaning.entry for meaning in sure if meaning.entry))
            for position in judged.wanted(box):
                translation = article.words[position].iri
                for target in senses + entries:
                    if translation and target:
                        lines.append(statement(translation, target))
                    else:
                        judged.notes[_BLANK] += 1
    return "".join(lines).encode()
