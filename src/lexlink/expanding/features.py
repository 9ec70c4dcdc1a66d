"""What the paths, and the whole dictionary, say of each pair of a word and a synset."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexlink.engine.columns import Columns
from lexlink.engine.grid import Floats, Indices
from lexlink.engine.grouping import distinct_counts
from lexlink.engine.network import log_odds
from lexlink.engine.pooling import Groups
from lexlink.expanding.paths import Candidates, Numbering, rival

_SLIGHTEST = 0.003
_WORD_CLASSES = ("verb", "adjective", "adverb")


def strength(candidates: Candidates) -> Floats:
    """The chance that any of a candidate's links holds, if paths through different words are independent."""
    firsts = distinct(candidates, candidates.paths.member, candidates.paths.source)
    doubt = np.where(firsts, 1 - candidates.paths.link, 1)
    chance: Floats = 1 - candidates.over_paths(np.multiply, doubt).astype(np.float32)
    return chance


def distinct(candidates: Candidates, *kinds: Indices) -> NDArray[np.bool_]:
    """Marks each candidate's best path of each kind."""
    keys = candidates.of_path
    for kind in kinds:
        keys = keys * (kind.max() + 1) + kind
    marks = np.zeros(len(keys), bool)
    marks[np.unique(keys, return_index=True)[1]] = True
    return marks


def of_paths(candidates: Candidates) -> Columns:
    """The links, and where the senses and the word stand in their entries."""
    paths, best, over = candidates.paths, candidates.best, candidates.over_paths
    count = np.bincount(candidates.of_path)
    return {
        "link": best(paths.link),
        "link odds": log_odds(best(paths.link), _SLIGHTEST),
        "link against": np.minimum(log_odds(best(paths.link), _SLIGHTEST) + 2, 0),
        "mean link": over(np.add, paths.link) / count,
        "leading link": over(np.maximum, paths.link / (1 + paths.word_position)),
        "link over the sense's rival": over(np.maximum, paths.link - paths.sense_rival),
        "link over the synset's rival": over(np.maximum, paths.link - paths.synset_rival),
        "paths": np.log(count),
        "word position": np.log1p(best(paths.word_position)),
        "earliest word position": np.log1p(over(np.minimum, paths.word_position)),
        "words of the sense": np.log(best(paths.word_count)),
        "sense position": np.log1p(best(paths.sense_position)),
        "earliest sense position": np.log1p(over(np.minimum, paths.sense_position)),
        "senses": np.log(best(paths.sense_count)),
        "synset position": np.log1p(best(paths.synset_position)),
        "earliest synset position": np.log1p(over(np.minimum, paths.synset_position)),
        "synsets": np.log(best(paths.synset_count)),
        "fewest synsets": np.log(over(np.minimum, paths.synset_count)),
        "only synset": over(np.minimum, paths.synset_count) == 1,
        "share of the senses": over(np.add, 1 / paths.sense_count),
        "glossed": best(paths.glossed),
        "part of speech given": over(np.maximum, paths.classed),
        "turned": over(np.minimum, paths.turned),
        "judged link": over(np.maximum, paths.link * paths.judged),
        "judged against": over(np.add, (1 - paths.link) * paths.judged) / count,
    }


def of_members(candidates: Candidates) -> Columns:
    """How many of the synset's words lead to the word, and where else the word leads."""
    paths, word, synset = candidates.paths, candidates.word, candidates.synset
    over, firsts = candidates.over_paths, distinct(candidates, paths.member)
    leading = np.bincount(candidates.of_path, firsts)
    translated = distinct_counts(paths.synset, paths.member)[synset]
    meanings = distinct_counts(paths.word, paths.member)[word]
    members = np.array([1 + len(sense.synonyms) for sense in candidates.synsets])[synset]
    agreeing = np.bincount(candidates.of_path, distinct(candidates, paths.source))
    synsets_of_member = distinct_counts(paths.member, paths.synset)[paths.member]

    def lead(groups: Groups) -> Floats:
        return np.asarray(np.log(leading) - np.log(np.maximum(rival(leading, groups), 1)), np.float32)

    return {
        "members": np.log(members),
        "members translated": np.log(translated),
        "members leading to the word": np.log(leading),
        "share of the members": leading / members,
        "share of the members translated": leading / translated,
        "share of the word's meanings": leading / meanings,
        "members over the word's rival": lead(candidates.by_word),
        "members over the synset's rival": lead(candidates.by_synset),
        "links of the members": over(np.add, paths.link * firsts) / translated,
        "narrow members": over(np.add, firsts / synsets_of_member),
        "words of the member": np.log(
            candidates.best(distinct_counts(paths.member, paths.word)[paths.member])
        ),
        "meanings of the word": np.log(meanings),
        "dictionaries agreeing": np.log(agreeing),
        "dictionaries dissenting": np.log(distinct_counts(paths.synset, paths.source)[synset] / agreeing),
    }


def of_kinds(candidates: Candidates) -> Columns:
    """What kind of word and synset they are."""
    word, synset, member = candidates.word, candidates.synset, candidates.best(candidates.paths.member)
    length = np.array([text.count(" ") + 1 for text in candidates.words])[word]
    # Particles such as się and zu do not make a phrase of a lemma.
    long_words = np.array([sum([len(part) > 3 for part in text.split()]) for text in candidates.words])[word]
    member_length = np.array([text.count(" ") + 1 for text in candidates.members])[member]
    capital = np.array([text[0].isupper() for text in candidates.words])[word]
    small = np.array([text[0].islower() for text in candidates.words])[word]
    name = np.array([sense.lemma[0].isupper() for sense in candidates.synsets])[synset]
    pos = np.array([sense.pos for sense in candidates.synsets])
    return {
        "length": np.log(length),
        "long words": np.log(np.maximum(long_words, 1)),
        "length of the member": np.log(member_length),
        "name": name,
        "name in small letters": name & small,
        # In German every noun has a capital.
        "capital but no name": (capital & ~name) * (capital.mean() < 0.3),
        **{kind: (pos == kind)[synset] for kind in _WORD_CLASSES},
    }


def of_rivals(candidates: Candidates, chance: Floats, name: str) -> Columns:
    """How a candidate stands among the others of its word, and of its synset."""
    columns: Columns = {name: log_odds(chance, _SLIGHTEST)}
    for line, groups in (("word", candidates.by_word), ("synset", candidates.by_synset)):
        group = groups.of
        others = np.maximum(np.bincount(group, chance)[group] - chance, 0)
        columns[f"{name} of the {line}'s rival"] = rival(chance, groups)
        columns[f"{name} of the {line}'s others"] = np.log1p(others)
        columns[f"candidates of the {line}"] = np.log(np.bincount(group)[group])
    return columns


def of_word_classes(candidates: Candidates, chance: Floats) -> Columns:
    """Where a dictionary gives no parts of speech, the word's other synsets may show its own."""
    kinds = Numbering()
    kind = np.array([kinds[sense.pos] for sense in candidates.synsets])[candidates.synset]
    group = candidates.word * len(kinds) + kind
    alike, total = np.bincount(group, chance)[group], np.bincount(candidates.word, chance)[candidates.word]
    unclassed = ~candidates.over_paths(np.logical_or, candidates.paths.classed)
    return {"word class of the word's synsets": ((alike + 0.05) / (total + 0.1) - 1) * unclassed}


def ties(rows: Indices, columns: Indices, shape: tuple[int, int], weights: Floats | None = None) -> Any:
    return csr_array((np.ones(len(rows), np.float32) if weights is None else weights, (rows, columns)), shape)
