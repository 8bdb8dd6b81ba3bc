//! `array[key]` and `array[key] = value`.

use smallvec::SmallVec;

use super::array::Array;
use super::cells;
use super::coerce;
use super::dtype::{Dtype, Kind};
use super::layout::{self, Axes, Layout};
use super::mask;
use super::scalar::{self, Scalar};
use crate::python::*;

#[derive(Clone, Copy)]
enum Part {
    At(i64),
    Span(Id<Slice>),
    NewAxis,
    Ellipsis,
    /// An array of integers.
    Picks(Value),
    Mask(Value),
}

enum Selection {
    Cell(usize),
    View(Layout),
    /// Positions in the buffer, of the shape `layout`, whose axes belong in the result at `places`.
    Scattered {
        positions: Vec<i32>,
        layout: Layout,
        places: Axes,
    },
}

pub fn get(vm: &mut Vm, array: &Array, key: Value) -> PyResult {
    Ok(match select(vm, array, key)? {
        Selection::Cell(at) => array.scalar(vm, at),
        Selection::View(layout) => array.view(layout).value(vm),
        Selection::Scattered { positions, layout, places } => {
            vm.reserve(positions.len(), array.dtype.footprint())?;
            let cells = array.cells(vm).take(&positions);
            Array::new(vm, array.dtype, layout.unselect(&places), cells).value(vm)
        }
    })
}

fn is_number(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_) | Value::True | Value::False) || Scalar::of(vm, value).is_some()
}

/// A value that is to be stored in `ndim` axes of a dtype, as an array.
fn source(vm: &mut Vm, value: Value, dtype: Dtype, ndim: usize) -> PyResult<Array> {
    let most_dims = if dtype == Dtype::OBJECT { ndim } else { usize::MAX };
    Array::of(vm, value).map_or_else(|| coerce::build(vm, value, Some(dtype), most_dims), Ok)
}

pub fn set(vm: &mut Vm, array: &Array, key: Value, value: Value) -> PyResult<()> {
    let dtype = array.dtype;
    if !array.writable {
        return array.cells_mut(vm).map(drop);
    }
    match select(vm, array, key)? {
        Selection::Cell(at) => {
            let cell = scalar::to_cell(vm, value, dtype)?;
            array.cells_mut(vm)?.set(dtype, at, cell);
        }
        Selection::View(layout) if is_number(vm, value) => {
            let cell = scalar::to_cell(vm, value, dtype)?;
            array.view(layout).fill(vm, cell)?;
        }
        Selection::View(layout) => {
            let (source, most) = (source(vm, value, dtype, layout.ndim())?, layout.ndim());
            if source.ndim() > most && Array::of(vm, value).is_none() {
                return raise!(
                    VALUE_ERROR,
                    "setting an array element with a sequence. The requested array would exceed the maximum number of dimension of {most}."
                );
            }
            array.view(layout).assign(vm, &source)?;
        }
        Selection::Scattered { positions, layout, places } => {
            let source = if is_number(vm, value) && dtype != Dtype::OBJECT {
                coerce::asarray_as(vm, value, Some(dtype))?
            } else {
                source(vm, value, dtype, layout.ndim())?
            };
            let only = if let Some(&[only]) = vm.items(key) { only } else { key };
            let is_mask = Array::of(vm, only).is_some_and(|mask| mask.dtype == Dtype::BOOL && mask.same_shape(array));
            if is_mask && source.owner == array.owner && source.size() > 1 && source.covers_any(vm, &positions)? {
                // numpy reads cells that it has just overwritten, in an order that depends on its version.
                return Err(Error::unsupported("storing cells of an array over themselves through a mask"));
            } else if is_mask && source.ndim() > 1 {
                return raise!(
                    TYPE_ERROR,
                    "NumPy boolean array indexing assignment requires a 0 or 1-dimensional input"
                );
            }
            let cells = if source.size() == 1 {
                source.packed(vm, dtype)?
            } else {
                let spread = source.spread(&layout.unselect(&places))?;
                spread.view(spread.select(&places)).packed(vm, dtype)?
            };
            array.cells_mut(vm)?.put(&positions, &cells);
        }
    }
    Ok(())
}

#[inline]
pub fn within(layout: &Layout, axis: usize, index: i64) -> PyResult<usize> {
    let len = layout.shape()[axis];
    Vm::position(index, len)
        .map_or_else(|| raise!(INDEX_ERROR, "index {index} is out of bounds for axis {axis} with size {len}"), Ok)
}

