# input: 5
SIZE = 8
columns = [0] * SIZE


def is_safe(row: int, column: int) -> bool:
    for earlier in range(row):
        if columns[earlier] == column or abs(columns[earlier] - column) == row - earlier:
            return False
    return True


def count(row: int, size: int) -> int:
    if row == size:
        return 1
    total = 0
    for column in range(size):
        if is_safe(row, column):
            columns[row] = column
            total += count(row + 1, size)
    return total


print("Solutions:", count(0, int(input("Size"))))
