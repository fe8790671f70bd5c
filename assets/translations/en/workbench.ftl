bench-off = The calculator is switched off.
bench-line = line { $line }
secret-show = Show anyway
secret-hide = Hide the secrets

## Registers

registers-counter = Counter
registers-returns = Return stack
registers-returns-tip = Five return addresses, the newest first. В/О goes to the step after the first of them.
registers-x2-tip = The display’s own copy of X, which the point and ВП bring back.
registers-hint = Press a number to change it.
registers-working = Registers can be changed at a stop or in a pause.
registers-editing = Enter or Tab stores it, Esc cancels. A to F count as digits: 8.AD
registers-secret = The game keeps some of these secret.
registers-malformed = “{ $text }” is not a number. Write one like -12.5, 1e-3 or 8.AD
registers-out-of-range = “{ $text }” is out of range: a register holds 1e-99 to 9.9999999e99.
registers-not-an-address = “{ $text }” is not a step of the program. Write one like 07.
registers-watch = Pause when this changes
variables-registers = Registers and stack
variables-python = Variables
variables-words = Words
variables-calls = Calls in progress
variables-top-level = (top level)
variables-more-calls = and { $count } more
variables-in-a-pause = Pause at a line to see its local variables and the calls in progress.
variables-secret = The words would give the game’s secret away.

## Program

program-steps = Steps
program-editor = Editor
program-notation = Notation
program-notation-mk61 = MK-61
program-notation-b334 = Б3-34
program-notation-ascii = Latin

steps-used = { $used } of { $all } steps used
steps-reset-counts = Reset run counts
steps-tip = Ran { $count ->
        [one] once
       *[other] { $count } times
    }. Click for a breakpoint; right-click for more.
steps-run-here = Run to here
steps-go-here = Set the counter here
steps-page = Page
steps-page-before = The page before
steps-page-after = The next page
steps-page-is-in = (in the calculator)
steps-secret = The current step and the run counts would give the game’s secret away.

editor-text = Listing
editor-example =
    ; A listing looks like this: n!
    {"        "}П0 1
    again:  ИП0 ×
    {"        "}FL0 again
    {"        "}С/П
editor-load = Load
editor-load-tip = Load the editor’s listing into the calculator, keeping the registers
editor-load-in-place = Load, keeping the counter and registers
editor-loaded-in-place = Steps loaded: { $count }
editor-loaded = Loaded { $count ->
        [one] one step
       *[other] { $count } steps
    }. С/П runs the program from 00.
editor-not-loaded = The listing has an error, so it was not loaded.
editor-undo = Undo the typing
editor-redo = Redo the typing
editor-save = Save
editor-save-as = Save as…
editor-new = New listing
editor-new-python = New Python program
editor-python-example = 
    # Python looks like this: n!
    n = int(input("n"))
    product = 1
    for i in range(1, n + 1):
    {"    "}product *= i
    print(product)
editor-read = Read from the calculator
editor-more = More
editor-files = The program’s files
editor-kind-listing = Calculator steps
editor-take-example = Start from the example
editor-folded = A very long line is shown cut short. The … at its end stands for the rest, which is kept.
editor-no-folder = These files have no folder. Load them, and then File → Export can save them all as a zip.
editor-numeric = Numeric tier
editor-numeric-tip = Its values are the calculator’s own numbers, so it is small and fast.
editor-objects = Object tier — { $why }
editor-objects-tip = Strings, lists and long integers live in a cartridge’s heap, which a real calculator lacks. Click to go to the line.
editor-objects-size = Needs a cartridge, pages: { $pages }
editor-find = Find
editor-no-file = no file
editor-saved = Saved { $file }.
editor-cancel = Cancel
editor-exists = Overwrite the changes made to { $file } elsewhere?
editor-overwrite = Overwrite
editor-changed = { $file } has been changed elsewhere.
editor-changed-too = { $file } has been changed elsewhere. Reloading it drops your unsaved edits.
editor-reload = Reload and load
editor-keep = Keep my text
editor-unsaved = This listing has unsaved edits.
editor-other-program = The calculator now holds another program, and this listing has unsaved edits.
editor-replace = Replace the listing
editor-fault = Line { $line }: { $message }
editor-room = { $used ->
        [one] One step
       *[other] { $used } steps
    }, { $left } left
