//! The bit generators behind `np.random`, and the draws that are made many at a time.

use crate::numpy::array::Array;
use crate::numpy::cells::{Cells, bits_of};
use crate::numpy::dtype::{Dtype, Kind, to_bits};
use crate::numpy::scalar::{self, Scalar};
use crate::numpy::{args, coerce, layout};
use crate::python::modules::random::{Twister, WORDS, fresh_key};
use crate::python::*;

/// Draws that may be thrown away in a row. Only a state made by hand comes near it.
const MOST_REJECTIONS: usize = 200;

#[derive(Clone)]
enum Bits {
    Twister(Twister),
    /// PCG XSL RR 128/64. It keeps the upper half of a draw for the next 32 bits asked for.
    Pcg {
        state: u128,
        increment: u128,
        has_half: bool,
        half: u32,
    },
}

impl Object for Bits {
    fn size(&self) -> usize {
        if let Self::Twister(_) = self { 4 * WORDS } else { 48 }
    }
}

fn advanced(state: u128, increment: u128) -> u128 {
    state.wrapping_mul(0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645).wrapping_add(increment)
}

fn joined(high: i64, low: i64) -> u128 {
    u128::from(high as u64) << 64 | u128::from(low as u64)
}

impl Bits {
    fn next_u64(&mut self) -> u64 {
        match self {
            Self::Twister(twister) => u64::from(twister.next_u32()) << 32 | u64::from(twister.next_u32()),
            Self::Pcg { state, increment, .. } => {
                *state = advanced(*state, *increment);
                ((*state >> 64) as u64 ^ *state as u64).rotate_right((*state >> 122) as u32)
            }
        }
    }

    fn next_u32(&mut self) -> u32 {
        match self {
            Self::Twister(twister) => twister.next_u32(),
            Self::Pcg { has_half: has_half @ true, half, .. } => {
                *has_half = false;
                *half
            }
            Self::Pcg { .. } => {
                let drawn = self.next_u64();
                if let Self::Pcg { has_half, half, .. } = self {
                    (*has_half, *half) = (true, (drawn >> 32) as u32);
                }
                drawn as u32
            }
        }
    }

    fn next_f64(&mut self) -> f64 {
        match self {
            Self::Twister(twister) => twister.next_f64(),
            Self::Pcg { .. } => (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64,
        }
    }
}

/// Draws numbers of `width` bits. Narrow ones are cut from a 32-bit word, lowest first.
struct Drawer<'a> {
    bits: &'a mut Bits,
    width: u32,
    masked: bool,
    word: u64,
    left: u32,
}

impl<'a> Drawer<'a> {
    fn new(bits: &'a mut Bits, width: u32, masked: bool) -> Self {
        Self { bits, width, masked, word: 0, left: 0 }
    }

    fn next(&mut self) -> u64 {
        if self.width == 64 {
            return self.bits.next_u64();
        } else if self.left == 0 {
            (self.word, self.left) = (self.bits.next_u32().into(), 32);
        }
        let drawn = self.word & ((1 << self.width) - 1);
        (self.word, self.left) = (self.word >> self.width, self.left - self.width);
        drawn
    }

    /// A number from 0 to `most`, by masking or by Lemire's method.
    fn up_to(&mut self, most: u64) -> PyResult<u64> {
        if most == 0 {
            return Ok(0);
        }
        let full = u64::MAX >> (64 - self.width);
        for _ in 0..MOST_REJECTIONS {
            let drawn = self.next();
            if self.masked || most == full {
                let drawn = drawn & u64::MAX >> most.leading_zeros();
                if drawn <= most {
                    return Ok(drawn);
                }
            } else {
                let product = u128::from(drawn) * u128::from(most + 1);
                let fraction = product as u64 & full;
                if fraction > most || fraction >= (full - most) % (most + 1) {
                    return Ok((product >> self.width) as u64);
                }
            }
        }
        Err(Error::limit("a random generator's state gives no usable number"))
    }
}

pub fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    vm.import("numpy")?;
    let run_seed = vm.new_int(vm.seed.into());
    let class = vm
        .define_module(module)
        .value("run_seed", run_seed)
        .function("fresh_entropy", "", |vm, []| {
            let key = fresh_key(vm);
            Ok(vm.new_int(num_bigint::BigUint::from_slice(&key).into()))
        })
        .class("Bits", &[])?;
    let copy = move |vm: &mut Vm, this| vm.native::<Bits>(this).cloned().map(|bits| vm.new_native(class, bits));
    vm.define(class)
        .function("twister", "key", move |vm, [key]| {
            let words: Vec<u32> = words(vm, key)?.into_iter().map(|word| word as u32).collect();
            vm.burn(4000 + 20 * words.len())?;
            let twister =
                if let Value::Int(word) = key { Twister::from_word(word as u32) } else { Twister::from_key(&words) };
            Ok(vm.new_native(class, Bits::Twister(twister)))
        })
        .function("pcg64", "seeds", move |vm, [seeds]| {
            let [a, b, c, d] = words(vm, seeds)?[..] else { return raise!(VALUE_ERROR, "PCG64 takes four words") };
            let increment = joined(c, d) << 1 | 1;
            let state = advanced(increment.wrapping_add(joined(a, b)), increment);
            Ok(vm.new_native(class, Bits::Pcg { state, increment, has_half: false, half: 0 }))
        })
        .method("save", "self", save)
        .method("restore", "self, words", restore)
        .method("doubles", "self, size", |vm, [this, size]| match size {
            Value::None => Ok(vm.native_mut::<Bits>(this)?.next_f64().into()),
            _ => draw(vm, this, size, Dtype::F64, |bits, count| {
                Ok((0..count).map(|_| to_bits(bits.next_f64())).collect())
            }),
        })
        .method("integers", "self, low, high, size, dtype, masked", integers)
        .method("permutation", "self, count, first, masked", permutation)
        .special(sym::__deepcopy__, move |vm, [this, _]| copy(vm, this));
    Ok(())
}

