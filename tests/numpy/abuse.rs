//! Wrong, huge and unsupported uses end in an error, never in a guess.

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
