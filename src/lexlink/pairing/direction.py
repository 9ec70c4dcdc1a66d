"""Dictionaries that run the other way: their glosses, not their headwords, are in the other's language."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from lexlink.formats.ids import name_senses
from lexlink.lexicon import Dictionary, Entry, Sense, Translation
from lexlink.text.headwords import Form, glosses_in, headword_key, plainer
from lexlink.text.languages import base_language, same_language
from lexlink.text.words import words

Item = TypeVar("Item")


def sample(items: Sequence[Item], size: int = 500) -> Sequence[Item]:
    return items[:: len(items) // size + 1]


class Profile:
    """What a dictionary's languages are, as far as it says or shows. An unknown language is ""."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.entries = [entry for entry in dictionary.entries if entry.senses]
        senses = [sense for entry in sample(self.entries) for sense in entry.senses[:3]]
        self.targets = Counter(base_language(t.language) for sense in senses for t in sense.translations)
        self.languages: Counter[str] = Counter()
        for tag, count in Counter([entry.language for entry in self.entries]).items():
            self.languages[base_language(tag or dictionary.language)] += count
        if len(self.languages) == 1 and self.languages.keys() == self.targets.keys():
            # Some files declare their translations' language for the whole text.
            self.languages = Counter({"": len(self.entries)})
        self.language = max(
            sorted(self.languages), key=lambda tag: (bool(tag), self.languages[tag]), default=""
        )
        firsts = [s.definition.replace(";", ",").partition(",")[0] for s in senses if s.definition]
        # Whether its definitions are mostly a word or two, as in a field lexicon.
        self.terse = sum(bool(glosses_in(text)) for text in firsts) > 0.5 * len(firsts)

    def within(self, language: str) -> list[Entry]:
        if len(self.languages) == 1:
            return self.entries
        return [entry for entry in self.entries if self.language_of(entry) == language]

    def language_of(self, entry: Entry) -> str:
        """Entries that name no language count as being in the main one."""
        return base_language(entry.language) or self.language

    def glosses(self, sense: Sense, language: str) -> list[Translation]:
        """A sense's equivalents in a language: its translations, or else the pieces of a terse definition."""
        wanted = [t for t in sense.translations if same_language(t.language, language)]
        if not wanted and self.terse:
            wanted = [Translation(sense.definition, language)]
        pieces = [Translation(text, t.language, t.pos) for t in wanted for text in glosses_in(t.text)]
        return list(dict.fromkeys(pieces))


def defined_in_different_languages(left: Profile, right: Profile) -> bool:
    """Whether both have definitions enough to tell, and use few of each other's commonest words."""
    counts = []
    for side in (left, right):
        text = " ".join(s.definition[:500] for entry in sample(side.entries) for s in entry.senses[:3])
        counts.append(Counter(words(text)))
    if min(count.total() for count in counts) < 500:
        return False
    common = [[word for word, _ in count.most_common(30)] for count in counts]
    return sum(word in counts[1 - n] for n in (0, 1) for word in common[n]) < 0.5 * sum(map(len, common))


def forms_of_gloss(gloss: str) -> Iterator[Form]:
    """The headwords that a gloss may stand for, the closest first."""
    yield Form(gloss)
    yield from plainer(gloss)
    if gloss.startswith("be "):  # many languages' verbs of state are adjectives in English
        yield Form(gloss[3:], "adjective")


def turned_side(left: Dictionary, right: Dictionary) -> int | None:
    """Which dictionary runs the other way, 0 or 1, or None if their headwords are in one language."""
    return find_turned(Profile(left), Profile(right))


def find_turned(left: Profile, right: Profile) -> int | None:
    if (left.languages.keys() & right.languages.keys()) - {""}:
        return None
    sides = (left, right)
    keys = [{headword_key(entry.lemma) for entry in side.entries} for side in sides]
    # Headwords in two languages that are known to differ only look alike.
    shared = set() if left.language and right.language else keys[0] & keys[1]
    claims = [_claim(sides[n], sides[1 - n], keys[1 - n], shared) for n in (0, 1)]
    if not any(claims):
        return None
    return max((0, 1), key=lambda n: (claims[n], sides[n].language, min(keys[n], default="")))


def _claim(side: Profile, other: Profile, headwords: Collection[str], shared: Collection[str]) -> float:
    """How well one side's glosses meet the other's headwords, or 0 if its own headwords do better."""
    declared = bool(other.language and side.targets[other.language])
    unknown = side.targets[""] or (side.targets and not other.language)
    if not (declared or unknown or side.terse):
        return 0
    if not declared and len(side.entries) > 10 * len(headwords) and 2 * len(shared) > len(headwords):
        return 0
    step = len(shared) // 200 + 1
    entries = side.entries[::step]
    direct = sum(headword_key(entry.lemma) in shared for entry in entries)
    through = sum(
        any(
            headword_key(form.text) in headwords
            for sense in entry.senses
            for gloss in side.glosses(sense, other.language)
            for form in forms_of_gloss(gloss.text)
        )
        for entry in entries
    )
    # A monolingual dictionary also defines by synonyms, and glosses in a third language have look-alikes too.
    enough = through > direct if unknown else through >= 2 * direct
    plenty = through * step >= 0.15 * min(len(side.entries), len(other.entries))
    return through * step + declared if declared or (enough and plenty) else 0


def turned_round(dictionary: Dictionary, language: str = "") -> Dictionary:
    """A dictionary from X to L as one from L to X. `language` picks L, where there are several.

    Each gloss of a sense gives a sense of its own, whose `parent` is the id of the original.
    """
    profile = Profile(dictionary)
    language = language or max(profile.targets, key=profile.targets.__getitem__, default="")
    entries: dict[tuple[str, str], Entry] = {}
    for sense in dictionary.senses:
        glosses = profile.glosses(sense, language)
        for gloss in glosses:
            form = next((form for form in plainer(gloss.text) if form.shown == "verb"), Form(gloss.text))
            lemma, pos = form.text, gloss.pos or sense.pos or form.shown
            turned = Sense(
                id=sense.id,
                lemma=lemma,
                pos=pos,
                language=language,
                definition=sense.definition,
                indicator=sense.indicator,
                translations=(Translation(sense.lemma, sense.language, sense.pos),),
                synonyms=tuple(other.text for other in glosses[:20] if other is not gloss),
                labels=sense.labels,
                parent=sense.id,
            )
            entries.setdefault((lemma, pos), Entry(lemma, pos, language)).senses.append(turned)
    result = replace(dictionary, entries=list(entries.values()), language=language, synsets={})
    name_senses(list(result.senses))
    return result
