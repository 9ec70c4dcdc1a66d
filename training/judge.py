"""The packaged combiner of `judge`, fitted on the kept answers for the training splits."""

from collections.abc import Iterable, Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.method import Task
from lexlink.engine.model_file import State
from lexlink.opinions.combiner import Combiner, features
from training.judge_sets import SETS, judged_set

# Whether a sense has an indicator is left out. It helps on English-Irish, but only by learning that this one
# gold gives each sense at most one link.
COLUMNS: dict[Task, list[str]] = {
    "link": ["offline", "sureness", "named", "offline, if named", "bare translations"],
    "attach": ["offline", "sureness", "named", "sureness of column rival"],
}
_LINKS = 200  # what each set weighs, however many links it has


def fitted(sets: Mapping[Task, Iterable[str]] = SETS) -> Combiner:
    arrays = {}
    for task, names in sets.items():
        values, labels, weights = [], [], []
        for name in names:
            judged = judged_set(name, "train")
            ballot = judged.ballot
            linked = judged.gold.linked[ballot.pairs]
            known = linked != UNKNOWN
            values.append(features(ballot).only(tuple(COLUMNS[task])).values[known].astype(float))
            labels.append(linked[known])
            weights.append(np.full(known.sum(), _LINKS / (linked == 1).sum()))
        regression = LogisticRegression(max_iter=1000, tol=1e-8)
        regression.fit(np.concatenate(values), np.concatenate(labels), np.concatenate(weights))
        arrays[f"{task}.weights"] = regression.coef_[0].round(4).astype(np.float32)
        arrays[f"{task}.bias"] = regression.intercept_.round(4).astype(np.float32)
    return Combiner(State(arrays, {task: COLUMNS[task] for task in sets}))


def main() -> None:
    combiner = fitted()
    combiner.save()
    for task, columns in COLUMNS.items():
        part = combiner.state.part(task)
        terms = [f"{weight:+.2f} {name}" for name, weight in zip(columns, part["weights"], strict=True)]
        print(f"{task}: {part['bias'][0]:.2f}", *terms)


if __name__ == "__main__":
    main()
