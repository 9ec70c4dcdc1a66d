"""Links that were made earlier, checked against the dictionaries as they are now."""

from collections import defaultdict

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.links import read_links
from lexlink.lexicon import Dictionary, Link, Sense

_NAMED = 5


def saved_links(path: FilePath, left: Dictionary, right: Dictionary) -> list[Link]:
    """A file's links between these dictionaries, whichever of them it has on the left.

    A sense is found by its id, or by its fingerprint if only the id has changed. If any sense has since been
    edited or removed, the whole file is refused. A link without a confidence is taken as sure.
    """
    rows, one, other = read_links(path), _Senses(left), _Senses(right)
    firsts = [(row.left_id, row.left_fingerprint) for row in rows]
    seconds = [(row.right_id, row.right_fingerprint) for row in rows]
    swapped = one.count(seconds) + other.count(firsts) > one.count(firsts) + other.count(seconds)
    if swapped:
        firsts, seconds = seconds, firsts
    links: list[Link] = []
    stale: dict[str, None] = {}
    for row, first, second in zip(rows, firsts, seconds, strict=True):
        here, there, relation = one.find(*first), other.find(*second), row.relation or "exact"
        if swapped and relation in ("broader", "narrower"):
            relation = "narrower" if relation == "broader" else "broader"
        if here and there:
            links.append(Link(here, there, relation, 1.0 if row.confidence is None else row.confidence))
        for sense, senses, (id, _) in ((here, one, first), (there, other, second)):
            if sense is None:
                stale[f"{id} {'has changed in' if id in senses.by_id else 'is not in'} {senses.name}"] = None
    if stale:
        named = "; ".join(list(stale)[:_NAMED])
        more = f"; and {len(stale) - _NAMED:,} more" if len(stale) > _NAMED else ""
        cause = f"{named}{more}. Link again, or take those links out"
        raise InputError(path, cause, f"{len(rows) - len(links):,} of {len(rows):,} links no longer hold")
    return links


class _Senses:
    def __init__(self, dictionary: Dictionary) -> None:
        self.name = dictionary.name
        self.by_id = {sense.id: sense for sense in dictionary.senses}
        self.by_fingerprint: dict[str, list[Sense]] = defaultdict(list)
        for sense in self.by_id.values():
            self.by_fingerprint[sense.fingerprint].append(sense)

    def find(self, id: str, fingerprint: str) -> Sense | None:
        sense = self.by_id.get(id)
        if not fingerprint:
            return sense
        alike = self.by_fingerprint.get(fingerprint, ())
        if any(each is sense for each in alike):
            return sense
        # Of several senses that say the very same, there is no telling which was meant.
        return alike[0] if len(alike) == 1 else None

    def count(self, keys: list[tuple[str, str]]) -> int:
        return sum(self.find(*key) is not None for key in keys)
