best = 0
for n in range(1, 20000):
    b = bin(n)[2:]
    b += "10" if b.count("1") % 2 else "01"
    if sum(int(d) for d in str(n)) == 20:
        best = max(best, int(b, 2))
print(best)
