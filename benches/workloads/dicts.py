counts = {}
seed = 1
for _ in range(100_000):
    seed = seed * 75 % 65_537
    word = "w" + str(seed % 500)
    counts[word] = counts.get(word, 0) + 1
ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
print(ranked[:3])
