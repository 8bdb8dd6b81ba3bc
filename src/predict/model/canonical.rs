//! A model's values as text, to compare them and to tell states apart.

use std::fmt::Write;

use super::Contract;
use super::machine::Machine;
use crate::python::{PyResult, Value, Vm};

impl Machine {
    /// Text that is equal for two values exactly when they are equal as JSON-like data: a tuple equals a list, a
    /// dataclass the dict of its fields, and 1.0 equals 1.
    pub fn canonical(&mut self, value: Value) -> PyResult<String> {
        let mut text = String::new();
        write_canonical(&mut self.vm, value, self.contract == Contract::Schema, &mut text)?;
        Ok(text)
    }
}

fn write_canonical(vm: &mut Vm, value: Value, by_attributes: bool, text: &mut String) -> PyResult<()> {
    let value = vm.plain(value);
    vm.burn(8)?;
    let in_any_order = |mut parts: Vec<String>| {
        crate::sort::by(&mut parts, Ord::cmp);
        parts.join(", ")
    };
    let apart = |vm: &mut Vm, value, mut part: String| {
        vm.nested(|vm| write_canonical(vm, value, by_attributes, &mut part)).map(|()| part)
    };
    // Writing to a `String` cannot fail.
    let _ = match value {
        Value::None => text.write_str("None"),
        Value::Int(_) | Value::True | Value::False => write!(text, "{}", value.small_int().unwrap_or_default()),
        Value::Float(float) => write!(text, "{}", float.get() + 0.0),
        Value::Big(_) => text.write_str(&vm.repr(value)?),
        Value::Str(_) => {
            let string = vm.text(value)?;
            vm.burn(4 * string.len())?;
            write!(text, "{string:?}")
        }
        Value::List(_) | Value::Tuple(_) => {
            text.push('[');
            for (index, item) in vm.collect_items(value)?.into_iter().enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                vm.nested(|vm| write_canonical(vm, item, by_attributes, text))?;
            }
            text.write_str("]")
        }
        Value::Set(_) => {
            let items = vm.collect_items(value)?.into_iter().map(|item| apart(vm, item, String::new()));
            write!(text, "[{}]", in_any_order(items.collect::<PyResult<_>>()?))
        }
        Value::Dict(dict) => {
            let entries: Vec<_> = vm[dict].iter().collect();
            let entries = entries.into_iter().map(|(key, item)| {
                let key = vm.str(key)?;
                apart(vm, item, format!("{key:?}: "))
            });
            write!(text, "{{{}}}", in_any_order(entries.collect::<PyResult<_>>()?))
        }
        _ => {
            let unwrap = vm.import_from("_world_model", "unwrap")?;
            let data = vm.call(unwrap, &[value, by_attributes.into()])?;
            return vm.nested(|vm| write_canonical(vm, data, by_attributes, text));
        }
    };
    Ok(())
}
