//! The interpreter, beside CPython and under abuse.

mod harness;
mod safety;

#[test]
fn scripts_print_what_cpython_prints() {
    harness::compare_scripts("tests/python/scripts", |_| {});
}

#[test]
fn generated_expressions_agree_with_cpython() {
    harness::compare_generated("tests/python/generators", |_| {});
}
