# input: 27
# input: 0
n = int(input("Start"))
assert n > 0, "the start must be positive"
steps, highest = 0, n
while n != 1:
    n = n // 2 if n % 2 == 0 else 3 * n + 1
    highest = max(highest, n)
    steps += 1
print(f"{steps} steps, reaching {highest}")
