## The window and its menus

title-mk61 = Elektronika MK-61
title-mk54 = Elektronika MK-54
title-with-cartridge = { $model } with a cartridge
drop-here = Drop the file to open it
clipboard = clipboard
menu-file = File
menu-open = Open…
menu-open-steps = Open the steps alone…
menu-recent = Recent files
menu-forget-recent = Clear the list
menu-undo = Undo
menu-undo-deed = Undo { $deed }
menu-undo-load = Undo the load
menu-redo = Redo
menu-redo-deed = Redo { $deed }
deed-key = the key
deed-keys = the keys
deed-move = the move
deed-edit = the edit
deed-angle = the angle switch
deed-step = the debugger’s step
deed-rewind = the rewind
deed-load = the load
deed-model = the change of model
deed-switchoff = switching off
menu-saves = Save or restore…
menu-export = Export…
menu-settings = Settings…
menu-quit = Quit
menu-calculator = Calculator
menu-copy = Copy X
menu-paste = Paste a number, keys or a listing
menu-keys = Type keys…
menu-turbo = Turbo
menu-power = Power
menu-angle = Move the angle switch
menu-rom = Install the ROM…
menu-view = View
menu-compact = Calculator only
menu-language = Language · Язык
menu-theme = Theme
menu-follow-system = As the system
menu-light = Light
menu-dark = Dark
menu-help = Help
menu-lesson = A short course
menu-shortcuts = Keyboard shortcuts
menu-about = About mk61

## The rail and the panels

rail-hunter = Hunter
rail-hunter-tip = Start a new bear hunt
panel-game = Game
panel-game-tip = The prompts, board and manual of the loaded program
panel-library = Library
panel-library-tip = Games and programs, ready to run
panel-registers = Registers
panel-registers-tip = The stack and the registers, live
panel-program = Program
panel-program-tip = The steps in memory, and an editor
panel-debugger = Debugger
panel-debugger-tip = Steps forward and back, breakpoints and a trace
panel-chips = Chips
panel-chips-tip = The five chips and the ring that runs through them
panel-help = Guide
panel-help-tip = A short course and the keyboard shortcuts
panel-close = Close the { $panel } panel
panel-tab = { $panel } tab

## The status bar

engine-builtin = Built-in engine
engine-chips = K145 chips
engine-reference = K145 chips, reference engine
status-get-rom = Get the ROM…
status-use-chips = Use the chips
status-inexact = This program needs the chips to be exact
status-moving = The engine changes when the calculator stops
status-fallback = K145 chips, interpreted: { $reason }
status-off = Switched off
status-paused = Paused; С/П carries on
status-running = Running for { $time }
status-stop = Stop
status-waiting = { $count ->
        [one] { $count } key waits
       *[other] { $count } keys wait
    } for the program; С/П stops it
status-undo = Undo
status-redo = Redo
status-details = Details
status-unsaved = Your work is not saved; trying again
status-fault = Line { $line }: { $cause }
status-cartridge = Cartridge, page { $page }
status-cartridge-tip = This program needs a cartridge, so it would not run on a real calculator. Pages in it: { $count }, numbered from 0.
status-page-name = This page is called { $name }.
status-turbo-tip = Run faster than the real machine. A click on the display or T does the same
status-speed = Speed, from the real pace up to flat out
status-real-time = real time
status-flat-out = flat out
status-reached = The speed reached, in times the real machine's
status-time = How long a real calculator would have worked since it was switched on
said-opened = Opened { $title }
said-opened-steps = Loaded the steps of { $title }; the registers are kept
said-undone = Undid { $deed }
said-load-undone = The calculator is back as it was
said-nothing-to-undo = There is nothing to undo
said-no-take-back = No move can be taken back here
said-redone = Redid { $deed }
said-nothing-to-redo = There is nothing to redo
said-made-room = Save or restore is full, so the oldest “{ $name }” has gone from it
said-copied = Copied { $number }
said-x-is-secret = The game keeps X secret just now
said-nothing-to-copy = X can be copied while the display is lit
said-saved = Saved as { $name }
said-exported = Wrote { $name }
said-rom-installed = The ROM is installed
said-lesson-cleared = Cleared for the lesson; File → Undo brings it back
offer-chips = mk61 can run the MK-61’s real chips.
offer-download = Download them
offer-why = Downloads the chips’ ROM, which Felix Lazarev published with emu145. Without it, a built-in engine calculates.
offer-dismiss = Do not offer this again

