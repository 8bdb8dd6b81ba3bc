//! The built-in iterators: `enumerate`, `zip`, `map`, `filter`, `reversed` and `iter`; and `itertools.chain`.

use smallvec::SmallVec;

use crate::python::*;

/// The state of any of these iterators.
#[derive(Clone)]
struct Stream {
    sources: SmallVec<Cursor, 2>,
    /// A function; the sequence being reversed; or whether `zip` is strict.
    subject: Value,
    /// The next number or index; or the sentinel of `iter`. Unbound at the end.
    mark: Value,
}

impl Object for Stream {
    fn trace(&self, found: &mut Vec<Value>) {
        self.sources.iter().for_each(|source| source.trace(found));
        found.extend([self.subject, self.mark]);
    }

    fn size(&self) -> usize {
        (2 + 2 * self.sources.len()) * VALUE_BYTES
    }
}

fn start(vm: &mut Vm, [own, class]: [Value; 2], sources: &[Value], subject: Value, mark: Value) -> PyResult {
    let sources = sources.iter().map(|&source| vm.iter(source)).collect::<PyResult<_>>()?;
    let stream = vm.new_native(vm.class(own)?, Stream { sources, subject, mark });
    vm.wrap(class, stream)
}

/// The next item of one source, or `None` if it has no more or there is no such source.
#[inline]
fn pull(vm: &mut Vm, this: Value, index: usize) -> PyResult<Option<Value>> {
    let Some(&(mut source)) = vm.native::<Stream>(this)?.sources.get(index) else { return Ok(None) };
    let item = source.next(vm)?;
    vm.native_mut::<Stream>(this)?.sources[index] = source;
    Ok(item)
}

/// An item from each source, stopping at the first that has none; with the subject and the number of sources.
#[inline]
fn pull_row(vm: &mut Vm, this: Value) -> PyResult<(Few, Value, usize)> {
    let stream = vm.native::<Stream>(this)?;
    let (subject, mut sources, mut row) = (stream.subject, stream.sources.clone(), Few::new());
    for source in &mut sources {
        let Some(item) = source.next(vm)? else { break };
        row.push(item);
    }
    let width = sources.len();
    vm.native_mut::<Stream>(this)?.sources = sources;
    Ok((row, subject, width))
}

fn next_numbered(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let Stream { sources, mark: number, .. } = vm.native(this)?;
    let (Some(&(mut source)), number) = (sources.first(), *number) else { return Ok(None) };
    let item = source.next(vm)?;
    let mark = match number {
        Value::Int(int) if int < i64::MAX => Value::Int(int + 1),
        _ => vm.binary(BinOp::Add, number, Value::Int(1))?,
    };
    let stream = vm.native_mut::<Stream>(this)?;
    (stream.sources[0], stream.mark) = (source, if item.is_some() { mark } else { number });
    Ok(item.map(|item| vm.new_tuple(&[number, item])))
}

/// The first source gives iterables, and the second is the one of them that is under way.
fn next_chained(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    loop {
        if let Some(item) = pull(vm, this, 1)? {
            return Ok(Some(item));
        }
        let Some(iterable) = pull(vm, this, 0)? else { return Ok(None) };
        let source = vm.iter(iterable)?;
        let sources = &mut vm.native_mut::<Stream>(this)?.sources;
        sources.truncate(1);
        sources.push(source);
    }
}

pub(super) fn define_chain(module: &mut Definer) -> PyResult<()> {
    let new = |vm: &mut Vm, own, [class, iterables]: [Value; 2]| {
        start(vm, [own, class], &[iterables], Value::None, Value::None)
    };
    let own = iterator_class(module, ("chain", "cls, /, *iterables"), next_chained, new)?;
    module
        .vm
        .define(own)
        .class_method("from_iterable", "cls, iterables, /", move |vm, args| new(vm, Value::Class(own), args));
    Ok(())
}

fn next_zipped(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let (row, strict, width) = pull_row(vm, this)?;
    if width > 0 && row.len() == width {
        return Ok(Some(vm.new_tuple(&row)));
    }
    for index in 1..if strict == Value::True { width } else { 0 } {
        if !row.is_empty() || pull(vm, this, index)?.is_some() {
            return raise!(VALUE_ERROR, "zip() arguments differ in length");
        }
    }
    Ok(None)
}

fn next_mapped(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let (row, function, width) = pull_row(vm, this)?;
    if row.len() < width {
        return Ok(None);
    }
    let result = vm.call(function, &row);
    vm.catch(class::STOP_ITERATION, result)
}

