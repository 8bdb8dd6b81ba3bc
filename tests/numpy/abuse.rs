//! Wrong, huge and unsupported uses end in an error, never in a panic or a guess.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arcscope::python::Limits;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{outcome, start};

#[test]
fn what_is_missing_is_refused_past_any_except() {
    let (mut vm, module) = start("a = np.zeros((2, 2))", 0);
    for gap in [
        "np.fft",
        "np.einsum",
        "np.linalg.inv",
        "np.random.poisson",
        "np.random.default_rng(0).gamma",
        "a.ctypes",
        "a.astype('complex128')",
        "a.astype([('x', 'i1')])",
        "a.sum(where=a > 0)",
        "np.zeros([1] * 7)",
        "np.array([b'x'])",
        "np.pad(a, 1, 'mean')",
        "np.errstate(all='raise')",
        "np.array(['a']) + 'b'",
    ] {
        let said = outcome(&mut vm, module, &format!("try:\n    {gap}\nexcept BaseException:\n    pass"));
        assert!(said.starts_with("Unsupported"), "{gap}: {said}");
    }
}

#[test]
fn huge_work_meets_a_limit() {
    let (mut vm, module) =
        start("wide = np.broadcast_to(np.int8(1), (40_000, 40_000))\nempty = np.zeros((2**30, 0))", 0);
    for work in [
        "np.zeros((2**20, 2**20))",
        "np.zeros(2**32 + 1)",
        "np.full(10**9, 1)",
        "np.arange(2**62)",
        "np.array([[0] * 50_000] * 50_000, np.int8)",
        "np.array(range(10**9))",
        "np.ones(30_000)[:, None] + np.ones(30_000)",
        "np.ones(9).repeat(10**8)",
        "np.ones((9, 9))[np.zeros((30_000, 1), int), np.zeros(30_000, int)]",
        "np.random.rand(10**9)",
        "np.concatenate([np.ones(10**5)] * 10**4)",
        "wide.sum()",
        "wide.any()",
        "wide.copy()",
        "wide.tolist()",
        "wide == 300",
        "np.unique(wide)",
        "empty.tolist()",
        "empty.sum(1)",
    ] {
        let said = outcome(&mut vm, module, work);
        assert!(said.starts_with("LimitExceeded"), "{work}: {said}");
    }
}

const SETUP: &str = "
class Reshaper:
    def __index__(self):
        held.shape = (4,) if held.ndim == 2 else (2, 2)
        return 1
held = np.ones((2, 2), bool)
knot = np.empty(1, object)
knot[0] = knot
loop = []
loop.append(loop)
rng = np.random.default_rng(0)
old = np.random.RandomState(0)
";

const ARRAYS: &str = "np.arange(6).reshape(2, 3); np.arange(6, dtype='int8')[::-2]; np.eye(3, dtype='float32').T; held; knot; \
    np.zeros((0, 3), 'int8'); np.zeros((2, 0))[1:]; np.array(2); np.array([np.nan, -np.inf]); np.array([[None, 1]]); \
    np.array(['a', 'bc']); np.array([2**63, 1]); np.array([-2**63, -1]); np.ones((1, 2, 1, 1, 2, 1), 'uint8'); np.array([True, False]); \
    np.broadcast_to(1, (2**15, 2**15)); np.zeros((2**30, 0), bool); np.float16(3); np.int8(-128); np.uint64(2**64 - 1); np.True_; np.str_('a')";
const OTHERS: &str = "0; 0; 1; 1; -1; -1; 2; 7; None; None; True; 2**31; 2**32; -2**63; 2**63 - 1; 2**64; 0.5; 1e308; np.nan; (); []; [[]]; (0, 1); \
    (1, -1); (2**16, 2**16); [0, 0]; [[1], [2, 3]]; loop; 'F'; ''; b'12345678'; ...; slice(None, None, -2**63); slice(1, None); Reshaper(); \
    (held, slice(Reshaper()), ...); (None, ..., [0]); int; bool; str; object; 'U1'; np.float16; np.uint64; {}; range(3); abs";
const KEYWORDS: &str = "axis dtype out keepdims order where initial";
const METHODS: &str = "all any argmax argsort astype clip copy cumsum diagonal fill flatten item max mean nonzero ravel repeat reshape round \
    searchsorted sort squeeze sum swapaxes tobytes tolist transpose view __getitem__ __getitem__ __getitem__ __setitem__ __setitem__ __add__ \
    __rsub__ __imul__ __pow__ __floordiv__ __rmod__ __lshift__ __eq__ __lt__ __contains__ __repr__ __format__ __deepcopy__ flat.__getitem__";
const CALLABLES: &str = "np.add.reduce np.power.reduce np.hypot.reduce np.logical_xor.reduce np.divide.accumulate np.minimum.accumulate \
    np.gcd.reduce np.less.reduce np.add.at np.linalg.norm rng.integers rng.choice rng.permutation rng.random old.randint old.shuffle old.seed \
    old.set_state old._bits.restore old._bits.permutation old._bits.integers np.ndarray.copy np.generic.__hash__ np.generic.__add__";

/// `$ARCSCOPE_SEED` gives other calls.
#[test]
fn no_call_panics() {
    let seed: u64 = std::env::var("ARCSCOPE_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let (mut vm, module) = start(SETUP, 0);
    let names =
        outcome(&mut vm, module, "print(*['np.' + name for name in np.__all__ if callable(getattr(np, name))])");
    let functions: Vec<&str> = names.split(' ').chain(CALLABLES.split(' ')).collect();
    assert!(functions.len() > 300, "{names}");
    vm.set_limits(Limits { fuel: 200_000, memory: 16 << 20 });
    let [arrays, others] = [ARRAYS, OTHERS].map(|list| list.split("; ").collect::<Vec<_>>());
    let [keywords, methods] = [KEYWORDS, METHODS].map(|list| list.split(' ').collect::<Vec<_>>());
    let (values, counts) = ([&arrays[..], &others[..]].concat(), ["", ",", ",", ",,", ",,", ",,,"]);
    let mut pick = |from: &[&str]| from[rng.random_range(0..from.len())].to_owned();
    let mut panicked = Vec::new();
    for number in 0..20_000 {
        let mut call = match number % 4 {
            0 => format!("{}(", pick(&functions)),
            1 => format!("{}({}, ", pick(&functions), pick(&arrays)),
            _ => format!("{}.{}(", pick(&arrays), pick(&methods)),
        };
        for _ in 0..pick(&counts).len().saturating_sub(usize::from(number % 4 == 3)) {
            call += &format!("{}, ", pick(&values));
        }
        call += &if number % 3 == 0 { format!("{}={})", pick(&keywords), pick(&values)) } else { ")".into() };
        if catch_unwind(AssertUnwindSafe(|| outcome(&mut vm, module, &call))).is_err() {
            panicked.push(call);
            (vm, _) = start(SETUP, 0);
            vm.set_limits(Limits { fuel: 200_000, memory: 16 << 20 });
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
}
