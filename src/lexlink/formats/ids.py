"""Giving every sense an id of its own."""

from collections.abc import Sequence

from lexlink.lexicon import Sense


def name_senses(senses: Sequence[Sense]) -> int:
    """Make the missing ids and number the repeats. Returns how many of the source's own were repeats."""
    given = [sense.id for sense in senses if sense.id]
    taken = set(given)
    repeats = len(given) - len(taken)
    for sense in senses if len(given) < len(senses) else ():
        if not sense.id:
            sense.id = f"{sense.lemma}-{sense.pos}-{sense.digest}".replace(" ", "_")
            taken.add(sense.id)
    if len(taken) < len(senses):
        _number_repeats(senses, taken)
    return repeats


def _number_repeats(senses: Sequence[Sense], taken: set[str]) -> None:
    seen = dict.fromkeys(taken, 0)
    for sense in senses:
        id = sense.id
        seen[id] = count = seen[id] + 1
        if count > 1:
            while f"{id}~{seen[id]}" in taken:
                seen[id] += 1
            sense.id = f"{id}~{seen[id]}"
