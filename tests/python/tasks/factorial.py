# input: 10
# input: 0
n = int(input("n"))
assert n >= 0
product = 1
for factor in range(n, 0, -1):
    product *= factor
print(product)
