from itertools import islice
from typing import Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import print_json, print_table, progress_bar

SHOWN = 20


@click.command("inspect")
@click.argument("source", metavar="FILE")
@click.argument("other", required=False)
@options.as_json
@options.reading
@options.spellings
def command(source: str, other: str | None, as_json: bool, **settings: Any) -> None:
    """Describe a dictionary, or how two dictionaries meet."""
    from lexlink.inspecting.inspect import inspect

    with progress_bar() as progress:
        report = inspect(source, other, progress=progress, **settings)
    if as_json:
        print_json(report)
        return
    _describe(report)
    if other:
        _describe(report["other"])
        _compare(report["overlap"])


def _listed(counts: dict[str, int]) -> str:
    shown = [f"{name or 'not given'} {count:,}" for name, count in islice(counts.items(), 12)]
    return ", ".join(shown) + (f" and {len(counts) - 12:,} more" if len(counts) > 12 else "")


def _describe(report: dict[str, Any]) -> None:
    facts = [(name, report[name][:200]) for name in ("format", "title", "licence")]
    facts += [(name, f"{report[name]:,}") for name in ("entries", "senses", "translations")]
    for name in ("languages", "translation_languages", "parts_of_speech"):
        facts.append((name.replace("_", " "), _listed(report[name])))
    facts += [(note, f"{count:,}") for note, count in report["notes"].items()]
    print_table(("file", report["path"]), [fact for fact in facts if fact[1]])
    if report["senses"]:
        fields = [(name, n, n / report["senses"]) for name, n in report["fields"].items() if n]
        print_table(("field", "senses", "share"), fields)
        headings = ("polysemy", "lexemes", "one sense", "5 or more", "10 or more", "most senses")
        print_table(headings, [(name, *row.values()) for name, row in report["polysemy"].items()])
    if "glosses" in report:
        print_table(
            ("in the edition", "count"), [(n.replace("_", " "), v) for n, v in report["glosses"].items()]
        )
    if unmapped := report["unmapped"]:
        more = [(f"and {len(unmapped) - SHOWN:,} more, which --json lists", None)] * (len(unmapped) > SHOWN)
        print_table(("unmapped (see --mapping)", "count"), [*islice(unmapped.items(), SHOWN), *more])


def _compare(overlap: dict[str, Any]) -> None:
    left, right, turned = overlap["left"], overlap["right"], overlap["through_glosses"]
    facts = [
        ("paired by", f"the {turned} dictionary's glosses" if turned else "headwords"),
        *((name.replace("_", " "), f"{overlap[name]:,}") for name in ("shared_headwords", "shared_lexemes")),
        ("sense pairs", f"{overlap['pairs']:,}"),
        ("parts of speech", _listed(overlap["parts_of_speech"])),
        ("only on the left", ", ".join(left["unpaired_examples"])),
        ("only on the right", ", ".join(right["unpaired_examples"])),
        ("cause", overlap["cause"]),
    ]
    print_table(("together", ""), [fact for fact in facts if fact[1]])
    rows = {
        "headwords": "headwords",
        "senses_paired": "senses in shared lexemes",
        "senses_without_headword": "senses whose headword the other lacks",
        "senses_without_pos": "senses whose part of speech the other lacks",
    }
    print_table(("", "left", "right"), [(label, left[name], right[name]) for name, label in rows.items()])
    if clashes := overlap["clashes"][:10]:
        headings = ("unpaired on the", "part of speech", "where the other has", "headwords")
        print_table(headings, [tuple(clash.values()) for clash in clashes])
