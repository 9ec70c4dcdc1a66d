from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import print_json, print_line, print_table, progress_bar

if TYPE_CHECKING:
    from lexlink.linking.explain import Explanation

CLOSE = 0.1  # an unlinked pair is explained from this probability up


@click.command("explain")
@click.argument("left")
@click.argument("right")
@click.argument("lemma")
@options.threshold
@options.method
@options.paper
@options.decisions
@options.reading
@options.spellings
@options.as_json
@options.jobs
def command(left: str, right: str, lemma: str, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Show one lemma's probabilities, and the evidence for them."""
    from lexlink.cli.workers import executor_for
    from lexlink.linking.explain import explain

    with executor_for(jobs, None) as executor, progress_bar() as progress:
        explanations = explain(left, right, lemma, executor=executor, progress=progress, **settings)
    if as_json:
        print_json(explanations)
        return
    for explanation in explanations:
        _show(explanation)


def _show(explanation: "Explanation") -> None:
    left, right = explanation.left, explanation.right
    print_line(f"{explanation.lemma} ({explanation.pos})" if explanation.pos else explanation.lemma)
    for side, senses in (("L", left), ("R", right)):
        for n, sense in enumerate(senses, 1):
            print_line(f"  {side}{n}  {sense.text}")
    cells = {(p.left, p.right): f"{p.probability:.2f}{'*' if p.relation else ''}" for p in explanation.pairs}
    rows = [[f"L{i + 1}", *(cells.get((i, j)) for j in range(len(right)))] for i in range(len(left))]
    print_table(["* linked", *(f"R{j + 1}" for j in range(len(right)))], rows)
    for pair in sorted(explanation.pairs, key=lambda pair: -pair.probability):
        if pair.relation or pair.probability >= CLOSE:
            outcome = f"linked, {pair.relation}" if pair.relation else "not linked"
            print_line(f"L{pair.left + 1} – R{pair.right + 1}  {pair.probability:.2f}  {outcome}")
            for reason in pair.reasons:
                effect = f"{reason.effect:+.2f}" if reason.effect or reason.weight else ""
                print_line(f"    {effect:5}  {reason.weight:8}  {reason.text}")
    print_line("")
