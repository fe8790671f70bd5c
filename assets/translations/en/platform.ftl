## The browser, small screens and the system's file dialogs

link-copy = Copy a link to this program
link-copied = The link is on the clipboard
link-title = Open “{ $title }”?
link-replaces = The link's program will replace what is in the calculator. The File menu can bring that back.
link-open = Open the link
link-keep = Keep my work
paste-refused = The browser keeps the clipboard to itself. Press Ctrl+V
page-calculator = Keys
page-menu = Menu
page-way-back = Show the menus and panels
page-more = More
picker-choose = Choose a file…
picker-together = If the program has several files, choose them all together.
picker-rom-hint = Choose a ROM image, or emu145's three tables together.
picker-rom-or-table = Choose a ROM image, or any one of emu145's three tables.
picker-name = File name
picker-download = Download
picker-keep = To the library
picker-save-as = Save as…
