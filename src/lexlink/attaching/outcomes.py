"""What becomes of a translation box."""

from typing import Literal, NamedTuple

from msgspec import Struct

Evidence = Literal["number", "gloss", "only-sense", "translation", "source", "review", "judged", "none"]


class Home(NamedTuple):
    """A sense of the box's own entry, or of the one that stands so many places `further` down the page."""

    sense: int
    confidence: float
    further: int = 0


class Outcome(Struct, gc=False):
    """A box's senses, best first. `fault` is how surely its number or place is wrong, or nothing fits."""

    senses: tuple[int, ...]
    confidences: tuple[float, ...]
    evidence: Evidence
    fault: float = 0.0
    judged: bool = False  # whether a language model had a say in its scores
    home: Home | None = None  # where a box that has no sense may belong

    @property
    def grounds(self) -> Evidence:
        """The evidence as outputs name it."""
        return "judged" if self.judged and self.evidence in ("gloss", "translation") else self.evidence

    @property
    def confidence(self) -> float:
        return self.confidences[0] if self.senses else 0.0
