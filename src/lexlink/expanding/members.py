"""The chosen candidates as members of their synsets, each with the evidence that people can read."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from lexlink.engine.grid import Flags, Floats
from lexlink.engine.labelling import UNKNOWN
from lexlink.expanding.paths import Candidates, Paths
from lexlink.formats.wordnets.model import Member
from lexlink.linking.links import Links
from lexlink.text.file_names import source_names

_LONGEST = 500  # characters of a sense, which is repeated for each of its words


def with_evidence(
    candidates: Candidates, links: Sequence[Links], chosen: Flags, confidence: Floats
) -> list[Member]:
    # A path that a person has rejected is no evidence.
    kept = np.flatnonzero(chosen[candidates.of_path] & (candidates.paths.decided != 0))
    paths = candidates.paths.at(kept)
    starts = np.flatnonzero(np.diff(candidates.of_path[kept], prepend=-1))
    best = paths.at(starts)
    runs = list(pairwise([*starts.tolist(), len(kept)]))

    def listed(texts: list[str]) -> list[str]:
        """For each member, the distinct texts of its paths."""
        return ["; ".join(dict.fromkeys(texts[a:b])) if b - a > 1 else texts[a] for a, b in runs]

    grids = [each.grid for each in links]

    @cache
    def sense_text(source: int, column: int) -> str:
        text = grids[source].right[column].text
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"

    files = source_names([each.right for each in links])
    synsets = [candidates.synsets[synset] for synset in best.synset.tolist()]
    columns = {
        "lemma": [candidates.words[word] for word in best.word.tolist()],
        "pos": [synset.pos for synset in synsets],
        "synset": [synset.synset for synset in synsets],
        "ili": [synset.ili for synset in synsets],
        "confidence": _rounded(confidence[chosen]),
        "definition": [synset.definition for synset in synsets],
        "through": listed([grids[n].left[grids[n].row[pair]].lemma for n, pair in _places(paths)]),
        "link": _rounded(best.link),
        "dictionary_sense": [sense_text(n, int(grids[n].column[pair])) for n, pair in _places(best)],
        "sources": listed([files[source] for source in paths.source.tolist()]),
        "judged_by": _judges(best, links),
    }
    return list(map(Member, *(columns[name] for name in Member.__struct_fields__)))


def _places(paths: Paths) -> list[tuple[int, int]]:
    """Each path's bilingual, and its pair of senses there."""
    return list(zip(paths.source.tolist(), paths.pair.tolist(), strict=True))


def _rounded(shares: Floats) -> list[float]:
    return list(shares.astype(float).round(4).tolist())


def _judges(paths: Paths, links: Sequence[Links]) -> list[str]:
    models = [each.method.judged_by(each.grid) for each in links]
    judges = [models[source].get(pair, "") for source, pair in _places(paths)]
    for decided in np.flatnonzero(paths.decided != UNKNOWN).tolist():
        judges[decided] = "person"
    return judges
