"""Writes random programs about strings, lists, dicts, sets and long integers."""

import re

# A word in capitals stands for an expression of that type. SMALL is an int that is safe as a count or an index.
FORMS = {
    "SMALL": ["(INT % 7 - 2)", "len(STR) % 5", "len(INTS)", "int(BOOL)"],
    "INT": [
        *("(INT + INT)", "(INT - INT)", "(INT * INT)", "(INT // INT)", "(INT % INT)", "(-INT)", "abs(INT)", "(~INT)"),
        *("(INT & INT)", "(INT | INT)", "(INT ^ INT)", "(INT << SMALL * 9)", "(INT >> SMALL * 5)", "(INT % 999) ** 11"),
        *("pow(INT, abs(INT) % 300, 1000003)", "divmod(INT, INT)[BOOL]", "round(INT, -SMALL)", "INT.bit_length()"),
        *("math.gcd(INT, INT)", "math.isqrt(abs(INT))", "math.comb(40, SMALL * 4)", "int(str(INT)[::-1].strip('-'))"),
        *("int(STR, 36)", "int(hex(INT), 16)", "STR.find(STR)", "STR.rfind(STR, SMALL)", "STR.count(STR)"),
        *("ord(STR[SMALL])", "INTS[SMALL]", "sum(INTS)", "max(INTS)", "min(INTS, key=abs, default=INT)"),
        *(
            "INTS.index(INT)",
            "INTS.count(INT)",
            "DICT[STR]",
            "DICT.get(STR, INT)",
            "len(SET)",
            "(INT if BOOL else INT)",
        ),
        *("(INT or INT)", "sum(k * k for k in range(SMALL, 9))", "change(INT, STR)", "change(text=STR, number=INT)"),
    ],
    "STR": [
        *("(STR + STR)", "(STR * SMALL)", "STR[SMALL]", "STR[SMALL:]", "STR[:SMALL]", "STR[SMALL:SMALL:SMALL]"),
        *("STR[::-1]", "STR.upper()", "STR.lower()", "STR.title()", "STR.swapcase()", "STR.capitalize()"),
        *("STR.strip()", "STR.lstrip(STR)", "STR.rstrip(STR)", "STR.replace(STR, STR)", "STR.replace(STR, STR, SMALL)"),
        *("STR.center(SMALL * 3, '*')", "STR.zfill(SMALL * 2)", "STR.rjust(9)", "STR.join(STRS)", "STRS[SMALL]"),
        *("STR.partition(STR)[SMALL]", "str(ANY)", "repr(STR)", "bin(INT)", "oct(INT)", "chr(1072 + SMALL)"),
        *("format(INT, ',')", "format(INT, '+012d')", "format(INT, '#x')", "format(STR, '.^9.4')", "max(STRS)"),
        *("('%5d|%-4s|%r' % (INT, STR, ANY))", "'{1:>6}{0!r}{1}'.format(ANY, STR)", "f'{i1:_>14}{s1!r}{l1}'"),
    ],
    "BOOL": [
        *("(INT < INT)", "(INT >= INT)", "(INT == INT)", "(STR < STR)", "(ANY == ANY)", "(INTS <= INTS)", "(not ANY)"),
        *("(INT < INT <= INT)", "(STR in STR)", "(INT in INTS)", "(STR in DICT)", "(INT not in SET)", "(SET <= SET)"),
        *("STR.isdigit()", "STR.isalpha()", "STR.islower()", "STR.istitle()", "STR.startswith(STR)", "all(INTS)"),
        *("STR.endswith((STR, STR))", "any(k > INT for k in INTS)", "(BOOL and BOOL)", "isinstance(ANY, (int, list))"),
    ],
    "INTS": [
        *("[INT, INT, INT]", "(INTS + INTS)", "(INTS * SMALL)", "INTS[SMALL:SMALL]", "INTS[::SMALL]", "sorted(INTS)"),
        *("sorted(INTS, key=lambda k: k % 3, reverse=BOOL)", "list(range(SMALL, 9, SMALL))", "list(reversed(INTS))"),
        *("[k * INT for k in INTS if k % 2]", "list(map(len, STRS))", "list(filter(None, INTS))", "sorted(SET)"),
        *("list(DICT.values())", "[a - b for a, b in zip(INTS, INTS)]", "[*INTS, INT]", "[ord(c) for c in STR]"),
        *("list(itertools.accumulate(INTS))", "[sum(p) for p in itertools.combinations(INTS[:4], 2)]"),
    ],
    "STRS": [
        *("STR.split()", "STR.split(STR)", "STR.rsplit(STR, SMALL)", "list(STR)", "[STR, STR]", "sorted(STRS)"),
        *("list(DICT)", "sorted(DICT, key=lambda k: (len(k), k))", "[str(k) for k in INTS]", "sorted(set(STR))"),
        *("[w * k for k, w in enumerate(STRS[:4])]", "[''.join(p) for p in itertools.permutations(STR[:3])]"),
    ],
    "DICT": [
        *("{STR: INT, STR: INT}", "dict(zip(STRS, INTS))", "{w: len(w) for w in STRS}", "(DICT | DICT)"),
        *("dict(sorted(DICT.items()))", "dict.fromkeys(STRS, INT)", "DICT.copy()", "dict(collections.Counter(STR))"),
    ],
    "SET": [
        "{INT, INT}",
        "set(INTS)",
        "(SET | SET)",
        "(SET & SET)",
        "(SET - SET)",
        "(SET ^ SET)",
        "{k % 5 for k in INTS}",
    ],
    "ANY": ["INT", "STR", "BOOL", "INTS", "STRS", "DICT", "sorted(SET)", "(ANY, ANY)", "None", "list(DICT.items())"],
}
VARIABLES = {"INT": "i", "STR": "s", "INTS": "l", "STRS": "w", "DICT": "d", "SET": "e"}
# What is kept is cut short, so that no loop can make it huge.
STATEMENTS = [
    *(
        "i1 = INT % 10 ** 40",
        "i2 += INT // 10 ** SMALL_SIZE",
        "s1 = STR[:30]",
        "s2 = (s2 + STR)[-20:]",
        "l1 = INTS[:9]",
    ),
    *("l2 = l1", "w1 = STRS[:6]", "d1 = DICT", "e1 = SET", "i1, i2 = i2, i1", "i1, *l1 = INTS[:6]", "l1.append(INT)"),
    *("l2.insert(SMALL, INT)", "l1.extend(INTS[:3])", "print(l1.pop(SMALL))", "l2.remove(INT)", "l1.sort()"),
    *("l2.reverse()", "l1[SMALL] = INT", "l2[SMALL] -= INT", "l1[SMALL:SMALL] = INTS[:3]", "del l2[SMALL:SMALL]"),
    *("d1[STR] = INT", "d2[STR] = d2.get(STR, 0) + 1", "print(d1.pop(STR, None))", "d2.update(DICT)", "del d1[STR]"),
    *("d2.setdefault(STR, INT)", "e1.add(INT)", "e2.discard(INT)", "e2 |= SET", "print(ANY + ANY)"),
    *["print(ANY)", "print(ANY, ANY)", "print(*INTS, sep=STR)", "print(INT, end=STR)"] * 3,
]
HEADS = ["if BOOL:", "for i2 in INTS[:3]:", "for s2 in STR[:3]:", "for s2, i2 in list(DICT.items())[:3]:"]
TEXTS = ["", " ", "a", "b", "ab", "12", "-7", "a b  c", "Hello, World", " ёж и Уж ", "it's", "x\ty\n", "абракадабра"]
START = """\
import collections, itertools, math
def change(number, text="?"):
    global i1
    i1 = len(text)
    return number + i1
"""
WORD = re.compile(r"\b(SMALL_SIZE|" + "|".join(FORMS) + r")\b")


