def wins(stones, moves):
    if stones >= 70:
        return moves % 2 == 0
    if moves == 0:
        return False
    replies = [wins(stones + 1, moves - 1), wins(stones + 3, moves - 1), wins(stones * 2, moves - 1)]
    return any(replies) if moves % 2 else all(replies)


print([stones for stones in range(1, 70) if wins(stones, 10)])
