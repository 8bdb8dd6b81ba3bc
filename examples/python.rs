//! Runs a script in arcscope's interpreter: `cargo run --example python FILE.py [--limited]`. It has a game's
//! limit on steps only if that is asked for.

use std::process::ExitCode;

use arcscope::python::{Limits, Vm};

fn main() -> std::io::Result<ExitCode> {
    let path = std::env::args().nth(1).unwrap_or_default();
    let mut vm = Vm::new([("script.py".to_owned(), std::fs::read(path)?)].into(), 0);
    arcscope::numpy::MODULES.iter().for_each(|&module| vm.add_module(module));
    if !std::env::args().any(|argument| argument == "--limited") {
        vm.set_limits(Limits { fuel: u64::MAX, ..Limits::default() });
    }
    let outcome = vm.run_file("script.py", "__main__");
    print!("{}", vm.take_output());
    Ok(outcome.map_or_else(
        |error| {
            eprintln!("{}", vm.traceback(&error));
            ExitCode::FAILURE
        },
        |_| ExitCode::SUCCESS,
    ))
}
