//! Applying ufuncs to whole operands.

use num_traits::Signed;

use super::array::Array;
use super::cells::Cells;
use super::coerce;
use super::dtype::{Dtype, Kind};
use super::kernel::{Binary, Unary};
use super::operand::{Bytes, Frame, Operand};
use super::scalar::Scalar;
use crate::python::*;

/// `op(a, b)`
pub fn binary(vm: &mut Vm, op: Binary, a: Value, b: Value) -> PyResult {
    let (a, b) = (Operand::of(vm, a)?, Operand::of(vm, b)?);
    binary_as(vm, op, &a, &b, None)
}

/// `op(a, b, dtype=dtype)`
pub fn binary_as(vm: &mut Vm, op: Binary, a: &Operand, b: &Operand, dtype: Option<Dtype>) -> PyResult {
    let mut common = dtype.unwrap_or_else(|| Operand::common(&[a, b]));
    if let Binary::Compare(comparison) = op {
        if let Some(truth) = foregone(vm, comparison, a, b)? {
            let frame = Frame::of(&[a, b])?;
            vm.reserve(frame.size(), 1)?;
            return Ok(frame.result(vm, Dtype::BOOL, Cells::One(vec![truth.into(); frame.size()])));
        }
        // Integers compare exactly, even where no integer dtype holds both.
        let are_whole = a.dtype().is_integer() && b.dtype().is_integer();
        if common.kind == Kind::Text
            || are_whole && (common.is_float() || matches!((a, b), (Operand::Weak(_), Operand::Weak(_))))
        {
            common = Dtype::OBJECT;
        }
    } else if op.is_real() && !matches!(a, Operand::Weak(_)) && !matches!(b, Operand::Weak(_)) && dtype.is_none() {
        common = a.dtype().as_float().promote(b.dtype().as_float());
    }
    if op.is_logical() && [a, b].iter().any(|operand| matches!(operand, Operand::Weak(Value::Big(_)))) {
        return raise!(OVERFLOW_ERROR, "Python int too large to convert to C long");
    }
    let input = op.input(common)?;
    let output = op.output(input);
    if !input.is_boxed()
        && !matches!(a, Operand::Array(_))
        && !matches!(b, Operand::Array(_))
        && let (Some(Value::Int(a)), Some(Value::Int(b))) = (a.cell(vm, input)?, b.cell(vm, input)?)
    {
        op.check(input, &[b])?;
        vm.burn(10 + op.cost())?;
        return Ok(Scalar { dtype: output, bits: op.apply(input, a, b) }.value(vm));
    }
    let frame = Frame::of(&[a, b])?;
    let cells = if input.is_boxed() {
        let (left, right) = (frame.cells(vm, a, input)?, frame.cells(vm, b, input)?);
        let pairs = left.objects().iter().zip(right.objects());
        Cells::collect(output, pairs.map(|(&a, &b)| op.on_objects(vm, a, b)).collect::<PyResult<_>>()?)
    } else if input.is_byte() && has_byte_loop(op, input) {
        let (left, right) = (frame.bytes(vm, a, input)?, frame.bytes(vm, b, input)?);
        Cells::One(byte_loop(op, input, left.read(vm), right.read(vm)))
    } else {
        vm.burn(frame.size().saturating_mul(op.cost()))?;
        let mut left = frame.lane(vm, a, input)?;
        let right = frame.operand(vm, b, input)?;
        op.check(input, if left.is_empty() { &[] } else { &right })?;
        op.apply_all(input, &mut left, &right);
        Cells::narrow(output, left)
    };
    Ok(frame.result(vm, output, cells))
}

/// The outcome of a comparison that does not depend on the elements: of integers with a Python integer outside their
/// dtype's range, or of numbers with text.
#[inline]
fn foregone(vm: &mut Vm, op: CmpOp, a: &Operand, b: &Operand) -> PyResult<Option<bool>> {
    let (low, high) = (a.dtype().kind.min(b.dtype().kind), a.dtype().kind.max(b.dtype().kind));
    if high == Kind::Text && low != high {
        return if op.is_equality() {
            Ok(Some(op == CmpOp::Ne))
        } else {
            raise!(TYPE_ERROR, "numbers and text have no order")
        };
    }
    let (op, dtype, int) = match (a, b) {
        (Operand::Weak(_), Operand::Weak(_)) => return Ok(None),
        (typed, &Operand::Weak(int)) => (op, typed.dtype(), int),
        (&Operand::Weak(int), typed) => (op.swapped(), typed.dtype(), int),
        _ => return Ok(None),
    };
    let is_negative = match int {
        _ if !dtype.is_integer() => return Ok(None),
        Value::Int(int) if !dtype.holds(int) => int < 0,
        Value::Big(id) if dtype != Dtype::U64 || u64::try_from(&vm[id]).is_err() => vm[id].is_negative(),
        _ => return Ok(None),
    };
    Ok(Some(op.holds(Some(if is_negative { std::cmp::Ordering::Greater } else { std::cmp::Ordering::Less }))))
}

