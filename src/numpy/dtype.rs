//! Element types, and numpy 2's rules for mixing and casting them.
//!
//! Every number is computed on as 64 *bits* in an `i64`: an integer extended by its own signedness, or any float as an
//! `f64`. That keeps one copy of each loop, whatever the dtypes.

use std::fmt;

pub use crate::python::array::{Dtype, Kind};

#[inline(always)]
pub fn to_float(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

#[inline(always)]
pub fn to_bits(float: f64) -> i64 {
    float.to_bits() as i64
}

/// The bits of the nearest `float16`. This and its inverse are long and seldom run, so loops do not get a copy.
#[inline(never)]
pub fn to_half(float: f64) -> u16 {
    half::f16::from_f64_const(float).to_bits()
}

#[inline(never)]
pub fn from_half(bits: u16) -> f64 {
    half::f16::from_bits(bits).to_f64_const()
}

impl Dtype {
    pub const BOOL: Self = Self::new(Kind::Bool, 1);
    pub const I8: Self = Self::new(Kind::Signed, 1);
    pub const I16: Self = Self::new(Kind::Signed, 2);
    pub const I32: Self = Self::new(Kind::Signed, 4);
    pub const I64: Self = Self::new(Kind::Signed, 8);
    pub const U8: Self = Self::new(Kind::Unsigned, 1);
    pub const U16: Self = Self::new(Kind::Unsigned, 2);
    pub const U32: Self = Self::new(Kind::Unsigned, 4);
    pub const U64: Self = Self::new(Kind::Unsigned, 8);
    pub const F16: Self = Self::new(Kind::Float, 2);
    pub const F32: Self = Self::new(Kind::Float, 4);
    pub const F64: Self = Self::new(Kind::Float, 8);
    pub const OBJECT: Self = Self::new(Kind::Object, 8);
    pub const TEXT: Self = Self::new(Kind::Text, 0);

    /// Each dtype with its one-letter code and its names, that of its scalar class first. In the order of `slot`.
    pub const ALL: [(Self, &str, &str); 14] = [
        (Self::I8, "b", "int8 byte"),
        (Self::I16, "h", "int16 short"),
        (Self::I32, "i", "int32 intc"),
        (Self::I64, "l", "int64 int_ intp long"),
        (Self::BOOL, "?", "bool bool_"),
        (Self::U8, "B", "uint8 ubyte"),
        (Self::U16, "H", "uint16 ushort"),
        (Self::U32, "I", "uint32 uintc"),
        (Self::U64, "L", "uint64 uint uintp ulong"),
        (Self::F16, "e", "float16 half"),
        (Self::F32, "f", "float32 single"),
        (Self::F64, "d", "float64 double"),
        (Self::OBJECT, "O", "object_"),
        (Self::TEXT, "U", "str_"),
    ];

    pub const fn new(kind: Kind, size: u16) -> Self {
        Self { kind, size }
    }

    /// Its place in [`Self::ALL`].
    #[inline]
    pub fn slot(self) -> usize {
        let doublings = self.size.trailing_zeros() as usize;
        match self.kind {
            Kind::Signed => doublings,
            Kind::Bool => 4,
            Kind::Unsigned => 5 + doublings,
            Kind::Float => 8 + doublings,
            Kind::Object => 12,
            Kind::Text => 13,
        }
    }

    pub fn letter(self) -> &'static str {
        ["b", "u", "i", "f", "U", "O"][self.kind as usize]
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned)
    }

    #[inline]
    pub fn is_float(self) -> bool {
        self.kind == Kind::Float
    }

    /// Whether elements are Python objects, not bits.
    #[inline]
    pub fn is_boxed(self) -> bool {
        self.kind >= Kind::Text
    }

    #[inline]
    pub fn is_byte(self) -> bool {
        self.size == 1 && !self.is_boxed()
    }

    pub fn itemsize(self) -> usize {
        usize::from(self.size) * if self.kind == Kind::Text { 4 } else { 1 }
    }

    /// The bytes that an element takes here.
    #[inline]
    pub fn footprint(self) -> usize {
        if self.is_boxed() { crate::python::VALUE_BYTES } else { self.size.into() }
    }

    /// An integer, wrapped into the range of this integer or boolean dtype.
    #[inline(always)]
    pub fn wrap(self, int: i64) -> i64 {
        let spare = 64 - 8 * u32::from(self.size);
        match self.kind {
            Kind::Signed => int << spare >> spare,
            Kind::Unsigned => ((int as u64) << spare >> spare) as i64,
            _ => (int != 0).into(),
        }
    }

    /// Whether this integer or boolean dtype has the number.
    #[inline(always)]
    pub fn holds(self, int: i64) -> bool {
        self.wrap(int) == int && (int >= 0 || self.kind == Kind::Signed)
    }

    /// A float, rounded to the precision of this float dtype.
    #[inline(always)]
    pub fn round(self, float: f64) -> f64 {
        match self.size {
            8 => float,
            4 => f64::from(float as f32),
            _ => from_half(to_half(float)),
        }
    }

    /// The smallest float dtype that has all this one's values.
    pub fn as_float(self) -> Self {
        if self.kind >= Kind::Float { self } else { Self::new(Kind::Float, (2 * self.size).min(8)) }
    }

    /// The dtype in which sums and products are taken.
    pub fn accumulator(self) -> Self {
        match self.kind {
            Kind::Bool | Kind::Signed => Self::I64,
            Kind::Unsigned => Self::U64,
            _ => self,
        }
    }

    /// `np.promote_types`
    #[inline]
    pub fn promote(self, other: Self) -> Self {
        let (low, high) = if self.kind <= other.kind { (self, other) } else { (other, self) };
        let at_least = |size: u16| Self::new(high.kind, high.size.max(size));
        match (low.kind, high.kind) {
            (_, Kind::Object) => high,
            _ if low.kind == high.kind => at_least(low.size),
            (_, Kind::Text) => at_least([4, 6, 11, 21, 5, 3, 5, 10, 20, 32, 32, 32][low.slot()]),
            (Kind::Bool, _) => high,
            (_, Kind::Float) => at_least(low.as_float().size),
            _ if low.size == 8 => Self::F64,
            _ => at_least(2 * low.size),
        }
    }

    /// Whether `casting="same_kind"` allows the cast.
    pub fn casts_by_kind(self, to: Self) -> bool {
        self.kind <= to.kind
    }

    /// Casts between number dtypes as C does on x86-64, where a float out of range gives the lowest integer.
    #[inline(always)]
    pub fn cast(self, bits: i64, to: Self) -> i64 {
        const TWO_63: f64 = 9_223_372_036_854_775_808.0;
        let long = |float: f64| if float < TWO_63 { float as i64 } else { i64::MIN };
        let float = to_float(bits);
        match (self.is_float(), to.kind) {
            (false, Kind::Float) => to_bits(match (self == Self::U64, to == Self::F32) {
                (false, false) => to.round(bits as f64),
                (false, true) => f64::from(bits as f32),
                (true, false) => to.round(bits as u64 as f64),
                (true, true) => f64::from(bits as u64 as f32),
            }),
            (false, _) => to.wrap(bits),
            (true, Kind::Float) => to_bits(to.round(float)),
            (true, Kind::Bool) => (float != 0.0).into(),
            _ if to == Self::U64 && float >= TWO_63 => long(float - TWO_63) ^ i64::MIN,
            _ if to.size == 8 || to == Self::U32 => to.wrap(long(float)),
            _ => to.wrap(i32::try_from(long(float)).unwrap_or(i32::MIN).into()),
        }
    }

    pub fn cast_all(self, lane: &mut [i64], to: Self) {
        match (self.kind, to) {
            _ if self.is_float() == to.is_float() && self.promote(to) == to => {}
            (Kind::Bool | Kind::Signed, Self::F64) => lane.iter_mut().for_each(|bits| *bits = to_bits(*bits as f64)),
            (Kind::Float, Self::I64) => lane.iter_mut().for_each(|bits| *bits = Self::F64.cast(*bits, Self::I64)),
            (Kind::Float, Self::I32) => lane.iter_mut().for_each(|bits| *bits = Self::F64.cast(*bits, Self::I32)),
            (Kind::Float, Self::F32) => lane.iter_mut().for_each(|bits| *bits = Self::F64.cast(*bits, Self::F32)),
            (Kind::Signed, Self { kind: Kind::Signed, .. }) => {
                let spare = 64 - 8 * u32::from(to.size);
                lane.iter_mut().for_each(|bits| *bits = *bits << spare >> spare);
            }
            _ => lane.iter_mut().for_each(|bits| *bits = self.cast(*bits, to)),
        }
    }

    /// A number that sorts as the element does, with NaN last and the two zeros equal.
    #[inline]
    pub fn sort_key(self, bits: i64) -> i64 {
        match self.kind {
            Kind::Float if to_float(bits).is_nan() => i64::MAX,
            Kind::Float if bits < 0 => -(bits & i64::MAX),
            Kind::Unsigned => bits ^ i64::MIN,
            _ => bits,
        }
    }

    /// The dtype with a name such as `int8`, `u1`, `<f4` or `U3`.
    pub fn named(name: &str) -> Option<Self> {
        let code = name.strip_prefix(['<', '=', '|']).unwrap_or(name);
        if let Some(width) = code.strip_prefix('U').and_then(|width| width.parse().ok()) {
            return Some(Self::new(Kind::Text, width));
        }
        let name = match name {
            "int" => "int64",
            "float" => "float64",
            "object" => "object_",
            "str" => "str_",
            other => other,
        };
        let fits = |(dtype, letter, names): &&(Self, &str, &str)| {
            code == *letter
                || names.split(' ').any(|known| known == name)
                || !dtype.is_boxed()
                    && code.strip_prefix(dtype.letter()).is_some_and(|size| size.parse() == Ok(dtype.size))
        };
        Self::ALL.iter().find(fits).map(|&(dtype, ..)| dtype)
    }

    pub fn class_name(self) -> &'static str {
        Self::ALL[self.slot()].2.split(' ').next().unwrap_or_default()
    }
}

impl fmt::Display for Dtype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Text => write!(f, "<U{}", self.size),
            _ => f.write_str(self.class_name().trim_end_matches('_')),
        }
    }
}
