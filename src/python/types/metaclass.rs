//! `type`, and the `class` statement.

use crate::python::*;

/// Built-in classes that Python code cannot derive from, though it can in CPython.
const NOT_YET_BASES: [ClassId; 5] =
    [class::PROPERTY, class::STATICMETHOD, class::CLASSMETHOD, class::SUPER, class::MODULE];
const NEVER_BASES: [ClassId; 6] =
    [class::BOOL, class::NONE, class::RANGE, class::SLICE, class::FUNCTION, class::GENERATOR];

/// Built-in classes whose instances hold different things, so that no class can derive from two.
const LAYOUTS: [ClassId; 11] = {
    use class::*;
    [TYPE, INT, FLOAT, STR, BYTES, TUPLE, LIST, DICT, SET, FROZENSET, BASE_EXCEPTION]
};

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::TYPE)
        .function("__new__", "meta, name, bases=, namespace=, /, **named", new_type)
        .method("__init__", "cls, /, *args, **named", |_, [_, _, _]| Ok(Value::None))
        .method("__call__", "cls, /, *args, **named", |vm, [class, args, named]| {
            vm.class(class).and_then(|class| vm.instantiate(class, args, named))
        })
        .class_method("__prepare__", "meta, /, *args, **named", |vm, [_, _, _]| Ok(Value::Dict(vm.new_dict())))
        .method("__instancecheck__", "cls, value, /", |vm, [class, value]| {
            Ok(vm.is_instance(value, vm.class(class)?).into())
        })
        .method("__subclasscheck__", "cls, other, /", |vm, [class, other]| {
            Ok(vm.is_subclass(vm.class(other)?, vm.class(class)?).into())
        })
        .property("__name__", name, |vm, [class, name]| {
            let class = vm.class(class)?;
            vm[class].name = vm.text(name)?;
            Ok(Value::None)
        })
        .property("__annotations__", annotations, |vm, [this, value]| match vm.class(this)? {
            class if vm[class].sealed => raise!(TYPE_ERROR, "cannot annotate the immutable type '{}'", vm[class].name),
            class => {
                vm.set_class_attribute(class, sym::__annotations__, value);
                Ok(Value::None)
            }
        })
        .getter("__mro__", |vm, [class]| classes(vm, class, |class| &class.mro).map(|mro| vm.new_tuple(&mro)))
        .getter("__bases__", |vm, [class]| classes(vm, class, |class| &class.bases).map(|bases| vm.new_tuple(&bases)))
        .getter("__base__", |vm, [class]| Ok(classes(vm, class, |class| &class.bases)?.first().copied().into()))
        .method("mro", "cls, /", |vm, [class]| classes(vm, class, |class| &class.mro).map(|mro| vm.new_list(mro)))
        .method("__subclasses__", "cls, /", |vm, [class]| {
            classes(vm, class, |class| &class.subclasses).map(|all| vm.new_list(all))
        })
        .special(sym::__getattr__, |vm, [this, name]| {
            let (class, name) = (vm.class(this)?, vm.intern_value(name)?);
            match name {
                sym::__module__ => Ok(vm.new_str("builtins")),
                sym::__qualname__ => Ok(vm.new_str(&qualified_name(vm, class))),
                _ => Err(vm.no_attribute(this, name)),
            }
        })
        .special(sym::__repr__, |vm, [class]| Ok(vm.new_str(&format!("<class '{}'>", full_name(vm, vm.class(class)?)))))
        .special(sym::__or__, |vm, [a, b]| union(vm, a, b))
        .special(sym::__ror__, |vm, [b, a]| union(vm, a, b));
    for class in [class::TUPLE, class::LIST, class::DICT, class::SET, class::FROZENSET] {
        vm.define(class).class_method("__class_getitem__", "cls, item, /", generic_alias);
    }
}

/// `__class_getitem__`, as in `list[int]`.
pub fn generic_alias(vm: &mut Vm, args: [Value; 2]) -> PyResult {
    vm.import_from("types", "GenericAlias").and_then(|alias| vm.call(alias, &args))
}

fn union(vm: &mut Vm, a: Value, b: Value) -> PyResult {
    vm.import_from("types", "_union").and_then(|union| vm.call(union, &[a, b]))
}

fn name(vm: &mut Vm, [class]: [Value; 1]) -> PyResult {
    let name = vm[vm.class(class)?].name.clone();
    Ok(vm.alloc(Str::new(name)))
}

