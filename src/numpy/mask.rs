//! A short way for `board[mask]` on one-byte cells, which is how games draw one picture over another.

use super::array::Array;
use super::cells::{Cells, bits_of};
use super::dtype::Dtype;
use super::elementwise::count_bytes;
use super::layout::Layout;
use super::scalar;
use crate::python::*;

/// The key, if it is a mask with a truth for each cell of a one-byte array.
#[inline]
pub fn covering(vm: &Vm, array: &Array, key: Value) -> Option<Array> {
    Array::of(vm, key).filter(|mask| mask.dtype == Dtype::BOOL && array.dtype.is_byte() && mask.same_shape(array))
}

pub fn get(vm: &mut Vm, array: &Array, mask: &Array) -> PyResult {
    array.pay(vm, 4)?;
    mask.pay(vm, 4)?;
    let (cells, mask) = (array.bytes(vm), mask.bytes(vm));
    let count = count_bytes(&mask);
    let mut kept = Vec::with_capacity(count + 1);
    if count == cells.len() {
        kept.extend_from_slice(&cells);
    } else {
        // Each cell is written, and overwritten unless it was chosen: that is quicker than a branch.
        kept.resize(count + 1, 0);
        let mut next = 0;
        for (&cell, &chosen) in cells.iter().zip(&*mask) {
            kept[next] = cell;
            next += usize::from(chosen != 0);
        }
        kept.pop();
    }
    Ok(Array::new(vm, array.dtype, Layout::packed(&[count])?, Cells::One(kept)).value(vm))
}

/// Stores an integer, or an array with an element for each chosen cell. For any other value it gives `false`.
pub fn set(vm: &mut Vm, array: &Array, mask: &Array, value: Value) -> PyResult<bool> {
    array.pay(vm, 4)?;
    mask.pay(vm, 4)?;
    // Either may share its buffer with the array, so the new cells are worked out apart from it.
    let cells = match Array::of(vm, value) {
        Some(source) if source.dtype == array.dtype && source.ndim() == 1 => {
            source.pay(vm, 1)?;
            let (source, mask) = (source.bytes(vm), mask.bytes(vm));
            if count_bytes(&mask) != source.len() {
                return Ok(false);
            } else if source.len() == mask.len() {
                source.into_owned()
            } else {
                let (mut cells, mut next) = (array.bytes(vm).into_owned(), 0);
                for (cell, &chosen) in cells.iter_mut().zip(&*mask) {
                    let offered = source.get(next).copied().unwrap_or_default();
                    *cell = std::hint::select_unpredictable(chosen != 0, offered, *cell);
                    next += usize::from(chosen != 0);
                }
                cells
            }
        }
        None if matches!(value, Value::Int(_) | Value::True | Value::False) => {
            let byte = bits_of(scalar::to_cell(vm, value, array.dtype)?) as i8;
            let mut cells = array.bytes(vm).into_owned();
            cells
                .iter_mut()
                .zip(&*mask.bytes(vm))
                .for_each(|(cell, &chosen)| *cell = if chosen != 0 { byte } else { *cell });
            cells
        }
        _ => return Ok(false),
    };
    array.cells_mut(vm)?.scatter(array, &Cells::One(cells));
    Ok(true)
}

/// Visits the place of each byte that is not zero. Masks are mostly empty, so it looks at eight at a time.
#[inline]
pub fn each_chosen(bytes: &[i8], mut visit: impl FnMut(usize)) {
    for (number, block) in bytes.chunks(8).enumerate() {
        if block != [0; 8] {
            (0..block.len()).filter(|&at| block[at] != 0).for_each(|at| visit(8 * number + at));
        }
    }
}
