def divisors(n):
    found = set()
    for d in range(2, int(n**0.5) + 1):
        if n % d == 0:
            found.add(d)
            found.add(n // d)
    return sorted(found)


for n in range(174457, 176457):
    all_of_them = divisors(n)
    if len(all_of_them) == 2 and n % 97 == 0:
        print(n, *all_of_them)
