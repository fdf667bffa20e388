"""A trie in one sorted array, searched from every position of a text at once."""

from collections.abc import Sequence

import numpy as np

from yomiwake.support.arrays import Bools, Ints, code_points, offsets_of

ROOT = -1
_CODE_BITS = 21


def build_trie(keys: Sequence[str]) -> tuple[Ints, Ints]:
    """Return the edges and the node of each key.

    An edge is its parent node and its character in one integer. Node ``n`` is where edge ``n`` leads, and the root
    is -1. Numbered level by level, the edges come out sorted. The last is a sentinel that nothing matches.
    """
    codes = code_points("".join(keys))
    offsets = offsets_of([len(key) for key in keys])
    nodes = np.full(len(keys), -1)
    levels, count, depth, active = [], 0, 0, np.arange(len(keys))
    while len(active := active[offsets[active] + depth < offsets[active + 1]]):
        level, inverse = np.unique(nodes[active] << _CODE_BITS | codes[offsets[active] + depth], return_inverse=True)
        nodes[active] = count + inverse
        levels.append(level)
        count, depth = count + len(level), depth + 1
    return np.concatenate([*levels, [np.iinfo(np.int64).max]]), nodes


def find_node(edges: Ints, key: str) -> int | None:
    node = -1
    for character in key:
        edge = node << _CODE_BITS | ord(character)
        node = int(edges.searchsorted(edge))
        if edges[node] != edge:
            return None
    return node if key else None


def step(edges: Ints, nodes: Ints, codes: Ints) -> tuple[Ints, Bools]:
    """Where each node leads with one more character, and whether it leads anywhere."""
    wanted = nodes << _CODE_BITS | codes
    children = edges.searchsorted(wanted)
    return children, edges[children] == wanted


def find_prefixes(edges: Ints, codes: Ints, limits: Ints) -> tuple[Ints, Ints, Ints]:
    """The start, end and node of every span that begins some key and ends by ``limits[start]``."""
    starts = ends = codes.argsort()  # Sorted probes stay in the processor's cache.
    wanted = -1 << _CODE_BITS | codes[starts]
    found = []
    while len(starts):
        nodes = edges.searchsorted(wanted)
        hit = edges[nodes] == wanted
        starts, ends, nodes = starts[hit], ends[hit] + 1, nodes[hit]
        found.append((starts, ends, nodes))
        more = ends < limits[starts]
        starts, ends = starts[more], ends[more]
        wanted = nodes[more] << _CODE_BITS | codes[ends]
    starts, ends, nodes = (np.concatenate(column) for column in zip(*found, strict=True))
    return starts, ends, nodes
