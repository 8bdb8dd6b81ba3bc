//! `hash()` and `id()`. Numbers, tuples, frozensets and `None` hash as in 64-bit CPython, on every platform.

use num_bigint::{BigInt, Sign};
use num_traits::{Float as _, ToPrimitive};

use crate::python::*;

/// Numbers hash to their value modulo this prime, so that equal numbers of any type hash alike.
const MODULUS: u64 = (1 << 61) - 1;

#[inline]
fn signed(magnitude: u64, negative: bool) -> i64 {
    match (magnitude as i64, negative) {
        (1, true) => -2,
        (hash, true) => -hash,
        (hash, false) => hash,
    }
}

#[inline]
fn hash_int(int: i64) -> i64 {
    if (0..MODULUS as i64).contains(&int) { int } else { signed(int.unsigned_abs() % MODULUS, int < 0) }
}

fn hash_big(int: &BigInt) -> i64 {
    signed((int.magnitude() % MODULUS).to_u64().unwrap_or_default(), int.sign() == Sign::Minus)
}

fn hash_float(float: f64) -> i64 {
    match float {
        _ if float.is_nan() => 0,
        _ if float.is_infinite() => signed(314_159, float < 0.0),
        _ => {
            let (mantissa, exponent, sign) = float.integer_decode();
            signed(((u128::from(mantissa) << exponent.rem_euclid(61)) % u128::from(MODULUS)) as u64, sign < 0)
        }
    }
}

/// A form of xxHash.
#[derive(Clone, Copy)]
struct TupleHash(u64);

impl TupleHash {
    const START: Self = Self(2_870_177_450_012_600_261);

    #[inline(always)]
    fn add(self, hash: i64) -> Self {
        let mixed = self.0.wrapping_add((hash as u64).wrapping_mul(14_029_467_366_897_019_727));
        Self(mixed.rotate_left(31).wrapping_mul(11_400_714_785_074_694_791))
    }

    #[inline(always)]
    fn finish(self, len: usize) -> i64 {
        match self.0.wrapping_add(len as u64 ^ Self::START.0 ^ 3_527_539) as i64 {
            -1 => 1_546_275_796,
            hash => hash,
        }
    }
}

impl Vm {
    #[inline]
    pub fn hash(&mut self, value: Value) -> PyResult<i64> {
        match value {
            Value::Int(int) => Ok(hash_int(int)),
            Value::Str(id) => Ok(self[id].hash()),
            Value::Tuple(id) if let [Value::Int(a), Value::Int(b)] = self[id][..] => {
                Ok(TupleHash::START.add(hash_int(a)).add(hash_int(b)).finish(2))
            }
            _ => self.other_hash(value),
        }
    }

    fn other_hash(&mut self, value: Value) -> PyResult<i64> {
        Ok(match value {
            Value::Tuple(id) => self.hash_tuple(id)?,
            Value::False | Value::True => (value == Value::True).into(),
            Value::Float(float) => hash_float(float.get()),
            Value::Big(id) => self.burn(self[id].size()).map(|()| hash_big(&self[id]))?,
            Value::None => 0xFCA8_6420,
            Value::Instance(_) if let Some(int) = self.bare(value).small_int() => hash_int(int),
            Value::Set(id) if self[id].frozen => self.hash_set(id)?,
            _ if self.is_inherited(self.class_of(value), class::OBJECT, sym::__hash__) => self.id(value) >> 4,
            _ => match self.special(value, sym::__hash__).and_then(Value::some) {
                None => return raise!(TYPE_ERROR, "unhashable type: '{}'", self.type_name(value)),
                Some(method) => match self.call_unbound(method, &[value]).and_then(|hash| self.index_value(hash))? {
                    Value::Int(-1) => -2,
                    Value::Int(hash) => hash,
                    big => self.hash(big)?,
                },
            },
        })
    }

    fn hash_tuple(&mut self, tuple: Id<Tuple>) -> PyResult<i64> {
        let (mut hash, len) = (TupleHash::START, self[tuple].len());
        self.burn(2 + 3 * len)?;
        for index in 0..len {
            hash = hash.add(match self[tuple][index] {
                Value::Int(int) => hash_int(int),
                item => self.nested(|vm| vm.hash(item))?,
            });
        }
        Ok(hash.finish(len))
    }

    pub(in crate::python) fn hash_set(&mut self, set: Id<Set>) -> PyResult<i64> {
        self.burn(self[set].size() / 24)?;
        let shuffle = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let mut hash = self[set].entries().fold(0, |all, (hash, _)| all ^ shuffle(hash as u64));
        hash ^= (self[set].len() as u64 + 1).wrapping_mul(1_927_868_237);
        hash ^= hash >> 11 ^ hash >> 25;
        Ok(match hash.wrapping_mul(69_069).wrapping_add(907_133_923) as i64 {
            -1 => 590_923_713,
            hash => hash,
        })
    }

    /// Python's `id()`. It comes from the order in which objects were made, so it is the same on every run.
    pub fn id(&self, value: Value) -> i64 {
        match (self.heap.serial_of(value), value) {
            (Some(serial), _) => (serial as i64 + 256) << 4,
            (_, Value::Int(int)) => int.wrapping_shl(4) | 1,
            (_, Value::Float(float)) => hash_float(float.get()).wrapping_shl(4) | 2,
            _ => (self.class_of(value).number() as i64 * 2 + i64::from(value == Value::True)) << 4,
        }
    }
}
