# input: 18 12
a = int(input("a"))
assert a > 0
b = int(input("b"))
assert b > 0
product = a * b
while b:
    a, b = b, a % b
print(product // a)