/// A class's own annotations, which subclasses do not inherit.
fn annotations(vm: &mut Vm, [class]: [Value; 1]) -> PyResult {
    let class = vm.class(class)?;
    if let Some(&own) = vm[class].dict.get(&sym::__annotations__) {
        return Ok(own);
    }
    let empty = Value::Dict(vm.new_dict());
    if !vm[class].sealed {
        vm.set_class_attribute(class, sym::__annotations__, empty);
    }
    Ok(empty)
}

/// Whether a function is one of ours that CPython has in C, so that a class that holds it does not make it a method.
pub(in crate::python) fn stands_for_builtin(vm: &mut Vm, value: Value) -> PyResult<bool> {
    let function = match value {
        Value::Descriptor(id) if let Descriptor::Static(function) = vm[id] => function,
        // Methods, and the wrappers that decorators make, do bind.
        Value::Function(id) if !vm[id].code.qualified_name.contains('.') => value,
        _ => return Ok(false),
    };
    if !matches!(function, Value::Function(id) if vm[vm[id].code.module].library) {
        return Ok(false);
    }
    let module = vm.get_attr(function, sym::__module__)?;
    Ok(vm
        .as_str(module)
        .is_some_and(|module| ["_functools", "itertools", "math", "operator", "time"].contains(&&**module)))
}

fn classes(vm: &mut Vm, class: Value, pick: fn(&Class) -> &Vec<ClassId>) -> PyResult<Vec<Value>> {
    let picked: Vec<Value> = pick(&vm[vm.class(class)?]).iter().copied().map(Value::Class).collect();
    vm.burn(picked.len()).map(|()| picked)
}

fn own_text(vm: &Vm, class: ClassId, name: Sym) -> Option<&str> {
    vm.as_str(*vm[class].dict.get(&name)?).map(|text| &**text)
}

fn qualified_name(vm: &Vm, class: ClassId) -> String {
    own_text(vm, class, sym::__qualname__).unwrap_or(&vm[class].name).to_owned()
}

/// The name with its module's, unless that is `builtins`.
pub(super) fn full_name(vm: &Vm, class: ClassId) -> String {
    match own_text(vm, class, sym::__module__) {
        None | Some("builtins") => qualified_name(vm, class),
        Some(module) => format!("{module}.{}", qualified_name(vm, class)),
    }
}

/// The most derived of a metaclass and those of the bases.
fn winning_metaclass(vm: &Vm, meta: ClassId, bases: &[Value]) -> PyResult<ClassId> {
    bases.iter().map(|&base| vm.class_of(base)).try_fold(meta, |winner, other| match () {
        () if vm.is_subclass(winner, other) => Ok(winner),
        () if vm.is_subclass(other, winner) => Ok(other),
        () => raise!(TYPE_ERROR, "metaclass conflict: the metaclass of a derived class must be a subclass of the metaclasses of all its bases"),
    })
}

/// What a `class` statement does with its compiled body.
pub(in crate::python) fn build_class(vm: &mut Vm, [body, name, written, named]: [Value; 4]) -> PyResult {
    let mut bases = Vec::new();
    for base in vm.collect_items(written)? {
        match if matches!(base, Value::Class(_)) { None } else { vm.try_attr(base, sym::__mro_entries__)? } {
            Some(entries) => bases.extend(vm.call(entries, &[written]).and_then(|entries| vm.collect_items(entries))?),
            None => bases.push(base),
        }
    }
    let meta = match vm.dict(named).and_then(|named| vm.dict_remove(named, vm.name_value(sym::metaclass)))? {
        None => Value::Class(winning_metaclass(vm, class::TYPE, &bases)?),
        Some(Value::Class(meta)) => Value::Class(winning_metaclass(vm, meta, &bases)?),
        Some(function) => function,
    };
    let (is_rewritten, bases) = (vm.items(written) != Some(&bases), vm.new_tuple(&bases));
    let namespace = match vm.try_attr(meta, sym::__prepare__)? {
        Some(prepare) => vm.call_spread(prepare, &[name, bases], Value::None, named)?,
        None => Value::Dict(vm.new_dict()),
    };
    vm.call(body, &[namespace])?;
    if is_rewritten {
        vm.set_item(namespace, vm.name_value(sym::__orig_bases__), written)?;
    }
    vm.call_spread(meta, &[name, bases, namespace], Value::None, named)
}

