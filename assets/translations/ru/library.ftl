library-tab-all = Все
library-tab-classics = Классика
library-tab-collections = Коллекции
library-tab-own = Ваши
library-all-collections = Все коллекции
library-all-sections = Все разделы
library-classics = Классика
library-classics-credit = Чужие программы из открытых коллекций на GitHub. Каждая скачивается при первом пуске.
library-get-index = Скачать список из 600 программ
library-everywhere = Искать во всей библиотеке
library-series = серия «{ $series }»
library-here = Скачана: открывается без сети

fetch-title = Из коллекции
fetch-under-way = Скачиваем…
fetch-again = Попробовать снова
fetch-edit = Открыть в редакторе
fetch-unfinished = Этот листинг опубликован с пропуском или опечаткой; что там должно быть, может сказать описание. Впишите нужное, сохраните и запустите снова.

start-new-game = Новая игра
start-title = Пуск
start-blanks = Эти числа описание оставляет на ваш выбор:
start-empty = не вводить
start-unread = Это не удалось разобрать, и набрано оно не будет:
start-then = Исходные данные будут набраны по описанию, а затем — { $keys }.
start-no-set-up = Исходных данных в описании не нашлось, поэтому будет нажато только { $keys }.
start-by-hand = Наберите недостающее сами, а затем нажмите { $keys }.
start-keep = Оставить числа, которые сейчас в калькуляторе
start-keep-hint = Следующая часть игры часто продолжает с регистрами предыдущей
start-keep-own = Снова ввести мои числа: { $registers }
said-given-again = Ваши числа снова в { $registers }
start-action = Запустить
start-key-rest = Набрать остальное
start-anyway = Всё равно запустить
start-read = Читать описание
start-read-hint = Открывает программу и описание, ничего не набирая

manual-press = Нажать { $keys }
manual-open = Открыть: { $title }
manual-start = Подготовить и начать
manual-start-alone = Только нажать { $keys }
manual-switch-touch = Игра читает переключатель углов: чтобы передвинуть его, коснитесь Р, ГРД или Г на калькуляторе.
manual-switch = Игра читает переключатель углов: { $rad } ставит его в Р, { $grad } — в ГРД, { $deg } — в Г.
manual-steady = Без мерцания
manual-steady-hint = Удерживает изображение, которое повторяет работающая программа, пока она не повторит другое
said-real-time = Эта игра идёт в реальном времени, поэтому турбо для неё выключено.

keys-more-marked = Отмечено ещё слов: { $count }
