"""Euclid's algorithm."""

a = abs(int(input("First number")))
b = abs(int(input("Second number")))
while b:
    a, b = b, a % b
print("Greatest common divisor", a)
