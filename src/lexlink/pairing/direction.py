"""Dictionaries that run the other way: their glosses, not their headwords, are in the other's language."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lexlink.formats.ids import name_senses
from lexlink.lexicon import Dictionary, Entry, Sense, Translation
from lexlink.pairing.languages import mistagged_side
from lexlink.pairing.profile import Profile, sample
from lexlink.text.headwords import Form, headword_key, plainer


class Direction(NamedTuple):
    """How two dictionaries meet. A side is 0 for the left and 1 for the right."""

    turned: int | None = None  # the side that runs the other way
    mistagged: int | None = None  # the side whose language tag the words belie


def forms_of_gloss(gloss: str) -> Iterator[Form]:
    """The headwords that a gloss may stand for, the closest first."""
    yield Form(gloss)
    yield from plainer(gloss)
    if gloss.startswith("be "):  # many languages' verbs of state are adjectives in English
        yield Form(gloss[3:], "adjective")


def turned_side(left: Dictionary, right: Dictionary) -> int | None:
    """Which dictionary runs the other way, 0 or 1, or None if their headwords are in one language."""
    return find_direction(Profile(left), Profile(right)).turned


def find_direction(left: Profile, right: Profile) -> Direction:
    """The languages that the two name settle it, unless their words plainly say otherwise."""
    if (left.languages.keys() & right.languages.keys()) - {""}:
        for n, (side, other) in enumerate(((left, right), (right, left))):
            if _tagged_as_its_glosses(side, other):
                return Direction(turned=n, mistagged=n)
        return Direction()
    if (mistagged := mistagged_side(left, right)) is not None:
        return Direction(mistagged=mistagged)
    return Direction(turned=_turned(left, right))


def _tagged_as_its_glosses(side: Profile, other: Profile) -> bool:
    """Whether a dictionary's untagged translations meet the other, where its headwords do not."""
    if side.targets.keys() != {""} or len(side.languages) > 1:
        return False
    entries, headwords = sample(side.entries, 200), {entry.lemma for entry in other.entries}
    direct = sum(entry.lemma in headwords or entry.lemma.lower() in headwords for entry in entries)
    if 4 * direct > len(entries):
        return False
    through = sum(
        any(
            form.text in headwords
            for sense in entry.senses
            for gloss in side.glosses(sense, "")
            for form in forms_of_gloss(gloss.text)
        )
        for entry in entries
    )
    return through >= max(10, 4 * direct, 0.25 * len(entries))


def _turned(left: Profile, right: Profile) -> int | None:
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
