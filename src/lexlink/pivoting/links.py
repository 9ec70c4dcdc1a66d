"""The sense links that `pivot` leans on: made now, saved earlier, or decided by people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from itertools import filterfalse

from msgspec.structs import replace

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Decisions, unlabelled
from lexlink.engine.method import Method, score_all
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.lexicon import Dictionary, Lexeme, Link, Sense
from lexlink.linking.links import Links
from lexlink.linking.saved_links import saved_links
from lexlink.pairing.meeting import NothingSharedError, headword_key, pair_up, turned_side
from lexlink.pivoting.language import from_pivot_language, pivot_lexemes
from lexlink.pivoting.mentions import Mentions
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import FAINTEST, SenseLinks

LARGEST = 20_000  # sense pairs of a lexeme that is still linked


class Bridge:
    """Two bilingual dictionaries that meet in the pivot language, and perhaps a monolingual one of it."""

    def __init__(self, *given: Dictionary) -> None:
        self.given = given
        self.inputs = (*from_pivot_language(given[0], given[1]), *given[2:])
        if len(given) == 3 and turned_side(self.inputs[0], given[2]) is not None:
            raise InputError(given[2].name, "its headwords are not in the language that the other two share")
        self.lexemes = pivot_lexemes(self.inputs[0], self.inputs[1])
        self.sides = (
            Mentions(self.inputs[0], self.lexemes, "left"),
            Mentions(self.inputs[1], self.lexemes, "right"),
        )
        if not all(side.words for side in self.sides):
            names = f"{given[0].name} and {given[1].name}"
            raise NothingSharedError(f"{names} have no headword in common that both translate")

    def paths(self, links: SenseLinks) -> Paths:
        return Paths(self.lexemes, *self.sides, links.linked())

    def sense_links(
        self,
        method: Method | None = None,
        saved: Sequence[FilePath | Links] = (),
        decisions: Decisions | None = None,
        *,
        executor: Executor | None = None,
        progress: Progress = silent,
    ) -> SenseLinks:
        """The two's links with each other, and each one's with the monolingual. Decisions overrule."""
        couples = [(0, 1), (0, 2), (1, 2)] if len(self.inputs) == 3 else [(0, 1)]
        earlier = dict(zip(reversed(couples), reversed(saved), strict=False))
        each_couple, unlinked = [], list[Lexeme]()
        for couple in couples:
            left, right = (self.given[n] for n in couple)
            links = []
            if method:
                lexemes = self._on_paths(couple)
                unlinked += filter(_is_too_large, lexemes)
                links = self._made(
                    couple, list(filterfalse(_is_too_large, lexemes)), method, executor, progress
                )
            if isinstance(source := earlier.get(couple), Links):
                links += self._carried(couple, _facing(source, left))
            elif source is not None:
                links += self._carried(couple, saved_links(source, left, right))
            if decisions is not None:
                links += self._carried(couple, _decided(left, right, decisions))
            each_couple.append(links)
        monolingual = self.inputs[2].entries if len(self.inputs) == 3 else []
        return SenseLinks.of(*self.sides, *each_couple, monolingual=monolingual, unlinked=unlinked)

    def _on_paths(self, couple: tuple[int, int]) -> list[Lexeme]:
        """The couple's lexemes that have a sense on some path."""
        wanted = self.sides[couple[0]].sense_numbers
        lexemes = self.lexemes if couple == (0, 1) else pair_up(*(self.inputs[n] for n in couple))
        return [lexeme for lexeme in lexemes if any(sense.id in wanted for sense in lexeme.left)]

    def _made(
        self,
        couple: tuple[int, int],
        lexemes: list[Lexeme],
        method: Method,
        executor: Executor | None,
        progress: Progress,
    ) -> list[Link]:
        """Every link that is at all likely."""
        left, right = (self.inputs[n] for n in couple)
        method = method.prepare(left, right, lexemes)
        scores = score_all(method, lexemes, executor=executor, progress=progress)
        return list(Links(left, right, method, unlabelled(Grid(lexemes)), scores, FAINTEST))

    def _carried(self, couple: tuple[int, int], links: Iterable[Link]) -> Iterator[Link]:
        """Links between the inputs as given, as links between them as they were turned round."""
        lefts, rights = (self._turned_senses(n) for n in couple)
        for link in links:
            for left in lefts.get(link.left.id, [link.left]):
                for right in rights.get(link.right.id, [link.right]):
                    if not (lefts or rights) or headword_key(left.lemma) == headword_key(right.lemma):
                        yield replace(link, left=left, right=right)

    def _turned_senses(self, number: int) -> dict[str, list[Sense]]:
        senses = defaultdict(list)
        for sense in () if self.inputs[number] is self.given[number] else self.inputs[number].senses:
            senses[sense.parent].append(sense)
        return senses


def _is_too_large(lexeme: Lexeme) -> bool:
    return len(lexeme.left) * len(lexeme.right) > LARGEST


def _facing(links: Links, left: Dictionary) -> Iterable[Link]:
    """Links with this dictionary's senses on the left. To `pivot`, broader and narrower weigh the same."""
    if links.right is left or (left.path and links.right.path == left.path != links.left.path):
        return (replace(link, left=link.right, right=link.left) for link in links)
    return links


def _decided(left: Dictionary, right: Dictionary, decisions: Decisions) -> Iterator[Link]:
    """Decisions as links, where a confidence of 0 forbids."""
    lexemes: list[Lexeme] = []
    with suppress(NothingSharedError):  # as when both were turned round
        lexemes = pair_up(left, right)
    for lexeme in lexemes:
        for i, j, linked, relation in decisions.on(lexeme):
            yield Link(lexeme.left[i], lexeme.right[j], relation or "exact", float(linked))
