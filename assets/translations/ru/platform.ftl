## The browser, small screens and the system's file dialogs

link-copy = Копировать ссылку на программу
link-copied = Ссылка в буфере обмена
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
