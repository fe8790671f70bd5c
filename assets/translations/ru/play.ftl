game-none = Программа не загружена. Выберите её в библиотеке или перетащите файл в окно.
game-open-library = Открыть библиотеку
game-changed = В калькуляторе уже другие шаги, поэтому подсказки и поле этой программы убраны. Начните её заново, чтобы вернуть их.
game-new = Новая игра…
game-restart = Заново
game-again = Сыграть ещё
game-start = Начать
game-seed = Номер партии
game-seed-fresh = случайный
game-seed-help = Номер партии — целое число. При том же номере и тех же настройках партия повторится.
game-seed-copy = Копировать номер { $seed }
game-won = Победа
game-lost = Поражение
game-working = Калькулятор считает…
game-working-slowly = Калькулятор считает в своём темпе… Щелчок по индикатору включает турбо.
game-watch = Смотрите на индикатор.
game-stopped = Калькулятор стоит на шаге { $step }. С/П запустит программу с этого места.
game-types = Нажимает { $keys }
game-needs-numbers = В каждом поле должно быть число, а калькулятор — стоять.
game-real-time-reminder = В турбо индикатор не прочесть.
game-real-time-now = В реальное время
game-real-time-automatic = Включать реальное время за меня
game-cheat = Подсмотреть то, что скрыто правилами
game-to-manual = К инструкции
game-no-manual = У этой программы нет инструкции. Обычно запускают так: В/О С/П.
game-board = Поле
game-plot = График
game-square = Столбец { $column }, строка { $row }

library-search = Поиск
library-keys = Название, ↑ ↓, затем Enter
library-reading = Читаем программы…
library-start = Пуск
library-start-named = Пуск: { $title }
library-yours = Ваши программы
library-refresh = Обновить
library-folder = Кладите листинги, пакеты и снимки в { $folder }
library-nothing = Ничего не найдено.
library-more = И ещё { $count }. Их можно найти поиском.
library-failures = { $count ->
    [one] Не открывается { $count } файл
    [few] Не открываются { $count } файла
   *[other] Не открываются { $count } файлов
}