fn words(vm: &mut Vm, value: Value) -> PyResult<Vec<i64>> {
    coerce::asarray_as(vm, value, Some(Dtype::U64))?.lane(vm, Dtype::U64)
}

fn save(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    vm.reserve(WORDS, 8)?;
    let lane = match *vm.native(this)? {
        Bits::Twister(ref twister) => {
            twister.state.iter().map(|&word| word.into()).chain([twister.position as i64]).collect()
        }
        Bits::Pcg { state, increment, has_half, half } => {
            vec![
                (state >> 64) as i64,
                state as i64,
                (increment >> 64) as i64,
                increment as i64,
                has_half.into(),
                half.into(),
            ]
        }
    };
    Ok(Array::from_lane(vm, Dtype::U64, lane)?.value(vm))
}

fn restore(vm: &mut Vm, [this, saved]: [Value; 2]) -> PyResult {
    let saved = words(vm, saved)?;
    match (vm.native_mut(this)?, &saved[..]) {
        (Bits::Twister(twister), &[ref state @ .., position])
            if state.len() == WORDS && position as u64 <= WORDS as u64 =>
        {
            twister.state.iter_mut().zip(state).for_each(|(word, &saved)| *word = saved as u32);
            twister.position = position as usize;
        }
        (bits @ Bits::Pcg { .. }, &[a, b, c, d, has_half, half]) => {
            *bits =
                Bits::Pcg { state: joined(a, b), increment: joined(c, d), has_half: has_half != 0, half: half as u32 };
        }
        _ => return raise!(VALUE_ERROR, "the state is not one of this bit generator"),
    }
    Ok(Value::None)
}

/// An array of a shape, or a scalar for `None`, of numbers that `fill` draws.
fn draw(
    vm: &mut Vm,
    this: Value,
    size: Value,
    dtype: Dtype,
    fill: impl Fn(&mut Bits, usize) -> PyResult<Vec<i64>>,
) -> PyResult {
    let layout = size.some().map(|size| args::shape(vm, size)).transpose()?;
    let count = layout.map_or(1, |layout| layout.size());
    vm.reserve(count, 16)?;
    vm.burn(count.saturating_mul(10))?;
    let lane = fill(vm.native_mut(this)?, count)?;
    Ok(match layout {
        Some(layout) => Array::new(vm, dtype, layout, Cells::narrow(dtype, lane)).value(vm),
        None => Scalar { dtype, bits: lane[0] }.value(vm),
    })
}

/// Integers from `low` to `high`, both included.
fn integers(vm: &mut Vm, [this, low, high, size, dtype, masked]: [Value; 6]) -> PyResult {
    let Some(dtype) = args::dtype(vm, dtype)?.filter(|dtype| dtype.kind <= Kind::Signed) else {
        return raise!(TYPE_ERROR, "Unsupported dtype for integers");
    };
    if size.some().is_some() && args::shape(vm, size)?.size() == 0 {
        return draw(vm, this, size, dtype, |_, _| Ok(Vec::new()));
    }
    let is_ordered = vm.test(CmpOp::Le, low, high)?;
    let mut bound = |value: Value| match value {
        Value::Int(int) if dtype.holds(int) => Ok(int),
        Value::Big(_)
            if let Ok(cell) = scalar::to_cell(vm, value, Dtype::U64)
                && dtype == Dtype::U64 =>
        {
            Ok(bits_of(cell))
        }
        _ => raise!(VALUE_ERROR, "low or high is out of bounds for {dtype}"),
    };
    if !is_ordered {
        return raise!(VALUE_ERROR, "low >= high");
    }
    let (low, high) = (bound(low)?, bound(high)?);
    let most = high.wrapping_sub(low) as u64;
    let width = match dtype.size {
        _ if dtype == Dtype::BOOL => 1,
        8 if most <= u32::MAX.into() => 32,
        size => 8 * u32::from(size),
    };
    draw(vm, this, size, dtype, |bits, count| {
        let mut drawer = Drawer::new(bits, width, masked == Value::True);
        (0..count).map(|_| Ok(low.wrapping_add(drawer.up_to(most)? as i64))).collect()
    })
}

/// The numbers below `count`, after a Fisher-Yates shuffle from the last place down to `first`.
fn permutation(vm: &mut Vm, [this, count, first, masked]: [Value; 4]) -> PyResult {
    let first = vm.index(first).and_then(layout::length)?;
    draw(vm, this, count, Dtype::I64, |bits, count| {
        let (mut order, mut drawer): (Vec<i64>, _) =
            ((0..count as i64).collect(), Drawer::new(bits, 32, masked == Value::True));
        for place in (first..count).rev() {
            order.swap(place, drawer.up_to(place as u64)? as usize);
        }
        Ok(order)
    })
}
