//! The Mersenne Twister, and the commonest methods of `random.Random`, which give CPython's streams.

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use sha2::{Digest, Sha512};

use crate::python::types::{bytes, format::size};
use crate::python::*;

/// Words of state.
pub const WORDS: usize = 624;

/// MT19937.
#[derive(Clone)]
pub struct Twister {
    pub state: Box<[u32; WORDS]>,
    /// The next word to give; [`WORDS`] when all are used.
    pub position: usize,
}

impl Object for Twister {
    fn size(&self) -> usize {
        4 * WORDS
    }
}

impl Twister {
    /// The reference `init_genrand`.
    pub fn from_word(seed: u32) -> Self {
        let mut state = Box::new([seed; WORDS]);
        for at in 1..WORDS {
            state[at] = (state[at - 1] ^ state[at - 1] >> 30).wrapping_mul(1_812_433_253).wrapping_add(at as u32);
        }
        Self { state, position: WORDS }
    }

    /// The reference `init_by_array`. An empty key counts as `[0]`.
    pub fn from_key(key: &[u32]) -> Self {
        let key = if key.is_empty() { &[0] } else { key };
        let (mut twister, mut at) = (Self::from_word(19_650_218), 1);
        let mut stir = |factor: u32, addend: &dyn Fn(usize) -> u32| {
            let state = &mut twister.state;
            state[at] =
                (state[at] ^ (state[at - 1] ^ state[at - 1] >> 30).wrapping_mul(factor)).wrapping_add(addend(at));
            at += 1;
            if at == WORDS {
                (state[0], at) = (state[WORDS - 1], 1);
            }
        };
        for (index, word) in key.iter().enumerate().cycle().take(WORDS.max(key.len())) {
            stir(1_664_525, &|_| word.wrapping_add(index as u32));
        }
        for _ in 1..WORDS {
            stir(1_566_083_941, &|at| (at as u32).wrapping_neg());
        }
        twister.state[0] = 1 << 31;
        twister
    }

    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        if self.position >= WORDS {
            self.twist();
        }
        let mut word = self.state[self.position];
        self.position += 1;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C_5680;
        word ^= word << 15 & 0xEFC6_0000;
        word ^ word >> 18
    }

    fn twist(&mut self) {
        let state = &mut self.state;
        for at in 0..WORDS {
            let joined = state[at] & 1 << 31 | state[(at + 1) % WORDS] & !(1 << 31);
            state[at] = state[(at + 397) % WORDS] ^ joined >> 1 ^ ((joined & 1) * 0x9908_B0DF);
        }
        self.position = 0;
    }

    /// 53 random bits, from 0 to below 1.
    pub fn next_f64(&mut self) -> f64 {
        (f64::from(self.next_u32() >> 5) * 67_108_864.0 + f64::from(self.next_u32() >> 6)) / 9_007_199_254_740_992.0
    }

    /// `getrandbits`, as words with the lowest first.
    fn words(&mut self, bits: u64) -> impl Iterator<Item = u32> {
        (0..bits).step_by(32).map(move |done| self.next_u32() >> 32_u64.saturating_sub(bits - done))
    }

    /// A number from 0 to below `bound`, which is not 0, or `None` if a state made by hand never gives one.
    fn below(&mut self, bound: u64) -> Option<u64> {
        let bits = u64::from(bound.ilog2() + 1);
        let draw = || self.words(bits).enumerate().fold(0, |all, (at, word)| all | u64::from(word) << (32 * at));
        std::iter::repeat_with(draw).take(2000).find(|&number| number < bound)
    }
}

/// How many generators have been left for us to seed.
#[derive(Clone)]
struct Unseeded(u32);

impl Object for Unseeded {}

/// A key for a generator that the program does not seed: new each time, and the same in every run with this seed.
pub fn fresh_key(vm: &mut Vm) -> [u32; 3] {
    let count = vm.state::<Unseeded>().map_or(0, |count| count.0).wrapping_add(1);
    vm.set_state(Unseeded(count));
    [vm.seed as u32, (vm.seed >> 32) as u32, count]
}

fn seed(vm: &mut Vm, [this, seed, version]: [Value; 3]) -> PyResult {
    if version.or(2) != Value::Int(2) {
        return Err(Error::unsupported("random.seed with a version other than 2"));
    }
    let from_text = |text: &[u8]| BigUint::from_bytes_be(&[text, &Sha512::digest(text)].concat()).to_u32_digits();
    let key = match vm.plain(seed) {
        Value::Unbound | Value::None => fresh_key(vm).to_vec(),
        Value::Str(id) => from_text(vm[id].as_bytes()),
        Value::Float(_) => BigUint::from(vm.hash(seed)? as u64).to_u32_digits(),
        _ if vm.is_instance(seed, class::INT) => vm.big(seed)?.magnitude().to_u32_digits(),
        _ if vm.as_native::<Bytes>(seed).is_some() => from_text(&bytes::contents(vm, seed)?),
        _ => {
            return raise!(
                TYPE_ERROR,
                "The only supported seed types are: None, int, float, str, bytes, and bytearray."
            );
        }
    };
    vm.burn(4000 + 20 * key.len())?;
    *vm.native_mut(this)? = Twister::from_key(&key);
    Ok(Value::None)
}