/// One part of a key, and how many axes it uses up.
#[inline]
fn parse(vm: &mut Vm, item: Value) -> PyResult<(Part, usize)> {
    Ok(match item {
        Value::Slice(id) => (Part::Span(id), 1),
        _ if let Value::Int(index) = vm.bare(item) => (Part::At(index), 1),
        Value::None => (Part::NewAxis, 0),
        Value::Ellipsis => (Part::Ellipsis, 0),
        _ => return parse_other(vm, item),
    })
}

fn parse_other(vm: &mut Vm, item: Value) -> PyResult<(Part, usize)> {
    let is_array = Array::of(vm, item).is_some();
    if !is_array
        && !matches!(item, Value::True | Value::False | Value::Big(_))
        && vm.special(item, sym::__index__).is_some()
    {
        return Ok((Part::At(vm.index(item)?), 1));
    }
    let array = coerce::asarray(vm, item)?;
    match array.dtype.kind {
        _ if !is_array && array.size() == 0 => Ok((Part::Picks(array.cast(vm, Dtype::I64)?.value(vm)), 1)),
        // A view of our own keeps its shape, whatever Python code runs for the key's other parts.
        Kind::Bool => Ok((Part::Mask(array.view(array.layout).value(vm)), array.ndim())),
        Kind::Signed | Kind::Unsigned => Ok((Part::Picks(array.value(vm)), 1)),
        _ if is_array => raise!(INDEX_ERROR, "arrays used as indices must be of integer (or boolean) type"),
        _ => raise!(
            INDEX_ERROR,
            "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices"
        ),
    }
}

fn select(vm: &mut Vm, array: &Array, key: Value) -> PyResult<Selection> {
    let mut parts = SmallVec::<Part, 4>::new();
    let (mut used, mut ellipses) = (0, 0);
    let tuple = if let Value::Tuple(id) = vm.plain(key) { Some(id) } else { None };
    for index in 0..tuple.map_or(1, |id| vm[id].len()) {
        if index > 2 * layout::MAX_DIMS {
            return Err(layout::too_many_dims());
        }
        let (part, axes) = parse(vm, tuple.map_or(key, |id| vm[id][index]))?;
        used += axes;
        ellipses += usize::from(matches!(part, Part::Ellipsis));
        parts.push(part);
    }
    let (ndim, shape, strides) = (array.ndim(), array.shape(), array.strides());
    if ellipses > 1 {
        return raise!(INDEX_ERROR, "an index can only have a single ellipsis ('...')");
    } else if used > ndim {
        return raise!(INDEX_ERROR, "too many indices for array: array is {ndim}-dimensional, but {used} were indexed");
    }
    let (mut view, mut axis, mut picked) = (Layout::at(array.offset), 0, Vec::new());
    // The axes of the index arrays go where the first of them is, unless something else stands between two.
    let (mut place, mut last_fancy, mut stray) = (0, None, None);
    for (number, &part) in parts.iter().enumerate() {
        if let Part::At(_) | Part::Picks(_) | Part::Mask(_) = part {
            place = last_fancy.map_or(view.ndim(), |last| if last + 1 == number { place } else { 0 });
            last_fancy = Some(number);
        }
        match part {
            Part::At(index) => {
                view.offset += within(array, axis, index)? as i32 * strides[axis];
                axis += 1;
            }
            Part::Span(id) => {
                let span = vm.span(vm[id], shape[axis])?;
                view.offset += if span.count > 0 { span.start as i32 * strides[axis] } else { 0 };
                view.push(span.count, strides[axis] * if span.count > 1 { span.step as i32 } else { 1 })?;
                axis += 1;
            }
            Part::NewAxis => view.push(1, 0)?,
            Part::Ellipsis => {
                for _ in used..ndim {
                    view.push(shape[axis], strides[axis])?;
                    axis += 1;
                }
            }
            Part::Picks(picks) => {
                picked.push(picked_distances(vm, array, axis, picks, &mut stray)?);
                axis += 1;
            }
            Part::Mask(mask) => {
                let mask = Array::require(vm, mask)?;
                picked.push(masked_distances(vm, array, axis, &mask)?);
                axis += mask.ndim();
            }
        }
    }
    for axis in axis..ndim {
        view.push(shape[axis], strides[axis])?;
    }
    if let Some(error) = stray.filter(|_| picked.iter().all(|(distances, _)| !distances.is_empty())) {
        return Err(error);
    }
    match (picked.is_empty(), view.ndim() + ellipses) {
        (true, 0) => Ok(Selection::Cell(view.offset as usize)),
        (true, _) => Ok(Selection::View(view)),
        (false, 0) if picked.iter().all(|(_, layout)| layout.ndim() == 0) => {
            Ok(Selection::Cell(picked.iter().fold(view.offset, |at, (distances, _)| at + distances[0]) as usize))
        }
        (false, _) => scattered(vm, picked, &view, place),
    }
}