editor-is-loaded = in the calculator
editor-differs = not loaded yet
editor-fits = { $used } of { $all } steps: fits a real calculator
editor-cartridge = Needs a cartridge: { $used } steps against { $all }, pages: { $pages }
editor-cartridge-short = { $used } of { $all } steps, but it needs a cartridge
editor-margin = Breakpoint at { $address }
find-field = Text to find
find-count = { $number } of { $all }
find-none = not found
find-next = Next match (Enter)
find-previous = Previous match (Shift+Enter)
find-close = Close Find (Esc)

## Reading, changing and shrinking

program-explain = Explain
steps-hint-touch = Press and hold a step to insert, delete or move steps.
steps-hint = Point at a step for what it does. Right-click it to insert, delete or move steps.
steps-insert = Insert steps…
steps-delete = Delete steps…
steps-move = Move steps…

uses-name = The register’s name
uses-name-hint = give it a name
uses-close = Close the register’s uses
uses-none = no step uses it
uses-on-page = On page { $page }: { $uses }
uses-odd-name = A listing could not use this name, but the formulas will.

explain-empty = There are no steps to explain. Open a program, or key one in.
explain-secret = Where the program is would give the game’s secret away.
explain-formulas = Formulas
explain-chart = Flowchart
explain-more = Save or copy the explanation
explain-save-chart = Save the flowchart…
explain-copy = Copy the formulas
explain-copied = The formulas are on the clipboard.
chart-title = Save the flowchart as SVG

rearrange-first = Steps from
rearrange-last = to
rearrange-before = Put before step
rearrange-steps = The steps to insert
rearrange-takes-jumps = Jumps to { $address } come to the new steps
rearrange-insert = Insert
rearrange-delete = Delete
rearrange-move = Move
rearrange-anyway = Change it anyway
rearrange-too-long = The listing will be too long by { $count }, and will open in the editor.
rearrange-stale = The editor’s text does not give these steps. Load it, or read it from the calculator, first.
rearrange-refused = Not yet: { $cause }.
rearrange-labels = Rewrite with labels
renumber-offer = Steps have moved, and the written addresses have not.
renumber = Make them follow
renumber-the-rest = Make the rest follow
renumber-not = Leave them

shrink = Shrink
shrink-tip = Look for shorter steps that do the same
shrink-only-x = At a stop I read only X
shrink-only-x-tip = Y, Z, T and X1 may then differ at a stop, where no later step uses them, and more can be saved.
shrink-searching = Looking for shorter steps…
shrink-nothing = Nothing shorter was found.
shrink-obstacle = In the way: { $cause }
shrink-apply = Rewrite { $steps }, and save { $count }
shrink-apply-all = Apply all, and save { $count }
shrink-applied = Steps saved: { $count }. Load puts the listing in the calculator.
said-refused = { $file } was not loaded. It is in the editor, at its fault.
said-refused-paste = The pasted text was not loaded. It is in the editor, with its faults marked.

## Debugger

