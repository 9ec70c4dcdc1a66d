import gc
import weakref

from lexlink.memory import without_collection


class Node:
    pass


def test_cycles_made_meanwhile_are_still_collected():
    with without_collection():
        assert not gc.isenabled()
        node = Node()
        node.itself, watched = node, weakref.ref(node)
        del node
    assert gc.isenabled()
    gc.collect()
    assert watched() is None


def test_what_a_program_has_frozen_stays_frozen():
    gc.freeze()
    try:
        with without_collection():
            pass
        assert gc.get_freeze_count()
    finally:
        gc.unfreeze()
