# input: 7 2
# input: -7 2
# input: 7 -2
# input: -7 -2
# input: -6 3
# input: 0 -5
# input: 99999999 2
# input: -99999999 99999998
# input: 99999998 -99999999
# input: 10000001 5000000
# input: 5 0
a = int(input("a"))
b = int(input("b"))
print(a // b, a % b, a % b == 0, -a < 0)
