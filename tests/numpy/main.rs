//! numpy, beside the real one and under abuse.

mod abuse;
mod door;
#[path = "../python/harness.rs"]
mod harness;

use arcscope::numpy;
use arcscope::python::{Id, Module, Vm};

fn add_numpy(vm: &mut Vm) {
    numpy::MODULES.iter().for_each(|&module| vm.add_module(module));
}

/// A machine that has imported numpy as `np` and run `source`, and the module that it ran in.
fn start(source: &str, seed: u64) -> (Vm, Id<Module>) {
    let mut vm = Vm::new([("script.py".to_owned(), format!("import numpy as np\n{source}").into())].into(), seed);
    add_numpy(&mut vm);
    let module = vm.run_file("script.py", "__main__").unwrap_or_else(|error| panic!("{}", vm.traceback(&error)));
    (vm, module)
}

/// What some code prints, or the last line of its traceback.
fn outcome(vm: &mut Vm, module: Id<Module>, source: &str) -> String {
    vm.collect_if_due();
    vm.refuel();
    match vm.run_source(module, "case", source) {
        Ok(()) => vm.take_output().trim_end().to_owned(),
        Err(error) => vm.describe(&error),
    }
}

#[test]
fn scripts_print_what_numpy_prints() {
    harness::compare_scripts("tests/numpy/scripts", add_numpy);
}

#[test]
fn generated_expressions_agree_with_numpy() {
    harness::compare_generated("tests/numpy/generators", add_numpy);
}
