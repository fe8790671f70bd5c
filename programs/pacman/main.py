"""Pac-Man. Each tick is one stop, with the score on the tube.

Key 8, 2, 4 or 6 and С/П for up, down, left or right. Anything else asks for nothing new.
"""

import fruit
import ghosts
import levels
import looks
import maze
import modes
import player
import targets

# What a stop is for. The window lingers over all but PLAYING.
READY = 0
PLAYING = 1
CAUGHT = 2
CLEARED = 3
OVER = 4

phase = READY


def take_places() -> None:
    """Puts everyone where a life starts."""
    global phase
    player.start()
    ghosts.start()
    modes.start()
    fruit.remove()
    targets.aim()
    phase = READY


def eat() -> None:
    """Pac-Man eats what lies on his square."""
    food = maze.take_food(player.column, player.row)
    if food == maze.DOT:
        player.earn(10)
    elif food == maze.ENERGISER:
        player.earn(50)
        modes.frighten()
        ghosts.frighten()
    fruit.tick(food != maze.NOTHING)


def tick(key: float) -> None:
    global phase
    phase = PLAYING
    mode_before = modes.mode
    was_chase = modes.usual_mode == modes.CHASE
    modes.tick()
    player.steer(key)
    player.move()
    eat()
    if maze.eaten == maze.FOOD_TO_CLEAR:
        phase = CLEARED
    elif ghosts.tick(modes.mode != mode_before):
        player.lose_life()
        phase = CAUGHT
    # While the ghosts scatter, their targets stay put.
    if was_chase or modes.usual_mode == modes.CHASE:
        targets.aim()


def play() -> None:
    global phase
    levels.start()
    player.start_game()
    maze.fill()
    take_places()
    while player.lives > 0:
        looks.work_out(phase == PLAYING, phase == CAUGHT)
        key = float(input(player.score))  # A stray fraction must not end the game.
        if phase == CLEARED:
            levels.advance()
            maze.fill()
            take_places()
        elif phase == CAUGHT:
            take_places()
        else:
            tick(key)
    phase = OVER
    looks.work_out(False, True)
    print("Game over", player.score)


if __name__ == "__main__":
    play()
