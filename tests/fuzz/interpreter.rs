//! Running Python: changed scripts, and calls of every built-in function, numpy's and the engine's included.

use arcscope::engine::add_modules;
use arcscope::python::{Id, Limits, Module, Value, Vm};

use crate::input::{join, split};
use crate::mutate::{self, Edit, pick};
use crate::search::{Target, search};
use crate::writers::Dice;

/// Expressions over the variables of `awkward.py`.
const VALUES: &str = r#"items; table; members; buffer; queue; loop; meddler; grower; a; a; a; b; b; b; c; c; c;
    slice(meddler, grower); slice(-2**63, 2**63, -2**63); slice(None); slice(9, 1); slice(1, None, 2**63 - 1); slice(1, None);
    None; None; True; 0; 0; 0; 1; 1; 1; -1; -1; 2; 2; 7; 300; 2**31; 2**32; 2**63 - 1; -2**63; 2**64; -10**30; 0.0; -2.5; 1e308;
    5e-324; np.inf; np.nan; ""; "a"; "é😀"; "__class__"; "{0[é]:é>{1}}%(é)*.é"; "%*.*f%c"; "é^+#099,.99e"; "99999999999"; "F"; "U1";
    "a b\n\tc"; "(a|é*)+?\\b"; "0x1.8p-1074"; "<3sq"; b""; b"\xff"; b"12345678"; b"%5s"; (); (1, 2); (0, 1); (1, -1); (meddler, 1);
    (2**16, 2**16); []; [[]]; [0, 0]; [[1, 2]]; [[1], [2, 3]]; ["a"]; {}; {"a": items}; frozenset([1]); range(3);
    range(-2**63, 2**63 - 1, 2**62); range(2**63 - 1, -2**63, -2**63); table.items(); table.keys(); iter(items); iter(queue);
    reversed(items); iter(table); iter(members); (x for x in items); len; abs; meddle; meddler.__len__; property(); staticmethod(len);
    super(Meddler, meddler); int; bool; str; list; type; object; BaseException; Meddler; Plain; Plain(); Number(1); Items([1]);
    KeyError(1); ExceptionGroup("a", [KeyError()]); random; absent; others[1]; others[2]; zip([1]); ...; NotImplemented; vars(Plain);
    (held, slice(meddler), ...); (None, ..., [0]); np.float16; np.uint64; rng; old; old._bits; np.add; np.power; np.hypot; np.gcd; np.less;
    re.compile("(a)|(?P<b>é*)"); re.match("(a)|(b)", "a"); held.flat; sprite; sprite; sprite; level; level; camera; camera; game"#;
const ARRAYS: &str = r#"np.arange(6).reshape(2, 3); np.arange(6, dtype="int8")[::-2]; np.eye(3, dtype="float32").T; held; knot;
    np.zeros((0, 3), "int8"); np.zeros((2, 0))[1:]; np.array(2); np.array([np.nan, -np.inf]); np.array([[None, 1]]);
    np.array(["a", "bc"]); np.array([2**63, 1]); np.array([-2**63, -1]); np.ones((1, 2, 1, 1, 2, 1), "uint8");
    np.array([True, False]); np.broadcast_to(1, (2**15, 2**15)); np.zeros((2**30, 0), bool); np.float16(3); np.int8(-128);
    np.uint64(2**64 - 1); np.True_; np.str_("a"); sprite.pixels; np.ones((64, 64), "int8")[3:, ::-1]"#;
const KEYWORDS: &str = "axis dtype out keepdims order where initial size key reverse default start x y scale rotation";
/// Each `$` takes a value.
const FORMS: &str = "$ + $; $ - $; $ * $; $ / $; $ // $; $ % $; $ ** $; $ << $; $ >> $; $ & $; $ | $; $ ^ $; $ @ $; $ < $; \
    $ == $; $ in $; -$; ~$; $[$]; $[$]; $[$, $]; $[$:$:$]; [*$]; {**$}; {$: $}; f'{$:{$}}'; $($, *$); $(**$); [x for x, *y in $]";
const STATEMENTS: &str = "$[$] = $; $[$:$] = $; $[$, $] = $; del $[$]; del $[$:$:$]; a += $; b *= $; c |= $; a, *b = $; \
    raise $ from $; with $ as a: pass; class a($, $): pass; class b(metaclass=$): pass; for a in $: b = $; \
    camera.render([sprite, $]); camera.render(level.get_sprites()); sprite.collides_with($); level.get_sprite_at($, $)";

const LIMITS: Limits = Limits { fuel: 200_000, memory: 16 << 20 };

