limit = 300_000
is_prime = [True] * limit
primes = []
for n in range(2, limit):
    if is_prime[n]:
        primes.append(n)
        for multiple in range(n + n, limit, n):
            is_prime[multiple] = False
print(len(primes), primes[-3:])
