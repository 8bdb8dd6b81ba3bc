"""Regular expressions, made at random from their syntax, on short texts of the same few characters."""

import random
import sys

source = random.Random(sys.argv[1])
print("""
import re, string
def show(value):
    if isinstance(value, re.Match): return repr(value), value.regs, value.groupdict(0), value.pos, value.endpos
    return [show(item) for item in value] if hasattr(value, "__next__") else repr(value)
def last(match): return match and (match.lastindex, match.lastgroup)
# cases""")

ATOMS = r"a a b b A . \d \w \s \W \S \D [ab] [^a] [a-c1] []a] [\d-] [Z-a] [^\s,] \. , \n \x61 \141 \0 { } █".split()
ATOMS.append(" ")
ANCHORS = r"^ $ \A \Z \b \B".split()
REPEATS = "* + + ? ? {2} {1,2} {,2} {2,} {0} +? {1,3}? *? ??".split()
FLAGS = ["0"] * 5 + ["re.I", "re.M", "re.S", "re.X", "re.A", "re.M | re.S | re.I"]


def sequence(depth):
    parts = []
    for _ in range(source.randint(1, 3)):
        if source.random() < 0.1:
            parts.append(source.choice(ANCHORS))
            continue
        part = source.choice(ATOMS[:10] * 2 + ATOMS)
        if depth and source.random() < 0.4:
            opener = source.choice(["", "", "", "?:", f"?P<n{source.randrange(99)}>", "?i:", "?-i:", "?s:"])
            choices = [sequence(depth - 1) + source.choice("ab.") * (source.random() < 0.9) for _ in range(2)]
            part = f"({opener}{'|'.join(choices[: source.randint(1, 2)])})"
        parts.append(part + source.choice(REPEATS + [""] * 14))
    return "".join(parts)


def text(letters="aaaabbbA1 ,\n█\x1c"):
    return "".join(source.choices(letters, k=source.randrange(9)))


for _ in range(900):
    pattern = sequence(2) + (f"|{sequence(1)}" if source.random() < 0.1 else "")
    pattern, subject = (pattern, text()) if source.random() < 0.9 else (pattern.encode(), text().encode())
    made = f"re.compile({pattern!r}, {source.choice(FLAGS)})"
    template = source.choice(["-", r"<\g<0>>", r"\1\n", r"\g<1>\07\.", r"\q", r"\g<n>", "\\"])
    template = template if isinstance(pattern, str) else template.encode()
    for call in source.sample(["search", "match", "fullmatch", "findall", "finditer"], 2):
        print(f"{made}.{call}({subject!r}{source.choice(['', '', ', 1', ', 2, 6'][: 2 + 2 * (len(subject) > 1)])})")
    print(f"{made}.split({subject!r}, {source.choice([0, 0, 1, -1])}), {made}, {made}.flags")
    print(f"{made}.subn({template!r}, {subject!r}, {source.choice([0, 0, 2])})")
    print(f"last({made}.search({subject!r}))")
for _ in range(1200):
    scraps = [*"ab()[]{}|*+?^$-,12 #\n", "\\", "(?", "(?i)", "(?x)", "(?#", "(?P<a>", "(?a:", r"\x6", r"\u0061", "[^"]
    print(f"re.search({text(scraps)!r}, {text('ab12-,{}')!r})")
for _ in range(100):
    made = f"string.Template({text(['$', '$', 'a', 'B_1', '{', '}', '${a}', ' ', 'é'])!r})"
    print(f"{made}.substitute({{'a': 1}}, B_1=2)")
    print(f"{made}.safe_substitute(a=[]), {made}.is_valid(), {made}.get_identifiers(), re.escape({text('a.é -_')!r})")