pub fn has_byte_loop(op: Binary, dtype: Dtype) -> bool {
    use Binary::*;
    matches!(op, Compare(_) | And | Or | Xor) || op.is_logical() || matches!(op, Add | Sub) && dtype != Dtype::BOOL
}

/// Boards and masks are one byte a cell, so these loops are worth having beside the general ones.
pub fn byte_loop(op: Binary, dtype: Dtype, left: Bytes, right: Bytes) -> Vec<i8> {
    #[inline(always)]
    fn each(left: Bytes, right: Bytes, work: impl Fn(i8, i8) -> i8) -> Vec<i8> {
        match (left, right) {
            (Bytes::Each(left), Bytes::All(b)) => left.iter().map(|&a| work(a, b)).collect(),
            (left, right) => {
                let len = left.len().or(right.len()).unwrap_or(1);
                left.spread(len).iter().zip(&*right.spread(len)).map(|(&a, &b)| work(a, b)).collect()
            }
        }
    }
    match op {
        Binary::Compare(op) if op.is_equality() => {
            let flip = i8::from(op == CmpOp::Ne);
            each(left, right, |a, b| i8::from(a == b) ^ flip)
        }
        Binary::Compare(op) => {
            // Flipping the top bit orders unsigned bytes as signed ones; flipping all reverses the order.
            let reverse = -i8::from(matches!(op, CmpOp::Gt | CmpOp::Le));
            let (key, flip) =
                (reverse ^ if dtype == Dtype::U8 { i8::MIN } else { 0 }, i8::from(matches!(op, CmpOp::Ge | CmpOp::Le)));
            each(left, right, |a, b| i8::from(a ^ key < b ^ key) ^ flip)
        }
        Binary::And | Binary::LogicalAnd => each(left, right, |a, b| a & b),
        Binary::Or | Binary::LogicalOr => each(left, right, |a, b| a | b),
        Binary::Add => each(left, right, i8::wrapping_add),
        Binary::Sub => each(left, right, i8::wrapping_sub),
        _ => each(left, right, |a, b| a ^ b),
    }
}

impl<'a> Bytes<'a> {
    fn len(&self) -> Option<usize> {
        if let Self::Each(bytes) = self { Some(bytes.len()) } else { None }
    }

    #[inline(never)]
    fn spread(self, len: usize) -> std::borrow::Cow<'a, [i8]> {
        match self {
            Self::Each(bytes) => bytes,
            Self::All(byte) => vec![byte; len].into(),
        }
    }
}

/// `op(value, dtype=dtype)`, where `names` are the ufunc's.
pub fn unary(vm: &mut Vm, op: Unary, names: &str, value: Value, dtype: Option<Dtype>) -> PyResult {
    let operand =
        if let Value::Big(_) = value { Operand::Array(coerce::asarray(vm, value)?) } else { Operand::of(vm, value)? };
    let (input, output) = op.dtypes(names, dtype.unwrap_or(operand.dtype()))?;
    if let Some(Value::Int(bits)) = operand.cell(vm, input)?.filter(|_| !input.is_boxed()) {
        vm.burn(20)?;
        return Ok(Scalar { dtype: output, bits: op.apply(input, bits) }.value(vm));
    }
    let frame = Frame::of(&[&operand])?;
    let cells = if input.is_boxed() {
        let cells = frame.cells(vm, &operand, input)?;
        vm.burn(frame.size().saturating_mul(10))?;
        let apply = |&item: &Value| {
            if let Unary::Operator(op) = op { vm.unary(op, item) } else { vm.binary(BinOp::Mul, item, item) }
        };
        Cells::Objects(cells.objects().iter().map(apply).collect::<PyResult<_>>()?)
    } else if input == Dtype::BOOL && matches!(op, Unary::Not | Unary::Operator(UnaryOp::Invert)) {
        let truths = frame.bytes(vm, &operand, input)?;
        Cells::One(byte_loop(Binary::Xor, input, truths.read(vm), Bytes::All(1)))
    } else {
        vm.burn(frame.size().saturating_mul(if let Unary::Real(_) = op { 15 } else { 2 }))?;
        let mut lane = frame.lane(vm, &operand, input)?;
        op.apply_all(input, &mut lane);
        Cells::narrow(output, lane)
    };
    Ok(frame.result(vm, output, cells))
}

/// `np.where(condition, yes, no)`
pub fn choose(vm: &mut Vm, condition: Value, yes: Value, no: Value) -> PyResult<Array> {
    let (condition, yes, no) = (Operand::of(vm, condition)?, Operand::of(vm, yes)?, Operand::of(vm, no)?);
    let (frame, dtype) = (Frame::of(&[&condition, &yes, &no])?, Operand::common(&[&yes, &no]));
    if dtype.kind == Kind::Text && yes.dtype().kind != no.dtype().kind {
        return Err(Error::unsupported("numpy.where of text and numbers"));
    }
    let (condition, len) = (frame.bytes(vm, &condition, Dtype::BOOL)?, frame.size());
    let (mut cells, others) = (frame.cells(vm, &no, dtype)?, frame.cells(vm, &yes, dtype)?);
    let condition = condition.read(vm).spread(len);
    if let (Cells::One(cells), Cells::One(others)) = (&mut cells, &others) {
        cells
            .iter_mut()
            .zip(others)
            .zip(&*condition)
            .for_each(|((cell, &other), &chosen)| *cell = if chosen != 0 { other } else { *cell });
    } else {
        (0..len).filter(|&at| condition[at] != 0).for_each(|at| cells.set(dtype, at, others.get(dtype, at)));
    }
    drop(condition);
    vm.burn(if dtype.is_byte() { 0 } else { len })?;
    Ok(frame.array(vm, dtype, cells))
}

