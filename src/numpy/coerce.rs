//! Making an array of whatever a program passes: `np.asarray`.

use super::array::Array;
use super::cells::Cells;
use super::dtype::Dtype;
use super::layout::{self, Axes, Layout, MAX_DIMS};
use super::scalar;
use crate::python::*;

#[inline]
pub fn asarray(vm: &mut Vm, value: Value) -> PyResult<Array> {
    Array::of(vm, value).map_or_else(|| build(vm, value, None, usize::MAX), Ok)
}

/// `np.asarray(value, dtype)`
pub fn asarray_as(vm: &mut Vm, value: Value, dtype: Option<Dtype>) -> PyResult<Array> {
    match (Array::of(vm, value), scalar::Scalar::of(vm, value), dtype) {
        (Some(array), ..) => array.cast(vm, dtype.unwrap_or(array.dtype)),
        (_, Some(_), Some(dtype)) => asarray(vm, value)?.cast(vm, dtype),
        _ => build(vm, value, dtype, usize::MAX),
    }
}

/// The length of something that numpy looks inside.
fn sequence_len(vm: &mut Vm, value: Value) -> PyResult<Option<usize>> {
    match vm.plain(value) {
        Value::List(id) => Ok(Some(vm[id].len())),
        Value::Tuple(id) => Ok(Some(vm[id].len())),
        Value::Range(_) => vm.len(value).map(Some),
        _ if let Some(array) = Array::of(vm, value) => Ok(array.shape().first().copied()),
        Value::Instance(_) | Value::Array(_) | Value::Native(_)
            if scalar::Scalar::of(vm, value).is_none() && !vm.is_instance(value, class::BYTES) =>
        {
            let protocol = vm.intern("__array__");
            if vm.is_instance(value, class::BYTEARRAY) || vm.special(value, protocol).is_some() {
                return Err(Error::unsupported(format_args!("making an array from a {}", vm.type_name(value))));
            }
            let is_sequence = vm.special(value, sym::__getitem__).and(vm.special(value, sym::__len__)).is_some();
            is_sequence.then(|| vm.len(value)).transpose()
        }
        _ => Ok(None),
    }
}

/// Rows of plain integers that all fit a byte, which is how games write their sprites.
fn byte_rows(vm: &mut Vm, value: Value, dtype: Dtype) -> PyResult<Option<Array>> {
    let Some(rows) = vm.items(value) else { return Ok(None) };
    let Some(first) = rows.first().and_then(|&row| vm.items(row)) else { return Ok(None) };
    let layout = Layout::packed(&[rows.len(), first.len()])?;
    vm.reserve(layout.size(), 1)?;
    vm.burn(layout.size() / 2 + layout.shape()[0])?;
    let (mut cells, mut fits) = (Vec::with_capacity(layout.size()), true);
    let lowest = if dtype == Dtype::I8 { -128 } else { 0 };
    for &row in vm.items(value).unwrap_or_default() {
        let Some(row) = vm.items(row).filter(|row| row.len() == layout.shape()[1]) else { return Ok(None) };
        cells.extend(row.iter().map(|&item| {
            let int = if let Value::Int(int) = item { int } else { i64::MAX };
            fits &= (lowest..lowest + 256).contains(&int);
            int as i8
        }));
    }
    Ok(fits.then(|| Array::new(vm, dtype, layout, Cells::One(cells))))
}

