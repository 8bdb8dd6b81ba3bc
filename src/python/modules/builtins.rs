//! The built-in functions. Those that make iterators are in `iterators`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{iterators, missing, support};
use crate::python::types::{bytes, float, int, str};
use crate::python::*;

/// Built-ins that exist, so that a program that only mentions one still runs, and are refused when called.
pub const REFUSED: &[&str] =
    &["aiter", "anext", "breakpoint", "compile", "eval", "exec", "help", "input", "locals", "memoryview"];

/// `min` or `max`: the first item that no later one `beats`.
#[inline]
fn extreme(vm: &mut Vm, beats: CmpOp, [first, second, rest, key, default]: [Value; 5]) -> PyResult {
    let no_rest = vm.quick_len(rest) == Some(0);
    if no_rest && !second.is_unbound() && key.is_unbound() && default.is_unbound() {
        return Ok(if vm.test(beats, second, first)? { second } else { first });
    }
    let items = match second {
        Value::Unbound => first,
        _ if default.is_unbound() => vm.new_list([&[first, second], vm.items(rest).unwrap_or_default()].concat()),
        _ => return raise!(TYPE_ERROR, "Cannot specify a default with multiple positional arguments"),
    };
    let mut best = None;
    vm.for_each(items, |vm, item| {
        let rank = key.some().map_or(Ok(item), |key| vm.call(key, &[item]))?;
        if best.map_or(Ok(true), |(_, best)| vm.test(beats, rank, best))? {
            best = Some((item, rank));
        }
        Ok(())
    })?;
    let name = if beats == CmpOp::Lt { "min" } else { "max" };
    let best = best.map(|(item, _)| item).or(default.given());
    best.map_or_else(|| raise!(VALUE_ERROR, "{name}() iterable argument is empty"), Ok)
}

/// CPython adds plain integers, then plain floats with compensation for rounding, then anything; it never goes back
/// to an earlier stage.
fn sum(vm: &mut Vm, [items, start]: [Value; 2]) -> PyResult {
    let (mut items, mut total) = (vm.iter(items)?, start.or(0));
    if vm.as_str(total).is_some() || vm.as_native::<Bytes>(total).is_some() {
        return raise!(TYPE_ERROR, "sum() can't sum strings or bytes [use join instead]");
    }
    if let Value::Int(mut whole) = total {
        total = loop {
            let Some(item) = items.next(vm)? else { return Ok(whole.into()) };
            match item.small_int().and_then(|int| whole.checked_add(int)) {
                Some(more) => whole = more,
                None => break vm.binary(BinOp::Add, whole.into(), item)?,
            }
        };
    }
    if let Value::Float(float) = total {
        let (mut rough, mut lost) = (float.get(), 0.0_f64);
        let other = loop {
            match items.next(vm)? {
                Some(Value::Float(float)) => {
                    let (float, next) = (float.get(), rough + float.get());
                    lost += if rough.abs() >= float.abs() { rough - next + float } else { float - next + rough };
                    rough = next;
                }
                Some(item) if let Some(int) = vm.plain(item).small_int() => rough += int as f64,
                other => break other,
            }
        };
        total = if lost != 0.0 && lost.is_finite() { rough + lost } else { rough }.into();
        let Some(other) = other else { return Ok(total) };
        total = vm.binary(BinOp::Add, total, other)?;
    }
    while let Some(item) = items.next(vm)? {
        total = vm.binary(BinOp::Add, total, item)?;
    }
    Ok(total)
}

