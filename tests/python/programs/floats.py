# input: 2.5 1000
# input: -0.75 30000
import math

x = float(input("x"))
n = int(input("n"))
print(x * 2, x // 1, x % 1, -x)
print(math.floor(x), math.ceil(x), int(x), abs(x))
print(n / 8, float(n), 2**-2, x**2, (-2) ** (n % 7))
print(f"{math.sin(x):.4f} {math.exp(x):.4f} {math.log(n):.4f} {math.atan(x):.4f} {n**0.5:8.3f} {math.pi:.5f}")
print(-(n + 1000), -(abs(n) + 1))
