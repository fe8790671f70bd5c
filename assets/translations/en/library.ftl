library-tab-all = All
library-tab-classics = Classics
library-tab-collections = Collections
library-tab-own = Yours
library-all-collections = Every collection
library-all-sections = Every section
library-classics = Classics
library-classics-credit = Other people's programs, from the public collections on GitHub. Each is downloaded when you first start it.
library-get-index = Download the list of 600 programs
library-everywhere = Search the whole library
library-series = series “{ $series }”
library-here = Downloaded: it opens with no network

fetch-title = From a collection
fetch-under-way = Downloading…
fetch-again = Try again
fetch-edit = Open it in the editor
fetch-unfinished = This listing was published with a blank or a misprint, and its manual may say what goes there. Fill it in, save it, and start it again.

start-new-game = New game
start-title = Start
start-blanks = The manual leaves these numbers to you:
start-empty = not keyed
start-unread = This could not be read, and will not be keyed:
start-then = The set-up is keyed as the manual prints it, and then { $keys }.
start-no-set-up = No set-up was found in the manual, so only { $keys } is pressed.
start-by-hand = Key what is left yourself, and then press { $keys }.
start-keep = Keep the numbers that are in the calculator
start-keep-hint = The next part of a game often goes on from the registers of the part before
start-keep-own = Key my own numbers again: { $registers }
said-given-again = Your numbers are back in { $registers }
start-action = Start the program
start-key-rest = Key the rest
start-anyway = Start anyway
start-read = Read the manual
start-read-hint = Opens the program and its manual, and keys nothing

manual-press = Press { $keys }
manual-open = Open { $title }
manual-start = Set up and start
manual-start-alone = Only press { $keys }
manual-switch-touch = This game reads the angle switch: tap Р, ГРД or Г on the calculator to move it.
manual-switch = This game reads the angle switch: { $rad } moves it to Р, { $grad } to ГРД and { $deg } to Г.
manual-steady = Steady picture
manual-steady-hint = Holds the flash that a running program repeats, until it repeats another
said-real-time = This game is played in real time, so turbo is off for it.

keys-more-marked = More words are marked: { $count }
