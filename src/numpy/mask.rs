//! A short way for `board[mask]`, which is how games draw one picture over another.

use std::borrow::Cow;
use std::ops::Range;

use super::array::{Array, owned_mut};
use super::cells::{self, Cells};
use super::dtype::Dtype;
use super::elementwise::count_bytes;
use super::layout::Layout;
use super::quick::{SMALL, whole_cell};
use crate::python::*;

#[inline(always)]
fn bytes<'a>(vm: &'a Vm, array: &'a Ndarray) -> Option<Cow<'a, [i8]>> {
    if let Cells::One(cells) = array.cells(vm) { Some(cells::read(cells, &array.layout)) } else { None }
}

/// Pays for the work, if the mask has a truth for each of a small array's cells.
#[inline(always)]
fn pay(vm: &mut Vm, array: Id<Ndarray>, mask: Id<Ndarray>) -> Option<()> {
    let (layout, mask) = (&vm[array].layout, &vm[mask]);
    let size = layout.size();
    (mask.dtype == Dtype::BOOL && mask.layout.same_shape(layout) && size <= SMALL)
        .then(|| vm.spend(40 + size as u16 / 2))
}

pub fn get(vm: &mut Vm, array: Id<Ndarray>, mask: Id<Ndarray>) -> Option<Value> {
    pay(vm, array, mask)?;
    let (cells, mask) = (bytes(vm, &vm[array])?, bytes(vm, &vm[mask])?);
    let count = count_bytes(&mask);
    let mut kept = cells.into_owned();
    if count < kept.len() {
        let mut next = 0;
        each_stretch(&mask, |stretch, are_all| {
            if are_all {
                kept.copy_within(stretch.clone(), next);
                next += stretch.len();
                return;
            }
            // Each cell is written, and overwritten unless it was chosen: that is quicker than a branch.
            for at in stretch {
                kept[next] = kept[at];
                next += usize::from(mask[at] != 0);
            }
        });
        kept.truncate(count);
        kept.shrink_to(2 * count + 64);
    }
    Some(Array::new(vm, vm[array].dtype, Layout::packed(&[count]).ok()?, Cells::One(kept)).value(vm))
}

/// Stores an integer, or one-byte cells, one for each that is chosen.
pub fn set(vm: &mut Vm, array: Id<Ndarray>, mask: Id<Ndarray>, value: Value) -> Option<()> {
    pay(vm, array, mask)?;
    let Array { owner, dtype, layout, .. } = Array::of(vm, Value::Array(array))?;
    let is_apart = |other: Value| !matches!(other, Value::Array(other) if vm[other].owner(other) == owner);
    if !is_apart(Value::Array(mask)) || !is_apart(value) {
        return None;
    }
    // Out of the heap for now, so that the others can be read while it is written.
    let mut cells = std::mem::replace(owned_mut(vm, owner), Cells::One(Vec::new()));
    let done = bytes(vm, &vm[mask]).and_then(|mask| match (&mut cells, Ndarray::of(vm, value)) {
        (Cells::One(cells), Some(source)) if source.dtype == dtype && source.layout.shape() == [count_bytes(&mask)] => {
            place(cells, &layout, &mask, &bytes(vm, source)?)
        }
        (Cells::One(cells), None) => {
            whole_cell(vm, value, dtype).and_then(|cell| fill(cells, &layout, &mask, cell as i8))
        }
        (Cells::Eight(cells), None) => whole_cell(vm, value, dtype).and_then(|cell| fill(cells, &layout, &mask, cell)),
        _ => None,
    });
    *owned_mut(vm, owner) = cells;
    done
}

/// Visits the stretches of a mask in which any cell is chosen, with whether all are.
#[inline(always)]
fn each_stretch(mask: &[i8], mut visit: impl FnMut(Range<usize>, bool)) {
    let (blocks, rest) = mask.as_chunks::<8>();
    for (number, block) in blocks.iter().enumerate().filter(|(_, block)| **block != [0; 8]) {
        visit(8 * number..8 * number + 8, *block == [1; 8]);
    }
    visit(mask.len() - rest.len()..mask.len(), false);
}

/// Visits the runs of a layout, each with its part of the mask, if they all lie cell after cell.
#[inline(always)]
fn each_row<T>(
    cells: &mut [T],
    layout: &Layout,
    mut mask: &[i8],
    mut visit: impl FnMut(&mut [T], &[i8]),
) -> Option<()> {
    (layout.strides().last() == Some(&1) && layout.shape().last() > Some(&1)).then(|| {
        layout.each_run(|start, len, _| {
            let run;
            (run, mask) = mask.split_at(len);
            visit(&mut cells[start as usize..][..len], run);
        });
    })
}

fn fill<T: Copy>(cells: &mut [T], layout: &Layout, mask: &[i8], new: T) -> Option<()> {
    each_row(cells, layout, mask, |row, mask| {
        row.iter_mut().zip(mask).for_each(|(cell, &chosen)| *cell = if chosen != 0 { new } else { *cell });
    })
}

fn place(cells: &mut [i8], layout: &Layout, mask: &[i8], source: &[i8]) -> Option<()> {
    if source.len() == mask.len() {
        cells::scatter(cells, layout, source);
        return Some(());
    }
    let mut next = 0;
    each_row(cells, layout, mask, |row, mask| {
        each_stretch(mask, |stretch, are_all| {
            if are_all {
                row[stretch].copy_from_slice(&source[next..next + 8]);
                next += 8;
                return;
            }
            for (cell, &chosen) in row[stretch.clone()].iter_mut().zip(&mask[stretch]) {
                *cell =
                    std::hint::select_unpredictable(chosen != 0, source.get(next).copied().unwrap_or_default(), *cell);
                next += usize::from(chosen != 0);
            }
        });
    })
}

/// Visits the place of each byte that is not zero.
#[inline]
pub fn each_chosen(mask: &[i8], mut visit: impl FnMut(usize)) {
    each_stretch(mask, |stretch, _| stretch.filter(|&at| mask[at] != 0).for_each(&mut visit));
}
