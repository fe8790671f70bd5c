"""The four ways to go, in the order in which a ghost prefers them when they are equally good."""

UP = 0
LEFT = 1
DOWN = 2
RIGHT = 3

# What one step in each direction adds to the column and to the row.
ACROSS = (0, -1, 0, 1)
DOWNWARD = (-1, 0, 1, 0)

OPPOSITE = (DOWN, RIGHT, UP, LEFT)
