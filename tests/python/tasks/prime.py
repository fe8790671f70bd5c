# input: 97
# input: 91
# input: 2
n = int(input("n"))
assert n > 1
divisor = 2
while n % divisor:
    divisor += 1
print(divisor == n)