struct Interpreter {
    fresh: Vm,
    module: Id<Module>,
    /// Each value, and the names of its attributes.
    values: Vec<(&'static str, Vec<String>)>,
    /// Everything in a module that can be called. What is written in Rust is there several times.
    functions: Vec<String>,
    words: Vec<&'static str>,
}

fn list(text: &'static str) -> Vec<&'static str> {
    text.split(';').map(str::trim).collect()
}

impl Interpreter {
    fn new() -> Self {
        let mut vm = Vm::new([("awkward.py".to_owned(), include_bytes!("awkward.py").into())].into(), 0);
        add_modules(&mut vm);
        let module = vm.run_file("awkward.py", "__main__").unwrap();
        let mut functions = Vec::new();
        for name in
            vm.module_names().chain(["builtins", "_vm"]).filter(|&name| name != "__future__").collect::<Vec<_>>()
        {
            vm.run_source(module, "imports", &format!("import {name}")).unwrap();
            let library = vm.find_module(name).unwrap().unwrap();
            for (key, value) in vm.globals(library) {
                let weight = match value {
                    Value::Builtin(_) | Value::Native(_) => 4,
                    Value::Class(_) | Value::Function(_) | Value::Instance(_) | Value::Method(_) => 1,
                    _ => 0,
                };
                functions.extend(vec![format!("{name}.{}", vm.name(key)); weight]);
            }
        }
        assert!(functions.len() > 2_000);
        let mut attributes = |value: &'static str| {
            let mut names = Vec::new();
            if vm
                .run_source(module, "names", &format!("print(*dir(type({value})), *getattr({value}, '__dict__', ()))"))
                .is_ok()
            {
                names.extend(vm.take_output().split_whitespace().map(String::from));
            }
            names.push("__class__".into());
            (value, names)
        };
        let values = [list(VALUES), list(ARRAYS), list(ARRAYS)].concat().into_iter().map(&mut attributes).collect();
        vm.collect();
        let words = [list(VALUES), list(ARRAYS), crate::compiler::words()].concat();
        Self { fresh: vm, module, values, functions, words }
    }

    fn statement(&self, dice: &mut Dice) -> String {
        let (receiver, names) = pick(dice, &self.values);
        let (name, result) = (pick(dice, names), pick(dice, &["a", "b", "c"]));
        let mut arguments = "$, ".repeat(*pick(dice, &[0, 1, 1, 1, 2, 2, 3, 4]));
        if dice.below(6) == 0 {
            arguments += &format!("{}=$", pick(dice, &KEYWORDS.split(' ').collect::<Vec<_>>()));
        }
        let form = match dice.below(16) {
            0..=3 => format!("{result} = {}({arguments})", pick(dice, &self.functions)),
            4 => format!("{result} = {}(({}), {arguments})", pick(dice, &self.functions), pick(dice, &list(ARRAYS))),
            5..=9 => format!("{result} = ({receiver}).{name}({arguments})"),
            10 => format!("{result} = type({receiver}).{name}({arguments})"),
            11 => format!("({receiver}).{name} = $"),
            12 => pick(dice, &list(STATEMENTS)).to_string(),
            13 => format!("{result} = ({receiver}).{name}; repr({result}); list({result}); copy.deepcopy({result})"),
            _ => format!("{result} = {}", pick(dice, &list(FORMS))),
        };
        let mut pieces = form.split('$');
        let first = pieces.next().unwrap().to_owned();
        pieces.fold(first, |text, piece| format!("{text}({}){piece}", pick(dice, &self.values).0))
    }
}

impl Target for Interpreter {
    const NAME: &str = "interpreter";
    const QUICK: u64 = 500;

    fn samples(&self) -> Vec<Vec<u8>> {
        let scripts = crate::files(&["tests/python/scripts", "tests/numpy/scripts", "tests/engine/scripts"], ".py");
        let calls = vec![join(&[("lines", b"")]); 2 * scripts.len()];
        scripts.iter().map(|script| join(&[("script", script)])).chain(calls).collect()
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        let head = join(&[("lines", b"")]);
        if !input.starts_with(&head) {
            return mutate::code(dice, input, other, &self.words);
        }
        let lines: String = (0..60).map(|_| self.statement(dice) + "\n").collect();
        (head.len()..input.len(), lines.into())
    }

    /// A script stops at its first error; of lines, each is tried.
    fn run(&self, input: &[u8]) -> (String, bool) {
        let (mut vm, mut said, mut ran) = (self.fresh.clone(), String::new(), false);
        for (name, bytes) in split(input) {
            let text = String::from_utf8_lossy(bytes);
            let (sources, fuel) =
                if name == "lines" { (text.lines().collect(), LIMITS.fuel) } else { (vec![&*text], 3_000_000) };
            for source in sources {
                vm.collect_if_due();
                vm.set_limits(Limits { fuel, ..LIMITS });
                let outcome = vm.run_source(self.module, "case", source);
                let error =
                    outcome.err().map(|error| (vm.traceback(&error), vm.describe(&error)).1).unwrap_or_default();
                ran |= !error.starts_with("SyntaxError");
                if name != "lines" {
                    said = error;
                }
            }
        }
        vm.collect();
        (said, ran)
    }
}

#[test]
fn no_program_panics() {
    search(Interpreter::new());
}
