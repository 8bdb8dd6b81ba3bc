//! `copy.copy` and `copy.deepcopy`.

use smallvec::SmallVec;

use super::deque::Deque;
use crate::python::*;

/// Python's `copy.deepcopy(value)`.
pub fn deepcopy(vm: &mut Vm, value: Value) -> PyResult {
    let is_flat = |id: Id<Tuple>| vm[id].len() < 8 && vm[id].iter().copied().all(is_atom);
    if is_atom(value) || matches!(value, Value::Tuple(id) if is_flat(id)) {
        return Ok(value);
    }
    let memo = vm.new_dict();
    deepcopy_with(vm, value, memo)
}

/// A deep copy within another, as from a `__deepcopy__` method. `memo` maps the `id()` of each original to its copy.
pub fn deepcopy_with(vm: &mut Vm, value: Value, memo: Id<Dict>) -> PyResult {
    Copier { memo: Some(memo), ways: SmallVec::new() }.part(vm, value)
}

/// How the objects of a class are copied.
#[derive(Clone, Copy)]
enum Way {
    /// By their own `__copy__` or `__deepcopy__`.
    Method(Value),
    /// Through the pickling protocol, which the class changes.
    Reduce,
    Fields,
}

struct Copier {
    /// `None` for a shallow copy.
    memo: Option<Id<Dict>>,
    /// The first few classes met.
    ways: SmallVec<(ClassId, Way), 12>,
}

#[inline]
fn is_atom(value: Value) -> bool {
    use Value::*;
    !matches!(value, Tuple(_) | List(_) | Dict(_) | Set(_) | Keys(_) | Values(_) | Items(_) | Slice(_) | Method(_))
        && !matches!(value, Instance(_) | Module(_) | Generator(_) | Array(_) | Native(_))
}

impl Copier {
    /// What a copy holds in place of `value`.
    #[inline]
    fn part(&mut self, vm: &mut Vm, value: Value) -> PyResult {
        let Some(memo) = self.memo.filter(|_| !is_atom(value)) else { return Ok(value) };
        match vm.dict_get(memo, vm.id(value).into())? {
            Some(copy) => Ok(copy),
            None => vm.nested(|vm| self.copy(vm, value)),
        }
    }

    fn parts(&mut self, vm: &mut Vm, values: &mut [Value]) -> PyResult<()> {
        values.iter_mut().try_for_each(|value| self.part(vm, *value).map(|copy| *value = copy))
    }

    /// Notes a copy before it is filled, so that cycles find it.
    fn note(&self, vm: &mut Vm, original: Value, copy: Value) -> PyResult {
        self.memo.map_or(Ok(()), |memo| vm.dict_set(memo, vm.id(original).into(), copy)).map(|()| copy)
    }

    fn way(&mut self, vm: &mut Vm, class: ClassId) -> Way {
        if let Some(&(_, way)) = self.ways.iter().find(|(held, _)| *held == class) {
            return way;
        }
        let hooks = ["__reduce_ex__", "__reduce__", "__getstate__", "__setstate__", "__getnewargs__"]
            .map(|name| vm.intern(name));
        // That protocol also reads and fills a subclass of `list` or `dict` through its methods.
        let base = [class::LIST, class::DICT].into_iter().find(|&base| vm.is_subclass(class, base));
        let fills_as_usual = base.is_none_or(|base| {
            let methods = ["__iter__", "__setitem__", "append", "items"].map(|name| vm.intern(name));
            methods.into_iter().all(|method| vm.is_inherited(class, base, method))
        });
        let is_default = |hook| vm.is_inherited(class, class::OBJECT, hook);
        let has_plain_new = vm[class].wraps || matches!(vm.lookup(class, sym::__new__), Some(Value::Builtin(_)));
        let way = match vm.lookup(class, if self.memo.is_some() { sym::__deepcopy__ } else { sym::__copy__ }) {
            Some(method) if method != Value::None => Way::Method(method),
            _ if has_plain_new && fills_as_usual && hooks.into_iter().all(is_default) => Way::Fields,
            _ => Way::Reduce,
        };
        if self.ways.len() < self.ways.capacity() {
            self.ways.push((class, way));
        }
        way
    }

    fn copy(&mut self, vm: &mut Vm, value: Value) -> PyResult {
        vm.burn(30)?;
        if !matches!(value, Value::Instance(_) | Value::Array(_) | Value::Native(_)) {
            return self.built_in(vm, value, None);
        }
        let memo = self.memo.map(Value::Dict);
        let copy = match (self.way(vm, vm.class_of(value)), value) {
            (Way::Method(method), _) => vm.call_unbound(method, &[value, memo.into()][..1 + memo.iter().len()])?,
            (Way::Reduce, _) => {
                vm.import_from("copy", "_rebuild").and_then(|rebuild| vm.call(rebuild, &[value, memo.into()]))?
            }
            (Way::Fields, Value::Instance(id)) => return self.instance(vm, id),
            (Way::Fields, _) => return self.built_in(vm, value, None),
        };
        self.note(vm, value, copy)
    }

