## The browser, small screens and the system's file dialogs

link-copy = Копировать ссылку на программу
link-copied = Ссылка в буфере обмена
link-by-hand = Буфер обмена этой странице недоступен. Скопируйте ссылку отсюда:
link-title = Открыть «{ $title }»?
link-replaces = Программа из ссылки заменит то, что сейчас в калькуляторе. Вернуть прежнее можно из меню «Файл».
link-open = Открыть ссылку
link-keep = Оставить моё
paste-refused = Браузер не даёт читать буфер обмена. Нажмите Ctrl+V
page-calculator = Клавиши
page-menu = Меню
page-way-back = Показать меню и панели
page-more = Ещё
picker-choose = Выбрать файл…
picker-together = Если в программе несколько файлов, выберите их все сразу.
picker-rom-hint = Выберите образ ПЗУ или сразу три таблицы emu145.
picker-rom-or-table = Выберите образ ПЗУ или любую из трёх таблиц emu145.
picker-name = Имя файла
picker-download = Скачать
picker-keep = В библиотеку
picker-save-as = Сохранить как…

## Backups

menu-back-up = Резервная копия…
menu-restore-backup = Восстановить из копии…
backup-title = Резервная копия
backup-hint = Один файл со всеми сохранениями, играми, программами, настройками и ПЗУ. Он открывается и на компьютере, и в браузере.
restore-backup-title = Восстановить из копии
restore-backup-hint = Сохранения и программы из копии добавятся к вашим, ничего не затирая. Вы продолжите с того же места и с теми же настройками.
restore-backup-action = Восстановить
said-backed-up = Резервная копия записана: { $name }
said-restored = Копия восстановлена. Новых файлов: { $count }
saves-not-persistent = Этот браузер не обещал хранить данные сайта. Он может стереть их, когда не хватит места, а Safari стирает через семь дней без посещений. Сделайте резервную копию.
said-saved-for-now = Сохранено: { $name }. Браузер может это стереть; Файл → Резервная копия

## About

about-trademarks = Pac-Man и Scrabble — товарные знаки своих владельцев. mk61 никак с ними не связан и ими не одобрен.
about-licence = Лицензия mk61
about-crates = Лицензии библиотек Rust