/// Whether any item's truth is `wanted`.
#[inline]
fn any_is(vm: &mut Vm, items: Value, wanted: bool) -> PyResult<bool> {
    let mut items = vm.iter(items)?;
    while let Some(item) = items.next(vm)? {
        if vm.truthy(item)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

fn power(vm: &mut Vm, [base, exponent, modulus]: [Value; 3]) -> PyResult {
    if modulus.some().is_none() {
        return vm.binary(BinOp::Pow, base, exponent);
    } else if !vm.is_instance(base, class::INT) && matches!(base, Value::Instance(_)) {
        return Err(Error::unsupported("pow() of an object with a modulus"));
    } else if ![base, exponent, modulus].iter().all(|&value| vm.is_instance(value, class::INT)) {
        return raise!(TYPE_ERROR, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    let (base, exponent, modulus) = (vm.big(base)?, vm.big(exponent)?, vm.big(modulus)?);
    if modulus.is_zero() {
        return raise!(VALUE_ERROR, "pow() 3rd argument cannot be 0");
    }
    let words = |int: &BigInt| int.size() / 8 + 4;
    let steps = 64 * (words(&exponent) + words(&modulus));
    vm.burn(steps.saturating_mul(words(&modulus)).saturating_add(words(&base)).saturating_mul(words(&modulus)))?;
    let base = base.mod_floor(&modulus.abs());
    let Some(base) = (if exponent.is_negative() { base.modinv(&modulus.abs()) } else { Some(base) }) else {
        return raise!(VALUE_ERROR, "base is not invertible for the given modulus");
    };
    Ok(vm.new_int(base.modpow(&exponent.abs(), &modulus)))
}

fn round(vm: &mut Vm, [number, digits]: [Value; 2]) -> PyResult {
    match (number, digits.some()) {
        (Value::Int(_), None) => Ok(number),
        (Value::Float(float), _) => float::round(vm, float.get(), digits),
        (_, digits) => match vm.special(number, sym::__round__) {
            Some(method) => vm.call_unbound(method, &[&[number], digits.as_slice()].concat()),
            None => raise!(TYPE_ERROR, "type {} doesn't define __round__ method", vm.type_name(number)),
        },
    }
}

fn ord(vm: &mut Vm, [text]: [Value; 1]) -> PyResult {
    let code = match vm.as_str(text) {
        Some(text) => text.parse::<char>().ok().map(u32::from),
        None => <[u8; 1]>::try_from(bytes::contents(vm, text)?).ok().map(|[byte]| byte.into()),
    };
    code.map_or_else(|| raise!(TYPE_ERROR, "ord() expected a character"), |code| Ok(Value::Int(code.into())))
}

fn print(vm: &mut Vm, [items, separator, end, file, _]: [Value; 5]) -> PyResult {
    let text = |value: Value, default: &str| value.some().map_or(Ok(default.into()), |value| vm.text(value));
    let (separator, end) = (text(separator, " ")?, text(end, "\n")?);
    let file = file.some().or_else(|| support::redirected_output(vm));
    let write = |vm: &mut Vm, text: &str| match file {
        None => vm.burn(20 + text.len() / 2).map(|()| vm.print(text)),
        Some(file) => {
            let (write, text) = (vm.attr(file, "write")?, vm.new_str(text));
            vm.call(write, &[text]).map(drop)
        }
    };
    for (index, item) in vm.collect_items(items)?.into_iter().enumerate() {
        if index > 0 {
            write(vm, &separator)?;
        }
        vm.str(item).and_then(|text| write(vm, &text))?;
    }
    write(vm, &end).map(Value::from)
}

/// An attribute that may be absent.
fn optional_attribute(vm: &mut Vm, object: Value, name: Value) -> PyResult<Option<Value>> {
    let name = vm.intern_value(name)?;
    missing::refuse_probe(vm, object, name)?;
    vm.try_attr(object, name)
}

fn dir(vm: &mut Vm, [object]: [Value; 1]) -> PyResult {
    let custom = vm.intern("__dir__");
    if !vm.is_inherited(vm.class_of(object), class::OBJECT, custom)
        && let Some(names) = vm.call_special(custom, [object])?
    {
        return sorted(vm, [names, Value::None, Value::False]);
    }
    let class = match object {
        Value::Instance(id) => vm[id].class,
        Value::Class(class) => class,
        _ => return Err(Error::unsupported("dir() of anything but a class or an instance of one")),
    };
    let classes = vm[class].mro.iter().flat_map(|&class| vm[class].dict.keys().copied());
    let names: Vec<Sym> = classes.chain(support::own(vm, object).into_iter().map(|(name, _)| name)).collect();
    let mut names: Vec<Value> = names.into_iter().map(|name| vm.name_value(name)).collect();
    names = vm.sort(names, None, false)?;
    names.dedup();
    Ok(vm.new_list(names))
}

fn sorted(vm: &mut Vm, [items, key, reverse]: [Value; 3]) -> PyResult {
    let (items, reverse) = (vm.collect_items(items)?, vm.truthy(reverse)?);
    vm.sort(items, key.some(), reverse).map(|items| vm.new_list(items))
}

fn next(vm: &mut Vm, [iterator, default]: [Value; 2]) -> PyResult {
    // A generator's own method keeps its return value in the exception.
    if default.is_unbound()
        && let Some(item) = vm.call_special(sym::__next__, [iterator])?
    {
        return Ok(item);
    }
    Ok(vm.next(iterator)?.unwrap_or(default))
}

/// A built-in function whose body is in a module that is loaded on first use.
fn forward(module: &mut Definer, name: &str, (source, function): (&'static str, &'static str)) {
    module.function(name, "*args, **kwargs", move |vm, [rest, named]| {
        vm.import_from(source, function).and_then(|function| vm.call_spread(function, &[], rest, named))
    });
}

pub fn define(vm: &mut Vm, builtins: Id<Module>) {
    const EXTREME: &str = "a, b=, /, *rest, key=, default=";
    let mut module = vm.define_module(builtins);
    for &name in REFUSED {
        module.function(name, "*args, **kwargs", move |_, [_, _]| Err(Error::unsupported(format_args!("{name}()"))));
    }
    for (name, spec) in [("bin", "#b"), ("oct", "#o"), ("hex", "#x")] {
        module.function(name, "number, /", move |vm, [number]| int::format(vm, number, spec));
    }
    for (name, source) in [
        ("open", ("io", "open")),
        ("exit", ("sys", "exit")),
        ("quit", ("sys", "exit")),
        ("__import__", ("importlib", "__import__")),
    ] {
        forward(&mut module, name, source);
    }
    module
        .function("abs", "x, /", |vm, [x]| vm.unary(UnaryOp::Abs, x))
        .function("all", "iterable, /", |vm, [items]| Ok((!any_is(vm, items, false)?).into()))
        .function("any", "iterable, /", |vm, [items]| Ok(any_is(vm, items, true)?.into()))
        .function("ascii", "obj, /", |vm, [object]| str::ascii(vm, object).map(|text| vm.new_str(&text)))
        .function("callable", "obj, /", |vm, [object]| Ok(vm.is_callable(object).into()))
        .function("chr", "i, /", |vm, [code]| {
            let Ok(code) = i32::try_from(vm.index(code)?) else {
                return raise!(OVERFLOW_ERROR, "Python int too large to convert to C int");
            };
            Ok(vm.new_str(str::character(code.into())?.encode_utf8(&mut [0; 4])))
        })
        .function("delattr", "obj, name, /", |vm, [object, name]| {
            vm.intern_value(name).and_then(|name| vm.set_attr(object, name, Value::Unbound)).map(Value::from)
        })
        .function("dir", "obj=, /", dir)
        .function("divmod", "x, y, /", |vm, [x, y]| vm.binary(BinOp::DivMod, x, y))
        .function("format", "value, spec=, /", |vm, [value, spec]| {
            let spec = spec.given().map_or(Ok("".into()), |spec| str::scan(vm, spec))?;
            vm.format(value, &spec).map(|text| vm.new_str(&text))
        })
        .function("getattr", "obj, name, default=, /", |vm, [object, name, default]| match default {
            Value::Unbound => vm.intern_value(name).and_then(|name| vm.get_attr(object, name)),
            _ => Ok(optional_attribute(vm, object, name)?.unwrap_or(default)),
        })
        .function("globals", "", |vm, []| {
            let (view, module) = (vm.import_from("_namespace", "of")?, vm.running_module(0));
            vm.call(view, &[module.map(Value::Module).into()])
        })
        .function("hasattr", "obj, name, /", |vm, [object, name]| {
            Ok(optional_attribute(vm, object, name)?.is_some().into())
        })
        .function("hash", "obj, /", |vm, [object]| Ok(vm.hash(object)?.into()))
        .function("id", "obj, /", |vm, [object]| Ok(vm.id(object).into()))
        .function("isinstance", "obj, classes, /", |vm, [object, classes]| Ok(vm.isinstance(object, classes)?.into()))
        .function("issubclass", "cls, classes, /", |vm, [class, classes]| Ok(vm.issubclass(class, classes)?.into()))
        .function("len", "obj, /", |vm, [object]| Ok(vm.len(object)?.into()))
        .function("max", EXTREME, |vm, args| extreme(vm, CmpOp::Gt, args))
        .function("min", EXTREME, |vm, args| extreme(vm, CmpOp::Lt, args))
        .function("next", "iterator, default=, /", next)
        .function("ord", "c, /", ord)
        .function("pow", "base, exp, mod=", power)
        .function("print", "*args, sep=, end=, file=, flush=", print)
        .function("repr", "obj, /", |vm, [object]| vm.repr(object).map(|text| vm.new_str(&text)))
        .function("round", "number, ndigits=", round)
        .function("setattr", "obj, name, value, /", |vm, [object, name, value]| {
            vm.intern_value(name).and_then(|name| vm.set_attr(object, name, value)).map(Value::from)
        })
        .function("sorted", "iterable, /, *, key=, reverse=", sorted)
        .function("sum", "iterable, /, start=", sum)
        .function("vars", "obj=, /", |vm, [object]| match object {
            Value::Unbound => Err(Error::unsupported("vars() with no argument")),
            _ => vm.try_attr(object, sym::__dict__)?.ok_or_else(|| vm.wrong_type("an object with a __dict__", object)),
        });
    iterators::define(&mut module).expect("classes that derive from object alone are always made");
}
