from itertools import product

count = 0
for letters in product("КАТЕР", repeat=7):
    word = "".join(letters)
    if word.count("А") <= 1 and "ЕЕ" not in word and word[0] != "Р":
        count += 1
print(count)