/// A new array from nested sequences. An array of objects takes what lies deeper than `most_dims` as its elements.
pub fn build(vm: &mut Vm, value: Value, dtype: Option<Dtype>, most_dims: usize) -> PyResult<Array> {
    if let Some(dtype @ (Dtype::I8 | Dtype::U8)) = dtype
        && let Some(array) = byte_rows(vm, value, dtype)?
    {
        return Ok(array);
    }
    let of_objects = dtype == Some(Dtype::OBJECT);
    // Everything at one depth is looked at together, until that is elements or whole arrays.
    let (mut level, mut shape, mut found) = (vec![value], Axes::new(), None::<Dtype>);
    while let Some(&first) = level.first().filter(|_| shape.len() < most_dims) {
        vm.burn(20 + 2 * level.len())?;
        if let Some(first) = Array::of(vm, first).filter(|first| shape.len() + first.ndim() <= most_dims)
            && level.iter().all(|&item| Array::of(vm, item).is_some_and(|array| array.same_shape(&first)))
        {
            shape.extend(first.shape());
            return stack(vm, &level, Layout::packed(&shape)?, dtype);
        }
        let (len, mut is_even) = (sequence_len(vm, first)?, true);
        for &item in &level[1..] {
            is_even &= len == if let Value::Int(_) = item { None } else { sequence_len(vm, item)? };
        }
        if !is_even && !of_objects {
            let (ndim, shape) =
                (shape.len(), Layout::packed(&shape)?.to_string().replace(',', ", ").replace(" )", ")"));
            return raise!(
                VALUE_ERROR,
                "setting an array element with a sequence. The requested array has an inhomogeneous shape after {ndim} \
                 dimensions. The detected shape was {shape} + inhomogeneous part."
            );
        }
        let Some(len) = len.filter(|_| is_even) else { break };
        if shape.len() == MAX_DIMS {
            return Err(layout::too_many_dims());
        }
        shape.push(len);
        vm.reserve(Layout::packed(&shape)?.size(), VALUE_BYTES)?;
        let mut next = Vec::with_capacity(level.len() * len);
        for item in level {
            let before = next.len();
            if let Some(items) = vm.items(item) {
                next.extend_from_slice(items);
            } else if let Some(array) = Array::of(vm, item).filter(|array| array.ndim() == 1 && of_objects) {
                next.extend(array.items(vm)?);
            } else {
                if let Some(array) = Array::of(vm, item) {
                    found = Some(found.map_or(array.dtype, |found| found.promote(array.dtype)));
                }
                next.extend(vm.collect_items(item)?);
            }
            if next.len() != before + len {
                return raise!(RUNTIME_ERROR, "Inconsistent object during array creation?");
            }
        }
        level = next;
    }
    let dtype = match dtype {
        Some(Dtype::TEXT) => scalar::text_dtype(vm, &level)?,
        Some(dtype) => dtype,
        None => {
            for &item in &level {
                let own = if let Value::Int(_) = item { Dtype::I64 } else { scalar::natural_dtype(vm, item)? };
                found = Some(found.map_or(own, |found| found.promote(own)));
            }
            found.unwrap_or(Dtype::F64)
        }
    };
    for item in &mut level {
        *item = scalar::to_cell(vm, *item, dtype)?;
    }
    Ok(Array::new(vm, dtype, Layout::packed(&shape)?, Cells::collect(dtype, level)))
}

/// Arrays of one shape, one after another.
fn stack(vm: &mut Vm, parts: &[Value], layout: Layout, dtype: Option<Dtype>) -> PyResult<Array> {
    let own =
        parts.iter().filter_map(|&part| Some(Array::of(vm, part)?.dtype)).reduce(Dtype::promote).unwrap_or(Dtype::F64);
    if dtype == Some(Dtype::TEXT) {
        return stack(vm, parts, layout, None)?.cast(vm, Dtype::TEXT);
    }
    let whole = Array::zeros(vm, dtype.unwrap_or(own), layout)?;
    let rows = Layout::packed(&[parts.len(), layout.size() / parts.len()])?;
    for (index, &part) in parts.iter().enumerate() {
        let part = Array::require(vm, part)?;
        if part.size() != rows.shape()[1] {
            return raise!(RUNTIME_ERROR, "Inconsistent object during array creation?");
        }
        let cells = part.packed(vm, whole.dtype)?;
        whole.view(rows.row(index)).store(vm, &cells)?;
    }
    Ok(whole)
}