## Dialogs

dialog-ok = OK
dialog-cancel = Cancel
dialog-close = Close
dialog-replace = Replace
dialog-keep = Keep it
report-error = That did not work
report-warnings = Opened, with warnings
report-copy = Copy the text
open-title = Open a program
open-hint = A listing in any notation, a Python program, a package, a snapshot or a save.
open-drop-hint = You can also drop a file on the window, or paste a listing.
open-action = Open
open-steps-title = Open the steps alone
open-steps-hint = Only the steps are replaced. The registers and the stack stay, as the next part of a program needs.
open-steps-action = Steps alone
keys-title = Type keys
keys-hint = Keys and numbers as a manual prints them. They are pressed one by one, and the program stays.
keys-either = This could be keys to press, or a program to open in place of the one in memory.
keys-field = Keys to press
keys-count = Key presses: { $count }
keys-press = Press the keys
keys-open = Open as a program
export-title = Export the program
export-format = Format
export-steps-only = This format holds only the steps.
export-everything = This format holds the steps, the registers and the angle switch.
export-action = Export
export-replace = There is already a file called “{ $name }”.
listing-title = Save the listing
browser-up = ↑ Up
browser-home = Home folder
browser-library = My programs
browser-path = File name or path
browser-empty = This folder is empty
browser-unreadable = This folder cannot be read: { $cause }
saves-title = Saves
saves-hint = A save holds the whole calculator, even in the middle of a run.
saves-name = Name of a new save
saves-save = Save
saves-load = Restore
saves-delete = Delete
saves-none = Nothing has been saved yet
saves-replaced = Kept for you
saves-keyed-in = Keyed in by hand
saves-numbers = Numbers in the registers
saves-windows = Other windows
saves-window = Window { $number }
saves-window-text = The editor’s text in window { $number }
saves-set-aside = Set aside, or from a backup
saves-session = Session { $number }
saves-session-text = The editor’s text { $number }
saves-replace = There is already a save called “{ $name }”.
saves-sure = Delete “{ $name }” for good?
unrestored-title = The last session was not restored
unrestored-why = Last time the window froze or closed by itself, and the program in it may be the cause. The session is kept in this file:
unrestored-leave = Leave it closed
unrestored-restore = Restore it anyway
unsaved-title = Your work is not saved
unsaved-why = If you quit now, the latest changes to the calculator and the editor’s text are lost. Make room and try again, or cancel and export them to another disk.
unsaved-retry = Try again
unsaved-quit = Quit without saving
age-now = just now
age-minutes = { $count } min ago
age-hours = { $count } h ago
age-days = { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }
settings-title = Settings
settings-clock = Clock
settings-clock-unit = kHz
settings-clock-hint = The nominal clock is 100 kHz. Real units differed.
settings-afterglow = Afterglow
settings-afterglow-unit = ms
settings-afterglow-hint = How long each flash of a running program takes to fade.
settings-zoom = Size of the text
settings-key-tips = Explain a key when the pointer rests on it
settings-any-key-stops = Any key stops a running program
settings-any-key-stops-hint = As on the real machine. Otherwise only С/П stops it, and other keys wait for its next stop.
settings-defaults = Defaults
rom-title = Run the real microcode
rom-offer =
    mk61 works without the ROM, on its own built-in engine. With it, the K145 chips themselves are emulated, with every quirk, and the Chips panel shows them at work. Your program and registers move over at once.

    The ROM is other people's work, so it does not come with mk61. **Felix Lazarev** published it with his emulator **emu145** (GPL-3.0), and credits it to **Y. K. Trokhimenko** and others.

    Three small files are downloaded from this address and checked by SHA-256:
