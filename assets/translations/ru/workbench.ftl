bench-off = Калькулятор выключен.
bench-line = строка { $line }
secret-show = Подсмотреть
secret-hide = Скрыть секреты

## Регистры

registers-counter = Счётчик
registers-returns = Стек возвратов
registers-returns-tip = Пять адресов возврата, начиная с последнего. В/О переходит на шаг, следующий за первым из них.
registers-x2-tip = Экранный регистр: копия X, которую возвращают запятая и ВП.
registers-hint = Нажмите на число, чтобы изменить его.
registers-working = Менять регистры можно на останове или в паузе.
registers-editing = Enter или Tab — записать, Esc — отменить. A–F считаются цифрами: 8.AD
registers-secret = Часть регистров игра держит в секрете.
registers-malformed = «{ $text }» — не число. Пишите так: -12,5, 1e-3 или 8.AD
registers-out-of-range = «{ $text }» вне диапазона: от 1e-99 до 9,9999999e99.
registers-not-an-address = «{ $text }» — не шаг программы. Пишите так: 07.
registers-watch = Пауза при изменении
variables-registers = Регистры и стек
variables-python = Переменные
variables-words = Слова
variables-calls = Текущие вызовы
variables-top-level = (верхний уровень)
variables-more-calls = и ещё { $count }
variables-in-a-pause = Локальные переменные и вызовы видны в паузе на строке.
variables-secret = Слова картриджа выдали бы секрет игры.

## Программа

program-steps = Шаги
program-editor = Редактор
program-notation = Нотация
program-notation-mk61 = МК-61
program-notation-b334 = Б3-34
program-notation-ascii = Латиница

steps-used = Занято шагов: { $used } из { $all }
steps-reset-counts = Сбросить счёт
steps-tip = Выполнен { $count } { $count ->
        [few] раза
       *[other] раз
    }. Щелчок ставит точку останова, правая кнопка открывает меню.
steps-run-here = Выполнить до этого шага
steps-go-here = Поставить счётчик сюда
steps-page = Страница
steps-page-before = Предыдущая страница
steps-page-after = Следующая страница
steps-page-is-in = (в калькуляторе)
steps-secret = Текущий шаг и число выполнений выдали бы секрет игры.

editor-text = Листинг
editor-example =
    ; Листинг выглядит так: n!
    {"        "}П0 1
    снова:  ИП0 ×
    {"        "}FL0 снова
    {"        "}С/П
editor-load = Загрузить
editor-load-tip = Загрузить листинг из редактора в калькулятор, сохранив регистры
editor-load-in-place = Загрузить, сохранив счётчик и регистры
editor-loaded-in-place = Загружено шагов: { $count }
editor-loaded = { $count ->
        [one] Загружен { $count } шаг
        [few] Загружено { $count } шага
       *[other] Загружено { $count } шагов
    }. С/П запустит программу с адреса 00.
editor-not-loaded = В листинге ошибка, поэтому он не загружен.
editor-undo = Отменить правку
editor-redo = Повторить правку
editor-save = Сохранить
editor-save-as = Сохранить как…
editor-new = Новый листинг
editor-new-python = Новая программа на Python
editor-python-example = 
    # Так выглядит Python: n!
    n = int(input("n"))
    product = 1
    for i in range(1, n + 1):
    {"    "}product *= i
    print(product)
editor-read = Прочитать из калькулятора
editor-more = Ещё
editor-files = Файлы программы
editor-kind-listing = Шаги калькулятора
editor-take-example = Начать с примера
editor-folded = Очень длинная строка показана не целиком. Многоточие в её конце заменяет остаток, который сохраняется.
editor-no-folder = У этих файлов нет папки. Загрузите их, и «Файл → Экспорт» сохранит всё в одном zip-архиве.
editor-numeric = Числовой уровень
editor-numeric-tip = Все значения — числа самого калькулятора, поэтому программа мала и быстра.
editor-objects = Уровень объектов — { $why }
editor-objects-tip = Строки, списки и длинные целые хранятся в куче картриджа, которого у настоящего калькулятора нет. Щёлкните, чтобы перейти к строке.
editor-objects-size = Нужен картридж, страниц: { $pages }
editor-find = Найти
editor-no-file = без файла
editor-saved = Файл { $file } сохранён.
editor-cancel = Отмена
editor-exists = Затереть изменения, внесённые в файл { $file } другой программой?
editor-overwrite = Заменить
editor-changed = Файл { $file } изменён в другой программе.
editor-changed-too = Файл { $file } изменён в другой программе. Если перечитать его, ваши несохранённые правки пропадут.
editor-reload = Перечитать и загрузить
editor-keep = Оставить мой текст
editor-unsaved = В этом листинге есть несохранённые правки.
editor-other-program = В калькуляторе теперь другая программа, а в этом листинге есть несохранённые правки.
editor-replace = Заменить листинг
editor-fault = Строка { $line }: { $message }
editor-room = { $used } { $used ->
        [one] шаг
        [few] шага
       *[other] шагов
    }, свободно { $left }
