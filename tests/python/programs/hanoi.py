"""Recursion with a global, characters, and more arguments than the stack holds."""

moves = 0


def carry(disks, source, target, spare, depth):
    global moves
    if disks == 0:
        return
    carry(disks - 1, source, spare, target, depth + 1)
    moves += 1
    print(f"{moves:2}: disk {disks} from {source} to {target}, at depth {depth}")
    carry(disks - 1, spare, target, source, depth + 1)


if __name__ == "__main__":
    carry(3, "A", "C", "B", 0)