class ObjectWriter:
    def __init__(self, chance):
        self.chance = chance
        self.inputs = [str(self.whole()), chance.choice([text for text in TEXTS if "\n" not in text])]
        # Most mistakes are caught, so that the program gets further.
        self.is_careful = chance.random() < 0.7

    def whole(self):
        edge = self.chance.choice((10**4, 10**8, 10**12, 10**16, 2**32, 2**64)) + self.chance.randint(-2, 1)
        sizes = (self.chance.randint(0, 9), edge, self.chance.randrange(10 ** self.chance.randint(1, 30)))
        return self.chance.choice(sizes) * self.chance.choice((1, 1, -1))

    def literal(self, kind):
        def some(item):
            return [item() for _ in range(self.chance.randint(0, 5))]

        def text():
            return self.chance.choice(TEXTS)

        makers = {
            "SMALL": lambda: self.chance.randint(-2, 4),
            "INT": self.whole,
            "STR": text,
            "BOOL": lambda: self.chance.random() < 0.5,
            "INTS": lambda: some(self.whole),
            "STRS": lambda: some(text),
            "DICT": lambda: dict(zip(some(text), some(self.whole), strict=False)),
        }
        return f"set({self.literal('INTS')})" if kind == "SET" else f"({makers[kind]()!r})"

    def expression(self, kind, depth):
        if kind == "SMALL_SIZE":
            return str(self.chance.randint(0, 20))
        if kind == "ANY":
            return self.filled(self.chance.choice(FORMS[kind] if depth > 0 else FORMS[kind][:6]), depth - 0.5)
        if depth > 0 and self.chance.random() < (0.2 if kind == "SMALL" else 0.8):
            return f"({self.filled(self.chance.choice(FORMS[kind]), depth - 1)})"
        if kind in VARIABLES and self.chance.random() < 0.6:
            return f"{VARIABLES[kind]}{self.chance.randint(1, 2)}"
        return self.literal(kind)

    def filled(self, form, depth):
        return WORD.sub(lambda word: self.expression(word[0], depth), form)

    def block(self, count, depth):
        lines = []
        for _ in range(count):
            if depth and self.chance.random() < 0.2:
                statement = [self.filled(self.chance.choice(HEADS), 1), *indented(self.block(2, depth - 1))]
            else:
                statement = [self.filled(self.chance.choice(STATEMENTS), self.chance.randint(1, 3))]
            handler = ["except Exception as error:", "    print(type(error).__name__)"]
            lines += ["try:", *indented(statement), *handler] if self.is_careful else statement
        return lines

    def program(self):
        lines = [f"{stem}{n} = {self.literal(kind)}" for kind, stem in VARIABLES.items() for n in (1, 2)]
        lines += ["i1 = int(input())", "s1 = input()", *self.block(8, 2)]
        lines.append("print(i1, i2, s1, s2, l1, l2, w1, d1, d2, sorted(e1), sorted(e2))")
        return START + "\n".join(lines) + "\n"


def indented(lines):
    return [f"    {line}" for line in lines]