editor-is-loaded = в калькуляторе
editor-differs = ещё не загружен
editor-fits = Шагов: { $used } из { $all }; пойдёт на настоящем калькуляторе
editor-cartridge = Нужен картридж: шагов { $used } против { $all }, страниц: { $pages }
editor-cartridge-short = Шагов: { $used } из { $all }, но нужен картридж
editor-margin = Точка останова на { $address }
find-field = Что искать
find-count = { $number } из { $all }
find-none = не найдено
find-next = Следующее (Enter)
find-previous = Предыдущее (Shift+Enter)
find-close = Закрыть поиск (Esc)

## Reading, changing and shrinking

program-explain = Разбор
steps-hint-touch = Долгое нажатие на шаг вставляет, удаляет и переносит шаги.
steps-hint = Наведите на шаг, чтобы узнать, что он делает. Правая кнопка вставляет, удаляет и переносит шаги.
steps-insert = Вставить шаги…
steps-delete = Удалить шаги…
steps-move = Перенести шаги…

uses-name = Имя регистра
uses-name-hint = дайте ему имя
uses-close = Закрыть сведения о регистре
uses-none = ни один шаг его не использует
uses-on-page = На странице { $page }: { $uses }
uses-odd-name = Для листинга такое имя не годится, но в формулах оно будет.

explain-empty = Разбирать пока нечего. Откройте или наберите программу.
explain-secret = Место, где стоит программа, выдало бы секрет игры.
explain-formulas = Формулы
explain-chart = Блок-схема
explain-more = Сохранить или скопировать разбор
explain-save-chart = Сохранить блок-схему…
explain-copy = Скопировать формулы
explain-copied = Формулы скопированы.
chart-title = Сохранить блок-схему в SVG

rearrange-first = Шаги с
rearrange-last = по
rearrange-before = Поставить перед шагом
rearrange-steps = Шаги для вставки
rearrange-takes-jumps = Переходы на { $address } ведут на новые шаги
rearrange-insert = Вставить
rearrange-delete = Удалить
rearrange-move = Перенести
rearrange-anyway = Всё равно изменить
rearrange-too-long = Листинг не поместится (лишних шагов: { $count }) и откроется в редакторе.
rearrange-stale = Текст в редакторе даёт другие шаги. Сначала загрузите его или считайте из калькулятора.
rearrange-refused = Пока нельзя: { $cause }.
rearrange-labels = Переписать с метками
renumber-offer = Шаги сдвинулись, а записанные адреса — нет.
renumber = Исправить адреса
renumber-the-rest = Исправить остальные
renumber-not = Оставить

shrink = Сжать
shrink-tip = Найти более короткие шаги, которые делают то же самое
shrink-only-x = При остановке мне нужен только X
shrink-only-x-tip = Тогда Y, Z, T и X1 при остановке могут отличаться, если дальше они не нужны, и сократить удаётся больше.
shrink-searching = Идёт поиск…
shrink-nothing = Ничего короче не найдено.
shrink-obstacle = Мешает: { $cause }
shrink-apply = Переписать { $steps } и выиграть { $count }
shrink-apply-all = Применить всё и выиграть { $count }
shrink-applied = Выиграно шагов: { $count }. Осталось загрузить листинг в калькулятор.
said-refused = { $file } не загружен. Он открыт в редакторе на месте ошибки.
said-refused-paste = Вставленный текст не загружен. Он в редакторе, ошибки отмечены.

## Отладчик

