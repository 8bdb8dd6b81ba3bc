//! Single elements as Python objects, and Python objects as elements.

use std::rc::Rc;

use num_traits::ToPrimitive;

use super::array::Array;
use super::dtype::{Dtype, Kind, to_bits, to_float};
use crate::python::*;

/// The integers that are made once for each dtype: every colour and every coordinate on a board.
const SMALL: std::ops::Range<i64> = -1..65;
const SMALL_COUNT: usize = (SMALL.end - SMALL.start) as usize;
/// How many of [`Dtype::ALL`], from the first, are integers or boolean, and how many are numbers.
const WHOLE_DTYPES: usize = 9;
const NUMBER_DTYPES: usize = 12;

/// The module's classes and constants. All are pinned.
#[derive(Clone)]
pub struct Types {
    pub ndarray: ClassId,
    pub dtype: ClassId,
    pub flatiter: ClassId,
    pub rows: ClassId,
    pub axis_error: ClassId,
    /// By [`Dtype::slot`].
    pub scalars: [ClassId; Dtype::ALL.len()],
    pub dtypes: [Value; Dtype::ALL.len()],
    pub small: Rc<[Value]>,
}

impl Object for Types {}

#[inline(always)]
pub fn types(vm: &Vm) -> &Types {
    vm.state().expect("numpy is imported before its arrays are used")
}

pub fn make_small(vm: &mut Vm, classes: &[ClassId]) -> Rc<[Value]> {
    let mut small = Vec::new();
    for (&(dtype, ..), &class) in Dtype::ALL.iter().zip(classes).take(WHOLE_DTYPES) {
        small.extend(SMALL.map(|int| if dtype.holds(int) { instance(vm, class, dtype, int) } else { Value::Unbound }));
    }
    let all = vm.new_tuple(&small);
    vm.pin(all);
    small.into()
}

fn instance(vm: &mut Vm, class: ClassId, dtype: Dtype, bits: i64) -> Value {
    let payload = plain(vm, dtype, bits);
    Value::Instance(vm.new_instance(class, payload))
}

/// A number with a dtype.
#[derive(Clone, Copy)]
pub struct Scalar {
    pub dtype: Dtype,
    pub bits: i64,
}

impl Scalar {
    /// The number in one of numpy's scalars.
    #[inline(always)]
    pub fn of(vm: &Vm, value: Value) -> Option<Self> {
        let Value::Instance(id) = value else { return None };
        let Instance { class, payload, .. } = vm[id];
        let slot = types(vm).scalars[..NUMBER_DTYPES].iter().position(|&known| known == class)?;
        let bits = match payload {
            Value::Int(int) => int,
            Value::Float(float) => to_bits(float.get()),
            Value::Big(id) => vm[id].to_u64()? as i64,
            other => (other == Value::True).into(),
        };
        Some(Self { dtype: Dtype::ALL[slot].0, bits })
    }

    pub fn require(vm: &Vm, value: Value) -> PyResult<Self> {
        Self::of(vm, value).ok_or_else(|| vm.wrong_type("a numpy number", value))
    }

    #[inline(always)]
    pub fn value(self, vm: &mut Vm) -> Value {
        let (types, slot) = (types(vm), self.dtype.slot());
        if slot < WHOLE_DTYPES
            && SMALL.contains(&self.bits)
            && let Some(small) = types.small[slot * SMALL_COUNT + (self.bits - SMALL.start) as usize].given()
        {
            return small;
        }
        instance(vm, types.scalars[slot], self.dtype, self.bits)
    }

    /// `.item()`
    pub fn plain(self, vm: &mut Vm) -> Value {
        plain(vm, self.dtype, self.bits)
    }
}

/// `np.True_` or `np.False_`.
#[inline]
pub fn boolean(vm: &mut Vm, truth: bool) -> Value {
    Scalar { dtype: Dtype::BOOL, bits: truth.into() }.value(vm)
}

pub fn int64(vm: &mut Vm, bits: i64) -> Value {
    Scalar { dtype: Dtype::I64, bits }.value(vm)
}

/// The Python `bool`, `int` or `float` of a number's bits.
#[inline]
pub fn plain(vm: &mut Vm, dtype: Dtype, bits: i64) -> Value {
    match dtype.kind {
        Kind::Bool => (bits != 0).into(),
        Kind::Float => to_float(bits).into(),
        Kind::Unsigned if bits < 0 => vm.new_int((bits as u64).into()),
        _ => Value::Int(bits),
    }
}

