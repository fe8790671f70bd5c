## The MK-52's face

title-mk52 = Elektronika MK-52
key-addr = A↑: take an address in the EEPROM from X
key-xfer = ↑↓: erase, write or read at that address, as the switches say
face-ee-erase = С: ↑↓ erases the EEPROM, and clears the calculator’s side too
face-ee-write = З: ↑↓ moves the program or the registers into the EEPROM
face-ee-read = СЧ: ↑↓ reads into the calculator
face-ee-data = Д: ↑↓ works on the registers
face-ee-program = П: ↑↓ works on the program
face-brp-off = The cartridge is off, and the EEPROM is read
face-brp-1 = The cartridge’s bank 1 is read
face-brp-2 = The cartridge’s bank 2 is read
keys-lacking = This calculator has no “{ $key }”. That belongs to the MK-52, or to its cartridge.
deed-switch = the switch
deed-eeprom = the change to the EEPROM
saves-eeprom = The EEPROM, before it was changed

## The map of its EEPROM

panel-eeprom = EEPROM
panel-eeprom-tip = What is stored in the MK-52, and its cartridge
eeprom-needs-mk52 = The MK-52 has a memory that lasts when it is switched off, and takes cartridges of programs. It runs everything that the MK-61 does.
eeprom-use-mk52 = Change to the MK-52
eeprom-no-address = A↑ has taken no address yet
eeprom-would-erase = ↑↓ will erase at { $address }
eeprom-would-write = ↑↓ will write at { $address }
eeprom-would-read = ↑↓ will read { $address }
eeprom-would-read-cartridge = ↑↓ will read { $address } from the cartridge
eeprom-row = Row { $row }: its address begins { $start }
eeprom-name = Name to store under
eeprom-store-program = Store the program
eeprom-store-data = Store the registers
eeprom-anywhere = It goes into free rows, unless you pick a row.
eeprom-at-row = It goes in from row { $row }.
eeprom-recall = Recall
eeprom-erase = Erase
eeprom-rename = Click to rename
eeprom-new-name = New name
eeprom-unnamed-program = Program at { $address }
eeprom-unnamed-data = Registers at { $address }
eeprom-damaged = { $name } (damaged)
eeprom-damaged-tip = Part of it was erased or written over, or it was written over something else.
eeprom-unlabelled = The grey rows hold something with no name. If you know its address, add it to the list:
eeprom-address = Address in the EEPROM
eeprom-address-tip = Seven digits: 1, four for the first cell, and two for the number of steps
eeprom-note-program = It is a program
eeprom-note-data = It is registers
eeprom-refused = That cannot be done: { $cause }.
eeprom-sure = Something will be lost
eeprom-loses = “{ $name }” is in the rows that will be erased.
eeprom-loses-unnamed = The rows that will be erased hold something with no name.
eeprom-loses-steps = The program in the calculator is not stored anywhere.
eeprom-loses-numbers = The registers now hold other numbers.
eeprom-write-over = Write over it
eeprom-open = Open an image…
eeprom-export = Export an image…
eeprom-open-title = Open an image of the EEPROM
eeprom-open-hint = 512 bytes, or a text of 1024 hex digits. It takes the place of what is stored now.
eeprom-export-title = Export an image of the EEPROM
said-eeprom-opened = The EEPROM now holds { $name }

## Its cartridges

brp-title = БРП cartridge
brp-about = The factory’s cartridges are other people’s work, so each is downloaded when you pick it, from xoiss/mk52-soft.
brp-2 = Navigation by the stars
brp-3 = 60 programs of mathematics
brp-4 = 54 programs for health, the home and play
brp-5 = The unsold half of the БРП-4’s chip
brp-open = A dump from a file…
brp-open-title = Put in a cartridge
brp-open-hint = A dump of one bank or of both, raw or in hex.
brp-remove = Take out
brp-address = Address on the cartridge
brp-read = Read from bank { $bank }
brp-no-titles = Only the БРП-4’s programs are known by title. For this one, type an address from its manual.
brp-find = Find a program
said-brp-inserted = { $name } is in

## Every day, on any model

panel-tape = Tape
panel-tape-tip = What you have keyed, and each result
tape-empty = What you key will be listed here. Press a result to bring it back to X.
tape-copy = Copy the tape
tape-copied = Lines copied: { $count }
tape-clear = Clear the tape
tape-recall = Bring back { $number }
menu-stack = Stack under the display
menu-sound = Sound
face-stack = Stack
settings-clicks = Keys click
settings-chimes = A long run ends with a chime
settings-vibrates = Keys vibrate
browser-no-match = No name here has that in it
help-typing = While a number is being typed, **E** starts its exponent, as in `1.5e-3`, and **Backspace** takes back a digit.
welcome-hunter = Play the hunter
welcome-library = Browse the library
welcome-course = Learn the keys
