LIMIT = 10_000
is_crossed = [False] * (LIMIT + 1)
count = 0
for number in range(2, LIMIT + 1):
    if not is_crossed[number]:
        count += 1
        for multiple in range(number * number, LIMIT + 1, number):
            is_crossed[multiple] = True
print(count, "primes")
