numbers = [n * 7919 % 10_007 for n in range(900)]
for end in range(len(numbers) - 1, 0, -1):
    for i in range(end):
        if numbers[i] > numbers[i + 1]:
            numbers[i], numbers[i + 1] = numbers[i + 1], numbers[i]
print(numbers[:3], numbers == sorted(numbers))
