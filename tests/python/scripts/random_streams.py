import random

for seed in [0, 1, -7, 2**32, 2**100 + 3, "level-3", b"x", 2.5, True]:
    source = random.Random(seed)
    items = list(range(12))
    source.shuffle(items)
    print(items, source.random(), source.randint(-3, 9), source.randrange(10), source.randrange(40, 2, -3))
    print(source.choice("abcdef"), source.uniform(1, 2), source.getrandbits(70), source.getrandbits(0))
    print(source.sample(items, 4), source.sample(range(500), 7), source.sample(range(80), 9), source.sample("ab", 0))
    print(source.sample("abc", 3, counts=[2, 1, 4]), source.choices(items, k=3), source.choices("ab", [1, 3], k=5))
    print(source.randrange(2**64), source.randint(-(2**63), 2**62), source.randrange(2**40), source.randbytes(5))
    state = source.getstate()
    for draw in [source.gauss, source.gauss, source.normalvariate, source.expovariate, source.triangular]:
        print(round(draw(), 12))
    source.setstate(state)
    print(source.random(), hash(state[1]))
try:
    random.getrandbits(10**12)
except OverflowError:
    print("too many bits")
random.seed(5)
print(random.random(), random.randint(1, 6), random.choice([1, 2, 3]))
