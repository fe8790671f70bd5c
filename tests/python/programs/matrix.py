a = [[1, 1], [1, 0]]
b = [[1, 0], [0, 1]]


def multiply_into(target, other):
    product = [[0] * 2 for _ in range(2)]
    for row in range(2):
        for column in range(2):
            for k in range(2):
                product[row][column] += target[row][k] * other[k][column]
    for row in range(len(target)):
        target[row][0], target[row][1] = product[row]


for _ in range(12):
    multiply_into(b, a)
for row in b:
    print(row[0], row[-1], sum(row), max(row))
