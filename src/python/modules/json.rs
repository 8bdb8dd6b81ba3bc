//! Reading JSON as Python does, with NaN, infinities and integers of any size; and writing its strings.

use crate::python::types::str::scan;
use crate::python::*;

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// Makes the exception from a message and a position.
    fail: Value,
    /// Each is `None` or a function: for an object's pairs, for a float's text, for an integer's, for a constant's.
    hooks: [Value; 4],
}

impl Reader<'_> {
    fn error<T>(&self, vm: &mut Vm, message: &str) -> PyResult<T> {
        let (message, at) = (vm.new_str(message), self.text[..self.text.len() - self.rest.len()].chars().count());
        match vm.call(self.fail, &[message, at.into()])? {
            error if vm.is_instance(error, class::VALUE_ERROR) => Err(Error::object(error)),
            other => Err(vm.wrong_type("an exception", other)),
        }
    }

    /// Passes over space, and then over `token` if it is next.
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, vm: &mut Vm) -> PyResult {
        vm.burn(20).and_then(|()| vm.grow(1, VALUE_BYTES))?;
        if self.eat("\"") {
            return self.string(vm);
        } else if self.eat("[") {
            return self.members(vm, "]", Self::value).map(|items| vm.new_list(items));
        } else if self.eat("{") {
            let pairs = self.members(vm, "}", Self::pair).map(|pairs| vm.new_list(pairs))?;
            return vm.call(self.hooks[0].some().unwrap_or(Value::Class(class::DICT)), &[pairs]);
        }
        let words = [("true", Value::True), ("false", Value::False), ("null", Value::None)];
        if let Some((_, value)) = words.into_iter().find(|(word, _)| self.rest.starts_with(word) && self.eat(word)) {
            return Ok(value);
        }
        let (len, hook, class) = match ["NaN", "Infinity", "-Infinity"].iter().find(|word| self.rest.starts_with(*word))
        {
            Some(word) => (word.len(), self.hooks[3], class::FLOAT),
            None => match number_lengths(self.rest.as_bytes()) {
                None => return self.error(vm, "Expecting value"),
                Some((whole, len)) if whole == len => (len, self.hooks[2], class::INT),
                Some((_, len)) => (len, self.hooks[1], class::FLOAT),
            },
        };
        let number;
        (number, self.rest) = self.rest.split_at(len);
        if let (Value::None, Ok(int)) = (hook, number.parse()) {
            return Ok(Value::Int(int));
        }
        let number = vm.new_str(number);
        vm.call(hook.some().unwrap_or(Value::Class(class)), &[number])
    }

    fn members(
        &mut self,
        vm: &mut Vm,
        closer: &str,
        member: fn(&mut Self, &mut Vm) -> PyResult,
    ) -> PyResult<Vec<Value>> {
        let mut members = Vec::new();
        while !self.eat(closer) {
            if !members.is_empty() && !self.eat(",") {
                return self.error(vm, "Expecting ',' delimiter");
            }
            members.push(vm.nested(|vm| member(self, vm))?);
        }
        Ok(members)
    }

    fn pair(&mut self, vm: &mut Vm) -> PyResult {
        if !self.eat("\"") {
            return self.error(vm, "Expecting property name enclosed in double quotes");
        }
        let key = self.string(vm)?;
        if !self.eat(":") {
            return self.error(vm, "Expecting ':' delimiter");
        }
        self.value(vm).map(|value| vm.new_tuple(&[key, value]))
    }

    /// A string whose opening quote has been passed.
    fn string(&mut self, vm: &mut Vm) -> PyResult {
        let start = self.text.len() - self.rest.len() - 1;
        let mut strings = serde_json::Deserializer::from_str(&self.text[start..]).into_iter::<String>();
        match strings.next() {
            Some(Ok(text)) => {
                self.rest = &self.text[start + strings.byte_offset()..];
                Ok(vm.new_str(&text))
            }
            Some(Err(error)) if ["surrogate", "hex escape"].iter().any(|sign| error.to_string().contains(sign)) => {
                Err(Error::unsupported("a lone surrogate in JSON"))
            }
            _ => {
                self.rest = &self.text[start..];
                self.error(vm, "Unterminated or invalid string starting at")
            }
        }
    }
}

/// How long the whole part of a leading number is, and how long all of it.
fn number_lengths(text: &[u8]) -> Option<(usize, usize)> {
    let digits_from = |from: usize| {
        let count = text.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(from + count)
    };
    let is_at = |at: usize, choices: &[u8]| text.get(at).is_some_and(|byte| choices.contains(byte));
    let sign = usize::from(is_at(0, b"-"));
    let whole = if is_at(sign, b"0") { sign + 1 } else { digits_from(sign)? };
    let mut end = is_at(whole, b".").then(|| digits_from(whole + 1)).flatten().unwrap_or(whole);
    if is_at(end, b"eE") {
        end = digits_from(end + 1 + usize::from(is_at(end + 1, b"+-"))).unwrap_or(end);
    }
    Some((whole, end))
}

fn write_string(vm: &mut Vm, [text, ascii]: [Value; 2]) -> PyResult {
    let (text, ascii) = (scan(vm, text)?, vm.truthy(ascii)?);
    vm.reserve(text.len(), 6)
        .and_then(|()| vm.burn(text.len().saturating_mul(if text.is_ascii() { 4 } else { 30 })))?;
    let mut written = String::new();
    for c in serde_json::Value::from(&*text).to_string().chars() {
        if ascii && c > '~' {
            written.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            written.push(c);
        }
    }
    Ok(vm.new_str(&written))
}

pub(super) fn define(module: &mut Definer) {
    let signature = "text, fail, pairs, floats, ints, constants";
    module.function("json_string", "text, ascii", write_string).function(
        "read_json",
        signature,
        |vm, [text, fail, hooks @ ..]: [Value; 6]| {
            let text = scan(vm, text)?;
            let mut reader = Reader { text: &text, rest: &text, fail, hooks };
            let value = reader.value(vm)?;
            if reader.eat("") && reader.rest.is_empty() { Ok(value) } else { reader.error(vm, "Extra data") }
        },
    );
}
