"""Derived translations, and how they make up a dictionary's entries and senses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from lexlink.formats.ids import name_senses
from lexlink.formats.marks import TRACE
from lexlink.lexicon import Addition, Entry, Sense, Translation
from lexlink.pivoting.language import Languages
from lexlink.pivoting.mentions import is_marked


class WordPair(Struct, frozen=True, gc=False):
    """A derived translation, and the senses of the two inputs that support it best.

    `pivot` is the sense that most likely defines both words: the monolingual's, or one of those two.
    `definition` is its text, where that is sure enough to print.
    """

    source: str
    target: str
    pos: str
    confidence: float
    pivot: Sense
    source_sense: Sense
    target_sense: Sense
    source_word: Translation  # with its gender, labels and pronunciation
    target_word: Translation
    usualness: float
    definition: str
    definition_confidence: float
    judged_by: str

    @property
    def is_out_of_tone(self) -> bool:
        """Whether it gives a marked word for a neutral one."""
        return is_marked(self.target_word) and not is_marked(self.source_word)


def by_entry(pairs: Iterable[WordPair]) -> list[list[WordPair]]:
    """In alphabetical order, and a headword's everyday entry first. Within each, the surest come first."""
    entries: dict[tuple[str, str, str], list[WordPair]] = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: (pair.is_out_of_tone, -pair.confidence, pair.target)):
        entries[pair.source, pair.pos, pair.source_word.gender].append(pair)

    def place(entry: list[WordPair]) -> tuple[object, ...]:
        first, use = entry[0], sum([pair.usualness * pair.confidence for pair in entry])
        return first.source.casefold(), first.source, first.is_out_of_tone, -use, first.pos

    return sorted(map(_with_shared_definitions, entries.values()), key=place)


def _commonness(pair: WordPair) -> tuple[bool, float]:
    """What puts everyday words first."""
    return pair.is_out_of_tone, -pair.usualness * pair.confidence


def _with_shared_definitions(entry: list[WordPair]) -> list[WordPair]:
    """Words that stand side by side in an input stay together, under a definition that one of them has."""
    if len(entry) == 1:
        return entry
    defined = {(pair.pivot.id, pair.target_sense.id): pair for pair in reversed(entry) if pair.definition}
    return [
        replace(pair, definition=lead.definition, definition_confidence=lead.definition_confidence)
        if not pair.definition and (lead := defined.get((pair.pivot.id, pair.target_sense.id)))
        else pair
        for pair in entry
    ]


def as_entries(groups: Sequence[list[WordPair]], languages: Languages, names: Sequence[str]) -> list[Entry]:
    """Each translation has a trace to its sense in each input, under that input's name."""
    namesakes = Counter([(group[0].source, group[0].pos) for group in groups])
    numbered = Counter[tuple[str, str]]()
    entries = []
    for group in groups:
        by_meaning: dict[str, list[WordPair]] = defaultdict(list)
        for pair in sorted(group, key=_commonness):
            by_meaning[pair.definition or pair.pivot.lemma].append(pair)
        in_order = list(by_meaning.values())
        word, key = in_order[0][0].source_word, (group[0].source, group[0].pos)
        numbered[key] += 1
        entries.append(
            Entry(
                lemma=word.text,
                pos=group[0].pos,
                language=languages.source,
                senses=[_sense(pairs, languages, names) for pairs in in_order],
                homograph=str(numbered[key]) if namesakes[key] > 1 else "",
                gender=word.gender,
                pronunciation=word.pronunciation,
            )
        )
    name_senses([sense for entry in entries for sense in entry.senses])
    return entries


def _sense(pairs: list[WordPair], languages: Languages, names: Sequence[str]) -> Sense:
    first = pairs[0]
    return Sense(
        lemma=first.source,
        pos=first.pos,
        language=languages.source,
        definition=first.definition,
        indicator=first.pivot.lemma,
        translations=tuple(replace(pair.target_word, language=languages.target, pos="") for pair in pairs),
        labels=tuple(replace(label, level="sense") for label in first.source_word.labels),
        synset=first.pivot.synset if first.definition else "",
        ili=first.pivot.ili if first.definition else "",
        additions=tuple(
            Addition(TRACE, pair.target, name, sense.id, pair.confidence)
            for pair in pairs
            for name, sense in ((names[0], pair.source_sense), (names[1], pair.target_sense))
        ),
    )
