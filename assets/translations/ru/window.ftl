## The window and its menus

title-mk61 = Электроника МК-61
title-mk54 = Электроника МК-54
title-with-cartridge = { $model } с картриджем
drop-here = Отпустите файл, чтобы открыть
clipboard = буфер обмена
menu-file = Файл
menu-open = Открыть…
menu-open-steps = Открыть только шаги…
menu-recent = Недавние файлы
menu-forget-recent = Очистить список
menu-undo = Отменить
menu-undo-deed = Отменить { $deed }
menu-undo-load = Отменить загрузку
menu-redo = Повторить
menu-redo-deed = Повторить { $deed }
deed-key = нажатие
deed-keys = ввод
deed-move = ход
deed-edit = правку
deed-angle = переключение Р–ГРД–Г
deed-step = шаг отладчика
deed-rewind = перемотку
deed-load = загрузку
deed-model = смену модели
deed-switchoff = выключение
menu-saves = Сохранения…
menu-export = Экспорт…
menu-settings = Настройки…
menu-quit = Выход
menu-calculator = Калькулятор
menu-copy = Копировать X
menu-paste = Вставить число, клавиши или листинг
menu-keys = Набрать клавиши…
menu-turbo = Турбо
menu-power = Питание
menu-angle = Переключить единицы углов
menu-rom = Установить ПЗУ…
menu-view = Вид
menu-compact = Только калькулятор
menu-language = Язык · Language
menu-theme = Тема
menu-follow-system = Как в системе
menu-light = Светлая
menu-dark = Тёмная
menu-help = Справка
menu-lesson = Уроки
menu-shortcuts = Горячие клавиши
menu-about = О программе

## The rail and the panels

rail-hunter = Охота
rail-hunter-tip = Начать новую «Охоту на медведя»
panel-game = Игра
panel-game-tip = Подсказки, поле и описание загруженной программы
panel-library = Библиотека
panel-library-tip = Готовые игры и программы
panel-registers = Регистры
panel-registers-tip = Стек и регистры памяти
panel-program = Программа
panel-program-tip = Шаги программы и редактор
panel-debugger = Отладчик
panel-debugger-tip = Шаги вперёд и назад, точки останова и трассировка
panel-chips = Микросхемы
panel-chips-tip = Пять микросхем и проходящее через них кольцо
panel-help = Справка
panel-help-tip = Уроки и горячие клавиши
panel-close = Закрыть панель «{ $panel }»
panel-tab = Вкладка «{ $panel }»

## The status bar

engine-builtin = Встроенный движок
engine-chips = Микросхемы К145
engine-reference = Микросхемы К145, эталонный движок
status-get-rom = Установить ПЗУ…
status-use-chips = На микросхемы
status-inexact = Этой программе нужны микросхемы
status-moving = Движок сменится, когда калькулятор остановится
status-fallback = Микросхемы К145, интерпретатор: { $reason }
status-off = Выключен
status-paused = Пауза; С/П — продолжить
status-running = Счёт идёт { $time }
status-stop = Остановить
status-waiting = { $count ->
        [one] { $count } клавиша ждёт
        [few] { $count } клавиши ждут
       *[many] { $count } клавиш ждут
    } останова; С/П — остановить
status-undo = Отменить
status-redo = Повторить
status-details = Подробнее
status-unsaved = Работа не сохранена; пробуем снова
status-fault = Строка { $line }: { $cause }
status-cartridge = Картридж, стр. { $page }
status-cartridge-tip = Этой программе нужен картридж, поэтому на настоящем калькуляторе она не пойдёт. Страниц в нём: { $count }, счёт с нуля.
status-page-name = Эта страница называется { $name }.
status-turbo-tip = Считать быстрее настоящей машины. То же делают щелчок по индикатору и клавиша T
status-speed = Скорость: от настоящей до предельной
status-real-time = реальное время
status-flat-out = предел
status-reached = Достигнутая скорость: во сколько раз быстрее настоящей машины
status-time = Сколько времени с момента включения считал бы настоящий калькулятор
said-opened = Открыто: { $title }
said-opened-steps = Загружены шаги: { $title }; регистры не тронуты
said-undone = Вы отменили { $deed }
said-load-undone = Калькулятор возвращён в прежнее состояние
said-nothing-to-undo = Отменять нечего
said-no-take-back = Здесь ход вернуть нельзя
said-redone = Вы повторили { $deed }
said-nothing-to-redo = Повторять нечего
said-made-room = В сохранениях нет места, и самое старое «{ $name }» удалено
said-copied = Скопировано: { $number }
said-x-is-secret = Сейчас игра держит X в секрете
said-nothing-to-copy = X можно скопировать, когда индикатор горит
said-saved = Сохранено: { $name }
said-exported = Записано: { $name }
said-rom-installed = ПЗУ установлено
said-lesson-cleared = Память очищена для урока; вернуть — в меню «Файл»
offer-chips = С ПЗУ считают сами микросхемы.
offer-download = Установить ПЗУ
offer-why = Устанавливает из сети ПЗУ микросхем, которое Феликс Лазарев опубликовал вместе с emu145. Без него считает встроенный движок.
offer-dismiss = Больше не предлагать

