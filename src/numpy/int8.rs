//! Boards and sprites, for Rust code. numpy must have been imported.

use super::array::Array;
use super::cells::Cells;
use super::coerce;
use super::dtype::{Dtype, Kind, to_float};
use super::layout::Layout;
use crate::python::{Ndarray, PyResult, Value, Vm};

/// A 2-D `int8` array. The cell at `(row, col)` is `cells[offset + row * row_stride + col * col_stride]`; if there are
/// no rows or no columns, `offset` means nothing.
#[derive(Clone, Copy)]
pub struct Int8View<'a> {
    /// The whole buffer, of which the array may be a part.
    pub cells: &'a [i8],
    pub offset: usize,
    pub rows: usize,
    pub cols: usize,
    pub row_stride: isize,
    pub col_stride: isize,
}

/// An `int8` array of `cells`, row by row, which the caller has paid for.
///
/// # Panics
/// If there are not `rows * cols` cells.
#[inline]
pub fn new_int8(vm: &mut Vm, rows: usize, cols: usize, cells: Vec<i8>) -> Value {
    let layout = Layout::packed(&[rows, cols]).ok().filter(|layout| layout.size() == cells.len());
    Array::new(vm, Dtype::I8, layout.expect("the cells fill the shape"), Cells::One(cells)).value(vm)
}

/// The cells of a 2-D `int8` array.
#[inline(always)]
pub fn int8_view(vm: &Vm, value: Value) -> Option<Int8View<'_>> {
    let array = Ndarray::of(vm, value).filter(|array| array.dtype == Dtype::I8)?;
    let (Cells::One(cells), &[rows, cols], &[row_stride, col_stride]) =
        (array.cells(vm), array.layout.shape(), array.layout.strides())
    else {
        return None;
    };
    Some(Int8View {
        cells,
        offset: array.layout.offset as usize,
        rows,
        cols,
        row_stride: row_stride as isize,
        col_stride: col_stride as isize,
    })
}

/// The shape of an array of any dtype.
#[inline(always)]
pub fn shape(vm: &Vm, value: Value) -> Option<&[usize]> {
    Ndarray::of(vm, value).map(|array| array.layout.shape())
}

/// `value.astype(np.int8, copy=False)` for an array, and `np.array(value, dtype=np.int8)` for anything else.
pub fn to_int8(vm: &mut Vm, value: Value) -> PyResult {
    coerce::asarray_as(vm, value, Some(Dtype::I8)).map(|array| array.value(vm))
}

/// The cells, row by row, of an `int8` array that is C-contiguous and writable.
#[inline]
pub fn int8_cells_mut(vm: &mut Vm, value: Value) -> Option<&mut [i8]> {
    let array = Array::of(vm, value).filter(|array| array.dtype == Dtype::I8)?;
    match array.cells_mut(vm) {
        Ok(Cells::One(cells)) => cells.get_mut(array.range()?),
        _ => None,
    }
}

/// An `int8` copy of an array, if every element is a whole number that fits.
pub fn narrow(vm: &mut Vm, value: Value) -> PyResult<Option<Value>> {
    let array = Array::require(vm, value)?;
    let fit = |cells: &[i64]| cells.iter().fold(0, |wide, &cell| wide | cell.wrapping_add(128)) >> 8 == 0;
    let is_whole = matches!(array.dtype.kind, Kind::Signed | Kind::Bool)
        || array.dtype.kind == Kind::Unsigned && array.dtype.size < 8;
    // Pixels of numpy's default dtype are narrowed at every drawing, so these skip the wide copy that a cast makes.
    if let (Cells::Eight(cells), Dtype::I64, Some(range)) = (array.cells(vm), array.dtype, array.range()) {
        let (cells, layout) = (&cells[range], array.repacked());
        let narrow = fit(cells).then(|| cells.iter().map(|&cell| cell as i8).collect());
        array.pay(vm, 8)?;
        return Ok(narrow.map(|cells| Array::new(vm, Dtype::I8, layout, Cells::One(cells)).value(vm)));
    }
    let fits = match is_whole {
        true => fit(&array.read_lane(vm, Dtype::I64)?),
        false => array
            .read_lane(vm, Dtype::F64)?
            .iter()
            .map(|&bits| to_float(bits))
            .all(|cell| f64::from(cell as i8) == cell),
    };
    fits.then(|| to_int8(vm, value)).transpose()
}
