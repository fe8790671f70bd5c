# input: 1071 462
a = int(input("a"))
assert a > 0
b = int(input("b"))
assert b > 0
while b:
    a, b = b, a % b
print(a)
