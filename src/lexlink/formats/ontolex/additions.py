"""Additions in OntoLex: each is said in the usual way, and again by `lexlink:addition` with its mark."""

from lexlink.formats.marks import unmark
from lexlink.formats.ontolex.graph import Graph, Node, Value
from lexlink.formats.reader import tidy
from lexlink.lexicon import Addition


def set_aside(graph: Graph, sense: Node) -> tuple[Node, list[Addition]]:
    """What a sense says of its own, and its additions."""
    marks = ((graph.name(value), graph.all_texts(graph[value], "source")) for value in sense["addition"])
    additions = [added for text, mark in marks if mark and (added := unmark(text, mark[0][0]))]
    texts = {(added.field, added.text) for added in additions}

    def is_added(key: str, value: Value) -> bool:
        if isinstance(value, str):
            return "added" in graph[value]
        return ("collocates" if key == "collocation" else key, tidy(value[0])) in texts

    own = {key: [each for each in values if not is_added(key, each)] for key, values in sense.items()}
    return {key: values for key, values in own.items() if values and key != "addition"}, additions
