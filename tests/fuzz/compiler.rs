//! Python source, as far as its bytecode and the list of names that it lacks.

use arcscope::python::Vm;

use crate::mutate::{self, Edit};
use crate::search::{Target, search};
use crate::writers::Dice;

/// Syntax, to put in place of a name.
const WORDS: &str = r#"(yield) ~ (yield from x) ~ (await x) ~ (x := 1) ~ *x ~ **x ~ lambda: x ~ (lambda x=x, *y, z, **w: x)
 ~ [x for x in x] ~ (x for x, *y in z if (w := x)) ~ {x: y for x in y for y in x} ~ [x async for x in y] ~ {*x} ~ {**x}
 ~ f"{x!r:{y}>{z}}" ~ f"{x=}" ~ f"{f'{x}'}" ~ t"{x}" ~ b"\xff" ~ "\N{DASH}" ~ "\ud800" ~ "a" b"b" ~ 1j ~ 0x_f ~ 1_0.e1 ~ ...
 ~ x if y else z ~ x < y < z ~ not x ~ x and y or z ~ x[*y] ~ x[::, ...] ~ () ~ [] ~ (x, *y) ~ [*x, *y] ~ x.__y ~ __x ~ _
 ~ super() ~ __class__ ~ __debug__ ~ None ~ True ~ é ~ ﬁ ~ return ~ return x ~ break ~ continue ~ pass ~ raise ~ raise x from y
 ~ global x ~ nonlocal x ~ nonlocal __class__ ~ del x ~ del (x, [y.z]) ~ assert x, y ~ x: int ~ x.y: int = 1 ~ x += 1 ~ x = y = z
 ~ import a.b as c ~ from . import x ~ from x import * ~ type X[T, *U, **V] = T ~ f[T: int] ~ async ~ async def ~ async for
 ~ async with ~ class ~ def ~ for ~ while ~ with ~ if ~ elif ~ else ~ try ~ except ~ except* ~ finally ~ match ~ case ~ as ~ in
 ~ x | y ~ X(a, b=c) ~ {1: x, **y} ~ [x, *_] ~ -1 + 2j ~ (x as y) ~ ( ~ ) ~ [ ~ { ~ } ~ " ~ ''' ~ f" ~ \ ~ # ~ @ ~ ; ~ : ~ !x ~ x?"#;

pub fn words() -> Vec<&'static str> {
    WORDS.split('~').map(str::trim).collect()
}

/// A program's top-level statements, each with its decorators and its clauses.
fn statements(source: &[u8]) -> Vec<Vec<u8>> {
    let mut found: Vec<Vec<u8>> = vec![Vec::new()];
    let mut decorated = false;
    for line in source.split_inclusive(|&byte| byte == b'\n') {
        let goes_on =
            [" ", "\n", ")", "]", "}", "el", "except", "finally"].iter().any(|it| line.starts_with(it.as_bytes()));
        if !goes_on && !decorated && found[found.len() - 1].len() > 200 {
            found.push(Vec::new());
        }
        decorated = line.starts_with(b"@");
        found.last_mut().unwrap().extend(line);
    }
    found
}

struct Compiler(Vec<&'static str>);

impl Target for Compiler {
    const NAME: &str = "compiler";
    const QUICK: u64 = 300;

    fn samples(&self) -> Vec<Vec<u8>> {
        let scripts = ["tests/python/scripts"; 6];
        let folders = [&scripts[..], &["src/python/modules/source", "www/games/tl26"]].concat();
        crate::files(&folders, ".py")
            .iter()
            .flat_map(|source| statements(source))
            .filter(|it| it.len() < 3_000)
            .collect()
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        match dice.below(16) {
            0 => mutate::bytes(dice, input, other),
            1 => mutate::stutter(dice, input),
            _ => mutate::code(dice, input, other, &self.0),
        }
    }

    fn run(&self, input: &[u8]) -> (String, bool) {
        // The whole file is compiled before its first line stops it.
        let mut vm = Vm::new([("script.py".to_owned(), [b"1 / 0\n", input].concat())].into(), 0);
        let error = vm.run_file("script.py", "__main__").expect_err("the first line fails");
        let traceback = vm.traceback(&error);
        if input.len().is_multiple_of(4) {
            vm.unsupported_names("script.py");
        }
        (vm.describe(&error), traceback.contains("\nZeroDivisionError"))
    }
}

#[test]
fn no_source_panics() {
    search(Compiler(words()));
}
