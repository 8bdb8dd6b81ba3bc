//! `repr()`, `str()` and `format()`.

use crate::python::*;

impl Vm {
    /// Calls a special method that must give a string.
    fn text_from<const N: usize>(&mut self, method: Sym, args: [Value; N]) -> PyResult<String> {
        let result = self.call_special(method, args)?.unwrap_or_default();
        let Some(text) = self.as_str(result).map(|text| text.to_string()) else {
            return raise!(TYPE_ERROR, "{} returned non-string (type {})", self.name(method), self.type_name(result));
        };
        self.burn(40).and_then(|()| self.reserve(text.len(), 1)).map(|()| text)
    }

    pub fn repr(&mut self, value: Value) -> PyResult<String> {
        match value {
            Value::Int(int) => self.burn(12).map(|()| int.to_string()),
            _ => self.text_from(sym::__repr__, [value]),
        }
    }

    pub fn str(&mut self, value: Value) -> PyResult<String> {
        match value {
            Value::Str(id) => self.reserve(self[id].len(), 1).map(|()| self[id].to_string()),
            Value::Int(_) => self.repr(value),
            _ => self.text_from(sym::__str__, [value]),
        }
    }

    /// `format(value, spec)`
    pub fn format(&mut self, value: Value, spec: &str) -> PyResult<String> {
        if spec.is_empty() && matches!(value, Value::Str(_) | Value::Int(_)) {
            return self.str(value);
        }
        let spec = self.new_str(spec);
        self.text_from(sym::__format__, [value, spec])
    }

    /// The `repr` of each item, joined by commas.
    pub fn repr_items(&mut self, items: &[Value]) -> PyResult<String> {
        let mut text = String::new();
        for (index, &item) in items.iter().enumerate() {
            text += if index == 0 { "" } else { ", " };
            let item = self.repr(item)?;
            self.grow(item.len(), 1)?;
            text += &item;
        }
        Ok(text)
    }

    /// A container's `repr`, or `inside` where it is met within itself.
    pub fn repr_container(
        &mut self,
        container: Value,
        inside: &str,
        write: impl FnOnce(&mut Self) -> PyResult<String>,
    ) -> PyResult {
        if self.in_repr.contains(&container) {
            return Ok(self.new_str(inside));
        }
        self.in_repr.push(container);
        let text = write(self);
        self.in_repr.pop();
        Ok(self.new_str(&text?))
    }
}