/// `np.clip`. A Python integer beyond the range of the array's dtype is no bound at all.
pub fn clip(vm: &mut Vm, value: Value, low: Value, high: Value) -> PyResult {
    let mut clipped = if Scalar::of(vm, value).is_some() { value } else { coerce::asarray(vm, value)?.value(vm) };
    let operands = [
        Operand::of(vm, clipped)?,
        Operand::of(vm, low.some().unwrap_or(clipped))?,
        Operand::of(vm, high.some().unwrap_or(clipped))?,
    ];
    let (own, common) = (operands[0].dtype(), Operand::common(&operands.each_ref()));
    let mut is_bounded = false;
    for (op, slack, bound, operand) in
        [(Binary::Max, CmpOp::Gt, low, &operands[1]), (Binary::Min, CmpOp::Lt, high, &operands[2])]
    {
        if bound.some().is_some() && !(own.is_integer() && foregone(vm, slack, &operands[0], operand)? == Some(true)) {
            let so_far = Operand::of(vm, clipped)?;
            (clipped, is_bounded) = (binary_as(vm, op, &so_far, operand, Some(common))?, true);
        }
    }
    if is_bounded { Ok(clipped) } else { unary(vm, Unary::Operator(UnaryOp::Pos), "positive", clipped, None) }
}

/// `np.round`, which scales, rounds half to even and scales back.
pub fn round(vm: &mut Vm, value: Value, decimals: i64) -> PyResult {
    let array = coerce::asarray(vm, value)?;
    if array.dtype.is_integer() && decimals >= 0 {
        return Ok(array.copy_as(vm, array.dtype, &array.kept_order())?.result(vm));
    } else if array.dtype == Dtype::BOOL && decimals != 0 {
        return raise!(TYPE_ERROR, "Cannot cast ufunc 'multiply' output from dtype('float64') to dtype('bool')");
    }
    let (value, rint) = (array.value(vm), Unary::Rint);
    if decimals == 0 {
        return unary(vm, rint, "round", value, None);
    }
    let scale = Value::from((0..decimals.unsigned_abs().min(400)).fold(1.0, |scale, _| scale * 10.0));
    let (there, back) = if decimals > 0 { (Binary::Mul, Binary::Div) } else { (Binary::Div, Binary::Mul) };
    let scaled = binary(vm, there, value, scale)?;
    let whole = unary(vm, rint, "round", scaled, None)?;
    let rounded = binary(vm, back, whole, scale)?;
    Ok(coerce::asarray(vm, rounded)?.cast(vm, array.dtype)?.result(vm))
}

/// Whether every element is true (`all`), or any.
pub fn truth(vm: &mut Vm, array: &Array, all: bool) -> PyResult<bool> {
    let count = count_nonzero(vm, array)?;
    Ok(if all { count == array.size() } else { count > 0 })
}

pub fn count_nonzero(vm: &mut Vm, array: &Array) -> PyResult<usize> {
    let array = if array.dtype.is_byte() { *array } else { array.cast(vm, Dtype::BOOL)? };
    array.pay(vm, 1)?;
    Ok(count_bytes(&array.bytes(vm)))
}

/// How many are not zero. Counting in bytes lets the compiler do many at once.
pub fn count_bytes(bytes: &[i8]) -> usize {
    bytes
        .chunks(224)
        .map(|chunk| usize::from(chunk.iter().fold(0_u8, |count, &byte| count + u8::from(byte != 0))))
        .sum()
}

/// Stores a ufunc's result in `out`, where `mask` is true, and gives `out`.
pub fn deliver(vm: &mut Vm, result: Value, out: Value, mask: Value, casting: Value) -> PyResult {
    let out = if let Some(&[only]) = vm.items(out) { only } else { out };
    let (target, mut source) = (Array::require(vm, out)?, coerce::asarray(vm, result)?);
    super::args::check_cast(vm, source.dtype, target.dtype, casting, "same_kind")?;
    if source.broadcast(&target).is_none() {
        return raise!(
            VALUE_ERROR,
            "non-broadcastable output operand with shape {} doesn't match the broadcast shape {}",
            target.layout,
            source.layout
        );
    }
    if !matches!(mask, Value::Unbound | Value::True) {
        let mask = coerce::asarray_as(vm, mask, None)?;
        super::args::check_cast(vm, mask.dtype, Dtype::BOOL, Value::Unbound, "safe")?;
        let (mask, cast) = (mask.value(vm), source.cast(vm, target.dtype)?.value(vm));
        source = choose(vm, mask, cast, out)?;
    }
    target.assign(vm, &source).map(|()| out)
}
