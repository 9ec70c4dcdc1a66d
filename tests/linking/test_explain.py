import lexlink
from lexlink.engine.labelling import Verdict


def test_explain_gives_the_links_that_link_gives_under_decisions(examples):
    class Decided:
        def on(self, lexeme):
            return [Verdict(2, 0, True, "related"), Verdict(0, 1, False)] if lexeme.lemma == "bank" else []

    files = examples / "english.csv", examples / "english-french.csv"
    [bank] = lexlink.explain(*files, "bank", decisions=Decided())
    explained = {
        (bank.left[p.left].id, bank.right[p.right].id, p.relation, p.probability)
        for p in bank.pairs
        if p.relation
    }
    links = [link for link in lexlink.link(*files, decisions=Decided()) if link.left.lemma == "bank"]
    assert explained == {(link.left.id, link.right.id, link.relation, link.confidence) for link in links}
    assert ("bank.3", "fr1", "related", 1.0) in explained
