"""Relations and confidences, as links files write them."""

import re
from functools import lru_cache

from lexlink.lexicon import RELATIONS, Relation

# SKOS names what the right sense is to the left one, and lexlink what the left is to the right.
MATCHES: dict[Relation | None, str] = {
    "exact": "exactMatch",
    "broader": "narrowMatch",
    "narrower": "broadMatch",
    "related": "relatedMatch",
    None: "mappingRelation",
}
OF_MATCH: dict[str, Relation | None] = {
    **{match: relation for relation, match in MATCHES.items()},
    **dict.fromkeys(("closeMatch", "sameAs", "equivalentClass"), "exact"),
}
_SPELLINGS: dict[str, Relation | None] = {
    "": None,
    **{r: r for r in RELATIONS},
    **{match.lower(): r for match, r in OF_MATCH.items()},
}


@lru_cache(64)
def relation_of(text: str) -> Relation | None:
    try:
        return _SPELLINGS[re.split("[:#]", text.lower())[-1]]
    except KeyError:
        raise ValueError(f"the relation {text[:50]!r} is none of {', '.join(RELATIONS)}") from None


def confidence_of(text: str) -> float | None:
    """A share, which a spreadsheet may also have saved as a percentage."""
    if not text:
        return None
    try:
        return share_of(text.removesuffix("%"), whole=100 if text.endswith("%") else 1)
    except ValueError:
        raise ValueError(f"the confidence {text[:50]!r} is no number from 0 to 1") from None


def share_of(text: str, whole: int = 1) -> float:
    """A number from 0 to 1, which a spreadsheet may have saved with a decimal comma."""
    share = float(text.replace(",", ".")) / whole
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share
