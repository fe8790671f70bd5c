"""Writes random programs in the subset. Half are small enough to have a chance of fitting the calculator."""

LARGE = (99_999_999, 99_999_998, 50_000_000, 10_000_000, 9_999_999, 12_345_678, 1000, 20_000)


class Writer:
    def __init__(self, chance):
        self.chance = chance
        self.size = chance.choice((1, 1, 1, 2, 3, 4))
        self.lines = ["import math, random"]
        self.inputs = []
        self.readable, self.writable = [], []
        self.lists, self.tables, self.grids = {}, {}, []
        self.functions = []
        self.names = 0
        self.results = None

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def sometimes(self, share):
        return self.chance.random() < share

    def constant(self):
        if self.sometimes(0.07):
            return self.chance.choice(LARGE) * self.chance.choice((1, -1))
        return self.chance.randint(-9, 12) if self.sometimes(0.8) else self.chance.randint(-300, 300)

    def leaf(self):
        return self.chance.choice(self.readable) if self.readable and self.sometimes(0.7) else f"({self.constant()})"

    def index(self, length, depth):
        if self.sometimes(0.4):
            return str(self.chance.randrange(-length, length))
        if self.sometimes(0.02):
            return self.leaf()
        return f"{self.number(depth)} % {length}" + self.chance.choice(("", "", f" - {length}"))

    def item(self, lists, depth):
        if self.grids and self.sometimes(0.4):
            return f"{self.chance.choice(self.grids)}[{self.index(2, depth)}][{self.index(3, depth)}]"
        name = self.chance.choice(sorted(lists))
        return f"{name}[{self.index(lists[name], depth)}]"

    def divisor(self, depth):
        if self.sometimes(0.6):
            return f"({self.constant() or 7})"
        return self.number(depth) if self.sometimes(0.1) else f"({self.number(depth)} or 3)"

    def call(self, function, depth):
        name, parameters, _, is_recursive = function
        arguments = [self.number(depth) if kind == "number" else "shared" for kind in parameters]
        if is_recursive:
            arguments[0] = f"{arguments[0]} % 4"
        return f"{name}({', '.join(arguments)})"

    def number(self, depth):
        if depth <= 0 or self.sometimes(0.15):
            return self.leaf()
        inner = depth - 1

        def a():
            return self.number(inner)

        forms = [
            lambda: f"({a()} + {a()})",
            lambda: f"({a()} - {a()})",
            lambda: f"({a()} {self.chance.choice('+-*')} {a()})",
            lambda: f"({a()} // {self.divisor(inner)})",
            lambda: f"({a()} % {self.divisor(inner)})",
            lambda: f"(-{a()})",
            lambda: f"abs({a()})",
            lambda: f"{self.chance.choice(('min', 'max'))}({a()}, {a()})",
            lambda: f"({a()} if {self.test(inner)} else {a()})",
            lambda: f"({a()} {self.chance.choice(('and', 'or'))} {a()})",
            lambda: f"int({self.test(inner)})",
            lambda: f"({self.leaf()} ** {self.chance.choice(('2', '3', '0', f'({self.leaf()} % 3)'))})",
            lambda: f"{self.chance.choice(('int', 'math.floor', 'math.ceil'))}({a()} / 4)",
        ]
        if self.size > 1:
            # Draws that can come out only one way.
            forms.append(lambda: self.chance.choice(("random.randint(3, 3)", "int(random.random())")))
        if self.lists or self.tables:
            forms += [lambda: self.item(self.lists | self.tables, inner)] * 3
        if self.lists:
            forms.append(
                lambda: f"{self.chance.choice(('len', 'sum', 'max'))}({self.chance.choice(sorted(self.lists))})"
            )
        single = [function for function in self.functions if function[2] == 1]
        if single:
            forms += [lambda: self.call(self.chance.choice(single), inner)] * 3
        return self.chance.choice(forms)()

    def balanced(self, depth):
        """Needs `depth` + 1 levels of stack."""
        if depth == 0:
            return self.leaf()
        return f"({self.balanced(depth - 1)} {self.chance.choice('+--')} {self.balanced(depth - 1)})"

    def test(self, depth):
        def sign():
            return self.chance.choice(("<", "<=", ">", ">=", "==", "!="))

        def a():
            return self.number(depth - 1)

        forms = [
            lambda: f"{a()} {sign()} {a()}",
            lambda: f"{a()} {sign()} {self.chance.randint(-1, 2)}",
            lambda: f"{a()} % {self.chance.choice((2, 2, 3, -4, 100))} {sign()} {self.chance.randint(0, 1)}",
            lambda: f"{a()} {sign()} {a()} {sign()} {a()}",
            lambda: f"{a()} {self.chance.choice(('in', 'not in'))} (0, {self.constant()}, 3)",
            lambda: f"not {a()}",
        ]
        if depth > 0:
            forms.append(lambda: f"{self.test(depth - 1)} {self.chance.choice(('and', 'or'))} {self.test(depth - 1)}")
        return f"({self.chance.choice(forms)()})"

    def value(self):
        if self.size > 1 and self.sometimes(0.04):
            return self.balanced(self.chance.randint(3, 5))
        return self.number(self.chance.randint(0, min(self.size + 1, 3)))

    def say(self, indent, line):
        self.lines.append("    " * indent + line)

    def block(self, indent, depth, in_loop):
        for _ in range(self.chance.randint(1, self.size + 1)):
            self.statement(indent, depth, in_loop)

    def loop(self, indent, depth):
        name, kind = self.fresh("i"), self.chance.randrange(6)
        rounds = f"{self.leaf()} % 5" if self.sometimes(0.5) else str(self.chance.randint(0, 4))
        if kind == 0:
            self.say(indent, f"{name} = {rounds}")
            self.say(indent, f"while {name}{self.chance.choice(('', ' > 0'))}:")
            self.say(indent + 1, f"{name} -= 1")
        elif kind == 1 and self.lists:
            self.say(indent, f"for {name} in {self.chance.choice(sorted(self.lists))}:")
        else:
            ranges = (
                rounds,
                rounds,
                f"{rounds}, 0, -1",
                f"-2, {rounds}, 2",
                f"1, {rounds} - 2, {self.leaf()} % 3 * 2 - 1",
            )
            self.say(indent, f"for {name} in range({self.chance.choice(ranges)}):")
        self.readable.append(name)
        self.block(indent + 1, depth - 1, in_loop=True)
        self.readable.pop()
        if self.sometimes(0.1):
            self.say(indent, "else:")
            self.statement(indent + 1, 0, in_loop=False)

    def statement(self, indent, depth, in_loop):
        kind = self.chance.randrange(14 if depth > 0 else 9)
        target = self.item(self.lists, 1) if self.lists and self.sometimes(0.3) else self.chance.choice(self.writable)
        if kind < 2:
            self.say(indent, f"{target} = {self.value()}")
        elif kind < 4:
            # The oracle reads the target again, which must change nothing.
            target = self.chance.choice(self.writable) if "f" in target.replace("if", "") else target
            operator = self.chance.choice(("+=", "-=", "*=", "//=", "%="))
            self.say(indent, f"{target} {operator} {self.divisor(1) if operator in ('//=', '%=') else self.value()}")
        elif kind == 4:
            pair = (
                f"divmod({self.value()}, {self.divisor(0)})"
                if self.sometimes(0.4)
                else f"{self.value()}, {self.value()}"
            )
            self.say(indent, f"{target}, {self.chance.choice(self.writable)} = {pair}")
        elif kind == 5 and self.functions:
            function = self.chance.choice(self.functions)
            targets = "".join(f"{self.chance.choice(self.writable)}, " for _ in range(function[2]))
            self.say(indent, (f"{targets[:-2]} = " if targets else "") + self.call(function, 1))
        elif kind == 6 and (in_loop or self.results is not None):
            self.say(indent, f"if {self.test(1)}:")
            self.say(indent + 1, self.chance.choice(("break", "continue")) if in_loop else self.returning())
        elif kind == 7 and self.sometimes(0.2):
            self.say(indent, f"assert {self.leaf()} {self.chance.choice(('> -3', '>= 0', '> 0', '!= 0', '< 200'))}")
        elif kind < 9:
            values = [
                self.value() if self.sometimes(0.8) else self.test(0)
                for _ in range(self.chance.randint(1, self.size + 1))
            ]
            self.say(indent, f"print({', '.join(values)})")
        elif kind < 12:
            self.loop(indent, depth)
        else:
            for word in ("if", "elif", "else")[: self.chance.randint(1, 3)]:
                self.say(indent, f"{word} {self.test(self.size // 2 + 1)}:" if word != "else" else "else:")
                self.block(indent + 1, depth - 1, in_loop)

    def returning(self):
        return f"return {', '.join(self.value() for _ in range(self.results))}".rstrip()

    def function(self):
        outer = self.readable, self.writable, self.lists
        is_recursive, self.results = self.sometimes(0.3), self.chance.choice((0, 1, 1, 1, 2, 5))
        parameters = [self.fresh("p") for _ in range(self.chance.randint(1, self.size + 2))]
        kinds = ["number"] * len(parameters)
        changed = self.chance.sample(self.writable, self.chance.randint(0, 1))
        self.readable, self.writable = self.readable + parameters, changed + parameters[is_recursive:]
        self.lists = dict(self.lists)
        if "shared" in self.lists and self.sometimes(0.5):
            parameters, kinds = [*parameters, "given"], [*kinds, "list"]
            self.lists["given"] = self.lists["shared"]
        function = (self.fresh("f"), kinds, self.results, is_recursive)
        self.say(0, f"def {function[0]}({', '.join(parameters)}):")
        for name in changed:
            self.say(1, f"global {name}")
        self.variables(1, self.chance.choice((1, 1, 2, 16)) if self.size > 1 else 1, "v")
        if self.size > 1 and self.sometimes(0.3):
            self.say(1, f"own = [{self.leaf()}, {self.leaf()}]")
            self.lists["own"] = 2
        if is_recursive:
            self.say(1, f"if {parameters[0]} > 0:")
            arguments = [f"{parameters[0]} - 1"] + [
                self.number(1) if kind == "number" else "given" for kind in kinds[1:]
            ]
            targets = ", ".join(self.chance.choice(self.writable) for _ in range(self.results))
            self.say(2, (f"{targets} = " if targets else "") + f"{function[0]}({', '.join(arguments)})")
        self.block(1, 1, in_loop=False)
        if len(self.writable) > 15:
            self.say(1, f"print({' - '.join(self.writable)})")
        self.say(1, self.returning())
        self.readable, self.writable, self.lists = outer
        self.functions.append(function)
        self.results = None

    def variables(self, indent, count, stem):
        for _ in range(count):
            name = self.fresh(stem)
            if indent == 0 and self.sometimes(0.8):
                self.inputs.append(str(self.constant()))
                self.say(0, f'{name} = int(input("{name}?"))')
            else:
                self.say(indent, f"{name} = {self.number(1 if indent else 0)}")
            self.readable, self.writable = [*self.readable, name], [*self.writable, name]

    def program(self):
        self.variables(0, 18 if self.size > 1 and self.sometimes(0.2) else self.chance.randint(1, 3), "g")
        if self.sometimes(0.15 * self.size + 0.1):
            length = self.chance.choice((2, 3, 5, 17)[: self.size + 1])
            forms = (f"[{self.leaf()}] * {length}", f"[{self.leaf()} + k for k in range({length})]")
            self.say(0, f"shared = {self.chance.choice(forms)}")
            self.lists["shared"] = length
            if self.sometimes(0.3):
                self.say(0, "grid = [[1] * 3 for _ in range(2)]")
                self.grids.append("grid")
        if self.sometimes(0.2):
            self.say(0, f"TABLE = ({self.constant()}, {self.constant()}, {self.constant()})")
            self.tables["TABLE"] = 3
        for _ in range(self.chance.randint(0, self.size) if self.size > 1 or self.sometimes(0.5) else 0):
            self.function()
        self.block(0, 2, in_loop=False)
        self.say(0, f"print({', '.join(self.writable)})")
        for name in self.lists:
            self.say(0, f"for item in {name}:\n    print(item)")
        return "\n".join(self.lines) + "\n"
