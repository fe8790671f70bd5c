"""Objects, their allocation, and a mark-and-sweep collector.

An object is a header of -BIG times its kind, a count, and that many words. Nothing else in the heap is as low as -BIG,
so any number can be tested for being a handle. The collector therefore takes its roots straight from the registers of
the calls in progress, and an object's words need not be set before the next allocation. Objects never move.

A free run is a zero, a count, and the next run's address. A marked header is the next grey object's address times
KINDS, plus the kind.
"""

FIRST_ADDRESS = 2
KINDS = 100
LEAST_RUN = 4

# Objects come from `top`, which may rise as far as `limit`. That leaves two words to close the run with.
top: int
limit: int
# No object lies at or above this.
frontier: int
free_runs: int
allowance: int
grey: int


@inline
def kind(value: Word) -> Word:
    return Int if value < LEAST_HANDLE else heap[value / BIG] / -BIG


@inline
def is_a(value: Word, wanted: Word) -> bool:
    """Subclasses do not count."""
    return value >= LEAST_HANDLE and heap[value / BIG] == wanted * -BIG


@inline
def size(owner: Word) -> Word:
    return heap[owner / BIG + 1]


@inline
def word(owner: Word, position: int) -> Word:
    return heap[owner / BIG + 2 + position]


@inline
def set_word(owner: Word, position: int, value: Word) -> None:
    heap[owner / BIG + 2 + position] = value


@inline
def first_word(owner: Word) -> Word:
    """An address, which does not keep its object alive."""
    return owner / BIG + 2


def copy_words(source: int, target: int, count: int) -> None:
    """Between addresses, from the lowest up."""
    distance = target - source
    for address in range(source, source + count):
        heap[address + distance] = heap[address]


def filled(count: int, value: Word) -> Word:
    words = allocate(Tuple, count)
    for address in range(first_word(words), first_word(words) + count):
        heap[address] = value
    return words


def start() -> None:
    """An earlier run may have been stopped anywhere, so nothing that it left is trusted."""
    global top, limit, frontier, free_runs, allowance, raised
    for address in range(frontier):
        heap[address] = 0
    top = limit = free_runs = raised = 0
    frontier = FIRST_ADDRESS
    allowance = LEAST_ALLOWANCE


def allocate(new_kind: Word, count: int) -> Word:
    global top
    address = top
    top = address + count + 2
    if top > limit:
        address = find_room(address, count + 2)
    heap[address] = new_kind * -BIG
    heap[address + 1] = count
    return address * BIG


def find_room(unused: int, words: int) -> int:
    global top
    heap[unused] = 0
    heap[unused + 1] = limit - unused
    address = take_run(words) if allowance > 0 else 0
    if not address:
        collect()
        address = take_run(words)
        if not address:
            out_of_memory()
    top = address + words
    return address


def take_run(words: int) -> int:
    global limit, frontier, free_runs, allowance
    run = free_runs
    while run and heap[run + 1] < words:
        run = heap[run + 2]
    if run:
        free_runs = heap[run + 2]
        room = heap[run + 1]
    else:
        run = frontier
        room = words + LEAST_ALLOWANCE // 10
        if run + room + 2 > HEAP_WORDS:
            return 0
        frontier = run + room + 2
    limit = run + room
    allowance -= room
    return run


def collect() -> None:
    global grey
    grey = 0
    for position in range(len(variables)):
        mark(variables[position])
    for position in range(len(kept)):
        mark(kept[position])
    while grey:
        address = grey
        grey = heap[address] // KINDS
        for position in range(address + 2, address + 2 + heap[address + 1]):
            if heap[position] >= LEAST_HANDLE:
                mark(heap[position])
    sweep()


def mark(number: Word) -> None:
    global grey
    if number < LEAST_HANDLE:
        return
    address = number / BIG
    if address >= frontier or address != int(address) or heap[address] > -LEAST_HANDLE:
        return
    found = heap[address] / -BIG
    if found == Str or found == Float or found == Long:
        heap[address] = found
    else:
        heap[address] = grey * KINDS + found
        grey = address


def sweep() -> None:
    global frontier, free_runs, allowance
    free_runs = last_run = run = alive = 0
    address = FIRST_ADDRESS
    while address < frontier:
        if heap[address] <= 0:
            heap[address] = 0
            if not run:
                run = address
        else:
            heap[address] = heap[address] % KINDS * -BIG
            alive += heap[address + 1] + 2
            if run:
                heap[run + 1] = address - run - 2
                if heap[run + 1] >= LEAST_RUN:
                    heap[run + 2] = 0
                    if last_run:
                        heap[last_run + 2] = run
                    else:
                        free_runs = run
                    last_run = run
                run = 0
        address += heap[address + 1] + 2
    if run:
        frontier = run
    allowance = LEAST_ALLOWANCE + (alive + len(kept)) * ALLOWANCE_SHARE