rom-download = Download
rom-downloading = Downloading…
rom-in-use = The ROM is already in use.
rom-from-file = From a file…
rom-file-title = Install the ROM
rom-file-hint = Choose a ROM image, or go into a folder that holds emu145's three tables.
rom-install = Install

## The face

face-display = Display
face-to-turbo = Real time. Click for turbo
face-to-real-time = Turbo. Click for real time
face-power = Power switch
face-power-tip = Power. Switching off clears the memory, but you can undo it
face-rad = Р: angles in radians
face-grad = ГРД: angles in grads
face-deg = Г: angles in degrees
face-key = Key { $key }
face-shortcut = Keyboard:

## What each key does: alone, after F and after К

key-digit = The digit { $digit }
key-register = Register { $name }, after x→П or П→x
key-f = Gives the next key its yellow function
key-k = Gives the next key its blue function, or makes its address indirect
key-forward = One step forward in the program
key-forward-f = Go on if X < 0, or else jump
key-back = One step back in the program
key-back-f = Go on if X = 0, or else jump
key-return = Go to step 00; in a program, return from a subroutine
key-return-f = Go on if X ≥ 0, or else jump
key-run = Run or stop the program
key-run-f = Go on if X ≠ 0, or else jump
key-recall = Recall a register to X
key-recall-f = Loop: count R0 down and jump until it runs out
key-store = Store X in a register
key-store-f = Loop: count R1 down and jump until it runs out
key-goto = Jump to a two-digit address
key-goto-f = Loop: count R2 down and jump until it runs out
key-call = Run one step; in a program, call a subroutine
key-call-f = Loop: count R3 down and jump until it runs out
key-7-f = Sine
key-7-k = Whole part
key-8-f = Cosine
key-8-k = Fractional part
key-9-f = Tangent
key-9-k = The greater of X and Y; zero counts as the greatest
key-subtract = Subtract: Y − X
key-subtract-f = Square root
key-divide = Divide: Y ÷ X
key-divide-f = Reciprocal
key-4-f = Arcsine
key-4-k = Absolute value
key-5-f = Arccosine
key-5-k = Sign: −1, 0 or 1
key-6-f = Arctangent
key-6-k = Decimal degrees to degrees and minutes
key-add = Add: Y + X
key-add-f = The number π
key-add-k = Degrees and minutes to decimal degrees
key-multiply = Multiply: Y × X
key-multiply-f = Square
key-1-f = e to the power X
key-2-f = Common logarithm
key-3-f = Natural logarithm
key-3-k = Decimal degrees to degrees, minutes and seconds
key-swap = Swap X and Y
key-swap-f = X to the power Y
key-swap-k = Degrees, minutes and seconds to decimal degrees
key-enter = Enter: end the number and copy it up to Y
key-enter-f = Bring back the last X
key-enter-k = A random number between 0 and 1
key-0-f = 10 to the power X
key-0-k = No operation
key-point = Decimal point
key-point-f = Roll the stack down
key-point-k = Bitwise AND of X and Y
key-negate = Change the sign
key-negate-f = Leave programming, and calculate
key-negate-k = Bitwise OR of X and Y
key-exponent = Enter the exponent
key-exponent-f = Start writing keys into the program
key-exponent-k = Bitwise exclusive OR of X and Y
key-clear = Clear X
key-clear-f = Cancel the F
key-clear-k = Bitwise NOT of X

## The guide

help-lesson = Course
help-keys = Shortcuts
help-about = About
help-keys-intro = Digits and signs go by what you type, and letters by their place on the keyboard, so any layout works, and so does the number pad. **A** to **E** press the keys of the registers a to e. A game’s own keys come first.
help-digits = Digits
help-window = Window
help-workbench = Debugger and editor
about =
    # mk61 { $version }
    An emulator of the Elektronika MK-61, MK-52 and MK-54 programmable calculators, under the MIT licence.

    The ROM is not part of it. Felix Lazarev published the ROM with emu145, and credits it to Y. K. Trokhimenko and others.

    The hunter was designed by S. Yu. Khramov; ours follows S. R. Anvarov's version.
about-words = The licences of Scrabble's words: OpenCorpora and SCOWL
about-fonts = The licences of the fonts
