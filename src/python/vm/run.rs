//! The loop that runs instructions.
//!
//! A Python call pushes a frame and carries on in the same loop, so recursion does not use the host's stack. This is
//! the only file with `unsafe` code: it reads instructions, constants and registers without checking their numbers,
//! which the compiler keeps in range.

use super::call::Arguments;
use super::{Resolved, Vm};
use crate::python::compile::{CONSTANT, Code, Op};
use crate::python::types::number;
use crate::python::*;

impl Vm {
    /// Runs the newest frame until it returns, which pops it, or yields, which does not. It may begin with an error.
    pub(super) fn run(&mut self, thrown: Option<Error>) -> PyResult {
        let (floor, spared) = (self.frames.len(), self.heap.serial);
        let mut outcome = thrown.map_or_else(|| self.execute(floor, spared), Err);
        while let Err(error) = outcome {
            self.unwind(error, floor)?;
            outcome = self.execute(floor, spared);
        }
        self.ask_for_safe_point();
        outcome
    }

    /// Runs until frame number `floor` returns or yields, or until any error.
    fn execute(&mut self, floor: usize, spared: u64) -> PyResult {
        'frame: loop {
            let frame = self.frames.last().expect("a frame is running");
            // SAFETY: the frame keeps its code alive, and nothing here is used once it is popped.
            let code: &Code = unsafe { &*std::rc::Rc::as_ptr(&frame.code) };
            let (ops, base) = (code.ops.as_ptr(), frame.base as usize);
            let constants = code.constants.as_ptr().wrapping_sub(CONSTANT.into());
            let mut next = ops.wrapping_add(frame.pc as usize);
            let mut registers = self.stack.as_mut_ptr().wrapping_add(base);

            macro_rules! get {
                ($src:expr) => {{
                    let from = std::hint::select_unpredictable($src & CONSTANT == 0, registers.cast_const(), constants);
                    // SAFETY: the stack has room for the frame's registers, and `slow!` follows it when it moves.
                    unsafe { *from.wrapping_add(usize::from($src)) }
                }};
            }
            macro_rules! set {
                ($dst:expr, $value:expr) => {{
                    let (dst, value): (usize, Value) = ($dst.into(), $value);
                    // SAFETY: as for `get!`.
                    unsafe { *registers.add(dst) = value }
                }};
            }
            macro_rules! save_place {
                () => {
                    // SAFETY: both point into the code.
                    let pc = unsafe { next.offset_from_unsigned(ops) };
                    if let Some(frame) = self.frames.last_mut() {
                        frame.pc = pc as u32;
                    }
                };
            }
            // Around anything that can fail, run other code or use the stack.
            macro_rules! slow {
                ($work:expr) => {{
                    save_place!();
                    let result = $work?;
                    registers = self.stack.as_mut_ptr().wrapping_add(base);
                    result
                }};
            }
            macro_rules! pay {
                ($fuel:expr) => {{
                    self.budget.fuel -= i64::from($fuel);
                    if self.budget.fuel < self.budget.checkpoint {
                        slow!(self.safe_point(spared, floor == 1));
                    }
                }};
            }
            // The work either gives a value or pushes a frame that will.
            macro_rules! call {
                ($dst:expr, $work:expr) => {{
                    match slow!($work) {
                        Value::Unbound => {
                            if let Some(callee) = self.frames.last_mut() {
                                callee.result_at = (base + usize::from($dst)) as u32;
                            }
                            if self.budget.fuel < self.budget.checkpoint {
                                self.safe_point(spared, floor == 1)?;
                            }
                            continue 'frame;
                        }
                        result => set!($dst, result),
                    }
                }};
            }
            // The commonest call: a Python function whose arguments are its parameters as they lie.
            macro_rules! enter_simple {
                ($dst:expr, $callee:expr, $at:expr, $count:expr, $names:expr) => {
                    if let (Value::Function(function), 0) = ($callee, $names)
                        && self[function].code.simple_arity == $count
                    {
                        save_place!();
                        self.push_frame(self[function].code.clone(), $at, base + usize::from($dst))?;
                        if self.budget.fuel < self.budget.checkpoint {
                            self.safe_point(spared, floor == 1)?;
                        }
                        continue 'frame;
                    }
                };
            }
            macro_rules! arithmetic {
                ($op:expr, $in_place:expr, $dst:expr, $a:expr, $b:expr) => {{
                    let (op, a, b) = ($op, get!($a), get!($b));
                    if let (Value::Int(a), Value::Int(b)) = (a, b)
                        && let Some(result) = number::small(op, a, b)
                    {
                        set!($dst, Value::Int(result));
                    } else if let Some(result) = number::quick_float(op, a, b) {
                        set!($dst, result.into());
                    } else {
                        set!($dst, slow!(if $in_place { self.in_place(op, a, b) } else { self.binary(op, a, b) }));
                    }
                }};
            }
            // How an attribute resolves, from the site's cache if the object has the shape last seen there.
            macro_rules! resolve {
                ($how:ident, $object:expr, $site:expr) => {{
                    let (site, shape) = (&code.sites[$site as usize], self.shape($object));
                    if site.shape.get() != shape {
                        site.resolved.set(self.$how($object, site.name));
                        site.shape.set(shape);
                    }
                    (site.resolved.get(), site.name)
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        next = ops.wrapping_add($to as usize);
                    }
                };
            }
            macro_rules! span {
                ($at:expr, $count:expr) => {
                    base + usize::from($at)..base + usize::from($at) + usize::from($count)
                };
            }

            loop {
                // SAFETY: jumps stay within the code, which ends in a return.
                let op = unsafe { &*next };
                next = next.wrapping_add(1);
                match *op {
                    Op::Move { dst, src } => set!(dst, get!(src)),
                    Op::Constant { dst, index } => set!(dst, code.constants[index as usize]),
                    Op::CheckBound { reg, name } => {
                        if get!(reg).is_unbound() {
                            slow!(self.unbound_variable(name));
                        }
                    }
                    Op::GetGlobal { dst, slot } => match self.globals[slot as usize] {
                        Value::Unbound => match self.global_fallbacks[slot as usize] {
                            (name, Value::Unbound) => slow!(self.undefined_global(name)),
                            (_, builtin) => set!(dst, builtin),
                        },
                        value => set!(dst, value),
                    },
                    Op::SetGlobal { src, slot } => self.globals[slot as usize] = get!(src),
                    Op::NewCell { dst, src } => set!(dst, self.alloc(get!(src))),
                    Op::GetCell { dst, cell, name } => match get!(cell) {
                        Value::Cell(cell) if !self[cell].is_unbound() => set!(dst, self[cell]),
                        _ => slow!(self.unbound_variable(name)),
                    },
                    Op::SetCell { cell, src } => {
                        if let Value::Cell(cell) = get!(cell) {
                            self[cell] = get!(src);
                        }
                    }

                    Op::Add { in_place, dst, a, b } => arithmetic!(BinOp::Add, in_place, dst, a, b),
                    Op::Sub { in_place, dst, a, b } => arithmetic!(BinOp::Sub, in_place, dst, a, b),
                    Op::Mul { in_place, dst, a, b } => arithmetic!(BinOp::Mul, in_place, dst, a, b),
                    Op::Binary { op, dst, a, b, in_place } => arithmetic!(op, in_place, dst, a, b),
                    Op::Unary { op, dst, src } => set!(dst, slow!(self.unary(op, get!(src)))),
                    Op::Compare { op, dst, a, b } => match (get!(a), get!(b)) {
                        (Value::Int(a), Value::Int(b)) => set!(dst, op.holds(Some(a.cmp(&b))).into()),
                        (a, b) => set!(dst, slow!(self.compare(op, a, b))),
                    },

                    Op::Jump { to } => next = ops.wrapping_add(to as usize),
                    Op::Loop { fuel, to } => {
                        pay!(fuel);
                        next = ops.wrapping_add(to as usize);
                    }
                    Op::Branch { when, src, to } => match get!(src) {
                        Value::True => jump_if!(when, to),
                        Value::False | Value::None => jump_if!(!when, to),
                        value => jump_if!(slow!(self.truthy(value)) == when, to),
                    },
                    Op::BranchCompare { op, a, b, when, to } => match (get!(a), get!(b)) {
                        (Value::Int(a), Value::Int(b)) => jump_if!(op.holds(Some(a.cmp(&b))) == when, to),
                        (Value::Float(a), Value::Float(b)) => {
                            jump_if!(op.holds(a.get().partial_cmp(&b.get())) == when, to)
                        }
                        (a, b) => jump_if!(slow!(self.test(op, a, b)) == when, to),
                    },
                    Op::BranchIs { when, a, b, to } => match (get!(a), get!(b)) {
                        (a, Value::None) => jump_if!(matches!(a, Value::None) == when, to),
                        (a, b) => jump_if!((a == b) == when, to),
                    },
                    Op::BranchIn { when, item, container, to } => {
                        jump_if!(slow!(self.contains(get!(container), get!(item))) == when, to)
                    }
                    Op::Iterate { cursor, src } => {
                        let Cursor { source, at, size } = slow!(self.iter(get!(src)));
                        set!(cursor, source);
                        set!(cursor + 1, at.into());
                        set!(cursor + 2, size.into());
                    }
                    Op::Next { dst, cursor, fuel, to } => {
                        let (source, Value::Int(at), Value::Int(size)) =
                            (get!(cursor), get!(cursor + 1), get!(cursor + 2))
                        else {
                            unreachable!("a cursor is in these registers")
                        };
                        let item = match source {
                            Value::Int(_) if size == 0 => continue,
                            Value::Int(step) => {
                                set!(cursor + 1, at.wrapping_add(step).into());
                                set!(cursor + 2, (size - 1).into());
                                at.into()
                            }
                            Value::List(_) | Value::Tuple(_) => {
                                let Some(&item) = self.items(source).and_then(|items| items.get(at as usize)) else {
                                    continue;
                                };
                                set!(cursor + 1, (at + 1).into());
                                item
                            }
                            _ => {
                                let mut moved = Cursor { source, at, size };
                                let Some(item) = slow!(moved.next(self)) else { continue };
                                set!(cursor + 1, moved.at.into());
                                item
                            }
                        };
                        set!(dst, item);
                        pay!(fuel);
                        next = ops.wrapping_add(to as usize);
                    }

                    Op::GetAttr { dst, object, site } => {
                        let object = get!(object);
                        match resolve!(resolve, object, site) {
                            (resolved, _) if let Some(value) = self.read(object, resolved) => set!(dst, value),
                            (Resolved::Property(get @ Value::Builtin(_)), _) => {
                                set!(dst, slow!(self.call_unbound(get, &[object])))
                            }
                            (Resolved::Property(get), _) => call!(dst, self.start_with(get, object)),
                            (_, name) => set!(dst, slow!(self.get_attr(object, name))),
                        }
                    }
                    Op::SetAttr { object, src, site } => {
                        let (object, value) = (get!(object), get!(src));
                        match (resolve!(resolve_store, object, site), object) {
                            ((_, name), _) if value.is_unbound() => slow!(self.set_attr(object, name, value)),
                            ((Resolved::Field(index), _), Value::Instance(id)) => {
                                match self[id].fields.get_mut(index as usize) {
                                    Some(field) => *field = value,
                                    None => self.set_field_at(id, index as usize, value),
                                }
                            }
                            ((Resolved::Property(set), _), _) => drop(slow!(self.call(set, &[object, value]))),
                            ((_, name), _) => slow!(self.set_attr(object, name, value)),
                        }
                    }
                    Op::GetMethod { at, object, site } => {
                        let object = get!(object);
                        let (function, receiver) = match resolve!(resolve, object, site) {
                            (Resolved::Method(function), _) => (function, object),
                            (resolved, _) if let Some(value) = self.read(object, resolved) => (value, Value::Unbound),
                            (_, name) => (slow!(self.get_attr(object, name)), Value::Unbound),
                        };
                        set!(at, function);
                        set!(at + 1, receiver);
                    }
                    Op::GetItem { dst, container, key } => match (get!(container), get!(key)) {
                        (container, Value::Int(index))
                            if let Some(items) = self.items(container)
                                && let Some(position) = Self::position(index, items.len()) =>
                        {
                            set!(dst, items[position]);
                        }
                        (container, key) => set!(dst, slow!(self.get_item(container, key))),
                    },
                    Op::SetItem { container, key, src } => match (get!(container), get!(key), get!(src)) {
                        (Value::List(list), Value::Int(index), value)
                            if !value.is_unbound()
                                && let Some(position) = Self::position(index, self[list].len()) =>
                        {
                            self[list][position] = value;
                        }
                        (container, key, value) => slow!(self.set_item(container, key, value)),
                    },

                    Op::GetPairItem { dst, container, a, b } => {
                        set!(dst, slow!(self.get_pair_item(get!(container), [get!(a), get!(b)])))
                    }
                    Op::SetPairItem { container, a, b, src } => {
                        slow!(self.set_pair_item(get!(container), [get!(a), get!(b)], get!(src)))
                    }

                    Op::Call { count, dst, callee, at, names } => {
                        enter_simple!(dst, get!(callee), base + usize::from(at), usize::from(count), names);
                        let args = Arguments {
                            at: base + usize::from(at),
                            count: count.into(),
                            names: &code.keywords[names as usize],
                        };
                        call!(dst, self.start_call(get!(callee), args));
                    }
                    Op::CallMethod { count, dst, at, names } => {
                        let bound = usize::from(!get!(at + 1).is_unbound());
                        let (first, count) = (base + usize::from(at) + 2 - bound, usize::from(count) + bound);
                        enter_simple!(dst, get!(at), first, count, names);
                        call!(
                            dst,
                            self.start_call(
                                get!(at),
                                Arguments { at: first, count, names: &code.keywords[names as usize] }
                            )
                        );
                    }
                    Op::CallSpread { dst, at } => call!(dst, self.start_spread(get!(at), get!(at + 1), get!(at + 2))),
                    Op::Closure { dst, at, child } => {
                        set!(dst, slow!(self.make_function(&code.children[child as usize], base, at)))
                    }
                    Op::Return { src } => {
                        let value = get!(src);
                        let frame = self.pop_frame();
                        let value = frame.constructing.or(value);
                        if self.frames.len() < floor {
                            return Ok(value);
                        }
                        self.stack[frame.result_at as usize] = value;
                        continue 'frame;
                    }
                    Op::Yield { src, .. } => {
                        let value = get!(src);
                        save_place!();
                        return Ok(value);
                    }
                    Op::Raise { again, src } => slow!(self.throw(get!(src), again)),

                    Op::Pair { dst, a, b } => set!(dst, self.new_tuple(&[get!(a), get!(b)])),
                    Op::Tuple { dst, at, count } => set!(dst, slow!(self.gather::<Tuple>(span!(at, count)))),
                    Op::List { dst, at, count } => set!(dst, slow!(self.gather::<List>(span!(at, count)))),
                    Op::Literal { dst, index } => {
                        let items = &code.literals[index as usize];
                        slow!(self.reserve(items.len(), VALUE_BYTES));
                        set!(dst, self.new_list(items.clone()));
                    }
                    Op::Dict { dst } => set!(dst, Value::Dict(self.new_dict())),
                    Op::Set { dst } => set!(dst, self.alloc(Set::new(false))),
                    Op::Slice { dst, start, stop, step } => {
                        set!(dst, self.alloc(Slice { start: get!(start), stop: get!(stop), step: get!(step) }))
                    }
                    Op::Collect { into, src } => match get!(into) {
                        Value::Set(set) => slow!(self.set_add(set, get!(src))),
                        Value::List(list) => self.list_push(list, get!(src)),
                        _ => unreachable!("a list or a set is being built"),
                    },
                    Op::UnpackPair { first, second, src } => {
                        let [a, b] = match self.items(get!(src)) {
                            Some(&[a, b]) => [a, b],
                            _ => slow!(self.unpack(get!(src), 2).map(|items| [items[0], items[1]])),
                        };
                        set!(first, a);
                        set!(second, b);
                    }
                    Op::Unpack { at, count, src } => match self.items(get!(src)) {
                        Some(items) if items.len() == usize::from(count) => {
                            items.iter().zip(at..).for_each(|(&item, dst)| set!(dst, item))
                        }
                        _ => slow!(self.unpack(get!(src), count.into()))
                            .into_iter()
                            .zip(at..)
                            .for_each(|(item, dst)| set!(dst, item)),
                    },
                    Op::Format { dst, src, spec } => set!(dst, slow!(self.format_piece(get!(src), get!(spec)))),
                    Op::Join { dst, at, count } => set!(dst, slow!(self.join_pieces(span!(at, count)))),
                }
            }
        }
    }
}