/// How far from the array's start each index of an index array leads, and the index array's shape.
type Distances = (Vec<i32>, Layout);

/// An index out of range is noted in `stray`: it is no fault if the index arrays together pick nothing.
fn picked_distances(
    vm: &mut Vm,
    array: &Array,
    axis: usize,
    picks: Value,
    stray: &mut Option<Error>,
) -> PyResult<Distances> {
    let (picks, len, stride) = (Array::require(vm, picks)?, array.shape()[axis], array.strides()[axis]);
    vm.burn(picks.size())?;
    let lane = picks.read_lane(vm, Dtype::I64)?;
    let distance = |&index: &i64| {
        Vm::position(index, len).map_or_else(
            || {
                *stray = stray.take().or_else(|| within(array, axis, index).err());
                0
            },
            |place| place as i32 * stride,
        )
    };
    Ok((lane.iter().map(distance).collect(), picks.repacked()))
}

fn masked_distances(vm: &mut Vm, array: &Array, first: usize, mask: &Array) -> PyResult<Distances> {
    let mut masked = Layout::default();
    for (axis, &given) in (first..).zip(mask.shape()) {
        let len = array.shape().get(axis).copied().unwrap_or(usize::MAX);
        if len != given && (mask.size() > 0 || given != 0 || len == usize::MAX) {
            return raise!(
                INDEX_ERROR,
                "boolean index did not match indexed array along axis {axis}; size of axis is {len} but size of corresponding boolean axis is {given}"
            );
        }
        masked.push(given, array.strides()[axis])?;
    }
    mask.pay(vm, 16)?;
    let truths = mask.bytes(vm);
    let (mut distances, mut rest) = (Vec::new(), &*truths);
    masked.each_run(|start, len, stride| {
        let run;
        (run, rest) = rest.split_at(len);
        mask::each_chosen(run, |step| distances.push(start + step as i32 * stride));
    });
    let count = distances.len();
    Ok((distances, Layout::packed(&[count])?))
}

/// Joins the index arrays with the axes that are left. As in numpy, the former are the slower in memory.
fn scattered(vm: &mut Vm, mut picked: Vec<Distances>, view: &Layout, place: usize) -> PyResult<Selection> {
    let mut common = Layout::default();
    for (_, layout) in &picked {
        common = match vm.catch(class::VALUE_ERROR, common.common(layout))? {
            Some(common) => common,
            None => {
                return raise!(
                    INDEX_ERROR,
                    "shape mismatch: indexing arrays could not be broadcast together with shapes {common} {layout} "
                );
            }
        };
    }
    let order = view.kept_order();
    let view = view.select(&order);
    let layout = Layout::packed(&common.shape().iter().chain(view.shape()).copied().collect::<Axes>())?;
    let others = order.iter().map(|&axis| if axis < place { axis } else { axis + common.ndim() });
    let places = (place..place + common.ndim()).chain(others).collect();
    if layout.size() == 0 {
        return Ok(Selection::Scattered { positions: Vec::new(), layout, places });
    }
    vm.reserve(layout.size(), 8)?;
    vm.burn(layout.size().saturating_mul(picked.len()))?;
    let mut starts = if picked.len() == 1 { picked.swap_remove(0).0 } else { vec![0; common.size()] };
    for (distances, own) in &picked {
        let spread = cells::read(distances, &own.broadcast(&common).unwrap_or_default());
        starts.iter_mut().zip(&*spread).for_each(|(start, distance)| *start += distance);
    }
    let positions = if view.size() == 1 {
        starts.iter_mut().for_each(|start| *start += view.offset);
        starts
    } else {
        let (inner, mut positions) = (view.positions(), Vec::with_capacity(layout.size()));
        starts.iter().for_each(|start| positions.extend(inner.iter().map(|at| start + at)));
        positions
    };
    Ok(Selection::Scattered { positions, layout, places })
}
