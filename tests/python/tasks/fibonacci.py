# input: 10
# input: 1
n = int(input("n"))
assert n > 0
a, b = 0, 1
for _ in range(n):
    a, b = b, a + b
print(a)
