//! Exception objects. Their arguments are an ordinary field, `args`.

use crate::python::*;

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::BASE_EXCEPTION)
        .function("__new__", "cls, /, *args, **named", |vm, [class, args, _]| {
            let exception = vm.new_instance(vm.class(class)?, Value::Unbound);
            vm.set_field(exception, sym::args, args);
            Ok(Value::Instance(exception))
        })
        .method("__init__", "self, /, *args", |vm, [this, args]| {
            vm.default_set_attr(this, sym::args, args).map(Value::from)
        })
        .special(sym::__str__, |vm, [this]| {
            let args = vm.get_attr(this, sym::args)?;
            let text = match vm.collect_items(args)?[..] {
                [] => String::new(),
                [code, message] if vm.is_instance(this, class::OS_ERROR) => {
                    format!("[Errno {}] {}", vm.str(code)?, vm.str(message)?)
                }
                [key] if vm.is_instance(this, class::KEY_ERROR) => vm.repr(key)?,
                [message] => vm.str(message)?,
                _ => vm.str(args)?,
            };
            Ok(vm.new_str(&text))
        })
        .special(sym::__repr__, |vm, [this]| {
            let args = arguments(vm, this).and_then(|args| vm.repr_items(&args))?;
            Ok(vm.new_str(&format!("{}({args})", vm.type_name(this))))
        })
        .method("with_traceback", "self, traceback, /", |_, [this, _]| Ok(this))
        .method("add_note", "self, note, /", |vm, [this, note]| {
            let name = vm.intern("__notes__");
            let notes = vm.try_attr(this, name)?.unwrap_or_else(|| vm.new_list(Vec::new()));
            vm.list_push(vm.list(notes)?, note);
            vm.set_attr(this, name, notes).map(Value::from)
        })
        .value("__cause__", Value::None)
        .value("__context__", Value::None)
        .value("__traceback__", Value::None)
        .value("__suppress_context__", Value::False);
    // These are refused only where the program has not set them itself.
    for (class, lacking) in [
        (class::OS_ERROR, "errno strerror filename filename2"),
        (class::ATTRIBUTE_ERROR, "name obj"),
        (class::NAME_ERROR, "name"),
        (class::IMPORT_ERROR, "msg name path"),
        (class::UNICODE_ERROR, "encoding end object reason start"),
    ] {
        vm.define(class).special(sym::__getattr__, move |vm, [this, name]| {
            let name = vm.intern_value(name)?;
            Err(match lacking.split(' ').find(|&lacking| lacking == vm.name(name)) {
                Some(name) => Error::unsupported(format_args!("{}.{name}", vm[class].name)),
                None => vm.no_attribute(this, name),
            })
        });
    }
    for (class, name) in [(class::STOP_ITERATION, "value"), (class::SYSTEM_EXIT, "code")] {
        vm.define(class).getter(name, |vm, [this]| Ok(arguments(vm, this)?.first().copied().into()));
    }
}

fn arguments(vm: &mut Vm, exception: Value) -> PyResult<Vec<Value>> {
    vm.get_attr(exception, sym::args).and_then(|args| vm.collect_items(args))
}

/// The object that `raise` makes of an exception or its class.
pub(in crate::python) fn instance(vm: &mut Vm, raised: Value) -> PyResult {
    let exception = match raised {
        Value::Class(class) if vm.is_subclass(class, class::BASE_EXCEPTION) => vm.call(raised, &[])?,
        _ => raised,
    };
    if vm.is_instance(exception, class::BASE_EXCEPTION) {
        Ok(exception)
    } else {
        raise!(TYPE_ERROR, "exceptions must derive from BaseException")
    }
}
