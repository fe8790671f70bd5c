"""The words, as a graph in which every word is a path from the root.

A node is a run of pairs: a letter, and the node that it leads to. The letters go from the last down. After them comes
-1 if a word ends at the node, and otherwise 0.
"""

# The package puts the graph of its word list here. This one knows only AT and TO.
GRAPH = (0, ord("T"), 9, ord("A"), 6, 0, ord("T"), 12, 0, ord("O"), 12, 0, -1)

NOWHERE = 0
ROOT = 1
WORD_ENDS = -1


def follow(node: int, letter: int) -> int:
    """The node that a letter leads to, or NOWHERE if no word goes on that way."""
    while GRAPH[node] > letter:
        node += 2
    return GRAPH[node + 1] if GRAPH[node] == letter else NOWHERE


def ends_word(node: int) -> bool:
    while GRAPH[node] > 0:
        node += 2
    return GRAPH[node] == WORD_ENDS
