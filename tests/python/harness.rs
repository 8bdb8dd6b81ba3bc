//! Compares the interpreter with CPython, which `$ARCSCOPE_PYTHON` names. Adding a case takes no Rust.
//!
//! - A *script* runs in both, and must print the same.
//! - A *generator* runs in CPython with a seed as its argument. It prints some set-up code, the line `# cases`, and
//!   then an expression on each line. Each must give the same `show(value)`, which is `repr` unless the set-up defines
//!   it, or the same type of exception; or else be refused by name.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use arcscope::python::Vm;

/// Readies a new machine, as by adding modules to it.
pub type Prepare = fn(&mut Vm);

const PRELUDE: &str = "
show = repr
def _case(work):
    try:
        print(ascii(show(work())))
    except Exception as error:
        print('raises', next(cls.__name__ for cls in type(error).__mro__ if not cls.__name__.startswith('_')))
";

/// What CPython prints for a program.
fn reference(python: &str, source: &str, argument: &str) -> String {
    let mut command = Command::new(python);
    command.args(["-X", "utf8", "-W", "ignore", "-", argument]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("$ARCSCOPE_PYTHON runs");
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "the program fails in CPython");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks each Python file in a folder of the crate, or those whose names contain `$ARCSCOPE_ONLY`.
fn check_each(folder: &str, check: impl Fn(&str, &str) -> Vec<String>) {
    const SHOWN: usize = 60;
    let Ok(python) = env::var("ARCSCOPE_PYTHON") else {
        return println!("skipped: set ARCSCOPE_PYTHON to CPython 3.12");
    };
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    let only = env::var("ARCSCOPE_ONLY").unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|end| end == "py") && path.to_string_lossy().contains(&only));
    paths.sort();
    let mut report = String::new();
    for path in paths {
        let faults = check(&python, &fs::read_to_string(&path).unwrap());
        if !faults.is_empty() {
            let sample: Vec<_> = faults.iter().step_by(faults.len().div_ceil(SHOWN)).map(String::as_str).collect();
            report += &format!("\n{}: {} differences\n{}\n", path.display(), faults.len(), sample.join("\n"));
        }
    }
    assert!(report.is_empty(), "{report}");
}

fn machine(source: &str, prepare: Prepare) -> Vm {
    let mut vm = Vm::new([("script.py".to_owned(), source.into())].into(), 0);
    prepare(&mut vm);
    vm
}

pub fn compare_scripts(folder: &str, prepare: Prepare) {
    check_each(folder, |python, source| {
        let (expected, mut vm) = (reference(python, source, ""), machine(source, prepare));
        let outcome = vm.run_file("script.py", "__main__");
        let printed = vm.take_output();
        let differing = expected.lines().zip(printed.lines()).filter(|(expected, ours)| expected != ours);
        let mut faults: Vec<_> =
            differing.map(|(expected, ours)| format!("  CPython {expected}\n  ours    {ours}")).collect();
        match outcome {
            Err(error) => faults.push(vm.traceback(&error)),
            Ok(_) if expected.is_empty() => faults.push("it prints nothing".into()),
            Ok(_) if expected.lines().count() != printed.lines().count() => faults.push("the lengths differ".into()),
            Ok(_) => {}
        }
        faults
    });
}

/// The seed is `$ARCSCOPE_SEED`, or 0.
pub fn compare_generated(folder: &str, prepare: Prepare) {
    /// The share of cases that may be refused.
    const REFUSABLE: f64 = 0.05;
    check_each(folder, |python, generator| {
        let generated = reference(python, generator, &env::var("ARCSCOPE_SEED").unwrap_or("0".into()));
        let (setup, cases) = generated.split_once("# cases\n").expect("the generator prints `# cases`");
        let setup = format!("{PRELUDE}{setup}\n");
        let listed = serde_json::to_string(&cases.lines().collect::<Vec<_>>()).unwrap();
        let expected = reference(python, &format!("{setup}for _text in {listed}: _case(lambda: eval(_text))"), "");
        assert_eq!(expected.lines().count(), cases.lines().count(), "each case prints one line");

        let mut vm = machine(&setup, prepare);
        let module = vm.run_file("script.py", "__main__").unwrap_or_else(|error| panic!("{}", vm.traceback(&error)));
        let (mut faults, mut refusals) = (Vec::new(), BTreeMap::<String, usize>::new());
        for (case, expected) in cases.lines().zip(expected.lines()) {
            vm.collect_if_due();
            vm.refuel();
            let outcome = vm.run_source(module, "case", &format!("_case(lambda: ({case}))"));
            let printed = vm.take_output();
            match outcome.map_or_else(|error| vm.describe(&error), |()| printed.trim_end().to_owned()) {
                ours if ours == expected => {}
                ours if ours.starts_with("Unsupported") => *refusals.entry(ours).or_default() += 1,
                ours => faults.push(format!("{case}\n  CPython {expected:.300}\n  ours    {ours:.300}")),
            }
        }
        let (refused, count) = (refusals.values().sum::<usize>(), cases.lines().count());
        println!("{count} cases, {refused} refused: {refusals:#?}");
        if refused as f64 >= REFUSABLE * count as f64 {
            faults.push(format!("{refused} of {count} cases are refused"));
        }
        faults
    });
}
