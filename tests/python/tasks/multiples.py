# input: 20
# input: 1000
n = int(input("n"))
assert n <= 10000
total = 0
for i in range(n - 1, 0, -1):
    if i % 3 == 0 or i % 5 == 0:
        total += i
print(total)
