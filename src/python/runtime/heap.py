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
def header_for(of_kind: Word) -> Word:
    return of_kind * -BIG


@inline
def header(value: Word) -> Word:
    """A small int has none, and gives word 0, which is never below zero."""
    return heap[int(address_of(value))]


@inline
def negated_kind(value: Word) -> Word:
    return header(value) / BIG


@inline
def kind(value: Word) -> Word:
    return Int if value < LEAST_HANDLE else -negated_kind(value)


@inline
def is_a(value: Word, wanted: Word) -> bool:
    """Subclasses do not count."""
    return header(value) == header_for(wanted)


@inline
def size(owner: Word) -> Word:
    return heap[address_of(owner) + 1]


@inline
def word(owner: Word, position: int) -> Word:
    return heap[address_of(owner) + 2 + position]


@inline
def set_word(owner: Word, position: int, value: Word) -> None:
    heap[address_of(owner) + 2 + position] = value


@inline
def first_word(owner: Word) -> Word:
    """An address, which does not keep its object alive."""
    return address_of(owner) + 2


@inline
def copy_here(source: int, target: int, count: int) -> int:
    """Between addresses, from the lowest up. Gives the address after the last copy."""
    into = target
    for address in addresses(source, count):
        heap[into] = heap[address]
        into = following(into)
    return into


def copy_words(source: int, target: int, count: int) -> None:
    copy_here(source, target, count)


@inline
def are_same_words(first: int, second: int, count: int) -> bool:
    """From two addresses."""
    other = second
    for address in addresses(first, count):
        if heap[address] != heap[other]:
            return False
        other = following(other)
    return True


def filled(count: int, value: Word) -> Word:
    words = allocate(Tuple, count)
    for address in addresses(first_word(words), count):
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


@inline
def claim(new_header: Word, count: int) -> Word:
    global top
    address = top
    top = address + (count + 2)
    if rarely(top > limit):
        address = find_room(address, count + 2)
    heap[address] = new_header
    heap[address + 1] = count
    return address * BIG


def new_object(new_header: Word, count: int) -> Word:
    return claim(new_header, count)


@inline
def allocate(new_kind: Word, count: int) -> Word:
    return new_object(header_for(new_kind), count)


@inline
def allocate_here(new_kind: Word, count: int) -> Word:
    """With no call, for the busiest routines."""
    return claim(header_for(new_kind), count)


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
        if run + room + 2 >= HEAP_WORDS:
            return 0
        frontier = run + room + 2
    limit = run + room
    allowance -= room
    return run


def collect() -> None:
    """MISSING is the lowest of the static objects, which need no marks."""
    global grey
    grey = 0
    for position in range(len(variables)):
        mark(variables[position])
    for position in range(len(kept)):
        mark(kept[position])
    while grey:
        address = grey
        grey = heap[address] // KINDS
        for position in addresses(address + 2, heap[address + 1]):
            number = heap[position]
            if LEAST_HANDLE <= number < MISSING:
                mark(number)
    sweep()


def mark(number: Word) -> None:
    global grey
    if number < LEAST_HANDLE:
        return
    address = number / BIG
    if address >= frontier or address != int(address) or heap[address] > -LEAST_HANDLE:
        return
    found = -(heap[address] / BIG)
    if found == Str or found == Float or found == Long:
        heap[address] = found
    else:
        heap[address] = grey * KINDS + found
        grey = address


def sweep() -> None:
    global frontier, free_runs, allowance
    free_runs = last_run = alive = 0
    address = FIRST_ADDRESS
    # A mark, at which the last run ends.
    heap[frontier] = 1
    while True:
        run = address
        while heap[address] <= 0:
            heap[address] = 0
            address = following(address)
            address += heap[address] + 1
        if address == frontier:
            break
        if address > run:
            heap[run + 1] = address - run - 2
            if heap[run + 1] >= LEAST_RUN:
                heap[run + 2] = 0
                if last_run:
                    heap[last_run + 2] = run
                else:
                    free_runs = run
                last_run = run
        heap[address] = header_for(heap[address] % KINDS)
        words = heap[address + 1] + 2
        alive += words
        address += words
    frontier = run
    allowance = LEAST_ALLOWANCE + (alive + len(kept)) * ALLOWANCE_SHARE
