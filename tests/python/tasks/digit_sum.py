# input: 1234 10
# input: 254 16
n = int(input("Number"))
assert n > 0
base = int(input("Base"))
assert base > 0
total = 0
while n:
    n, digit = divmod(n, base)
    total += digit
print(total)