fn below(vm: &mut Vm, this: Value, bound: u64) -> PyResult<u64> {
    vm.burn(12)?;
    vm.native_mut::<Twister>(this)?
        .below(bound)
        .ok_or_else(|| Error::limit("the random generator's state is degenerate"))
}

fn bits(vm: &mut Vm, this: Value, count: usize) -> PyResult<BigInt> {
    vm.reserve(count / 8, 1).and_then(|()| vm.burn(40 + count / 8))?;
    Ok(BigUint::new(vm.native_mut::<Twister>(this)?.words(count as u64).collect()).into())
}

fn range(vm: &mut Vm, this: Value, [start, stop, step]: [Value; 3]) -> PyResult {
    if let (Value::Int(start), Value::Int(stop), Value::Int(1)) = (start, stop, step)
        && start < stop
    {
        return Ok(start.wrapping_add_unsigned(below(vm, this, stop.abs_diff(start))?).into());
    }
    let (start, stop, step) = (vm.index_value(start)?, vm.index_value(stop)?, vm.index_value(step)?);
    if step == Value::Int(0) {
        return raise!(VALUE_ERROR, "zero step for randrange()");
    }
    let count = vm.binary(BinOp::Sub, start, stop).and_then(|width| vm.binary(BinOp::FloorDiv, width, step))?;
    let count = -vm.big(count)?;
    if !count.is_positive() {
        return raise!(VALUE_ERROR, "empty range in randrange()");
    }
    let steps = loop {
        let steps = bits(vm, this, size(count.bits() as i64))?;
        if steps < count {
            break vm.new_int(steps);
        }
    };
    vm.binary(BinOp::Mul, step, steps).and_then(|offset| vm.binary(BinOp::Add, start, offset))
}

fn shuffle(vm: &mut Vm, [this, items]: [Value; 2]) -> PyResult {
    for last in (1..vm.len(items)?).rev() {
        let other = below(vm, this, last as u64 + 1)? as usize;
        if let Value::List(id) = items {
            vm[id].swap(last, other);
        } else {
            let (at_other, at_last) = (vm.get_item(items, other.into())?, vm.get_item(items, last.into())?);
            vm.set_item(items, last.into(), at_other).and_then(|()| vm.set_item(items, other.into(), at_last))?;
        }
    }
    Ok(Value::None)
}

fn set_words(vm: &mut Vm, [this, words]: [Value; 2]) -> PyResult {
    let words = vm.collect_items(words)?.into_iter().map(|word| vm.index(word)).collect::<PyResult<Vec<_>>>()?;
    match words.split_last() {
        Some((&position, state)) if state.len() == WORDS && (0..=WORDS as i64).contains(&position) => {
            let state = Box::new(std::array::from_fn(|at| state[at] as u32));
            *vm.native_mut(this)? = Twister { state, position: position as usize };
            Ok(Value::None)
        }
        _ => raise!(VALUE_ERROR, "invalid state"),
    }
}

pub(super) fn define(module: &mut Definer) -> PyResult<()> {
    let own = module.class("Twister", &[])?;
    module.function("run_seed", "", |vm, []| Ok(vm.new_int(vm.seed.into())));
    (module.vm.define(own))
        .function("__new__", "cls, /, *args, **kwargs", move |vm, [class, _, _]| {
            let twister = vm.burn(1000).map(|()| vm.new_native(own, Twister::from_word(0)))?;
            vm.wrap(class, twister)
        })
        .method("_seed", "self, a=, version=", seed)
        .method("random", "self, /", |vm, [this]| Ok(vm.native_mut::<Twister>(this)?.next_f64().into()))
        .method("getrandbits", "self, k", |vm, [this, count]| match vm.index(count)? {
            ..0 => raise!(VALUE_ERROR, "number of bits must be non-negative"),
            0x8000_0000.. => raise!(OVERFLOW_ERROR, "Python int too large to convert to C int"),
            count => bits(vm, this, size(count)).map(|int| vm.new_int(int)),
        })
        .method("randrange", "self, start, stop=, step=", |vm, [this, start, stop, step]| {
            match (stop.some(), step.or(1)) {
                (Some(stop), step) => range(vm, this, [start, stop, step]),
                (None, step @ Value::Int(1)) => range(vm, this, [Value::Int(0), start, step]),
                (None, _) => raise!(TYPE_ERROR, "Missing a non-None stop argument"),
            }
        })
        .method("randint", "self, a, b", |vm, [this, low, high]| {
            vm.binary(BinOp::Add, high, Value::Int(1)).and_then(|stop| range(vm, this, [low, stop, Value::Int(1)]))
        })
        .method("choice", "self, seq", |vm, [this, items]| match vm.len(items)? {
            0 => raise!(INDEX_ERROR, "Cannot choose from an empty sequence"),
            len => below(vm, this, len as u64).and_then(|at| vm.get_item(items, Value::Int(at as i64))),
        })
        .method("shuffle", "self, x", shuffle)
        .method("_get_words", "self", |vm, [this]| {
            vm.reserve(WORDS, VALUE_BYTES)?;
            let Twister { state, position } = vm.native(this)?;
            let words: Tuple = state.iter().map(|&word| Value::Int(word.into())).chain([(*position).into()]).collect();
            Ok(vm.alloc(words))
        })
        .method("_set_words", "self, words", set_words);
    Ok(())
}
