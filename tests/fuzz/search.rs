//! The loop that every target shares: vary an input, try it, and keep it if it did something new.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{env, process, thread};

use cpu_time::{ProcessTime, ThreadTime};

use crate::mutate::Edit;
use crate::writers::Dice;

/// Processor time after which a case counts as a hang.
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_KEPT: usize = 20_000;
const LONGEST: usize = 2 << 20;
const LONGEST_KEPT: usize = 200_000;

pub trait Target {
    const NAME: &str;
    /// How many cases an ordinary test run tries.
    const QUICK: u64;

    fn samples(&self) -> Vec<Vec<u8>>;

    /// A change to `input`, perhaps with a piece of `other`.
    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit;

    /// Reads an input and uses what comes of it. Gives any messages, and whether it was accepted.
    fn run(&self, input: &[u8]) -> (String, bool);
}

thread_local! {
    /// While a case runs on this thread: where it panicked, and why.
    static PANIC: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

fn attempt(target: &impl Target, input: &[u8]) -> Result<(String, bool), (String, String)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let seen = (info.location().unwrap().to_string(), info.payload_as_str().unwrap_or_default().to_owned());
            PANIC.with_borrow_mut(|slot| slot.as_mut().map_or_else(|| usual(info), |slot| *slot = seen));
        }));
    });
    PANIC.set(Some(Default::default()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| target.run(input)));
    let seen = PANIC.take().unwrap();
    outcome.map_err(|_| seen)
}

/// Takes out of an input whatever it does not need in order to panic at `place`, for a few seconds.
fn shrink(target: &impl Target, mut input: Vec<u8>, place: &str) -> Vec<u8> {
    let (began, mut width) = (ThreadTime::now(), input.len() / 2);
    while width > 0 {
        let mut at = 0;
        while at < input.len() && began.elapsed().as_secs() < 3 {
            let shorter = [&input[..at], &input[input.len().min(at + width)..]].concat();
            if attempt(target, &shorter).is_err_and(|(found, _)| found == place) {
                input = shorter
            } else {
                at += width
            }
        }
        width = width * 2 / 3;
    }
    input
}

/// Ends the process if a case goes on for too long. The result is to count the cases.
fn watch(current: PathBuf) -> Arc<AtomicU64> {
    let counter = Arc::new(AtomicU64::new(0));
    let watched = Arc::downgrade(&counter);
    thread::spawn(move || {
        let (mut last, mut since) = (0, ProcessTime::now());
        while let Some(case) = watched.upgrade().map(|counter| counter.load(Relaxed)) {
            if case != last {
                (last, since) = (case, ProcessTime::now());
            } else if since.elapsed() > PATIENCE {
                let _ = writeln!(io::stderr(), "this input hangs: {}", shown(&current));
                process::exit(1);
            }
            thread::sleep(Duration::from_secs(1));
        }
    });
    counter
}

fn shown(path: &Path) -> String {
    format!("{}\n{:.2000}", path.display(), String::from_utf8_lossy(&fs::read(path).unwrap()))
}

/// What tells one outcome from another: its words, without the numbers and quotations that come from the input.
fn kind(outcome: &str) -> String {
    let unquoted = outcome.split(['\'', '`', '"']).step_by(2).flat_map(str::chars);
    unquoted.filter(char::is_ascii_alphabetic).take(60).collect()
}

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("${name} must be a whole number")))
}

pub fn search<T: Target>(target: T) {
    if let Some(path) = env::var_os("ARCSCOPE_INPUT") {
        return println!("{:?}", target.run(&fs::read(path).unwrap()));
    }
    let (seconds, seed) = (setting("ARCSCOPE_FUZZ"), setting("ARCSCOPE_SEED").unwrap_or(0));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    fs::create_dir_all(&folder).unwrap();
    let path = |what: &str| folder.join(format!("{}-{seed}-{what}", T::NAME));
    // A stack overflow or a failed allocation cannot be caught, so each input is on the disk before it is tried.
    let (mut current, counter) = (File::create(path("current")).unwrap(), watch(path("current")));

    let (mut dice, mut kept) = (Dice(seed), target.samples());
    let (samples, mut kinds, mut faults) = (kept.len(), HashSet::new(), BTreeMap::new());
    let (began, mut cases, mut accepted, mut slowest) = (ThreadTime::now(), 0, 0, Duration::ZERO);
    while seconds.map_or(cases < T::QUICK, |seconds| began.elapsed().as_secs() < seconds) {
        let [mut input, other] = [(); 2].map(|()| {
            let among = [samples, kept.len()][dice.below(2)];
            kept[dice.below(among)].clone()
        });
        for _ in 0..[1, 1, 1, 2, 2, 3, 6][dice.below(7)] {
            let (range, new) = target.vary(&mut dice, &input, &other);
            if input.len() + new.len() < LONGEST {
                input.splice(range, new);
            }
        }
        current
            .rewind()
            .and_then(|()| current.write_all(&input))
            .and_then(|()| current.set_len(input.len() as u64))
            .unwrap();
        counter.store(cases, Relaxed);
        let start = ThreadTime::now();
        let outcome = attempt(&target, &input);
        cases += 1;
        if start.elapsed() > slowest {
            slowest = start.elapsed();
            fs::write(path("slowest"), &input).unwrap();
        }
        match outcome {
            Ok((said, is_accepted)) => {
                accepted += u64::from(is_accepted);
                if kept.len() < MOST_KEPT && input.len() < LONGEST_KEPT && kinds.insert(kind(&said)) {
                    kept.push(input);
                }
            }
            Err((place, why)) if !faults.contains_key(&place) => {
                let file = path(&format!("fault-{}", faults.len() + 1));
                fs::write(&file, shrink(&target, input, &place)).unwrap();
                println!("{place}: {why:.300}\n{}\n", shown(&file));
                faults.insert(place, file);
            }
            Err(_) => {}
        }
    }
    let (name, time, kinds) = (T::NAME, began.elapsed(), kinds.len());
    println!(
        "{name}: {cases} cases in {time:.0?} of CPU, {accepted} accepted, {kinds} outcomes, slowest {slowest:.2?}"
    );
    assert!(faults.is_empty(), "these inputs panic: {faults:#?}");
    assert!(accepted * 20 > cases && kinds > 3, "too few inputs get past the first checks to test anything");
}

#[test]
#[should_panic(expected = "these inputs panic")]
fn a_planted_fault_is_found() {
    struct Sum;
    impl Target for Sum {
        const NAME: &str = "planted";
        const QUICK: u64 = 2_000;

        fn samples(&self) -> Vec<Vec<u8>> {
            vec![b"count: 12".into()]
        }

        fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
            crate::mutate::fields(dice, input, other, &["count".into()])
        }

        fn run(&self, input: &[u8]) -> (String, bool) {
            let count = String::from_utf8_lossy(input).trim_start_matches("count:").trim().parse::<u32>();
            (count.map(|count| count.strict_add(1).to_string()).unwrap_or_default(), true)
        }
    }
    search(Sum);
}
