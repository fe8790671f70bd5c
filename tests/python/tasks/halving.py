# input: 17 34
a = int(input("a"))
assert a > 0
b = int(input("b"))
product = 0
while a:
    a, is_odd = divmod(a, 2)
    product += is_odd * b
    b += b
print(product)