fn new_type(vm: &mut Vm, [meta, name, bases, namespace, named]: [Value; 5]) -> PyResult {
    if bases.is_unbound() {
        return Ok(Value::Class(vm.class_of(name)));
    }
    let (name, bases, namespace) = (vm.text(name)?, vm.collect_items(bases)?, vm.dict(namespace)?);
    let meta = winning_metaclass(vm, vm.class(meta)?, &bases)?;
    let bases = bases.into_iter().map(|base| vm.class(base)).collect::<PyResult<Vec<_>>>()?;
    if let Some(&base) = bases.iter().find(|base| NEVER_BASES.contains(base)) {
        return raise!(TYPE_ERROR, "type '{}' is not an acceptable base type", vm[base].name);
    } else if let Some(&base) = bases.iter().find(|base| NOT_YET_BASES.contains(base)) {
        return Err(Error::unsupported(format_args!("deriving a class from {}", vm[base].name)));
    }
    if LAYOUTS.iter().filter(|&&layout| bases.iter().any(|&base| vm.is_subclass(base, layout))).count() > 1 {
        return raise!(TYPE_ERROR, "multiple bases have instance lay-out conflict");
    }
    let class = vm.new_class(&name, meta, &bases)?;
    let attributes = fill(vm, class, namespace)?;
    for (key, value) in attributes {
        vm.call_special(sym::__set_name__, [value, Value::Class(class), key])?;
    }
    let hook = vm.lookup_in(&vm[class].mro[1..], sym::__init_subclass__).unwrap_or_default();
    let hook = vm.bind(hook, None, class)?;
    vm.call_spread(hook, &[], Value::None, named)?;
    Ok(Value::Class(class))
}

/// Gives a new class the attributes in its namespace, and returns them.
fn fill(vm: &mut Vm, class: ClassId, namespace: Id<Dict>) -> PyResult<Vec<(Value, Value)>> {
    let attributes: Vec<_> = vm[namespace].iter().collect();
    for &(key, value) in &attributes {
        let name = vm.intern_value(key)?;
        let value = match (name, value) {
            (sym::__classcell__, Value::Cell(cell)) => {
                vm[cell] = Value::Class(class);
                continue;
            }
            (sym::__del__, _) => return Err(Error::unsupported("__del__")),
            (sym::__new__, Value::Function(_)) => vm.alloc(Descriptor::Static(value)),
            (sym::__init_subclass__ | sym::__class_getitem__, Value::Function(_)) => vm.alloc(Descriptor::Class(value)),
            (_, Value::Function(_)) if stands_for_builtin(vm, value)? => vm.alloc(Descriptor::Static(value)),
            _ => value,
        };
        vm.set_class_attribute(class, name, value);
    }
    let has = |vm: &Vm, name| vm[class].dict.contains_key(&name);
    if has(vm, sym::__eq__) && !has(vm, sym::__hash__) {
        vm.set_class_attribute(class, sym::__hash__, Value::None);
    }
    for (name, default) in [(sym::__doc__, Value::None), (sym::__qualname__, vm.new_str(&vm[class].name.clone()))] {
        if !has(vm, name) {
            vm.set_class_attribute(class, name, default);
        }
    }
    vm[class].allowed_fields = allowed_fields(vm, class)?;
    Ok(attributes)
}

/// The names in `__slots__`, if the class and all its ancestors written in Python have that.
fn allowed_fields(vm: &mut Vm, class: ClassId) -> PyResult<Option<Vec<Sym>>> {
    let mut allowed = Vec::new();
    for ancestor in vm[class].mro.clone() {
        let names = match vm[ancestor].dict.get(&sym::__slots__) {
            None if vm[ancestor].sealed && ancestor != class::BASE_EXCEPTION => continue,
            None => return Ok(None),
            Some(&name @ Value::Str(_)) => vec![name],
            Some(&names) => vm.collect_items(names)?,
        };
        for name in names {
            let name = vm.text(name)?;
            let is_private = name.starts_with("__") && !name.ends_with("__");
            let prefix =
                if is_private { format!("_{}", vm[ancestor].name.trim_start_matches('_')) } else { String::new() };
            allowed.push(vm.intern(&format!("{prefix}{name}")));
        }
    }
    Ok((!allowed.contains(&sym::__dict__)).then_some(allowed))
}
