//! The one type that every Python value has.

use super::heap::*;

/// A float, held as its bits so that a [`Value`] is two integers and travels in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// A Python value: a small thing, or a handle into its machine's [`Heap`].
///
/// Rust's `==` on values is Python's `is`. An object whose class derives from a built-in type is an `Instance`, and
/// [`Vm::plain`](super::Vm::plain) gives the built-in value inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u64)]
pub enum Value {
    /// No value: an unset variable or field, or an argument left out. Python code never sees it.
    #[default]
    Unbound,
    None,
    False,
    True,
    Int(i64),
    Float(Float),
    NotImplemented,
    Ellipsis,
    /// An integer that does not fit `Int`.
    Big(Id<num_bigint::BigInt>),
    Str(Id<Str>),
    Tuple(Id<Tuple>),
    List(Id<List>),
    Dict(Id<Dict>),
    /// A set or a frozenset.
    Set(Id<Set>),
    Keys(Id<Dict>),
    Values(Id<Dict>),
    Items(Id<Dict>),
    Range(Id<Range>),
    Slice(Id<Slice>),
    Function(Id<Function>),
    Builtin(Id<std::rc::Rc<Builtin>>),
    Method(Id<Method>),
    Descriptor(Id<Descriptor>),
    Class(ClassId),
    Instance(Id<Instance>),
    Module(Id<Module>),
    Cell(Id<Value>),
    Generator(Id<Generator>),
    Array(Id<Ndarray>),
    Native(Id<NativeBox>),
}

impl Value {
    #[inline(always)]
    pub fn is_unbound(self) -> bool {
        matches!(self, Self::Unbound)
    }

    /// False for the commonest values that the collector has no need to see.
    #[inline(always)]
    pub(in crate::python) fn may_refer(self) -> bool {
        !matches!(self, Self::Int(_) | Self::Float(_) | Self::Unbound)
    }

    /// The argument, unless it was left out.
    #[inline]
    pub fn given(self) -> Option<Self> {
        (!self.is_unbound()).then_some(self)
    }

    /// The argument, unless it was left out or is `None`.
    #[inline]
    pub fn some(self) -> Option<Self> {
        (!matches!(self, Self::Unbound | Self::None)).then_some(self)
    }

    /// The argument, or `default` if it was left out.
    #[inline]
    pub fn or(self, default: impl Into<Self>) -> Self {
        self.given().unwrap_or_else(|| default.into())
    }

    /// The number in a plain `int` that fits 64 bits, or in a `bool`.
    #[inline]
    pub fn small_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::False => Some(0),
            Self::True => Some(1),
            _ => None,
        }
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

impl From<i32> for Value {
    #[inline(always)]
    fn from(int: i32) -> Self {
        Self::Int(int.into())
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(float: f64) -> Self {
        Self::Float(Float(float.to_bits()))
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::None, Into::into)
    }
}

const _: () = assert!(size_of::<Value>() == 16);