fn next_filtered(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let test = vm.native::<Stream>(this)?.subject.some();
    while let Some(item) = pull(vm, this, 0)? {
        if test.map_or(Ok(item), |test| vm.call(test, &[item])).and_then(|verdict| vm.truthy(verdict))? {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

fn next_reversed(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let &Stream { subject, mark: Value::Int(index @ 0..), .. } = vm.native(this)? else { return Ok(None) };
    let item = vm.get_item(subject, index.into());
    let item = vm.catch(class::INDEX_ERROR, item)?;
    vm.native_mut::<Stream>(this)?.mark = item.map_or(Value::Unbound, |_| Value::Int(index - 1));
    Ok(item)
}

fn next_called(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let &Stream { subject, mark, .. } = vm.native(this)?;
    let item = mark.given().map(|_| vm.call(subject, &[])).transpose();
    match vm.catch(class::STOP_ITERATION, item)?.flatten() {
        Some(item) if !vm.eq(mark, item)? => Ok(Some(item)),
        _ => {
            vm.native_mut::<Stream>(this)?.mark = Value::Unbound;
            Ok(None)
        }
    }
}

fn reverse(vm: &mut Vm, classes: [Value; 2], sequence: Value) -> PyResult {
    match vm.special(sequence, sym::__reversed__) {
        Some(method) if method != Value::None => vm.call_unbound(method, &[sequence]),
        None if vm.special(sequence, sym::__getitem__).is_some() => {
            let last = vm.len(sequence)? as i64 - 1;
            start(vm, classes, &[], sequence, last.into())
        }
        _ => raise!(TYPE_ERROR, "'{}' object is not reversible", vm.type_name(sequence)),
    }
}

/// Adds an iterator class, with a constructor that is given the class and then the call's own arguments.
pub(super) fn iterator_class<const N: usize>(
    module: &mut Definer,
    (name, signature): (&str, &str),
    next: NextFn,
    new: impl Fn(&mut Vm, Value, [Value; N]) -> PyResult + 'static,
) -> PyResult<ClassId> {
    let class = module.class(name, &[])?;
    module
        .vm
        .define(class)
        .iterator(next)
        .function("__new__", signature, move |vm, args| new(vm, Value::Class(class), args));
    Ok(class)
}

pub(super) fn define(module: &mut Definer) -> PyResult<()> {
    const NONE: Value = Value::None;
    iterator_class(
        module,
        ("enumerate", "cls, /, iterable, start="),
        next_numbered,
        |vm, own, [class, items, first]| {
            vm.index_value(first.or(0)).and_then(|first| start(vm, [own, class], &[items], NONE, first))
        },
    )?;
    iterator_class(
        module,
        ("zip", "cls, /, *iterables, strict="),
        next_zipped,
        |vm, own, [class, sources, strict]| {
            let (sources, strict) = (Few::from(vm.items(sources).unwrap_or_default()), vm.truthy(strict)?);
            start(vm, [own, class], &sources, strict.into(), NONE)
        },
    )?;
    iterator_class(
        module,
        ("map", "cls, function, iterable, /, *rest"),
        next_mapped,
        |vm, own, [class, function, first, rest]| {
            let sources = [&[first], vm.items(rest).unwrap_or_default()].concat();
            start(vm, [own, class], &sources, function, NONE)
        },
    )?;
    iterator_class(
        module,
        ("filter", "cls, function, iterable, /"),
        next_filtered,
        |vm, own, [class, test, items]| start(vm, [own, class], &[items], test, NONE),
    )?;
    let reversed =
        iterator_class(module, ("reversed", "cls, sequence, /"), next_reversed, |vm, own, [class, sequence]| {
            reverse(vm, [own, class], sequence)
        })?;
    module.vm.define(class::LIST).method("__reversed__", "self, /", move |vm, [this]| {
        let list = vm.list(this)?;
        start(vm, [Value::Class(reversed); 2], &[], Value::List(list), (vm[list].len() as i64 - 1).into())
    });
    let calls = module.hidden_class("callable_iterator")?;
    module.vm.define(calls).iterator(next_called);
    module.function("iter", "object, sentinel=, /", move |vm, [object, sentinel]| match sentinel {
        Value::Unbound => vm.iter_object(object),
        _ if vm.is_callable(object) => start(vm, [Value::Class(calls); 2], &[], object, sentinel),
        _ => raise!(TYPE_ERROR, "iter(v, w): v must be callable"),
    });
    Ok(())
}

impl Definer<'_> {
    /// A class like [`Self::class`] that the module does not name.
    pub(super) fn hidden_class(&mut self, name: &str) -> PyResult<ClassId> {
        let class = self.class(name, &[])?;
        self.value(name, Value::Unbound);
        Ok(class)
    }
}
