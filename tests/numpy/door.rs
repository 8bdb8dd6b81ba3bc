//! What the host sees: the `int8` functions, clones, collection and seeds.

use arcscope::numpy::{int8_cells_mut, int8_view, new_int8, shape, to_int8};
use arcscope::python::Value;

use crate::{outcome, start};

#[test]
fn a_view_is_read_through_its_strides() {
    let (mut vm, module) = start("a = np.arange(12, dtype=np.int8).reshape(3, 4)\nb = np.rot90(a)[1:]\nc = a * 1.0", 0);
    let [a, b, c] = ["a", "b", "c"].map(|name| vm.attr(Value::Module(module), name).unwrap());
    let view = int8_view(&vm, b).unwrap();
    let at = |row: isize, col: isize| {
        view.cells[(view.offset as isize + row * view.row_stride + col * view.col_stride) as usize]
    };
    assert_eq!((view.rows, view.cols, at(0, 0), at(2, 1)), (3, 3, 2, 4));
    assert!(int8_view(&vm, c).is_none() && int8_cells_mut(&mut vm, b).is_none());
    assert_eq!((shape(&vm, c), shape(&vm, Value::None)), (Some(&[3, 4][..]), None));

    int8_cells_mut(&mut vm, a).unwrap()[2] = -1;
    assert_eq!(outcome(&mut vm, module, "print(b[0])"), "[-1  6 10]");
    let made = new_int8(&mut vm, 1, 2, vec![7, -1]);
    assert_eq!(vm.repr(made).unwrap(), "array([[ 7, -1]], dtype=int8)");
    assert_eq!(to_int8(&mut vm, made).unwrap(), made);
}

#[test]
fn lists_become_int8_as_in_numpy() {
    for (rows, expected) in [
        ("[[1, -128], (True, 2.9)]", "[[   1 -128]\n [   1    2]]"),
        ("np.array([[300]])", "[[44]]"),
        ("[[1, 128]]", "OverflowError: Python integer 128 out of bounds for int8"),
        ("[[1, 2], [3]]", "ValueError: setting an array element with a sequence."),
    ] {
        let (mut vm, module) = start(&format!("rows = {rows}"), 0);
        let rows = vm.attr(Value::Module(module), "rows").unwrap();
        let text = to_int8(&mut vm, rows).and_then(|array| vm.str(array)).unwrap_or_else(|error| vm.describe(&error));
        assert!(text.starts_with(expected), "{text}");
    }
}

#[test]
fn a_clone_has_arrays_views_and_generators_of_its_own() {
    let (mut vm, module) = start("a = np.zeros((2, 2), int)\nrow = a[1]\nrng = np.random.default_rng(1)", 0);
    let mut clone = vm.clone();
    let draws = "print(rng.integers(10**9), np.random.randint(10**9))";
    assert_eq!(outcome(&mut clone, module, "row[0] = 5\nprint(a.sum())"), "5");
    assert_eq!(outcome(&mut vm, module, "print(a.sum(), row.sum())"), "0 0");
    assert_eq!(outcome(&mut clone, module, draws), outcome(&mut vm, module, draws));
}

#[test]
fn views_and_iterators_keep_their_elements_alive() {
    let source =
        "row = np.array([[{1}, {2}], [{3}, {4}]])[1]\nrows = iter(np.arange(4).reshape(2, 2))\nflat = np.eye(2).T.flat";
    let (mut vm, module) = start(source, 0);
    vm.collect();
    outcome(&mut vm, module, "litter = [np.full(4, {9}) for _ in range(99)]");
    assert_eq!(outcome(&mut vm, module, "print(row, next(rows), sum(flat))"), "[{3} {4}] [0 1] 2.0");
}

#[test]
fn unseeded_generators_follow_the_seed_of_the_run() {
    let draws = |seed| {
        start("r = np.random\nprint(r.rand(), r.default_rng().random(), r.default_rng().random(), r.RandomState().rand())", seed).0.take_output()
    };
    let (first, other) = (draws(7), draws(8));
    assert_eq!(first, draws(7));
    let distinct: std::collections::BTreeSet<_> = first.split_whitespace().chain(other.split_whitespace()).collect();
    assert_eq!(distinct.len(), 8);
    assert!(first.starts_with(start("np.random.seed(7)\nprint(np.random.rand())", 0).0.take_output().trim()));
}
