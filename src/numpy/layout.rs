//! Where an array's elements lie in its buffer.

use std::cmp::Ordering;
use std::fmt;

use smallvec::SmallVec;

pub use crate::python::array::{Layout, MAX_DIMS};
use crate::python::{Error, PyResult, raise};

/// The most elements, with empty axes counted as one. Every position then fits an `i32`, on any platform.
const MAX_SIZE: u64 = i32::MAX as u64;

/// A number for each of some axes.
pub type Axes = SmallVec<usize, MAX_DIMS>;

#[cold]
pub fn too_large() -> Error {
    Error::limit(format!("an array would have over {MAX_SIZE} elements"))
}

/// A length that the program chose.
pub fn length(len: i64) -> PyResult<usize> {
    match u64::try_from(len) {
        Ok(len @ ..=MAX_SIZE) => Ok(len as usize),
        Ok(_) => Err(too_large()),
        Err(_) => raise!(VALUE_ERROR, "negative dimensions are not allowed"),
    }
}

#[cold]
pub fn too_many_dims() -> Error {
    Error::unsupported(format_args!("an array of over {MAX_DIMS} dimensions"))
}

impl Layout {
    /// Row by row, with no gaps.
    #[inline]
    pub fn packed(shape: &[usize]) -> PyResult<Self> {
        if shape.len() > MAX_DIMS {
            return Err(too_many_dims());
        }
        let (mut layout, mut stride) = (Self { ndim: shape.len() as u8, ..Self::default() }, 1_u64);
        for (axis, &len) in shape.iter().enumerate().rev() {
            (layout.dims[axis], layout.strides[axis]) = (len, stride as i32);
            stride = stride.saturating_mul(len.max(1) as u64);
        }
        if stride > MAX_SIZE { Err(too_large()) } else { Ok(layout) }
    }

    /// The same shape, row by row, with no gaps.
    #[inline]
    pub fn repacked(&self) -> Self {
        let (mut layout, mut stride) = (Self { offset: 0, ..*self }, 1);
        for axis in (0..self.ndim()).rev() {
            layout.strides[axis] = stride;
            stride *= self.dims[axis].max(1) as i32;
        }
        layout
    }

    /// No axes yet, at a position.
    #[inline]
    pub fn at(offset: i32) -> Self {
        Self { offset, ..Self::default() }
    }

    /// Adds a last axis, which must not make the layout larger than one that exists.
    #[inline]
    pub fn push(&mut self, len: usize, stride: i32) -> PyResult<()> {
        let axis = self.ndim();
        if axis >= MAX_DIMS {
            return Err(too_many_dims());
        }
        (self.dims[axis], self.strides[axis], self.ndim) = (len, stride, self.ndim + 1);
        Ok(())
    }

    #[inline(always)]
    pub fn ndim(&self) -> usize {
        usize::from(self.ndim).min(MAX_DIMS)
    }

    #[inline(always)]
    pub fn shape(&self) -> &[usize] {
        &self.dims[..self.ndim()]
    }

    #[inline(always)]
    pub fn strides(&self) -> &[i32] {
        &self.strides[..self.ndim()]
    }

    #[inline]
    pub fn size(&self) -> usize {
        match *self.shape() {
            [rows, cols] => rows * cols,
            ref shape => shape.iter().product(),
        }
    }

    #[inline]
    pub fn same_shape(&self, other: &Self) -> bool {
        self.ndim == other.ndim && self.shape().iter().zip(other.shape()).all(|(a, b)| a == b)
    }

    /// Whether it is C-contiguous.
    #[inline]
    pub fn is_packed(&self) -> bool {
        let mut expected = 1;
        for axis in (0..self.ndim()).rev() {
            if self.dims[axis] != 1 && self.strides[axis] != expected {
                return self.size() == 0;
            }
            expected *= self.dims[axis] as i32;
        }
        true
    }

    /// The part of the buffer that it covers, if it is C-contiguous.
    #[inline]
    pub fn range(&self) -> Option<std::ops::Range<usize>> {
        let (start, size) = (self.offset as usize, self.size());
        if size == 0 { Some(0..0) } else { self.is_packed().then(|| start..start + size) }
    }

    /// Only these axes, in this order.
    pub fn select(&self, axes: &[usize]) -> Self {
        let mut layout = Self { ndim: axes.len() as u8, ..Self::at(self.offset) };
        for (new, &old) in axes.iter().enumerate() {
            (layout.dims[new], layout.strides[new]) = (self.dims[old], self.strides[old]);
        }
        layout
    }

