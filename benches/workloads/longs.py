total = 0
for power in range(100, 400, 2):
    number = 7**power + 3**power - 49
    while number:
        total += number % 5 == 4
        number //= 5
print(total)