/// An element, as indexing gives it.
#[inline(always)]
pub fn from_cell(vm: &mut Vm, dtype: Dtype, cell: Value) -> Value {
    match (dtype.kind, cell) {
        (Kind::Text, _) => Value::Instance(vm.new_instance(types(vm).scalars[dtype.slot()], cell)),
        (Kind::Object, _) => cell,
        _ => Scalar { dtype, bits: super::cells::bits_of(cell) }.value(vm),
    }
}

/// What `array[i] = value` stores.
#[inline(always)]
pub fn to_cell(vm: &mut Vm, value: Value, dtype: Dtype) -> PyResult {
    match vm.bare(value) {
        cell @ Value::Int(int) if dtype.kind <= Kind::Signed && dtype.holds(int) => Ok(cell),
        _ => other_to_cell(vm, value, dtype),
    }
}

fn other_to_cell(vm: &mut Vm, mut value: Value, dtype: Dtype) -> PyResult {
    vm.burn(4)?;
    if let Some(scalar) = Scalar::of(vm, value).filter(|_| !dtype.is_boxed()) {
        // numpy checks its own scalars against the range of signed dtypes only.
        if dtype.kind != Kind::Signed || scalar.dtype == dtype {
            return Ok(Value::Int(scalar.dtype.cast(scalar.bits, dtype)));
        }
        value = scalar.plain(vm);
    } else if let Some(array) = Array::of(vm, value).filter(|_| dtype != Dtype::OBJECT) {
        if array.ndim() == 0 {
            return vm.nested(|vm| array.packed(vm, dtype)).map(|cells| cells.get(dtype, 0));
        } else if dtype != Dtype::BOOL {
            return raise!(VALUE_ERROR, "setting an array element with a sequence.");
        }
    }
    let convert = |vm: &mut Vm, class| match vm.call(Value::Class(class), &[value]) {
        Err(_) if dtype.is_float() && vm.items(value).is_some() => {
            raise!(VALUE_ERROR, "setting an array element with a sequence.")
        }
        converted => converted.map(|number| vm.plain(number)),
    };
    Ok(Value::Int(match (dtype.kind, value) {
        (Kind::Object, _) => return Ok(value),
        (Kind::Text, _) if vm.items(value).is_some() => {
            return raise!(VALUE_ERROR, "setting an array element with a sequence");
        }
        (Kind::Text, _) => {
            let text: String = vm.str(value)?.chars().take(dtype.size.into()).collect();
            vm.reserve(text.len() + 64, 1)?;
            return Ok(vm.new_str(text.trim_end_matches('\0')));
        }
        (Kind::Bool, _) => vm.truthy(value)?.into(),
        (Kind::Float, Value::None) => to_bits(f64::NAN),
        (Kind::Float, Value::Int(_) | Value::Float(_)) => to_bits(dtype.round(vm.float(value)?)),
        (Kind::Float, _) => to_bits(dtype.round(convert(vm, class::FLOAT).and_then(|float| vm.float(float))?)),
        _ => match value.small_int().map_or_else(|| convert(vm, class::INT), |int| Ok(Value::Int(int)))? {
            Value::Int(int) if dtype.holds(int) => int,
            Value::Int(int) => return raise!(OVERFLOW_ERROR, "Python integer {int} out of bounds for {dtype}"),
            Value::Big(id) if let (Dtype::U64, Some(int)) = (dtype, vm[id].to_u64()) => int as i64,
            _ => return raise!(OVERFLOW_ERROR, "Python int too large to convert to C long"),
        },
    }))
}

/// The dtype of an array that holds just this value, which is not a sequence.
#[inline]
pub fn natural_dtype(vm: &mut Vm, value: Value) -> PyResult<Dtype> {
    if let Some(scalar) = Scalar::of(vm, value) {
        return Ok(scalar.dtype);
    }
    Ok(match vm.plain(value) {
        Value::Int(_) => Dtype::I64,
        Value::Float(_) => Dtype::F64,
        Value::True | Value::False => Dtype::BOOL,
        Value::Big(id) if vm[id].to_u64().is_some() => Dtype::U64,
        text @ Value::Str(_) => text_dtype(vm, &[text])?,
        _ if vm.is_instance(value, class::BYTES) || vm.is_instance(value, class::COMPLEX) => {
            return Err(Error::unsupported(format_args!("an array of {}", vm.type_name(value))));
        }
        _ => Array::of(vm, value).map_or(Dtype::OBJECT, |array| array.dtype),
    })
}

/// The text dtype that is just wide enough for the values.
pub fn text_dtype(vm: &mut Vm, values: &[Value]) -> PyResult<Dtype> {
    let mut width = 1;
    for &value in values {
        width = vm.str(value)?.chars().count().max(width);
    }
    let width =
        u16::try_from(width).map_err(|_| Error::unsupported("an array of strings of over 65,535 characters"))?;
    Ok(Dtype::new(Kind::Text, width))
}
