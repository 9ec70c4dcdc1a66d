"""Building a wordnet for a new language."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.engine.precision import check_one_aim
from lexlink.errors import UsageError
from lexlink.expanding.expanded import Expanded
from lexlink.expanding.paths import Candidates
from lexlink.expanding.reading import read_inputs
from lexlink.expanding.scorer import Evidence, ExpandScorer
from lexlink.expanding.sources import Sources
from lexlink.files import FilePath
from lexlink.inputs import Reading, Source, open_decisions, read_options
from lexlink.linking.link import link_lexemes
from lexlink.linking.methods import METHODS
from lexlink.memory import without_collection


def expand(
    wordnet: Source,
    *bilinguals: Source | Sequence[Source],
    threshold: float | None = None,
    precision: float | None = None,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    encoder: str | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Expanded:
    """The synsets that each word of the bilinguals' other language expresses.

    The bilinguals may run either way. `method`, `model` and `encoder` link their senses, as in `link`.
    """
    check_one_aim(threshold, precision)
    inputs = [wordnet]
    for given in bilinguals:
        inputs += given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if len(inputs) == 1:
        raise UsageError("give a wordnet and at least one bilingual dictionary")
    linker = METHODS.get(method, model, encoder=encoder)
    if not linker.calibrated:
        raise UsageError(f"the method {linker.name} gives no probabilities to build a wordnet on")
    decided = open_decisions(decisions)
    dictionaries = read_inputs(inputs, reading, progress, executor)
    sources = Sources.of(dictionaries, read_options(reading, len(inputs)))
    links = [
        link_lexemes(sources.wordnet, each.dictionary, each.lexemes, linker, decided, executor, progress)
        for each in sources.bilinguals
    ]
    progress("Scoring", 0, None)
    with without_collection():
        candidates, scorer = Candidates.of(sources, links), ExpandScorer.load()
        confidence = scorer.score(Evidence(candidates, sources.wordnet.synsets))
    expanded = Expanded(sources, links, candidates, confidence, scorer.threshold, scorer.margin)
    if precision is not None:
        return expanded.at_precision(precision)
    return expanded if threshold is None else expanded.above(threshold)
