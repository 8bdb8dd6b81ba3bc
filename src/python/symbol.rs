//! Interned names.

use std::rc::Rc;

use super::{Str, Value, Vm};

/// A name, as its number in the machine's table. Those in [`sym`] are the same in every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sym(pub(super) u32);

macro_rules! symbols {
    (special: $($special:ident)*; other: $($other:ident)*;) => {
        #[allow(non_camel_case_types)]
        enum Known { $($special,)* $($other,)* }

        /// Names that Rust code uses often.
        #[allow(non_upper_case_globals)]
        pub mod sym {
            $(pub const $special: super::Sym = super::Sym(super::Known::$special as u32);)*
            $(pub const $other: super::Sym = super::Sym(super::Known::$other as u32);)*
        }

        pub(super) const KNOWN: &[&str] = &[$(stringify!($special),)* $(stringify!($other),)*];
        /// How many names, from the first, each class keeps ready in a table.
        pub(super) const SPECIALS: usize = [$(stringify!($special)),*].len();
    };
}

// The operators' names are in the order of `BinOp`, `CmpOp` and `UnaryOp`.
symbols! {
    special:
    __add__ __sub__ __mul__ __matmul__ __truediv__ __floordiv__ __mod__ __pow__ __lshift__ __rshift__ __and__ __or__
    __xor__ __divmod__
    __radd__ __rsub__ __rmul__ __rmatmul__ __rtruediv__ __rfloordiv__ __rmod__ __rpow__ __rlshift__ __rrshift__
    __rand__ __ror__ __rxor__ __rdivmod__
    __iadd__ __isub__ __imul__ __imatmul__ __itruediv__ __ifloordiv__ __imod__ __ipow__ __ilshift__ __irshift__
    __iand__ __ior__ __ixor__
    __eq__ __ne__ __lt__ __le__ __gt__ __ge__
    __neg__ __pos__ __invert__ __abs__
    __bool__ __len__ __hash__ __contains__ __getitem__ __setitem__ __delitem__ __iter__ __next__ __index__ __int__
    __float__ __repr__ __str__ __format__ __call__ __new__ __init__ __getattribute__ __getattr__ __setattr__
    __delattr__ __get__ __set__ __delete__ __missing__;
    other:
    __class__ __name__ __qualname__ __module__ __doc__ __dict__ __file__ __all__ __annotations__ __slots__ __del__
    __enter__ __exit__ __cause__ __context__ __class_getitem__ __init_subclass__ __set_name__ __mro_entries__
    __prepare__ __instancecheck__ __subclasscheck__ __match_args__ __abstractmethods__ __classcell__ __reversed__
    __round__ __copy__ __deepcopy__ __orig_bases__ args keys metaclass;
}

impl Sym {
    pub(super) fn offset(self, by: u32) -> Self {
        Self(self.0 + by)
    }
}

impl Vm {
    pub fn intern(&mut self, name: &str) -> Sym {
        if let Some(index) = self.symbols.get_index_of(name) {
            return Sym(index as u32);
        }
        let (text, symbol) = (Rc::<str>::from(name), Sym(self.symbols.len() as u32));
        let string = self.heap.alloc(Str::new(text.clone()));
        self[string].name = Some(symbol);
        Rc::make_mut(&mut self.symbols).insert(text, string);
        symbol
    }

    /// The name in a Python string.
    #[inline]
    pub fn intern_value(&mut self, name: Value) -> super::PyResult<Sym> {
        match self.as_str(name).and_then(|text| text.name) {
            Some(symbol) => Ok(symbol),
            None => self.intern_new_value(name),
        }
    }

    fn intern_new_value(&mut self, name: Value) -> super::PyResult<Sym> {
        let text = self.text(name)?;
        let (known, symbol) = (self.symbols.len(), self.intern(&text));
        if let Value::Str(id) = name {
            self[id].name = Some(symbol);
        }
        self.burn(text.len() / 4 + (500 + 2 * text.len()) * (self.symbols.len() - known)).map(|()| symbol)
    }

    pub fn name(&self, name: Sym) -> &str {
        &self[self.symbols[name.0 as usize]]
    }

    /// A name as a Python string.
    pub fn name_value(&self, name: Sym) -> Value {
        Value::Str(self.symbols[name.0 as usize])
    }
}
