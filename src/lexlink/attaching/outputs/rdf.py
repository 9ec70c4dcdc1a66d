"""The statements of DBnary's file of enhancements, as N-Triples."""

from lexlink.attaching.judging import Judged
from lexlink.formats.wiktionary.dbnary import n_triples

_BLANK = "links of blank nodes, which another file cannot name, left out"


def statements(judged: Judged) -> bytes:
    """Each translation is of its senses. One that stood on a page is of those senses' entries too."""
    links: list[tuple[str, str]] = []
    for article, outcomes in judged:
        meanings, words = article.record.senses or [], article.words
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            sure = judged.sure(outcome)
            targets = [str(meanings[n].id or "") for n in sure]
            if article.record.page:
                targets += dict.fromkeys(meanings[n].entry for n in sure if meanings[n].entry)
            links += [(words[position].iri, target) for position in judged.wanted(box) for target in targets]
    named = list(filter(all, links))
    if blank := len(links) - len(named):
        judged.notes[_BLANK] += blank
    return n_triples(named)
