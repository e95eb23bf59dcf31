"""Small writers of other programs' files. A word is a sequence of codes."""

import struct


def nodes_of(*word_sets):
    """(code, accepts, last, arc), after one node for each set that leads to it. Like endings are shared."""
    nodes, placed = [None] * len(word_sets), {}

    def place(words):
        codes = sorted({word[0] for word in words if word})
        choices = tuple(
            (code, (code,) in words, code == codes[-1], place({w[1:] for w in words if w[:1] == (code,)}))
            for code in codes
        )
        if choices and choices not in placed:
            placed[choices] = len(nodes)
            nodes.extend(choices)
        return placed.get(choices, 0)

    for index, words in enumerate(word_sets):
        nodes[index] = (0, False, True, place(set(map(tuple, words))))
    return nodes


def packed(nodes, big=False):
    return b"".join(
        struct.pack(
            "<I",
            arc << 8 | accepts << 7 | last << 6 | code
            if big
            else code << 24 | accepts << 23 | last << 22 | arc,
        )
        for code, accepts, last, arc in nodes
    )


def kwg(words, dawg=True, gaddag=True, big=False):
    turned = [
        (*word[:cut][::-1], *([0, *word[cut:]] if word[cut:] else []))
        for word in words
        for cut in range(1, len(word) + 1)
    ]
    return packed(nodes_of(words * dawg, *[turned] * gaddag), big)


def klv(leaves, wide=True):
    graph = packed(nodes_of(leaves))
    values = [
        struct.pack("<f", v) if wide else struct.pack("<h", int(v * 256)) for _, v in sorted(leaves.items())
    ]
    return struct.pack("<I", len(graph) // 4) + graph + struct.pack("<I", len(values)) + b"".join(values)


def quackle(words, alphabet=None):
    """Version 1 if it has an alphabet."""
    body = b"".join(
        arc.to_bytes(3)
        + bytes([max(code - 1, 0) | last << 6 | 128 | (accepts and not alphabet) << 5, 0, 0, accepts])
        for code, accepts, last, arc in nodes_of(words)
    )
    if not alphabet:
        return body
    letters = "".join(f"{letter} " for letter in alphabet).encode()
    return b"\1" + bytes(16) + len(words).to_bytes(3) + bytes([len(alphabet)]) + letters + body


def coded(words, tiles):
    return [tuple(("?" + tiles.letters).index(tile) for tile in tiles.read(word)) for word in words]
