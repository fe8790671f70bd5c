# input: 1 5 6
from math import sqrt

a = float(input("a"))
middle = float(input("b")) / a / -2
spread = sqrt(middle**2 - float(input("c")) / a)
print(middle - spread, middle + spread)
