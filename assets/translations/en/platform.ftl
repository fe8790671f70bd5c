## The browser, small screens and the system's file dialogs

link-copy = Copy a link to this program
link-copied = The link is on the clipboard
link-by-hand = This page may not use the clipboard. Copy the link from here:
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

## Backups

menu-back-up = Back up everything…
menu-restore-backup = Restore a backup…
backup-title = Back up everything
backup-hint = One file with your saves, games, programs and settings, and the ROM. It opens on the desktop and in a browser.
restore-backup-title = Restore a backup
restore-backup-hint = Its saves and programs are added to yours, and none is written over. You carry on where it left off, with its settings.
restore-backup-action = Restore
said-backed-up = Backed up to { $name }
said-restored = The backup is restored. New files: { $count }
saves-not-persistent = This browser has not promised to keep the site's data. It may clear it when room is short, and Safari does after seven days without a visit. Make a backup.
said-saved-for-now = Saved as { $name }. The browser may clear it; File → Back up everything

## About

about-trademarks = Pac-Man and Scrabble are trademarks of their owners. mk61 has no tie to them, and they have not endorsed it.
about-licence = The licence of mk61
about-crates = The licences of the Rust crates
