"""The clock that tells the ghosts when to scatter and when to chase. Fright pauses it."""

import levels

SCATTER = 0
CHASE = 1
FRIGHTENED = 2

# Scatter and chase take turns, for this many seconds each. After the last, chase goes on for ever.
WAVE_SECONDS = (7, 20, 7, 20, 5, 20, 5)

mode = SCATTER
usual_mode = SCATTER  # The mode, fright aside.
wave = 0
wave_ticks = 0  # Left in this wave.
fright_ticks = 0  # Left of the fright.


def start() -> None:
    global mode, usual_mode, wave, wave_ticks, fright_ticks
    mode = SCATTER
    usual_mode = SCATTER
    wave = 0
    wave_ticks = WAVE_SECONDS[0] * levels.pace
    fright_ticks = 0


def frighten() -> None:
    global mode, fright_ticks
    mode = FRIGHTENED
    fright_ticks = levels.FRIGHT_SECONDS[levels.stage] * levels.pace


def tick() -> None:
    global mode, usual_mode, wave, wave_ticks, fright_ticks
    if fright_ticks > 0:
        fright_ticks -= 1
    elif wave_ticks > 0:
        wave_ticks -= 1
        if wave_ticks == 0:
            wave += 1
            usual_mode = CHASE if usual_mode == SCATTER else SCATTER
            if wave < len(WAVE_SECONDS):
                wave_ticks = WAVE_SECONDS[wave] * levels.pace
    if fright_ticks == 0:
        mode = usual_mode