## Dialogs

dialog-ok = ОК
dialog-cancel = Отмена
dialog-close = Закрыть
dialog-replace = Заменить
dialog-keep = Оставить
report-error = Не получилось
report-warnings = Открыто с предупреждениями
report-copy = Копировать текст
open-title = Открыть программу
open-hint = Листинг в любой записи, программа на Python, пакет, снимок или сохранение.
open-drop-hint = Можно также перетащить файл в окно или вставить листинг.
open-action = Открыть
open-steps-title = Открыть только шаги
open-steps-hint = Заменяются только шаги. Регистры и стек остаются — так загружают следующую часть программы.
open-steps-action = Только шаги
keys-title = Набрать клавиши
keys-hint = Клавиши и числа так, как их печатают в описаниях. Они нажимаются по очереди, а программа остаётся.
keys-either = Это могут быть клавиши, которые нужно нажать, а может быть и программа взамен той, что в памяти.
keys-field = Клавиши
keys-count = Нажатий: { $count }
keys-press = Нажать
keys-open = Открыть программу
export-title = Экспорт программы
export-format = Формат
export-steps-only = В этом формате только шаги программы.
export-everything = В этом формате шаги, регистры и положение переключателя.
export-action = Записать
export-replace = Файл «{ $name }» уже есть.
listing-title = Сохранить листинг
browser-up = ↑ Выше
browser-home = Домашняя папка
browser-library = Мои программы
browser-path = Имя файла или путь
browser-empty = Папка пуста
browser-unreadable = Не удаётся прочитать папку: { $cause }
saves-title = Сохранения
saves-hint = Сохраняется весь калькулятор целиком, даже посреди счёта.
saves-name = Имя сохранения
saves-save = Сохранить
saves-load = Открыть
saves-delete = Удалить
saves-none = Сохранений пока нет
saves-replaced = Сохранено само
saves-keyed-in = Набрано вручную
saves-numbers = Числа в регистрах
saves-windows = Другие окна
saves-window = Окно { $number }
saves-window-text = Текст редактора в окне { $number }
saves-set-aside = Отложено или взято из копии
saves-session = Сеанс { $number }
saves-session-text = Текст редактора { $number }
saves-replace = Сохранение «{ $name }» уже есть.
saves-sure = Удалить «{ $name }» насовсем?
unrestored-title = Прошлый сеанс не восстановлен
unrestored-why = В прошлый раз окно зависло или закрылось само, и виной может быть открытая в нём программа. Сеанс сохранён в этом файле:
unrestored-leave = Не открывать
unrestored-restore = Всё же восстановить
unsaved-title = Работа не сохранена
unsaved-why = Если выйти сейчас, последние изменения в калькуляторе и в редакторе пропадут. Освободите место и повторите или отмените выход и запишите их на другой диск.
unsaved-retry = Повторить
unsaved-quit = Выйти без сохранения
age-now = только что
age-minutes = { $count } мин назад
age-hours = { $count } ч назад
age-days = { $count ->
        [one] { $count } день назад
        [few] { $count } дня назад
       *[many] { $count } дней назад
    }
settings-title = Настройки
settings-clock = Тактовая частота
settings-clock-unit = кГц
settings-clock-hint = Номинальная частота — 100 кГц; у настоящих экземпляров она различалась.
settings-afterglow = Послесвечение
settings-afterglow-unit = мс
settings-afterglow-hint = За какое время гаснет каждая вспышка индикатора во время счёта.
settings-zoom = Размер текста
settings-key-tips = Подсказки при наведении на клавиши
settings-any-key-stops = Любая клавиша останавливает программу
settings-any-key-stops-hint = Как на настоящей машине. Иначе её останавливает только С/П, а остальные клавиши ждут останова.
settings-defaults = По умолчанию
rom-title = Установить ПЗУ
rom-offer =
    mk61 работает и без ПЗУ, на своём встроенном движке. С ПЗУ эмулируются сами микросхемы К145 со всеми их причудами, а панель «Микросхемы» показывает их в работе. Программа и регистры переносятся сразу.

    ПЗУ — чужой труд, поэтому в mk61 оно не входит. Его опубликовал **Феликс Лазарев** вместе с эмулятором **emu145** (GPL-3.0), указав авторами **Я. К. Трохименко** и других.

    Три небольших файла скачиваются по этому адресу и проверяются по SHA-256:
rom-download = Установить из сети
rom-downloading = Идёт установка…
rom-in-use = ПЗУ уже используется.
rom-from-file = Установить из файла…
rom-file-title = Установить ПЗУ из файла
rom-file-hint = Выберите образ ПЗУ или зайдите в папку с тремя таблицами emu145.
rom-install = Установить

## The face

face-display = Индикатор
face-to-turbo = Реальное время. Щелчок включит турбо
face-to-real-time = Турбо. Щелчок вернёт реальное время
face-power = Выключатель питания
face-power-tip = Питание. Выключение стирает память, но это можно отменить
face-rad = Р: углы в радианах
face-grad = ГРД: углы в градах
face-deg = Г: углы в градусах
face-key = Клавиша { $key }
face-shortcut = На клавиатуре:

## What each key does: alone, after F and after К

key-digit = Цифра { $digit }
key-register = Регистр { $name } после x→П или П→x
key-f = Включает жёлтую функцию следующей клавиши
key-k = Включает синюю функцию следующей клавиши или косвенную адресацию
key-forward = На шаг вперёд по программе
key-forward-f = Дальше, если X < 0, иначе переход
key-back = На шаг назад по программе
key-back-f = Дальше, если X = 0, иначе переход
key-return = К шагу 00; в программе — возврат из подпрограммы
key-return-f = Дальше, если X ≥ 0, иначе переход
key-run = Пуск или останов программы
key-run-f = Дальше, если X ≠ 0, иначе переход
key-recall = Вызвать число из регистра в X
key-recall-f = Цикл: уменьшать R0 и повторять, пока он не исчерпан
key-store = Записать X в регистр
key-store-f = Цикл: уменьшать R1 и повторять, пока он не исчерпан
key-goto = Переход по двузначному адресу
key-goto-f = Цикл: уменьшать R2 и повторять, пока он не исчерпан
key-call = Выполнить один шаг; в программе — вызов подпрограммы
key-call-f = Цикл: уменьшать R3 и повторять, пока он не исчерпан
key-7-f = Синус
key-7-k = Целая часть
key-8-f = Косинус
key-8-k = Дробная часть
key-9-f = Тангенс
key-9-k = Большее из X и Y; ноль считается наибольшим
key-subtract = Вычитание: Y − X
key-subtract-f = Квадратный корень
key-divide = Деление: Y ÷ X
key-divide-f = Обратная величина
key-4-f = Арксинус
key-4-k = Модуль числа
key-5-f = Арккосинус
key-5-k = Знак числа: −1, 0 или 1
key-6-f = Арктангенс
key-6-k = Доли градуса — в минуты
key-add = Сложение: Y + X
key-add-f = Число π
key-add-k = Минуты — в доли градуса
key-multiply = Умножение: Y × X
key-multiply-f = Квадрат
key-1-f = e в степени X
key-2-f = Десятичный логарифм
key-3-f = Натуральный логарифм
key-3-k = Доли градуса — в минуты и секунды
key-swap = Обменять X и Y
key-swap-f = X в степени Y
key-swap-k = Минуты и секунды — в доли градуса
key-enter = Ввод: закончить число и поднять его в Y
key-enter-f = Вернуть предыдущий X
key-enter-k = Случайное число от 0 до 1
key-0-f = 10 в степени X
key-0-k = Нет операции
key-point = Десятичная запятая
key-point-f = Кольцевой сдвиг стека
key-point-k = Поразрядное И для X и Y
key-negate = Сменить знак
key-negate-f = Выйти из программирования в режим вычислений
key-negate-k = Поразрядное ИЛИ для X и Y
key-exponent = Ввод порядка
key-exponent-f = Режим программирования: клавиши пишутся в программу
key-exponent-k = Исключающее ИЛИ для X и Y
key-clear = Очистить X
key-clear-f = Отменить нажатие F
key-clear-k = Поразрядная инверсия X

## The guide

help-lesson = Уроки
help-keys = Горячие клавиши
help-about = О программе
help-keys-intro = Цифры и знаки понимаются по тому, что напечатано, а буквы — по месту на клавиатуре, поэтому годится любая раскладка и цифровой блок. **A**–**E** нажимают клавиши регистров a–e. Собственные клавиши игры важнее.
help-digits = Цифры
help-window = Окно
help-workbench = Отладчик и редактор
about =
    # mk61 { $version }
    Эмулятор программируемых микрокалькуляторов «Электроника МК-61», «МК-52» и «МК-54». Распространяется по лицензии MIT.

    ПЗУ в него не входит. Его опубликовал Феликс Лазарев вместе с emu145, указав авторами Я. К. Трохименко и других.

    «Охоту на медведя» придумал С. Ю. Храмов; наша следует варианту С. Р. Анварова.
about-words = Лицензии словарей «Эрудита»: OpenCorpora и SCOWL
about-fonts = Лицензии шрифтов