    /// Undoes [`Self::select`] of all the axes.
    pub fn unselect(&self, axes: &[usize]) -> Self {
        let mut layout = *self;
        for (new, &old) in axes.iter().enumerate() {
            (layout.dims[old], layout.strides[old]) = (self.dims[new], self.strides[new]);
        }
        layout
    }

    /// The same shape with no gaps, its axes lying in memory in an order, slowest first.
    pub fn in_order(&self, order: &[usize]) -> Self {
        self.select(order).repacked().unselect(order)
    }

    pub fn axes(&self) -> Axes {
        Axes::inline_with_length([0, 1, 2, 3, 4, 5], self.ndim())
    }

    pub fn transposed(&self) -> Self {
        let mut layout = *self;
        layout.dims[..self.ndim()].reverse();
        layout.strides[..self.ndim()].reverse();
        layout
    }

    pub fn swapped(mut self, a: usize, b: usize) -> Self {
        self.dims.swap(a, b);
        self.strides.swap(a, b);
        self
    }

    /// With one axis moved to the end.
    pub fn ending_with(mut self, axis: usize) -> Self {
        let ndim = self.ndim();
        self.dims[axis..ndim].rotate_left(1);
        self.strides[axis..ndim].rotate_left(1);
        self
    }

    pub fn flipped(mut self, axis: usize) -> Self {
        self.offset += self.dims[axis].saturating_sub(1) as i32 * self.strides[axis];
        self.strides[axis] = -self.strides[axis];
        self
    }

    /// Only `len` places along an axis, from `start`.
    pub fn narrowed(mut self, axis: usize, start: usize, len: usize) -> Self {
        self.offset += if len == 0 { 0 } else { start as i32 * self.strides[axis] };
        self.dims[axis] = len;
        self
    }

    /// What is at one place along the first axis.
    #[inline]
    pub fn row(&self, index: usize) -> Self {
        let mut layout = Self { ndim: self.ndim - 1, ..Self::at(self.offset + index as i32 * self.strides[0]) };
        layout.dims[..MAX_DIMS - 1].copy_from_slice(&self.dims[1..]);
        layout.strides[..MAX_DIMS - 1].copy_from_slice(&self.strides[1..]);
        layout
    }

    /// The position of the element that comes at `index` when reading row by row.
    pub fn position(&self, mut index: usize) -> usize {
        let mut position = self.offset;
        for axis in (0..self.ndim()).rev() {
            position += (index % self.dims[axis]) as i32 * self.strides[axis];
            index /= self.dims[axis];
        }
        position as usize
    }

    /// Repeated to another's shape, if it can be.
    pub fn broadcast(&self, to: &Self) -> Option<Self> {
        let added = to.ndim().checked_sub(self.ndim())?;
        let mut layout = Self { strides: [0; MAX_DIMS], offset: self.offset, ..*to };
        for axis in 0..self.ndim() {
            if self.dims[axis] == to.dims[added + axis] {
                layout.strides[added + axis] = self.strides[axis];
            } else if self.dims[axis] != 1 {
                return None;
            }
        }
        Some(layout)
    }

    /// The packed layout that both broadcast to.
    pub fn common(&self, other: &Self) -> PyResult<Self> {
        let (long, short) = if self.ndim >= other.ndim { (self, other) } else { (other, self) };
        let mut dims = long.dims;
        for (len, &wanted) in dims[long.ndim() - short.ndim()..].iter_mut().zip(short.shape()) {
            if *len == 1 {
                *len = wanted;
            } else if wanted != 1 && wanted != *len {
                return raise!(VALUE_ERROR, "operands could not be broadcast together with shapes {self} {other} ");
            }
        }
        Self::packed(&dims[..long.ndim()])
    }

    /// The same elements in another's shape, of the same size, if strides can say that.
    pub fn reshaped(&self, to: &Self) -> Option<Self> {
        let mut layout = Self { offset: if self.size() == 0 { 0 } else { self.offset }, ..to.repacked() };
        if self.is_packed() {
            return Some(layout);
        }
        // Each new axis must lie within one stretch of evenly spaced elements.
        let merged = self.merged();
        let (mut stretch, mut left, mut stride) = (merged.ndim(), 1, 1);
        for axis in (0..to.ndim()).rev() {
            if left == 1 && stretch > 0 {
                stretch -= 1;
                (left, stride) = (merged.dims[stretch], merged.strides[stretch]);
            }
            if !left.is_multiple_of(to.dims[axis]) {
                return None;
            }
            layout.strides[axis] = stride;
            left /= to.dims[axis];
            stride = stride.saturating_mul(to.dims[axis] as i32).max(-i32::MAX);
        }
        Some(layout)
    }

