"""Arrays and scalars where they meet the rest of Python, and rarer spellings."""

import re
import sys

sys.path.insert(0, "tests/numpy")
from cases import emit

NAMES = {
    "BOARD": "np.arange(12, dtype=np.int8).reshape(3, 4)",
    "ROW": "np.array([3, 1, 2])",
    "WORDS": "np.array(['up', 'left', 'up'])",
    "THINGS": "np.array([None, (1, 2), 'a', 3], object)",
    "COPY": "__import__('copy').deepcopy",
    "OP": "__import__('operator')",
}
IDIOMS = """
OP.iadd([1, 2, 3], ROW); OP.imul([1], np.int8(2)); OP.iadd([1], np.int8(2)); OP.iadd((1, 2, 3), ROW); [1, 2, 3] == ROW; (3, 1, 2) - ROW
list(reversed(BOARD)); sorted(ROW); max(ROW); sum(BOARD); tuple(map(tuple, BOARD)); set(BOARD.flatten()); dict(zip(ROW, 'abc')); [*enumerate(ROW)]
bytes(ROW); bytearray(BOARD[0]); hash(BOARD); ROW in [1]; 5 in BOARD; [0, 1, 2, 3] in BOARD; ROW is not None and ROW.size; not ROW[:1]; range(*ROW[1:])
__import__('random').Random(1).choice(ROW); after(ROW, __import__('random').Random(1).shuffle); __import__('random').Random(1).choices(ROW, ROW)
__import__('random').Random(1).randint(ROW[1], ROW[0]); __import__('random').Random(ROW[0]); __import__('math').dist(ROW, (0, 0, 0)); __import__('math').gcd(*ROW)
__import__('json').dumps(BOARD.tolist()); __import__('json').dumps(ROW[0]); __import__('json').dumps(ROW.mean()); __import__('struct').pack('3B', *ROW)
__import__('collections').Counter(BOARD.ravel() % 2).most_common(); isinstance(ROW[0], __import__('numbers').Integral); f'{ROW} {ROW[0]:02d} {ROW.mean():.1f}'
isinstance(ROW, __import__('collections.abc').abc.Sequence); isinstance(ROW[0], __import__('collections.abc').abc.Iterable); hasattr(ROW[0], '__len__'); hasattr(ROW, 'x')
COPY(BOARD.T); COPY(ROW.dtype); COPY(np.int8); COPY(np.random.default_rng(1)).random(); COPY(np.random.RandomState(1)).rand(); COPY(WORDS[0]); COPY(np.add) is np.add
(lambda g, s: [g.rand(), g.set_state(s), g.rand()])(np.random.RandomState(1), np.random.RandomState(2).get_state()); np.random.default_rng(1).bit_generator.state
(lambda g: [setattr(g.bit_generator, 'state', np.random.default_rng(2).bit_generator.state), g.random()])(np.random.default_rng(1)); np.random.SeedSequence(5).generate_state(2)
np.random.default_rng(1).choice(THINGS); np.random.default_rng(1).choice(BOARD, 2, axis=1); np.random.default_rng(1).choice(ROW, 2, replace=False, shuffle=False)
np.random.default_rng(1).integers(np.int8(1), np.int8(9), size=ROW[2]); np.random.RandomState(1).randint(3, 3); np.random.RandomState(1).choice([]); np.random.RandomState(1).choice(range(9))
np.random.RandomState(1).randint(0, 2.5); np.random.RandomState(1).choice([(1, 2), (3, 4)]); np.random.default_rng(1).permutation([(1, 2), (3, 4), (5, 6)]); np.random.RandomState(1).choice([None, 1])
np.zeros(BOARD.shape + (3,), np.uint8).shape; np.zeros(ROW).shape; np.zeros(2.0); np.zeros((2, 2.0)); np.zeros(-1); np.zeros([]); np.full((2, 3), ROW); np.full((1, 2, 3), (9, 8, 7), np.uint8)
np.full(2, 'ab'); np.full(2, True); np.full(2, None); np.full(2, 1.5, int); np.full_like(ROW, 0.5); np.array([]); np.array([[], []]); np.array(None); np.array({1}); np.array([True, 2]); np.array([1, 2.5])
np.array([np.int8(1), 2]); np.array([np.int8(1), np.uint8(2)]); np.array([ROW, [1, 2, 3]]); np.array([ROW, ROW[:2]]); np.array([ROW, ROW[:2]], object).shape; np.array(range(3), 'u1'); np.array(['1', '2'], int)
np.array([[0, 1], [None, 2]]); np.array([[0, None]], np.int8); np.array([1, 'a']); np.array([list('ab'), list('cd')]); np.array('ab'); np.array(x for x in ()).shape; np.array({1: 2}.values()).shape; np.array([2**64, 1])
np.array([np.array(1), np.array(2.5)]); np.array([np.array(1), 2]); np.array([-1], np.uint8); np.array([np.int8(-1)], np.uint8); np.array([np.nan], int); np.asarray([[1.9]], np.int8); np.uint8(np.int8(-1)); np.int8('7')
WORDS == 'up'; np.where(WORDS == 'up', 'u', WORDS); np.where(ROW > 1, 'a', 'bc'); np.sort(WORDS); np.unique(WORDS, return_counts=True); np.isin(WORDS, ['up']); 'up' in WORDS; '-'.join(WORDS); WORDS[0] + '!'; '!' + WORDS[0]
WORDS.tolist(); ROW.astype(str); str(WORDS[1]); WORDS[0].item(); list(WORDS[0]); np.count_nonzero(WORDS); np.concatenate([WORDS, ['x']]); np.roll(WORDS, 1); np.zeros(2, str); f'{WORDS[0]:>4}'; WORDS[0] == 'up'; WORDS[0] * 2
THINGS == None; THINGS != 3; np.where(THINGS == None, 0, THINGS); THINGS.astype(bool); np.any(THINGS); np.nonzero(THINGS); THINGS[::-1].tolist(); np.array([1, 2], object).sum(); np.array([2, 1], object).argsort(); ROW == None
np.isin(BOARD, {1, 2}); np.isin(BOARD, (1, 2)); np.isin(BOARD, []); np.isin(ROW[0], ROW); np.isin(BOARD, [1.0, 300]); np.all(BOARD == ROW); np.array_equal(ROW, None); np.array_equal((1, 2), [1, 2]); np.any([]); np.all([[1], [0]], axis=1)
np.sum(ROW > 1); np.sum([[1, 2], [3, 4]], axis=0); np.max((1, 2.5)); np.prod((2, 3)); np.mean([]); np.abs(-3); np.sign(-0.5); np.clip(5, 0, 3); np.clip(2.5, 0, 2); np.round(2.5); np.floor(3); np.sqrt(4); np.maximum(1, 2); np.ceil(0.2 * 64)
BOARD.clip(max=3); np.clip(BOARD, min=2); BOARD.max(axis=(0, 1)); BOARD.reshape((4, 3), order='C'); BOARD.transpose((1, 0)); BOARD.astype('uint8', order='F'); BOARD.view(np.uint8); BOARD.view(); BOARD.item(1, 2); BOARD.dot(BOARD.T)
np.rot90([[1, 2], [3, 4]], k=np.int64(-1)); np.rot90(BOARD, 90 // 90, axes=(1, 0)); np.rot90(BOARD, 1.0); np.flip(BOARD, axis=1); np.repeat(np.repeat(BOARD, 2, axis=0), 2, axis=1); np.kron(BOARD, np.ones((2, 2), dtype=np.int8)); np.repeat(3, 2)
np.pad(BOARD, 1, mode='constant', constant_values=-1); np.pad([1], (0, 2)); np.tile([1, 2], (2, 2)); np.stack([ROW, ROW], axis=-1); np.roll(BOARD, shift=-1, axis=0); np.vstack((BOARD, [1, 2, 3, 4])); np.append(ROW, 1); np.append([], 1)
BOARD[tuple(ROW[1:])]; BOARD[np.ix_([0, 2], [1, 3])]; BOARD[*np.argwhere(BOARD == 5).T]; BOARD[(0, 1), (1, 2)]; BOARD[range(3), ROW]; BOARD[np.s_[1:, ::2]]; BOARD[0.0:2]; BOARD[2**70]; ROW[BOARD % 3]; ROW[True]; BOARD[()]
np.unravel_index(BOARD.argmax(), BOARD.shape); divmod(BOARD.argmin(), 4); np.argwhere(BOARD > 9).mean(axis=0); np.argwhere(BOARD > 99).size; np.transpose(np.nonzero(ROW)); np.linalg.norm((3, 4)); np.ptp(ROW); np.cumsum([True, True])
BOARD.dtype == np.int8; BOARD.dtype == 'int8'; BOARD.dtype != int; BOARD.dtype in (np.uint8, np.int8); BOARD.dtype.type(3); np.dtype(bool).char; np.intp is np.int64; type(ROW) is np.ndarray; ROW[0].astype(float); ROW[0].tolist()
np.True_ + np.True_; np.True_ * 3; -np.True_; ~np.False_; np.True_ & False; 1 - np.True_; [1, 2][np.True_]; np.True_ == 1; sum([np.True_, np.True_]); np.int8(3) ** -1; 2 ** np.int8(7); 1.5 // np.int8(0); np.int8(1) << 7; 256 * np.int8(1); np.uint8(1) - 2
"""

emit(re.sub(r"\b[A-Z]{2,}\b", lambda found: NAMES[found[0]], idiom) for idiom in re.split("; |\n", IDIOMS.strip()))
