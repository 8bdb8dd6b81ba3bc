//! The loop that runs instructions.
//!
//! A Python call pushes a frame and carries on in the same loop, so recursion does not use the host's stack. It reads
//! instructions, constants, sites and registers without checking their numbers, which the compiler keeps in range.

use super::call::Arguments;
use super::{Resolved, Vm};
use crate::python::compile::{Address, CONSTANT, Code, Op};
use crate::python::types::number;
use crate::python::*;

/// No instruction, but the optimiser moves nothing across it.
#[inline(always)]
fn barrier() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}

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
            let base = frame.base as usize;
            let constants = code.constants.as_ptr().wrapping_sub(CONSTANT.into());
            let mut next = code.ops.as_ptr().with_addr(self.pc.0);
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
                    // SAFETY: as for `get!`. Volatile, so that a value is moved as two words: a processor stalls when it
                    // reads whole what it has just written in halves.
                    unsafe { registers.add(dst).write_volatile(value) }
                }};
            }
            macro_rules! save_place {
                () => {
                    self.pc = Address(next.addr());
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
            // The commonest calls: those whose arguments are the parameters as they lie.
            macro_rules! call_at {
                ($dst:expr, $callee:expr, $at:expr, $count:expr, $names:expr) => {{
                    let (callee, at, count) = ($callee, $at, $count);
                    match (callee, $names) {
                        (Value::Function(id), 0) if self[id].code.simple_arity == count => {
                            save_place!();
                            self.push_frame(self[id].code.clone(), at, base + usize::from($dst))?;
                            if !self[id].cells.is_empty() {
                                self.pass_cells(id, at + count);
                            }
                            if self.budget.fuel < self.budget.checkpoint {
                                self.safe_point(spared, floor == 1)?;
                            }
                            continue 'frame;
                        }
                        (Value::Builtin(id), 0) if self[id].signature.exact == count => {
                            set!($dst, slow!(self.run_builtin(id, at)))
                        }
                        _ => {
                            let names = &code.keywords[$names as usize];
                            call!($dst, self.start_call(callee, Arguments { at, count, names }))
                        }
                    }
                }};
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
            macro_rules! site {
                ($site:expr) => {{
                    let site = $site as usize;
                    // SAFETY: the compiler made a site for the instruction.
                    unsafe { code.sites.get_unchecked(site) }
                }};
            }
            // How an attribute resolves, from the site's cache if the object is like the last one seen there.
            macro_rules! resolve {
                ($object:expr, $site:expr, $is_store:expr) => {{
                    let site = site!($site);
                    if site.key.get() != self.site_key($object) {
                        self.retarget(site, $object, $is_store);
                    }
                    (site.resolved.get(), site.name)
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        // A real branch, and not a choice of addresses, helps the processor foresee the next instruction.
                        barrier();
                        next = next.wrapping_offset($to as i32 as isize);
                    }
                };
            }
            macro_rules! span {
                ($at:expr, $count:expr) => {
                    base + usize::from($at)..base + usize::from($at) + usize::from($count)
                };
            }

            loop {
                // Without this the optimiser keeps fields of the machine in registers, and reloads them all every time.
                barrier();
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
                    Op::SetGlobal { src, slot } => {
                        (self.globals[slot as usize], self.globals_changed) = (get!(src), true)
                    }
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
                    Op::Unary { op, dst, src } => match (op, get!(src)) {
                        (UnaryOp::Neg, Value::Int(int)) if int != i64::MIN => set!(dst, Value::Int(-int)),
                        (op, value) => set!(dst, slow!(self.unary(op, value))),
                    },
                    Op::Compare { op, dst, a, b } => match (get!(a), get!(b)) {
                        (Value::Int(a), Value::Int(b)) => set!(dst, op.holds(Some(a.cmp(&b))).into()),
                        (a, b) => set!(dst, slow!(self.compare(op, a, b))),
                    },

                    Op::Jump { to } => jump_if!(true, to),
                    Op::Loop { fuel, to } => {
                        pay!(fuel);
                        jump_if!(true, to);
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
                        let source = get!(src);
                        let Cursor { source, at, size } = match source {
                            Value::List(_) | Value::Tuple(_) => Cursor { source, at: 0, size: 0 },
                            _ => slow!(self.iter(source)),
                        };
                        set!(cursor, source);
                        set!(cursor + 1, at.into());
                        set!(cursor + 2, size.into());
                    }
                    Op::Next { dst, cursor, fuel, to } => {
                        // SAFETY: as for `get!`.
                        let &[source, Value::Int(at), Value::Int(size)] =
                            (unsafe { &*registers.add(cursor.into()).cast::<[Value; 3]>() })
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
                            _ if let Some(items) = self.items(source) => {
                                let Some(&item) = items.get(at as usize) else { continue };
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
                        jump_if!(true, to);
                    }

                    Op::GetAttr { dst, object, site } => {
                        let object = get!(object);
                        if let Value::Instance(id) = object
                            && let (instance, site) = (&self[id], site!(site))
                            && let Some(field) = site.field(self.epoch | instance.class.number())
                            && let Some(&value) = instance.fields.get(field as usize)
                            && !value.is_unbound()
                        {
                            set!(dst, value);
                            continue;
                        }
                        match resolve!(object, site, false) {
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
                        match (resolve!(object, site, true), object) {
                            ((_, name), _) if value.is_unbound() => slow!(self.set_attr(object, name, value)),
                            ((Resolved::Field(index), _), Value::Instance(id)) => {
                                self.set_field_at(id, index as usize, value)
                            }
                            ((Resolved::Property(set), _), _) => drop(slow!(self.call(set, &[object, value]))),
                            ((_, name), _) => slow!(self.set_attr(object, name, value)),
                        }
                    }
                    Op::GetMethod { at, object, site } => {
                        let object = get!(object);
                        let (function, receiver) = match resolve!(object, site, false) {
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
                        match self.quick_item(get!(container), get!(a), get!(b)) {
                            Value::Unbound => {
                                let key = self.new_tuple(&[get!(a), get!(b)]);
                                set!(dst, slow!(self.get_item(get!(container), key)))
                            }
                            item => set!(dst, item),
                        }
                    }
                    Op::SetPairItem { container, a, b, src } => {
                        if !self.set_quick_item(get!(container), get!(a), get!(b), get!(src)) {
                            let key = self.new_tuple(&[get!(a), get!(b)]);
                            slow!(self.set_item(get!(container), key, get!(src)))
                        }
                    }

                    Op::Call { count, dst, callee, at, names } => {
                        call_at!(dst, get!(callee), base + usize::from(at), usize::from(count), names)
                    }
                    Op::CallMethod { count, dst, at, names } => {
                        let bound = usize::from(!get!(at + 1).is_unbound());
                        call_at!(dst, get!(at), base + usize::from(at) + 2 - bound, usize::from(count) + bound, names)
                    }
                    Op::CallBuiltin { shortcut, dst, a, b, slot } => {
                        let is_built_in = self.globals[slot as usize].is_unbound() && !self.builtins_patched;
                        match if is_built_in { self.take_shortcut(shortcut, get!(a), get!(b)) } else { Value::Unbound }
                        {
                            Value::Unbound => call!(dst, self.start_global(slot, get!(a), get!(b))),
                            result => set!(dst, result),
                        }
                    }
                    Op::CallSpread { dst, at } => call!(dst, self.start_spread(get!(at), get!(at + 1), get!(at + 2))),
                    Op::Closure { dst, at, child } => {
                        set!(dst, slow!(self.make_function(&code.children[child as usize], base, at)))
                    }
                    Op::Return { src } => {
                        let value = get!(src);
                        let (result_at, constructing) = self.pop_frame();
                        let value = match (constructing, value) {
                            (Value::Unbound, value) | (value, Value::None) => value,
                            _ => return Err(self.init_returned(value)),
                        };
                        if self.frames.len() < floor {
                            return Ok(value);
                        }
                        self.stack[result_at] = value;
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
