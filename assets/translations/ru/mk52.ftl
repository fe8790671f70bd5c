## The MK-52's face

title-mk52 = Электроника МК-52
key-addr = A↑: взять из X адрес в ППЗУ
key-xfer = ↑↓: стереть, записать или считать по этому адресу, смотря по переключателям
face-ee-erase = С: ↑↓ стирает ППЗУ, а заодно и память калькулятора
face-ee-write = З: ↑↓ переносит программу или регистры в ППЗУ
face-ee-read = СЧ: ↑↓ считывает в калькулятор
face-ee-data = Д: ↑↓ работает с регистрами
face-ee-program = П: ↑↓ работает с программой
face-brp-off = БРП выключен, считывается ППЗУ
face-brp-1 = Считывается банк 1 БРП
face-brp-2 = Считывается банк 2 БРП
keys-lacking = На этом калькуляторе нет «{ $key }». Это есть у МК-52 или у его БРП.
deed-switch = переключение
deed-eeprom = действие с ППЗУ
saves-eeprom = ППЗУ до изменения

## The map of its EEPROM

panel-eeprom = ППЗУ
panel-eeprom-tip = Что записано в МК-52 и в его БРП
eeprom-needs-mk52 = У МК-52 есть память, которая не стирается при выключении, и сменные блоки с программами. На нём идёт всё, что идёт на МК-61.
eeprom-use-mk52 = Перейти на МК-52
eeprom-no-address = Адрес ещё не введён клавишей A↑
eeprom-would-erase = ↑↓ сотрёт по адресу { $address }
eeprom-would-write = ↑↓ запишет по адресу { $address }
eeprom-would-read = ↑↓ считает по адресу { $address }
eeprom-would-read-cartridge = ↑↓ считает из БРП по адресу { $address }
eeprom-row = Строка { $row }: адрес начинается с { $start }
eeprom-name = Имя для записи
eeprom-store-program = Записать программу
eeprom-store-data = Записать регистры
eeprom-anywhere = Запись пойдёт в свободные строки, если не выбрать строку на карте.
eeprom-at-row = Запись начнётся со строки { $row }.
eeprom-recall = Считать
eeprom-erase = Стереть
eeprom-rename = Щёлкните, чтобы переименовать
eeprom-new-name = Новое имя
eeprom-unnamed-program = Программа { $address }
eeprom-unnamed-data = Регистры { $address }
eeprom-damaged = { $name } (испорчено)
eeprom-damaged-tip = Часть этой записи стёрта или наложилась на другую.
eeprom-unlabelled = В серых строках есть что-то без имени. Если вы знаете адрес, добавьте его в список:
eeprom-address = Адрес в ППЗУ
eeprom-address-tip = Семь цифр: 1, четыре цифры первой ячейки и две — числа шагов
eeprom-note-program = Это программа
eeprom-note-data = Это регистры
eeprom-refused = Не получится: { $cause }.
eeprom-sure = Кое-что пропадёт
eeprom-loses = В строках, которые будут стёрты, есть запись «{ $name }».
eeprom-loses-unnamed = В строках, которые будут стёрты, есть что-то без имени.
eeprom-loses-steps = Программа, которая сейчас в калькуляторе, нигде не записана.
eeprom-loses-numbers = Сейчас в регистрах другие числа.
eeprom-write-over = Записать поверх
eeprom-open = Открыть образ…
eeprom-export = Экспорт образа…
eeprom-open-title = Открыть образ ППЗУ
eeprom-open-hint = 512 байт или текст из 1024 шестнадцатеричных цифр. Он заменит то, что записано сейчас.
eeprom-export-title = Экспорт образа ППЗУ
said-eeprom-opened = В ППЗУ теперь { $name }

## Its cartridges

brp-title = БРП, блок расширения памяти
brp-about = Заводские БРП — чужой труд, поэтому выбранные скачиваются из xoiss/mk52-soft.
brp-2 = Навигация по светилам
brp-3 = 60 программ по математике
brp-4 = 54 программы для здоровья, дома и игр
brp-5 = Вторая половина микросхемы БРП-4, в продажу не поступала
brp-open = Дамп из файла…
brp-open-title = Вставить БРП
brp-open-hint = Дамп одного банка или обоих, двоичный или шестнадцатеричный.
brp-remove = Вынуть
brp-address = Адрес в БРП
brp-read = Считать из банка { $bank }
brp-no-titles = По названиям известны только программы БРП-4. Для этого БРП введите адрес из его руководства.
brp-find = Найти программу
said-brp-inserted = Вставлен { $name }

## Every day, on any model

panel-tape = Лента
panel-tape-tip = Всё, что набрано, и каждый результат
tape-empty = Здесь появится то, что вы наберёте. Нажатие на результат вернёт его в X.
tape-copy = Копировать ленту
tape-copied = Скопировано строк: { $count }
tape-clear = Очистить ленту
tape-recall = Вернуть { $number }
menu-stack = Стек под индикатором
menu-sound = Звук
face-stack = Стек
settings-clicks = Щелчок клавиш
settings-chimes = Сигнал в конце долгого счёта
settings-vibrates = Вибрация клавиш
browser-no-match = Таких имён здесь нет
help-typing = Пока набирается число, **E** начинает его порядок, как в `1.5e-3`, а **Backspace** стирает одну цифру.
welcome-hunter = Сыграть в «Охоту»
welcome-library = Открыть библиотеку
welcome-course = Научиться считать
