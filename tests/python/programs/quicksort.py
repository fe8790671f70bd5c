COUNT = 500


def sort(items: list[int], first: int, last: int) -> None:
    if first >= last:
        return
    pivot = items[(first + last) // 2]
    left, right = first, last
    while left <= right:
        while items[left] < pivot:
            left += 1
        while items[right] > pivot:
            right -= 1
        if left <= right:
            items[left], items[right] = items[right], items[left]
            left += 1
            right -= 1
    sort(items, first, right)
    sort(items, left, last)


numbers = [(i * 7919 + 13) % 1009 for i in range(COUNT)]
sort(numbers, 0, COUNT - 1)
print(numbers[0], numbers[COUNT // 2], numbers[-1])
