game-none = No program is loaded. Pick one from the library, or drop a file on the window.
game-open-library = Open the library
game-changed = The steps in the calculator are no longer this program's, so its prompts and board are put away. Start it again to bring them back.
game-new = New game…
game-restart = Start again
game-again = Play again
game-start = Start
game-seed = Seed
game-seed-fresh = a new one
game-seed-help = A seed is a whole number. The same seed and settings give the same game.
game-seed-copy = Copy this game's seed, { $seed }
game-won = You win
game-lost = You lose
game-working = The calculator is working…
game-working-slowly = The calculator is working at its own pace… Click the tube for turbo.
game-watch = Watch the tube.
game-stopped = The calculator is waiting at step { $step }. С/П runs the program from there.
game-types = Types { $keys }
game-needs-numbers = It needs a number in each field, and the calculator at a stop.
game-real-time-reminder = The tube cannot be read in turbo.
game-real-time-now = Go to real time
game-real-time-automatic = Switch to real time for me
game-cheat = Cheat: show what the rules hide
game-to-manual = Go to the manual
game-no-manual = This program came without a manual. Most start with В/О С/П.
game-board = Board
game-plot = Plot
game-square = Column { $column }, row { $row }

library-search = Search
library-keys = Type, ↑ ↓, then Enter
library-reading = Reading the programs…
library-start = Start
library-start-named = Start { $title }
library-yours = Your programs
library-refresh = Refresh
library-folder = Put listings, packages and snapshots in { $folder }
library-nothing = No program matches.
library-more = And { $count } more. Search to find them.
library-failures = { $count ->
    [one] One file cannot be opened
   *[other] { $count } files cannot be opened
}
