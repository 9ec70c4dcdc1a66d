"""The packaged models of `double-layer` and `adaboost`, fitted on every training set of links."""

from lexlink.engine.models import packaged_path, save
from lexlink.papers.double_layer import AdaBoost, DoubleLayer
from training.data import MWSA_TRAINED, link_set


def main() -> None:
    sets = [link_set(name, "train") for name in ("english-irish", *MWSA_TRAINED)]
    prepared = [(AdaBoost().prepare(left, right), labels) for left, right, labels in sets]
    fitted = AdaBoost().fit_together(prepared, seed=0)
    for method in (fitted, DoubleLayer.restore(fitted.state())):
        save(method, packaged_path("link", method.name))


if __name__ == "__main__":
    main()
