//! numpy, beside the real one and under abuse.

#[path = "../python/harness.rs"]
mod harness;

use arcscope::numpy;
use arcscope::python::Vm;

fn add_numpy(vm: &mut Vm) {
    numpy::MODULES.iter().for_each(|&module| vm.add_module(module));
}

#[test]
fn scripts_print_what_numpy_prints() {
    harness::compare_scripts("tests/numpy/scripts", add_numpy);
}

#[test]
fn generated_expressions_agree_with_numpy() {
    harness::compare_generated("tests/numpy/generators", add_numpy);
}
