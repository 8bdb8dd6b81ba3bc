//! The `ndarray` object, and the copyable description of one that operations work with.

use std::borrow::Cow;

use super::cells::{self, Cells};
use super::dtype::{Dtype, Kind};
use super::layout::Layout;
use super::scalar::{self, types};
use crate::python::array::Store;
use crate::python::*;

impl Ndarray {
    #[inline(always)]
    pub fn of(vm: &Vm, value: Value) -> Option<&Self> {
        if let Value::Array(id) = value { Some(&vm[id]) } else { None }
    }

    /// For a change to the object itself, and not to its elements.
    pub fn require_mut(vm: &mut Vm, value: Value) -> PyResult<&mut Self> {
        if let Value::Array(id) = value { Ok(&mut vm[id]) } else { Err(vm.wrong_type("numpy.ndarray", value)) }
    }

    /// The array that holds its elements, given its own handle.
    #[inline(always)]
    pub fn owner(&self, own: Id<Self>) -> Id<Self> {
        if let Store::Shared(owner) = self.store { owner } else { own }
    }

    /// The whole buffer.
    #[inline(always)]
    pub fn cells<'a>(&'a self, vm: &'a Vm) -> &'a Cells {
        match self.store {
            Store::Own(ref cells) => cells,
            Store::Shared(owner) => owned(vm, owner),
        }
    }
}

#[inline(always)]
fn owned(vm: &Vm, owner: Id<Ndarray>) -> &Cells {
    let Store::Own(cells) = &vm[owner].store else { unreachable!("a view's owner holds its elements") };
    cells
}

#[inline(always)]
pub fn owned_mut(vm: &mut Vm, owner: Id<Ndarray>) -> &mut Cells {
    let Store::Own(cells) = &mut vm[owner].store else { unreachable!("a view's owner holds its elements") };
    cells
}

/// An array, or a view that may never need a Python object.
#[derive(Clone, Copy)]
pub struct Array {
    pub dtype: Dtype,
    pub writable: bool,
    pub layout: Layout,
    pub owner: Id<Ndarray>,
    object: Option<Id<Ndarray>>,
}

impl std::ops::Deref for Array {
    type Target = Layout;

    #[inline(always)]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Array {
    /// The cells must be paid for already, and the layout must lie within them.
    #[inline]
    pub fn new(vm: &mut Vm, dtype: Dtype, layout: Layout, cells: Cells) -> Self {
        let (class, store) = (types(vm).ndarray, Store::Own(cells));
        let owner = vm.heap.alloc(Ndarray { class, dtype, writable: true, layout, store });
        Self { dtype, writable: true, layout, owner, object: Some(owner) }
    }

    pub fn filled(vm: &mut Vm, dtype: Dtype, layout: Layout, cell: Value) -> PyResult<Self> {
        vm.reserve(layout.size(), dtype.footprint())?;
        Ok(Self::new(vm, dtype, layout, Cells::filled(dtype, cell, layout.size())))
    }

    pub fn zeros(vm: &mut Vm, dtype: Dtype, layout: Layout) -> PyResult<Self> {
        match dtype.kind {
            Kind::Text => {
                let empty = vm.new_str("");
                Self::filled(vm, Dtype::new(Kind::Text, dtype.size.max(1)), layout, empty)
            }
            _ => Self::filled(vm, dtype, layout, Value::Int(0)),
        }
    }

    /// One axis of numbers.
    pub fn from_lane(vm: &mut Vm, dtype: Dtype, lane: Vec<i64>) -> PyResult<Self> {
        Ok(Self::new(vm, dtype, Layout::packed(&[lane.len()])?, Cells::narrow(dtype, lane)))
    }

    /// The array that a value is, if it is one.
    #[inline]
    pub fn of(vm: &Vm, value: Value) -> Option<Self> {
        let Value::Array(id) = value else { return None };
        let array @ &Ndarray { dtype, writable, layout, .. } = Ndarray::of(vm, value)?;
        Some(Self { dtype, writable, layout, owner: array.owner(id), object: Some(id) })
    }

    /// For what works only on an array itself.
    #[inline]
    pub fn require(vm: &Vm, value: Value) -> PyResult<Self> {
        Self::of(vm, value).ok_or_else(|| vm.wrong_type("numpy.ndarray", value))
    }

    /// Other elements of the same buffer.
    #[inline]
    pub fn view(&self, layout: Layout) -> Self {
        Self { layout, object: None, ..*self }
    }

