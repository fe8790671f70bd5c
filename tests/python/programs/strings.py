NAMES = ("zero", "one", "two")
TEXT = "Привет, MK-61"


def shifted(letter, by):
    return chr((ord(letter) - ord("A") + by) % 26 + ord("A")) if "A" <= letter <= "Z" else letter


for letter in TEXT:
    print(shifted(letter, 13), end="")
print()
for index in range(-3, 3):
    print(index, NAMES[index], len(NAMES[index]), NAMES[index][-1] in "aeiou", sep="|")