    fn instance(&mut self, vm: &mut Vm, original: Id<Instance>) -> PyResult {
        vm.reserve(vm[original].fields.len(), VALUE_BYTES)?;
        let copy = vm.heap.alloc(vm[original].clone());
        self.note(vm, Value::Instance(original), Value::Instance(copy))?;
        let payload = vm[copy].payload;
        vm[copy].payload = match payload {
            _ if !vm[vm[copy].class].wraps => self.part(vm, payload)?,
            _ => self.built_in(vm, payload, Some(copy))?,
        };
        for index in 0..vm[copy].fields.len() {
            vm[copy].fields[index] = self.part(vm, vm[copy].fields[index])?;
        }
        Ok(Value::Instance(copy))
    }

    /// Lets cycles find a copy that is yet to be filled: through the instance that holds it, or else by a note.
    fn made(&self, vm: &mut Vm, original: Value, copy: Value, holder: Option<Id<Instance>>) -> PyResult {
        let Some(holder) = holder else { return self.note(vm, original, copy) };
        vm[holder].payload = copy;
        Ok(copy)
    }

    /// Copies a value of a built-in type. `holder` is the new instance of a subclass that it is to be inside.
    fn built_in(&mut self, vm: &mut Vm, value: Value, holder: Option<Id<Instance>>) -> PyResult {
        match value {
            Value::List(_) => {
                let (mut items, copy) = (vm.collect_items(value)?, vm.heap.alloc(List::new()));
                self.made(vm, value, Value::List(copy), holder)?;
                vm.grow(items.len(), VALUE_BYTES).and_then(|()| self.parts(vm, &mut items))?;
                vm[copy] = items;
                Ok(Value::List(copy))
            }
            Value::Tuple(id) if self.memo.is_some() => {
                let mut items = vm.reserve(vm[id].len(), VALUE_BYTES).map(|()| Few::from(&vm[id][..]))?;
                self.parts(vm, &mut items)?;
                if *items == *vm[id] {
                    return Ok(value);
                }
                // A cycle through the tuple has copied it already.
                let earlier = self.memo.map(|memo| vm.dict_get(memo, vm.id(value).into())).transpose()?.flatten();
                let copy = earlier.unwrap_or_else(|| vm.new_tuple(&items));
                self.made(vm, value, copy, holder)
            }
            Value::Dict(id) => {
                vm.reserve(vm[id].size(), 4)?;
                let (entries, copy): (Vec<_>, _) = (vm[id].iter().collect(), vm.new_dict());
                self.made(vm, value, Value::Dict(copy), holder)?;
                for (key, value) in entries {
                    let (value, key) = (self.part(vm, value)?, self.part(vm, key)?);
                    vm.dict_set(copy, key, value)?;
                }
                Ok(Value::Dict(copy))
            }
            Value::Set(id) if self.memo.is_some() || !vm[id].frozen => {
                // The order of the copy depends on whether it is filled from a set or from a list.
                let mut source = value;
                if self.memo.is_some() {
                    let mut items = vm.collect_items(value)?;
                    source = self.parts(vm, &mut items).map(|()| vm.new_list(items))?;
                }
                let copy = vm.heap.alloc(Set::new(vm[id].frozen));
                vm.set_update(copy, source).and_then(|()| self.made(vm, value, Value::Set(copy), holder))
            }
            Value::Method(id) if matches!(vm[id].receiver, Value::Instance(_)) => {
                let receiver = self.part(vm, vm[id].receiver)?;
                Ok(vm.alloc(Method { receiver, ..vm[id] }))
            }
            Value::Native(_) if vm.class_of(value) == class::BYTES => Ok(value),
            Value::Native(id) => self.native(vm, id, holder),
            Value::Generator(id) if vm[vm[id].code.module].library => Err(Error::unsupported("copying an iterator")),
            Value::Keys(_) | Value::Values(_) | Value::Items(_) | Value::Module(_) | Value::Generator(_) => {
                raise!(TYPE_ERROR, "cannot pickle '{}' object", vm.type_name(value))
            }
            _ => Ok(value),
        }
    }

    /// Rust data can be copied if it holds no values, or is a deque.
    fn native(&mut self, vm: &mut Vm, id: Id<NativeBox>, holder: Option<Id<Instance>>) -> PyResult {
        let (original, mut held) = (Value::Native(id), Vec::new());
        vm.reserve(vm[id].size(), 1)?;
        let copy = vm.alloc(vm[id].clone());
        self.made(vm, original, copy, holder)?;
        if let Some(mut items) = vm.as_native::<Deque>(original).map(|deque| deque.items.clone()) {
            self.parts(vm, items.make_contiguous())?;
            vm.native_mut::<Deque>(copy)?.items = items;
            return Ok(copy);
        }
        vm[id].data.trace(&mut held);
        if held.is_empty() {
            Ok(copy)
        } else {
            Err(Error::unsupported(format_args!("copying a '{}' object", vm.type_name(original))))
        }
    }
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    vm.define_module(module)
        .function("copy", "x", |vm, [value]| Copier { memo: None, ways: SmallVec::new() }.copy(vm, value))
        .function("deepcopy", "x, memo=", |vm, [value, memo]| match memo.some() {
            Some(memo) => deepcopy_with(vm, value, vm.dict(memo)?),
            None => deepcopy(vm, value),
        });
    Ok(())
}