debug-secret = Отладчик выдал бы секрет игры, поэтому он отключён.
debug-run = ▶ Пуск
debug-run-tip = Запустить программу или продолжить после паузы
debug-pause = Пауза
debug-pause-tip = Приостановить перед следующим шагом
debug-into = Шаг
debug-into-tip = Выполнить один шаг, заходя в подпрограммы
debug-over = Обход
debug-over-tip = Выполнить один шаг или подпрограмму целиком
debug-out = Выход
debug-out-tip = Выполнять до возврата из подпрограммы
debug-back = Назад
debug-back-tip = Отменить один шаг
debug-toggle-tip = Поставить или снять точку останова на текущем шаге
debug-singly = По шагам
debug-singly-tip = Двигаться по шагам калькулятора, а не по строкам Python
debug-idle = Останов. Следующий шаг — { $address }.
debug-error = Останов с ЕГГОГ. Следующий шаг — { $address }.
debug-busy = Обрабатывает клавишу…
debug-running = Идёт счёт…
debug-programming = Режим ПРГ. Выход из него — F АВТ.
debug-paused = Пауза перед { $step }
debug-line = строкой { $line }
debug-rewound = Отмотано к { $step }
debug-hit-address = Точка останова перед { $step }
debug-hit-error = { $step } сейчас вызовет ЕГГОГ
debug-hit-change = { $trigger } изменился. Дальше { $step }
debug-hit-condition = Перед { $step }: { $trigger }
debug-timeline = Шкала времени
debug-timeline-tip = Выполнено шагов: { $position } из { $end }. Потяните, чтобы отмотать.
debug-forward = Вперёд на один отмотанный шаг
debug-present = Вернуться в настоящее
debug-trace = Трасса
debug-breakpoints = Точки останова{ $count ->
        [0] {""}
       *[other] {" "}{ $count }
    }
debug-stopwatch = Секундомер { $time }
debug-stopwatch-tip =
    Время счёта по часам калькулятора. Щелчок сбрасывает его.
    Последний запуск: { $run } (циклов: { $cycles }).

trace-empty = Здесь появятся выполненные шаги и X после каждого. Нажмите на шаг, чтобы вернуться к нему.
trace-tip = Шаг № { $number }. Щёлкните, чтобы вернуться к моменту перед ним.

breakpoints-new = Новая точка останова
breakpoints-hint = 12, метка, r3, x < 0
breakpoints-add = Добавить
breakpoints-remove = Убрать: { $name }
breakpoints-help = Укажите адрес, метку или «строка 7»; регистр или X2 — для паузы при его изменении; или условие вроде «r0 == 5 && x < 0». «12 если r0 == 5» объединяет их, а «12 если hits == 3» ждёт третьего раза.
breakpoints-at = На шаге { $place }
breakpoints-at-if = На шаге { $place }, если { $detail }
breakpoints-line = Место: { $place }
breakpoints-line-if = Место: { $place }, если { $detail }
breakpoints-change = Когда изменится { $detail }
breakpoints-condition = Когда { $detail }
breakpoints-error = Перед ЕГГОГ
breakpoints-hits = Срабатываний: { $count }

## Микросхемы

chips-need-rom = Здесь видно, как микросхемы К145 выполняют свой микрокод, поэтому нужно ПЗУ. Сейчас работает встроенный движок, а в нём микросхем нет.
chips-use = Перейти на микросхемы…
chips-secret = Микросхемы выдали бы секрет игры.
chips-tick = Такт
chips-tick-tip = Одна микрокоманда над одной тетрадой: 40 мкс
chips-cycle = Цикл
chips-cycle-tip = До конца команды, когда все слова сдвинутся на одно место: 42 такта
chips-play = ▶ Ход
chips-play-tip = Два цикла в секунду — в 300 раз медленнее, чем в жизни
chips-key = Клавиша
chips-key-tip = Нажать клавишу на копии и посмотреть, что с ней сделают микросхемы
chips-follow = Сброс
chips-follow-tip = Убрать копию и снова показывать калькулятор
chips-time =
    Цикл { $cycle }
    такт { $tick }
chips-key-down = нажата { $key }
chips-live = Калькулятор как он есть
chips-copy = Это копия: калькулятор не затронут
chips-legend = В каждом слове — регистр и семь шагов. В пяти словах ещё и стек, а в слове с ⚑ — метка, по которой микросхемы находят своё место.
chips-lane-register = регистр { $name }
chips-lane-stack = стек { $name }
chips-lane-marker = метка
chips-lane-spare = рабочее поле
chips-lane-steps = шаги { $steps }
chips-control = управление
chips-arithmetic = арифметика
chips-blue = синие функции
chips-flags-tip = В S и S1 по одной тетраде, L — перенос, а T означает, что при опросе найдена клавиша.
chips-r-tip = Рабочий регистр: 42 тетрады в трёх дорожках, справа налево. Тетрада ближайшего такта выделена.
chips-st-tip = Собственный стек процессора: 42 тетрады в трёх дорожках.
chips-m-tip = Слово кольца, которое сейчас проходит через процессор.
chips-command = Команда { $address }: { $parts }
chips-jump = переход на { $target }
chips-scan = опрос
chips-hold = R не меняется
chips-command-tip = Команда задаёт три синхропрограммы: для тактов 0–26, 27–35 и 36–41. При опросе читаются клавиши и горит индикатор.
chips-micro-tip = Микрокоманда ближайшего такта. Σ — выход сумматора, K — линии клавиатуры.
chips-nothing = ничего не делает
