## The Guide's course

lesson-stack = The stack
lesson-registers = Registers
lesson-program = A first program
lesson-loop = A loop
lesson-subroutine = A subroutine
lesson-indirect = Indirect addressing
lesson-error = ЕГГОГ
lesson-try = Press them for me
lesson-solution = Show a solution
lesson-again = Start this task again
lesson-again-tip = Gives you a cleared calculator, set up for this task. Undo brings back yours.
lesson-to-keys = To the keys
lesson-unpin = Hide the lesson
lesson-read = Read the lesson
lesson-astray = Those are not the lesson’s keys.
lesson-take-back = Take back
lesson-off = The calculator is switched off.
lesson-left-over = Those are the right keys, but something from before got in the way. Start this task again.
lesson-wrong-run = Given { $given }, your program gives { $found }, and should give { $wanted }. Key it in again from В/О.
lesson-endless = Given { $given }, your program does not stop. Check its jumps and its С/П, and key it in again from В/О.
lesson-lacks = The results are right, but the program has no { $key }.
lesson-over = The lesson is done.
lesson-next = Next: { $name }
lesson-last = That is the whole course. Open **Registers** to watch the stack move, **Debugger** to follow a program step by step, or **Library** to play what others wrote with these same keys.

## Each task has a heading. An exercise is set in the line after it.

task-add =
    ## There is no “=” key
    Numbers come first and the operation last: this is reverse Polish notation. `В↑` ends the first number, so that you can start the second. Press these keys on the calculator to add 2 and 3:
task-chain =
    ## Nor any brackets
    Results wait in a stack of four: X, which you see, then Y, Z and T. A new number pushes the others up, and an operation takes the lowest two. For (2 + 3) × (7 − 4):
task-swap =
    ## The wrong way round
    `−` and `÷` take X from Y. `↔` swaps the two, so this is 10 ÷ 4, although 4 came first:
task-shift =
    ## Yellow and blue
    `F` gives the next key the yellow function above it, and `К` the blue one. Both light the legends that they choose. `√` is above `−`. For the root of 81:
task-brackets =
    ## Your turn
    Work out (9 + 6) ÷ (7 − 4).
task-store =
    ## Keep a number
    `x→П` copies X into the register that the next key names. Put 42 into register 1:
task-recall =
    ## Bring it back
    `Сx` clears only X. `П→x` copies a register back, and pushes the stack up as a new number does:
task-letters =
    ## Registers with letters
    After 0 to 9 come a to e, whose letters are printed in white by their keys. Register a is the key of the point, and `π` is above `+`:
task-product =
    ## Your turn
    Put 12 into register 5, and multiply it by the 42 in register 1.
task-circle =
    ## A program is the same keys
    `В/О` goes to step 00. After `F ПРГ`, keys are remembered instead of done: the display shows the last three codes, and the next step’s number on the right. `С/П` is the stop, and `F АВТ` goes back to calculating. This one finds the area of a circle:
task-run =
    ## Run it
    Go back to step 00, type a radius, and start with `С/П`:
task-step =
    ## One step at a time
    `ПП` does a single step, so that you can watch: the square, then π, then their product.
task-fahrenheit =
    ## Your turn
    Key in a program from step 00 that turns °C in X into °F: multiply by 1.8 and add 32.

    Begin it with `В↑`, or its digits will join the number that was typed. It is tried on several numbers as soon as you press `F АВТ`.
task-total =
    ## Count down and repeat
    `F L0` takes one from register 0 and jumps to the address in the next step, until the register runs out. This adds the numbers from X down to 1. Steps 00 and 01 set the counter and clear the total, and the loop starts at 02:
task-run-loop =
    ## Run it
    Add the numbers up to 10. The display flickers for some ten seconds, as the real one did. A press on it turns turbo on.
task-factorial =
    ## Your turn
    Key in a program that gives the factorial of X, which is 1 × 2 × … × X.

    It is nearly the same: start from 1, and multiply.
task-twice =
    ## Write it once, use it twice
    In a program, `ПП` and an address call a subroutine, and `В/О` returns to the step after the call. An address takes a step of its own, so this subroutine, x² + 1, starts at 05:
task-run-twice =
    ## Run it
    2 becomes 5, and 5 becomes 26:
task-thrice =
    ## Your turn
    Key in a program that multiplies X by 8, with three calls of a subroutine that doubles it.

    Three calls and a stop take steps 00 to 06.
task-pointer =
    ## A register that names another
    `К П→x 7` does not recall register 7, but the register whose number is in it. Here 7 points at 1, which holds 55:
task-counting =
    ## Pointers that count
    Registers 4 to 6 go up by one before each such use, and 0 to 3 go down. That is how a loop fills a table. The same keys store into register 1, and then into 2:
task-through =
    ## Your turn
    Put 99 into register 9, by way of register 8.
task-divide =
    ## The calculator’s only word
    `ЕГГОГ` is “Error”, as well as seven segments can spell it. Divide by zero:
task-clear =
    ## No harm done
    The program and the registers are safe, and `Сx` clears it:
task-overflow =
    ## Too large
    Numbers end below 10 to the power 100. `ВП` enters a power of ten, so this squares 10 to the 60th:
task-guard =
    ## Test first
    An error stops a program, so a good one checks. `F x≠0` goes on if that is true, and jumps if it is not. This gives 1/x, but leaves zero alone:
task-root =
    ## Your turn
    Key in a program that gives the root of X, but leaves a negative X as it is.

    `x≥0` is above `В/О`.
