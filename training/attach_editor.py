"""Entries like those of a real edition, made from derived sets in which nearly every sense has one box."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from lexlink.lexicon import Sense, Translation
from lexlink.text.boxes import Box
from training.attach_cases import Case
from training.corpus import without

# These set how readily a box attaches when no rival box shows that a sense is taken.
HOMELESS = 0.24  # the share of entries with one or two boxes in which one has lost its sense
LONE_RIGHT = 0.7  # the share of only boxes that belong to their only sense; `fast` raises these odds
STRAYED = 0.4  # the share of entries on a shared page that get a box of another entry


class Editor:
    """Changes the cases of one language in the ways that real entries differ from them."""

    def __init__(self, cases: Sequence[Case], seed: int) -> None:
        self.cases, self.chance = cases, Random(seed)
        self.homographs: dict[str, list[Case]] = {}
        for case in cases:
            self.homographs.setdefault(case.lemma.casefold(), []).append(case)

    def real(self, case: Case) -> Case:
        """A longer list of senses, of which some have a box, mostly in order."""
        case = self.derived(case, 0)
        for share, change in (
            (0.6, self.drop_boxes),
            (0.6, self.add_senses),
            (0.1, self.drop_sense),
            (0.07, self.merge_boxes),
            (0.3, self.split_sense),
            (0.08, self.join_senses),
            (0.04, self.add_box),
            (0.06, self.swap_box),
            (0.2, self.nest),
            (0.5, self.add_examples),
            (0.85, self.sort_boxes),
        ):
            if self.chance.random() < share:
                case = change(case)
        return case

    def sparse(self, case: Case) -> Case:
        """One or two boxes of a real entry, one of which may have lost its senses."""
        case = self.real(case)
        kept = self.chance.sample(range(len(case.boxes)), min(self.chance.choice((1, 1, 2)), len(case.boxes)))
        case.boxes = [case.boxes[n] for n in sorted(kept)]
        return self.orphan(case) if self.chance.random() < HOMELESS else case

    def reworded(self, case: Case) -> Case:
        """Some glosses quote nothing. Labels that a model gave have too few of these."""
        boxes = []
        for box, right in case.boxes:
            if right and self.chance.random() < 0.15:
                rest = without(box.indicator, case.senses[min(right)].definition)
                box = replace(box, indicator=rest) if any(len(word) > 5 for word in rest.split()) else box
            boxes.append((box, right))
        return Case(case.lemma, case.pos, case.senses, boxes)

    def without_synonyms(self, case: Case) -> Case:
        """Half of WordNet's entries keep only their definitions, which an indicator seldom quotes."""
        if self.chance.random() < 0.5:
            return case
        senses = [replace(sense, definition=sense.definition.partition(";")[0]) for sense in case.senses]
        return Case(case.lemma, case.pos, senses, case.boxes)

    def orphan(self, case: Case) -> Case:
        """The senses of one box were deleted, or moved to another entry. A first sense less often is."""
        gone = self.chance.choice(case.boxes)[1] or frozenset()
        kept = [n for n in range(len(case.senses)) if n not in gone]
        return case.keeping(kept) if kept and (0 not in gone or self.chance.random() < 0.6) else case

    def lone(self, case: Case) -> Case:
        """One sense and one box, which is not always its own."""
        box, right = self.chance.choice(case.boxes)
        wrong = [n for n in range(len(case.senses)) if n not in (right or ())]
        senses = sorted(right) if right and (not wrong or self.chance.random() < LONE_RIGHT) else wrong
        case = Case(case.lemma, case.pos, case.senses, [(box, right)]).keeping([self.chance.choice(senses)])
        return self.add_examples(case) if self.chance.random() < 0.3 else case

    def one_sense(self, case: Case) -> Case:
        """One sense, with its own box and some whose senses were never written."""
        case = self.derived(case, 0.8)
        first = self.chance.randrange(max(len(case.boxes) - 1, 1))
        case.boxes = case.boxes[first : first + self.chance.choice((2, 2, 3))]
        if len(case.senses) > 1 and self.chance.random() < 0.3:
            case = self.join_senses(case)
        return case.keeping([min(self.chance.choice(case.boxes)[1] or {0})])

    def strayed(self, case: Case) -> Case:
        """A few of an entry's senses and boxes, and perhaps some that belong to the rest of its page."""
        strays = [(box, frozenset[int]()) for other in self._neighbours(case) for box, _ in other.boxes]
        case = self._shortened(case)
        case.boxes = self.chance.sample(case.boxes, min(len(case.boxes), self.chance.randint(1, 3)))
        if self.chance.random() < STRAYED:
            kept = case.boxes[self.chance.random() < 0.2 :]
            case.boxes = (
                kept + self.chance.sample(strays, min(len(strays), self.chance.randint(1, 2))) or case.boxes
            )
        return self.derived(case)

    def joined(self, case: Case) -> Case:
        """An entry and those after it on its page, as one. Not all of the later ones are translated."""
        page = self._shortened(case)
        page.pos = ""
        for other in map(self._shortened, self._neighbours(case)[:2]):
            start = len(page.senses)
            page.senses += other.senses
            if self.chance.random() < 0.7:
                page.boxes += [
                    (box, right and frozenset(start + n for n in right)) for box, right in other.boxes
                ]
        return page

    def derived(self, case: Case, ordered: float = 0.3) -> Case:
        case = case.keeping(range(len(case.senses)))
        self.chance.shuffle(case.boxes)
        return self.sort_boxes(case) if self.chance.random() < ordered else case

    def unglossed(self, case: Case) -> Case:
        """Every translation on its own; or, as where editors have begun to sort them, only some."""
        share = self.chance.choice((1, 1, 0.3))
        loose: dict[object, frozenset[int] | None] = {}
        boxes = []
        for box, right in case.boxes:
            moved = [word for word in box.translations if self.chance.random() < share]
            for word in moved:
                loose[word] = right and right | (loose.get(word) or frozenset())
            if kept := tuple(word for word in box.translations if word not in moved):
                boxes.append((replace(box, translations=kept), right))
        boxes += [(Box(translations=(word,)), right or None) for word, right in loose.items()]
        return Case(case.lemma, case.pos, case.senses, boxes)

    def numbered(self, case: Case) -> Case:
        """Some of the translations, which have no gloss, get their sense numbers."""
        share = self.chance.choice((0, 0.3, 0.8))
        boxes = [
            (replace(box, readings=(tuple(right),)) if right and self.chance.random() < share else box, right)
            for box, right in case.boxes
            if share or self.chance.random() < 0.6
        ]
        return Case(case.lemma, case.pos, case.senses, boxes or case.boxes)

    def add_strange_words(self, case: Case) -> Case:
        """Real boxes also hold languages that the vectors do not know: here, words spelt backwards."""
        share, boxes = self.chance.choice((0, 0, 0.3, 0.7)), []
        for box, right in case.boxes:
            boxes.append((box, right))
            strange = tuple(
                Translation(word.text[::-1], f"{word.language}-x")
                for word in box.translations
                if self.chance.random() < share
            )
            if box.indicator:
                boxes[-1] = replace(box, translations=box.translations + strange), right
            elif strange:
                boxes.append((replace(box, translations=strange, uses=()), right))
        return Case(case.lemma, case.pos, case.senses, boxes)

    def drop_boxes(self, case: Case) -> Case:
        """Later senses are less often translated."""
        rate = self.chance.uniform(0.05, 0.5)
        kept = [
            (box, right)
            for box, right in case.boxes
            if self.chance.random() < 1 / (1 + rate * (0.3 + min(right or {2})))
        ]
        case.boxes = kept or case.boxes[:1]
        return case

    def add_senses(self, case: Case) -> Case:
        """Those of the headword's other entries, which share its words, and then any."""
        pool = [
            s
            for other in self.homographs[case.lemma.casefold()]
            if other.pos != case.pos
            for s in other.senses
        ]
        pool = self.chance.sample(pool, len(pool)) + [self._any_sense() for _ in range(8)]
        order = list(range(len(case.senses)))
        for sense in pool[: 1 + int(self.chance.expovariate(1 / (0.5 + len(order) / 2)))]:
            order.insert(round(len(order) * self.chance.random() ** 0.5), len(case.senses))
            case.senses.append(sense)
        return case.keeping(order)

    def drop_sense(self, case: Case) -> Case:
        gone = self.chance.randrange(len(case.senses))
        return case.keeping([n for n in range(len(case.senses)) if n != gone] or [gone])

    def add_box(self, case: Case) -> Case:
        """One that was copied from another entry."""
        box = self.chance.choice(self.chance.choice(self.cases).boxes)[0]
        case.boxes.append((box, frozenset()))
        return case

    def swap_box(self, case: Case) -> Case:
        """A box that fits nothing need not belong to the sense that is left over."""
        case.boxes.pop(self.chance.randrange(len(case.boxes)))
        return self.add_box(case)

    def merge_boxes(self, case: Case) -> Case:
        known = sorted((pair for pair in case.boxes if pair[1]), key=lambda pair: min(pair[1]))
        if len(known) > 1:
            at = self.chance.randrange(len(known) - 1)
            (first, senses), (second, more) = known[at : at + 2]
            gloss = self.chance.choice(("; ", ", ")).join((first.indicator, second.indicator))
            case.boxes = [pair for pair in case.boxes if pair[0] is not first and pair[0] is not second]
            case.boxes.append((replace(first, indicator=gloss), senses | more))
        return case

    def split_sense(self, case: Case) -> Case:
        """An editor has parted a sense in two, and its box still quotes both halves."""
        for box, right in case.boxes:
            if right and len(right) == 1 and "; " in box.indicator:
                [n] = right
                halves = case.senses[n].definition.split("; ", 1)
                quoted = [set(half.lower().strip(".").split()) for half in box.indicator.split("; ", 1)]
                if len(halves) == 2 and all(
                    2 * len(words & set(half.lower().strip(".").split())) > len(words)
                    for words, half in zip(quoted, halves, strict=True)
                ):
                    last = len(case.senses)
                    case.senses[n] = Sense(definition=halves[0])
                    case.senses.append(Sense(definition=halves[1]))
                    case.boxes = [(b, r | {last} if r and n in r else r) for b, r in case.boxes]
                    return case.keeping([*range(n + 1), last, *range(n + 1, last)])
        return case

    def join_senses(self, case: Case) -> Case:
        """An editor has made one sense of two, and left their boxes."""
        if len(case.senses) < 2:
            return case
        n = self.chance.randrange(len(case.senses) - 1)
        first, second = case.senses[n : n + 2]
        case.senses[n] = replace(first, definition=f"{first.definition[:200]}; {second.definition}")
        case.boxes = [(box, r | {n} if r and n + 1 in r else r) for box, r in case.boxes]
        return case.keeping([kept for kept in range(len(case.senses)) if kept != n + 1])

    def nest(self, case: Case) -> Case:
        """Some senses go under the one before them, which is not always listed itself."""
        if len(case.senses) < 3:
            return case
        parent = self.chance.randrange(len(case.senses) - 2)
        children = range(parent + 1, min(parent + self.chance.randint(2, 5), len(case.senses)))
        for n in children:
            case.senses[n] = replace(case.senses[n], parent_definition=case.senses[parent].definition)
        return case if self.chance.random() < 0.65 else self._under_heading(case, parent, children)

    def _under_heading(self, case: Case, parent: int, children: range) -> Case:
        """The parent becomes a heading. Its first child says the same, and a later one may say more."""
        heading, order = case.senses[parent].definition, list(range(len(case.senses)))
        glosses = [box.indicator for box, right in case.boxes if right and parent in right and box.indicator]
        if not glosses or self.chance.random() < 0.3:
            case.boxes = [(b, r | set(children) if r and parent in r else r) for b, r in case.boxes]
            return case.keeping([n for n in order if n != parent])

        def narrowed(text: str) -> Sense:
            words, more = text.split(), self._any_sense().definition.split()[-self.chance.randint(2, 5) :]
            at = self.chance.choice((0, 1, len(words)))
            return Sense(definition=" ".join(words[:at] + more + words[at:]), parent_definition=heading)

        case.senses[parent] = narrowed(" ".join(w for w in heading.split() if self.chance.random() < 0.6))
        order.insert(self.chance.choice(children), len(case.senses))
        case.senses.append(narrowed(glosses[0]))
        return case.keeping(order)

    def add_examples(self, case: Case) -> Case:
        """Mostly words that say nothing; now and then some of a gloss, more often of the right one."""
        for n, sense in enumerate(case.senses):
            if not sense.examples and self.chance.random() < 0.7:
                words = [
                    case.lemma,
                    *(w for _ in range(2) for w in self._any_sense().definition.split()[-12:]),
                ]
                for box, right in case.boxes:
                    if box.indicator and self.chance.random() < (0.15 if n in (right or ()) else 0.03):
                        words = self.chance.choices(box.indicator.split(), k=2) + words
                case.senses[n] = replace(sense, examples=(" ".join(words),))
        return case

    def sort_boxes(self, case: Case) -> Case:
        def place(pair: tuple[Sense, frozenset[int] | None]) -> float:
            astray = not pair[1] or self.chance.random() < 0.1
            return self.chance.uniform(-0.5, len(case.senses) + 1) if astray else min(pair[1])

        case.boxes.sort(key=place)
        return case

    def _neighbours(self, case: Case) -> list[Case]:
        return [other for other in self.homographs[case.lemma.casefold()] if other.pos != case.pos]

    def _shortened(self, case: Case) -> Case:
        """With the senses of only some boxes, and the boxes of only those senses."""
        placed = sorted({n for _, right in case.boxes for n in right or ()})
        kept = self.chance.sample(placed, min(len(placed), self.chance.choice((1, 1, 2, 3, 5))))
        case = case.keeping(sorted(kept))
        case.boxes = [(box, right) for box, right in case.boxes if right]
        return case

    def _any_sense(self) -> Sense:
        return self.chance.choice(self.chance.choice(self.cases).senses)
