//! Making values from Rust data, and reading Rust data from values.

use std::any::Any;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Vm;
use crate::python::*;

/// One-character ASCII strings are the first strings made, in order.
const ASCII: usize = 128;

impl Vm {
    pub(super) fn make_constants(&mut self) {
        for code in 0..ASCII as u8 {
            let string = self.alloc(Str::new(char::from(code).to_string().into()));
            self.pin(string);
        }
        let empty = self.alloc(Tuple::Other([].into()));
        self.pin(empty);
    }

    /// Puts an object on the heap: a [`List`], a [`Dict`], a [`Slice`] and so on.
    #[inline]
    pub fn alloc<T: Stored>(&mut self, object: T) -> Value {
        T::value(self.heap.alloc(object))
    }

    pub fn new_str(&mut self, text: &str) -> Value {
        match *text.as_bytes() {
            [code] => Value::Str(Id::at(code.into())),
            _ => self.alloc(Str::new(text.into())),
        }
    }

    #[inline]
    pub fn new_tuple(&mut self, items: &[Value]) -> Value {
        if items.is_empty() { Value::Tuple(Id::at(0)) } else { self.alloc(Tuple::from(items)) }
    }

    #[inline]
    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        self.alloc(items)
    }

    pub fn new_dict(&mut self) -> Id<Dict> {
        self.heap.alloc(Dict::default())
    }

    pub fn new_int(&mut self, int: BigInt) -> Value {
        int.to_i64().map_or_else(|| self.alloc(int), Value::Int)
    }

    pub fn new_bytes(&mut self, bytes: Vec<u8>) -> Value {
        self.new_native(class::BYTES, Bytes(bytes))
    }

    pub fn new_native(&mut self, class: ClassId, data: impl Native) -> Value {
        self.alloc(NativeBox { class, data: Box::new(data) })
    }

    #[inline]
    pub fn new_instance(&mut self, class: ClassId, payload: Value) -> Id<Instance> {
        let Class { fields: names, fixed_fields, integral, .. } = &self[class];
        let mut fields = Vec::with_capacity(names.len().min(64));
        fields.resize(*fixed_fields, Value::Unbound);
        self.heap.alloc(Instance { class, fields, order: None, payload, integral: *integral })
    }

    /// For a built-in type's `__new__`: `value` itself if `class` is its own, or else an instance of that subclass
    /// with `value` inside.
    pub fn wrap(&mut self, class: Value, value: Value) -> PyResult {
        let own = self.class_of(value);
        match class {
            Value::Class(class) if class == own => Ok(value),
            Value::Class(class) if self.is_subclass(class, own) && !self[class].sealed => {
                self[class].wraps = true;
                Ok(Value::Instance(self.new_instance(class, value)))
            }
            _ => raise!(TYPE_ERROR, "{0}.__new__(X): X is not a subtype of {0}", self[own].name),
        }
    }

    /// The built-in value inside an instance of a subclass of a built-in type; any other value as it is.
    #[inline]
    pub fn plain(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) if self[self[id].class].wraps => self[id].payload.or(value),
            _ => value,
        }
    }

    /// The number inside an instance of an [integral](Class::integral) class; any other value as it is.
    #[inline(always)]
    pub fn bare(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) if self[id].integral => self[id].payload,
            _ => value,
        }
    }

    #[cold]
    pub fn wrong_type(&self, wanted: &str, found: Value) -> Error {
        Error::new(class::TYPE_ERROR, format!("expected {wanted}, not '{}'", self.type_name(found)))
    }

    /// The text of a `str`, or `None` for any other type.
    #[inline]
    pub fn as_str(&self, value: Value) -> Option<&Str> {
        if let Value::Str(id) = self.plain(value) { Some(&self[id]) } else { None }
    }

    /// The text of a `str`, or a `TypeError`.
    #[inline]
    pub fn text(&self, value: Value) -> PyResult<Rc<str>> {
        self.as_str(value).map(Str::shared).ok_or_else(|| self.wrong_type("str", value))
    }

    #[inline]
    pub fn list(&self, value: Value) -> PyResult<Id<List>> {
        if let Value::List(id) = self.plain(value) { Ok(id) } else { Err(self.wrong_type("list", value)) }
    }

    #[inline]
    pub fn dict(&self, value: Value) -> PyResult<Id<Dict>> {
        if let Value::Dict(id) = self.plain(value) { Ok(id) } else { Err(self.wrong_type("dict", value)) }
    }

    pub fn class(&self, value: Value) -> PyResult<ClassId> {
        if let Value::Class(id) = value { Ok(id) } else { Err(self.wrong_type("a class", value)) }
    }

    /// The items of a plain list or tuple.
    #[inline(always)]
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        match value {
            Value::List(id) => Some(&self[id]),
            Value::Tuple(id) => Some(&self[id]),
            _ => None,
        }
    }

    /// The Rust data in a value, if it is a `T`.
    #[inline]
    pub fn as_native<T: Native>(&self, value: Value) -> Option<&T> {
        let Value::Native(id) = self.plain(value) else { return None };
        (&*self[id].data as &dyn Any).downcast_ref()
    }

    /// The Rust data in a value, or a `TypeError`.
    #[inline]
    pub fn native<T: Native>(&self, value: Value) -> PyResult<&T> {
        self.as_native(value).ok_or_else(|| self.wrong_receiver(value))
    }

    #[inline]
    pub fn native_mut<T: Native>(&mut self, value: Value) -> PyResult<&mut T> {
        match self.plain(value) {
            Value::Native(id) if (&*self[id].data as &dyn Any).is::<T>() => {
                Ok((&mut *self[id].data as &mut dyn Any).downcast_mut().expect("the type was just checked"))
            }
            _ => Err(self.wrong_receiver(value)),
        }
    }

    #[cold]
    fn wrong_receiver(&self, value: Value) -> Error {
        Error::new(class::TYPE_ERROR, format!("this does not apply to a '{}' object", self.type_name(value)))
    }

    /// `operator.index(value)`: an `Int` or a `Big`.
    pub fn index_value(&mut self, value: Value) -> PyResult {
        let integer = |vm: &Self, value| match vm.plain(value) {
            big @ Value::Big(_) => Some(big),
            other => other.small_int().map(Value::Int),
        };
        if let int @ Value::Int(_) = self.bare(value) {
            return Ok(int);
        } else if let Some(int) = integer(self, value) {
            return Ok(int);
        }
        match self.call_special(sym::__index__, [value])?.and_then(|index| integer(self, index)) {
            Some(int) => Ok(int),
            None => raise!(TYPE_ERROR, "'{}' object cannot be interpreted as an integer", self.type_name(value)),
        }
    }

    /// `operator.index(value)`, which must fit 64 bits.
    #[inline]
    pub fn index(&mut self, value: Value) -> PyResult<i64> {
        if let Value::Int(int) = value {
            return Ok(int);
        }
        self.index_value(value)?
            .small_int()
            .map_or_else(|| raise!(OVERFLOW_ERROR, "Python int too large to convert to C long"), Ok)
    }

    /// `operator.index(value)`, of any size.
    pub fn big(&mut self, value: Value) -> PyResult<BigInt> {
        Ok(match self.index_value(value)? {
            Value::Big(id) => self.burn(types::number::bulk(self, Value::Big(id))).map(|()| self[id].clone())?,
            small => small.small_int().unwrap_or_default().into(),
        })
    }

    /// A number as a float, as the `math` module takes it. Text is not parsed.
    #[inline]
    pub fn float(&mut self, value: Value) -> PyResult<f64> {
        match value {
            Value::Float(float) => Ok(float.get()),
            Value::Int(int) => Ok(int as f64),
            _ => self.other_float(value),
        }
    }

    fn other_float(&mut self, value: Value) -> PyResult<f64> {
        match self.plain(value) {
            Value::Float(float) => Ok(float.get()),
            Value::Big(id) => self[id]
                .to_f64()
                .filter(|float| float.is_finite())
                .map_or_else(|| raise!(OVERFLOW_ERROR, "int too large to convert to float"), Ok),
            plain if let Some(int) = plain.small_int() => Ok(int as f64),
            _ => match self.call_special(sym::__float__, [value])?.map(|float| self.plain(float)) {
                Some(Value::Float(float)) => Ok(float.get()),
                None if self.special(value, sym::__index__).is_some() => {
                    self.index_value(value).and_then(|int| self.float(int))
                }
                _ => raise!(TYPE_ERROR, "must be real number, not {}", self.type_name(value)),
            },
        }
    }
}