    /// The same elements in the same order, on as few axes as can be.
    #[inline]
    fn merged(&self) -> Self {
        let mut merged = Self::at(self.offset);
        for (&len, &stride) in self.shape().iter().zip(self.strides()).filter(|&(&len, _)| len != 1) {
            let next = merged.ndim();
            if next > 0 && i64::from(merged.strides[next - 1]) == i64::from(stride) * len as i64 {
                (merged.dims[next - 1], merged.strides[next - 1]) = (merged.dims[next - 1] * len, stride);
            } else {
                (merged.dims[next], merged.strides[next], merged.ndim) = (len, stride, merged.ndim + 1);
            }
        }
        merged
    }

    /// Visits the elements row by row, as stretches: each one's first position, its length and its stride.
    #[inline(always)]
    pub fn each_run(&self, mut visit: impl FnMut(i32, usize, i32)) {
        let (planes, rows, down, len, across) = match (self.shape(), self.strides()) {
            (&[rows, len], &[down, across]) if !self.is_packed() => (None, rows, down, len, across),
            _ => self.as_planes(),
        };
        for &plane in planes.as_deref().unwrap_or(&[self.offset]) {
            for row in 0..if len == 0 { 0 } else { rows as i32 } {
                visit(plane + row * down, len, across);
            }
        }
    }

    /// Where each plane starts, if there are several; and the length and stride of a plane's two axes.
    #[inline(never)]
    fn as_planes(&self) -> (Option<Vec<i32>>, usize, i32, usize, i32) {
        if self.is_packed() {
            return (None, 1, 0, self.size(), 1);
        }
        let merged = self.merged();
        match (merged.shape(), merged.strides()) {
            (&[len], &[stride]) => (None, 1, 0, len, stride),
            (&[ref outer @ .., rows, len], &[.., down, across]) => {
                let starts = Self { ndim: merged.ndim - 2, ..merged };
                let planes = (!outer.is_empty()).then(|| starts.positions());
                (planes, rows, down, len, across)
            }
            _ => (None, 1, 0, 1, 1),
        }
    }

    /// Every element's position, row by row.
    pub fn positions(&self) -> Vec<i32> {
        let mut positions = Vec::with_capacity(self.size());
        self.each_run(|start, len, stride| positions.extend((0..len as i32).map(|step| start + step * stride)));
        positions
    }

    /// The axes from the slowest in memory to the fastest, as a copy with `order="K"` keeps them.
    pub fn kept_order(&self) -> Axes {
        let mut axes = self.axes();
        if self.is_packed() {
        } else if self.transposed().is_packed() {
            axes.reverse();
        } else {
            for next in 1..axes.len() {
                let stride = |axis: usize| self.strides[axis].abs();
                let place = axes[..next].partition_point(|&axis| stride(axis) >= stride(axes[next]));
                axes[place..=next].rotate_right(1);
            }
        }
        axes
    }
}

/// The order, slowest axis first, in which numpy walks arrays of `ndim` axes together, and so lays out a result.
pub fn walking_order(ndim: usize, layouts: &[Layout]) -> Axes {
    let moves = |layout: &Layout, axis: usize| layout.dims[axis] != 1 && layout.strides[axis] != 0;
    let mut axes = sort_by_vote((0..ndim).rev().collect(), layouts, moves, Ordering::Less);
    axes.reverse();
    axes
}

/// The order, slowest axis first, in which numpy lays out arrays that it joins.
pub fn joining_order(ndim: usize, layouts: &[Layout]) -> Axes {
    sort_by_vote((0..ndim).collect(), layouts, |layout, axis| layout.dims[axis] != 1, Ordering::Greater)
}

/// An axis overtakes an earlier one only if its stride is `ahead` in every layout that has a say on both.
fn sort_by_vote(mut axes: Axes, layouts: &[Layout], has_say: fn(&Layout, usize) -> bool, ahead: Ordering) -> Axes {
    for next in 1..axes.len() {
        let mut place = next;
        for earlier in (0..next).rev() {
            let (a, b) = (axes[next], axes[earlier]);
            let mut voters = layouts.iter().filter(|layout| has_say(layout, a) && has_say(layout, b)).peekable();
            if voters.peek().is_some() {
                if !voters.all(|layout| layout.strides[a].abs().cmp(&layout.strides[b].abs()) == ahead) {
                    break;
                }
                place = earlier;
            }
        }
        axes[place..=next].rotate_right(1);
    }
    axes
}

/// The shape, as numpy's messages have it.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dims: Vec<String> = self.shape().iter().map(usize::to_string).collect();
        write!(f, "({}{})", dims.join(","), if self.ndim == 1 { "," } else { "" })
    }
}