debug-secret = The debugger would give the game’s secret away, so it is off.
debug-run = ▶ Run
debug-run-tip = Run the program, or carry on from a pause
debug-pause = Pause
debug-pause-tip = Pause before the next step
debug-into = Step
debug-into-tip = Run one step, going into subroutines
debug-over = Over
debug-over-tip = Run one step, or a whole subroutine
debug-out = Out
debug-out-tip = Run until this subroutine returns
debug-back = Back
debug-back-tip = Take back one step
debug-toggle-tip = Set or clear a breakpoint on the current step
debug-singly = By steps
debug-singly-tip = Move by the calculator’s steps, and not by lines of Python
debug-idle = Stopped. The next step is { $address }.
debug-error = Stopped with ЕГГОГ. The next step is { $address }.
debug-busy = Working on a key…
debug-running = Running…
debug-programming = In ПРГ mode. F АВТ leaves it.
debug-paused = Paused before { $step }
debug-line = line { $line }
debug-rewound = Rewound to before { $step }
debug-hit-address = Breakpoint before { $step }
debug-hit-error = { $step } is about to cause ЕГГОГ
debug-hit-change = { $trigger } changed. Next is { $step }
debug-hit-condition = Before { $step }: { $trigger }
debug-timeline = Timeline
debug-timeline-tip = After { $position } of { $end } steps. Drag to rewind.
debug-forward = Forward one step that was rewound
debug-present = Back to the present
debug-trace = Trace
debug-breakpoints = Breakpoints{ $count ->
        [0] {""}
       *[other] {" "}{ $count }
    }
debug-stopwatch = Stopwatch { $time }
debug-stopwatch-tip =
    How long programs have run, in the calculator’s own time. Click to reset.
    The last run: { $run } ({ $cycles } cycles).

trace-empty = Steps appear here as they run, each with the X that it left. Press one to go back to it.
trace-tip = Step no. { $number }. Click to go back to just before it.

breakpoints-new = New breakpoint
breakpoints-hint = 12, a label, r3, x < 0
breakpoints-add = Add
breakpoints-remove = Remove: { $name }
breakpoints-help = Give an address, a label or “line 7”; a register or X2, to pause when it changes; or a condition such as “r0 == 5 && x < 0”. “12 if r0 == 5” joins the two, and “12 if hits == 3” waits for the third time.
breakpoints-at = At { $place }
breakpoints-at-if = At { $place } if { $detail }
breakpoints-line = At { $place }
breakpoints-line-if = At { $place } if { $detail }
breakpoints-change = When { $detail } changes
breakpoints-condition = When { $detail }
breakpoints-error = Before ЕГГОГ
breakpoints-hits = Hits: { $count }

## Chips

chips-need-rom = This view shows the K145 chips running their microcode, so it needs the ROM. The built-in engine, which is running now, has no chips inside.
chips-use = Use the chips…
chips-secret = The chips would give the game’s secret away.
chips-tick = Tick
chips-tick-tip = One microinstruction on one nibble: 40 µs
chips-cycle = Cycle
chips-cycle-tip = To the end of this command, when every word moves on a place: 42 ticks
chips-play = ▶ Slowly
chips-play-tip = Two cycles a second, 300 times slower than life
chips-key = Key
chips-key-tip = Press a key on the copy, to see the chips deal with it
chips-follow = Live
chips-follow-tip = Drop the copy and show the calculator again
chips-time =
    Cycle { $cycle }
    tick { $tick }
chips-key-down = { $key } is down
chips-live = The calculator as it is now
chips-copy = A copy: the calculator is not affected
chips-legend = Each word carries a register and seven steps. Five also carry the stack, and ⚑ the marker by which the chips find their place.
chips-lane-register = register { $name }
chips-lane-stack = stack { $name }
chips-lane-marker = marker
chips-lane-spare = working space
chips-lane-steps = steps { $steps }
chips-control = control, keys
chips-arithmetic = arithmetic
chips-blue = blue functions
chips-flags-tip = S and S1 hold a nibble each, L is the carry, and T says that a scan found a key.
chips-r-tip = The working register: 42 nibbles, in three lanes that read from the right. The coming tick’s nibble is marked.
chips-st-tip = The processor’s own stack: 42 nibbles, in three lanes.
chips-m-tip = The word of the ring that is passing through.
chips-command = Command { $address }: { $parts }
chips-jump = go to { $target }
chips-scan = scans
chips-hold = holds R
chips-command-tip = A command names three synchroprograms, for ticks 0–26, 27–35 and 36–41. A scan reads the keys and lights the tube.
chips-micro-tip = The coming tick’s microinstruction. Σ is the adder’s sum, and K the key lines.
chips-nothing = does nothing