    /// Adds the objects that must outlive it.
    pub fn trace(&self, found: &mut Vec<Value>) {
        found.extend([Some(self.owner), self.object].into_iter().flatten().map(Value::Array));
    }

    pub fn read_only(self) -> Self {
        Self { writable: false, object: None, ..self }
    }

    #[inline]
    pub fn value(&self, vm: &mut Vm) -> Value {
        let Self { dtype, writable, layout, owner, object } = *self;
        match object {
            Some(id) => Value::Array(id),
            None => vm.alloc(Ndarray { class: vm[owner].class, dtype, writable, layout, store: Store::Shared(owner) }),
        }
    }

    /// The array, or its scalar if it has no axes.
    #[inline]
    pub fn result(&self, vm: &mut Vm) -> Value {
        if self.ndim() == 0 { self.scalar(vm, self.offset as usize) } else { self.value(vm) }
    }

    /// The element at a position in the buffer, as indexing gives it.
    #[inline]
    pub fn scalar(&self, vm: &mut Vm, at: usize) -> Value {
        scalar::from_cell(vm, self.dtype, self.cells(vm).get(self.dtype, at))
    }

    /// The whole buffer.
    #[inline]
    pub fn cells<'a>(&self, vm: &'a Vm) -> &'a Cells {
        owned(vm, self.owner)
    }

    #[inline]
    pub fn cells_mut<'a>(&self, vm: &'a mut Vm) -> PyResult<&'a mut Cells> {
        if self.writable {
            Ok(owned_mut(vm, self.owner))
        } else {
            raise!(VALUE_ERROR, "assignment destination is read-only")
        }
    }

    /// Pays for a pass over the elements that makes `bytes` for each.
    #[inline]
    pub fn pay(&self, vm: &mut Vm, bytes: usize) -> PyResult<()> {
        let size = self.size();
        vm.reserve(size, bytes)?;
        vm.burn(20 + if self.is_packed() { 0 } else { size })
    }

    /// The elements of a one-byte dtype, row by row. [Pay](Self::pay) first.
    #[inline]
    pub fn bytes<'a>(&self, vm: &'a Vm) -> Cow<'a, [i8]> {
        match self.cells(vm) {
            Cells::One(cells) => cells::read(cells, self),
            _ => unreachable!("the dtype was checked"),
        }
    }

    /// The elements' bits, row by row, cast to a number dtype.
    pub fn lane(&self, vm: &mut Vm, dtype: Dtype) -> PyResult<Vec<i64>> {
        if self.dtype.is_boxed() {
            let items = self.items(vm)?;
            return items.into_iter().map(|item| scalar::to_cell(vm, item, dtype).map(cells::bits_of)).collect();
        }
        self.pay(vm, 8)?;
        let mut lane = self.cells(vm).widen(self.dtype, self);
        if self.dtype != dtype {
            vm.burn(lane.len())?;
            self.dtype.cast_all(&mut lane, dtype);
        }
        Ok(lane)
    }

    /// As [`Self::lane`], but borrowed if the buffer is a lane already.
    pub fn read_lane<'a>(&self, vm: &'a mut Vm, dtype: Dtype) -> PyResult<Cow<'a, [i64]>> {
        if self.dtype != dtype || dtype.footprint() != 8 {
            return self.lane(vm, dtype).map(Cow::Owned);
        }
        self.pay(vm, 8)?;
        let Cells::Eight(lane) = self.cells(vm) else { unreachable!("the dtype was checked") };
        Ok(cells::read(lane, self))
    }

    /// The elements as plain Python objects, row by row.
    pub fn items(&self, vm: &mut Vm) -> PyResult<Vec<Value>> {
        self.pay(vm, if self.dtype == Dtype::U64 { 80 } else { VALUE_BYTES })?;
        Ok(match self.cells(vm) {
            Cells::Objects(objects) => cells::read(objects, self).into_owned(),
            cells => {
                cells.widen(self.dtype, self).into_iter().map(|bits| scalar::plain(vm, self.dtype, bits)).collect()
            }
        })
    }

    /// The elements row by row, cast as `astype` does. Text must have its width.
    pub fn packed(&self, vm: &mut Vm, dtype: Dtype) -> PyResult<Cells> {
        if self.dtype == dtype || self.dtype.is_byte() && dtype.is_byte() {
            self.pay(vm, dtype.footprint())?;
            let mut cells = self.cells(vm).gather(self);
            if let (Cells::One(cells), true) = (&mut cells, dtype == Dtype::BOOL && self.dtype != dtype) {
                cells.iter_mut().for_each(|cell| *cell = (*cell != 0).into());
            }
            return Ok(cells);
        }
        Ok(match dtype.kind {
            Kind::Object => Cells::Objects(self.items(vm)?),
            Kind::Text if self.dtype.is_float() => {
                return Err(Error::unsupported("casting an array of floats to text"));
            }
            Kind::Text => Cells::Objects(
                self.items(vm)?.into_iter().map(|item| scalar::to_cell(vm, item, dtype)).collect::<PyResult<_>>()?,
            ),
            _ => Cells::narrow(dtype, self.lane(vm, dtype)?),
        })
    }

    /// A copy, row by row.
    pub fn copy(&self, vm: &mut Vm) -> PyResult<Self> {
        let cells = self.packed(vm, self.dtype)?;
        Ok(Self::new(vm, self.dtype, self.repacked(), cells))
    }

    /// A cast copy whose axes lie in memory in an order, slowest first.
    pub fn copy_as(&self, vm: &mut Vm, mut dtype: Dtype, order: &[usize]) -> PyResult<Self> {
        if dtype == Dtype::TEXT {
            dtype = match self.dtype.kind {
                Kind::Object => self.items(vm).and_then(|items| scalar::text_dtype(vm, &items))?,
                _ => dtype.promote(self.dtype),
            };
        }
        let walked = self.view(self.select(order));
        let cells = walked.packed(vm, dtype)?;
        Ok(Self::new(vm, dtype, self.in_order(order), cells))
    }

    /// `astype(dtype, copy=False)`
    #[inline]
    pub fn cast(&self, vm: &mut Vm, dtype: Dtype) -> PyResult<Self> {
        if self.dtype == dtype { Ok(*self) } else { self.copy_as(vm, dtype, &self.kept_order()) }
    }

    /// A view in another shape of the same size where one can be had, or else a copy.
    pub fn reshape(&self, vm: &mut Vm, shape: &Layout) -> PyResult<Self> {
        if let Some(layout) = self.reshaped(shape) {
            return Ok(self.view(layout));
        }
        let cells = self.packed(vm, self.dtype)?;
        Ok(Self::new(vm, self.dtype, shape.repacked(), cells))
    }

    /// On one axis; a view only if it is contiguous.
    pub fn ravel(&self, vm: &mut Vm) -> PyResult<Self> {
        if self.is_packed() { self.reshape(vm, &Layout::packed(&[self.size()])?) } else { self.flatten(vm) }
    }

    pub fn flatten(&self, vm: &mut Vm) -> PyResult<Self> {
        let cells = self.packed(vm, self.dtype)?;
        Ok(Self::new(vm, self.dtype, Layout::packed(&[self.size()])?, cells))
    }

    /// Repeated to a shape that it is to be stored in. Leading axes of length one are dropped as needed.
    pub fn spread(&self, to: &Layout) -> PyResult<Self> {
        let mut layout = self.layout;
        while layout.ndim() > to.ndim() && layout.shape()[0] == 1 {
            layout = layout.row(0);
        }
        match layout.broadcast(to) {
            Some(layout) => Ok(self.view(layout)),
            None => raise!(VALUE_ERROR, "could not broadcast input array from shape {} into shape {to}", self.layout),
        }
    }

    /// Whether any of its elements is at one of these positions in its buffer.
    pub fn covers_any(&self, vm: &mut Vm, positions: &[i32]) -> PyResult<bool> {
        self.pay(vm, 64)?;
        let mut own = self.positions();
        own.sort_unstable();
        Ok(positions.iter().any(|at| own.binary_search(at).is_ok()))
    }

    /// Stores another array's elements, which may overlap these.
    pub fn assign(&self, vm: &mut Vm, source: &Self) -> PyResult<()> {
        let cells = if source.same_shape(self) {
            source.packed(vm, self.dtype)
        } else {
            source.spread(self)?.packed(vm, self.dtype)
        }?;
        self.store(vm, &cells)
    }

    /// Stores elements of its own dtype, given row by row.
    pub fn store(&self, vm: &mut Vm, cells: &Cells) -> PyResult<()> {
        self.pay(vm, 1)?;
        self.cells_mut(vm)?.scatter(self, cells);
        Ok(())
    }

    pub fn fill(&self, vm: &mut Vm, cell: Value) -> PyResult<()> {
        self.pay(vm, self.dtype.footprint())?;
        self.cells_mut(vm)?.fill(self.dtype, self, cell);
        Ok(())
    }
}
