# input: 42 2017
a = int(input("a"))
assert a > 0
modulus = int(input("Modulus"))
assert modulus > 0
b, x, y = modulus, 1, 0
while b:
    quotient, rest = divmod(a, b)
    a, b = b, rest
    x, y = y, x - quotient * y
print(x % modulus)
