//! Calling things, and binding arguments to parameters.
//!
//! Arguments lie on the stack, with keyword values last. They become the callee's first registers where they are.

use smallvec::SmallVec;

use super::{Frame, Vm};
use crate::python::compile::{Parameter, Signature};
use crate::python::*;

/// Registers of all calls in progress.
const MAX_STACK: usize = 1 << 21;
/// Fuel for a call, beside its instructions.
pub(super) const CALL_FUEL: usize = 10;

/// Where a call's arguments are.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub at: usize,
    pub count: usize,
    /// The names of the last few.
    pub names: &'a [Sym],
}

#[cold]
fn too_deep() -> Error {
    Error::new(class::RECURSION_ERROR, "maximum recursion depth exceeded")
}

/// The arguments of one call, or their names.
type Spread<T> = SmallVec<T, 12>;

impl Vm {
    pub fn call(&mut self, callee: Value, args: &[Value]) -> PyResult {
        self.call_named(callee, args, &[])
    }

    /// A call whose last arguments are keyword arguments with these names.
    pub fn call_named(&mut self, callee: Value, args: &[Value], names: &[Sym]) -> PyResult {
        let args = self.place(self.top, args, names)?;
        self.finish_call(callee, args)
    }

    /// `callee(*first, *rest, **named)`, where `rest` is a tuple and `named` a dict, as a variadic function gets them.
    pub fn call_spread(&mut self, callee: Value, first: &[Value], rest: Value, named: Value) -> PyResult {
        let (args, names) = self.spread(first, rest, named)?;
        self.call_named(callee, &args, &names)
    }

    pub(super) fn spread(
        &mut self,
        first: &[Value],
        rest: Value,
        named: Value,
    ) -> PyResult<(Spread<Value>, Spread<Sym>)> {
        let (mut args, mut names) = (Spread::from(first), Spread::new());
        args.extend(self.items(rest).unwrap_or_default());
        let mut next = 0;
        while let Value::Dict(named) = named
            && let Some((at, name, value)) = self[named].entry_from(next)
        {
            names.push(self.intern_value(name)?);
            args.push(value);
            next = at + 1;
        }
        self.burn(names.len().saturating_pow(2).saturating_add(args.len() + CALL_FUEL))?;
        Ok((args, names))
    }

    /// `receiver.name(*args)`
    pub fn call_method(&mut self, receiver: Value, name: Sym, args: &[Value]) -> PyResult {
        if let super::Resolved::Method(function) = self.resolve(receiver, name) {
            let all: SmallVec<Value, 6> = [receiver].iter().chain(args).copied().collect();
            return self.call(function, &all);
        }
        let method = self.get_attr(receiver, name)?;
        self.call(method, args)
    }

    /// Calls a special method of the first argument's class, if it has one.
    #[inline]
    pub fn call_special<const N: usize>(&mut self, name: Sym, args: [Value; N]) -> PyResult<Option<Value>> {
        self.special(args[0], name).map(|method| self.call_unbound(method, &args)).transpose()
    }

    /// Calls an attribute of the first argument's class as that argument's method.
    #[inline]
    pub fn call_unbound(&mut self, method: Value, args: &[Value]) -> PyResult {
        let at = self.top;
        if let Value::Builtin(id) = method
            && self[id].binds
            && self[id].signature.exact == args.len()
            && let Some(slots) = self.stack.get_mut(at..at + args.len())
        {
            slots.iter_mut().zip(args).for_each(|(slot, &arg)| *slot = arg);
            return self.nested(|vm| vm.run_builtin(id, at));
        }
        self.call_any_unbound(method, args)
    }

    /// A built-in function, for as long as a call of it lasts.
    #[inline(always)]
    fn builtin_at<'a>(&self, id: Id<std::rc::Rc<Builtin>>) -> &'a Builtin {
        // SAFETY: it never moves or changes, and a collection inside a call spares whatever is older than the call.
        unsafe { &*std::rc::Rc::as_ptr(&self[id]) }
    }

    /// Runs a built-in function whose arguments are in place.
    #[inline(always)]
    pub(super) fn run_builtin(&mut self, id: Id<std::rc::Rc<Builtin>>, at: usize) -> PyResult {
        self.burn(CALL_FUEL)?;
        self.builtin_at(id).body.run(self, at)
    }

    fn call_any_unbound(&mut self, method: Value, args: &[Value]) -> PyResult {
        if self.binds(method) {
            return self.call(method, args);
        }
        let bound = self.bind(method, Some(args[0]), self.class_of(args[0]))?;
        self.call(bound, &args[1..])
    }

    pub fn is_callable(&self, value: Value) -> bool {
        self.special(value, sym::__call__).is_some()
    }

    #[inline]
    pub(in crate::python) fn arguments<const N: usize>(&self, at: usize) -> [Value; N] {
        let args = &self.stack[at..at + N];
        std::array::from_fn(|index| args[index])
    }

    /// Makes the stack at least this long.
    #[inline(always)]
    pub(super) fn make_room(&mut self, end: usize) -> PyResult<()> {
        if end > self.stack.len() { self.grow_stack(end) } else { Ok(()) }
    }

    #[cold]
    fn grow_stack(&mut self, end: usize) -> PyResult<()> {
        if end > MAX_STACK {
            return Err(Error::limit(format!("calls in progress hold over {MAX_STACK} values")));
        }
        self.stack.resize(end.next_power_of_two(), Value::Unbound);
        Ok(())
    }

    fn finish_call(&mut self, callee: Value, args: Arguments) -> PyResult {
        self.nested(|vm| match vm.start_call(callee, args)? {
            Value::Unbound => vm.run(None),
            result => Ok(result),
        })
    }

    /// Gives a call's result, or pushes a frame that will and gives `Unbound`.
    #[inline(never)]
    pub(super) fn start_call(&mut self, callee: Value, args: Arguments) -> PyResult {
        match callee {
            Value::Function(function) => self.enter(function, args),
            Value::Builtin(id) => {
                let Builtin { name, signature, .. } = self.builtin_at(id);
                if !args.names.is_empty() || args.count != signature.exact {
                    self.bind_arguments(*name, signature, args)?;
                }
                self.run_builtin(id, args.at)
            }
            _ => self.start_other_call(callee, args),
        }
    }

    #[inline(never)]
    fn start_other_call(&mut self, callee: Value, args: Arguments) -> PyResult {
        let (function, receiver) = match callee {
            Value::Method(method) => (self[method].function, self[method].receiver),
            Value::Class(class) if self.is_inherited(self[class].meta, class::TYPE, sym::__call__) => {
                return self.construct(class, args);
            }
            _ => match self.special(callee, sym::__call__) {
                Some(method) if self.binds(method) => (method, callee),
                Some(method) => {
                    let (args_kept, class) = (self.stack[args.at..][..args.count].to_vec(), self.class_of(callee));
                    let bound = self.bind(method, Some(callee), class)?;
                    return self.call_named(bound, &args_kept, args.names);
                }
                None => return raise!(TYPE_ERROR, "'{}' object is not callable", self.type_name(callee)),
            },
        };
        let args = self.prepend(receiver, args)?;
        self.nested(|vm| vm.start_call(function, args))
    }

    /// Whether `class` has the same `name` as `base`.
    #[inline(always)]
    pub fn is_inherited(&self, class: ClassId, base: ClassId, name: Sym) -> bool {
        class == base || self.lookup(class, name) == self.lookup(base, name)
    }

    #[inline]
    fn prepend<'a>(&mut self, first: Value, args: Arguments<'a>) -> PyResult<Arguments<'a>> {
        self.make_room(args.at + args.count + 1)?;
        self.stack.copy_within(args.at..args.at + args.count, args.at + 1);
        self.stack[args.at] = first;
        Ok(Arguments { count: args.count + 1, ..args })
    }

    /// `type.__call__`, with keyword arguments by name.
    pub(in crate::python) fn instantiate(&mut self, class: ClassId, rest: Value, named: Value) -> PyResult {
        let (values, names) = self.spread(&[], rest, named)?;
        let args = self.place(self.top, &values, &names)?;
        match self.construct(class, args)? {
            Value::Unbound => self.run(None),
            object => Ok(object),
        }
    }

    #[inline]
    pub(super) fn place<'a>(&mut self, at: usize, values: &[Value], names: &'a [Sym]) -> PyResult<Arguments<'a>> {
        self.make_room(at + values.len())?;
        self.stack[at..at + values.len()].copy_from_slice(values);
        Ok(Arguments { at, count: values.len(), names })
    }

    fn construct(&mut self, class: ClassId, mut args: Arguments) -> PyResult {
        let makers = |vm: &Self, class: ClassId| {
            let special = &*vm[class].special;
            [special[sym::__new__.0 as usize], special[sym::__init__.0 as usize]]
        };
        let ([new, mut init], [usual_new, usual_init]) = (makers(self, class), makers(self, class::OBJECT));
        let object = if new == usual_new {
            if args.count > 0 && init == usual_init {
                return raise!(TYPE_ERROR, "{}() takes no arguments", self[class].name);
            }
            self.new_object(class)?
        } else {
            if matches!(new, Value::Builtin(_)) && self[class].sealed && init == usual_init {
                let args = self.prepend(Value::Class(class), args)?;
                return self.start_call(new, args);
            }
            let mut values = SmallVec::<Value, 6>::from(&self.stack[args.at..][..args.count]);
            values.insert(0, Value::Class(class));
            let new = self.bind(new, None, class)?;
            let object = self.call_named(new, &values, args.names)?;
            if !self.is_instance(object, class) || (class == class::TYPE && args.count == 1) {
                return Ok(object);
            }
            args = self.place(args.at, &values[1..], args.names)?;
            init = makers(self, self.class_of(object))[1];
            object
        };
        if init == usual_init {
            return Ok(object);
        } else if !self.binds(init) {
            let values = self.stack[args.at..][..args.count].to_vec();
            let init = self.bind(init, Some(object), self.class_of(object))?;
            return self.call_named(init, &values, args.names).map(|_| object);
        }
        let args = self.prepend(object, args)?;
        match (self.start_call(init, args)?, self.frames.last_mut()) {
            (Value::Unbound, Some(frame)) => {
                frame.constructing = object;
                Ok(Value::Unbound)
            }
            _ => Ok(object),
        }
    }

    /// `object.__new__`
    pub(in crate::python) fn new_object(&mut self, class: ClassId) -> PyResult {
        if self[class].sealed && class != class::OBJECT {
            return raise!(TYPE_ERROR, "cannot create '{}' instances", self[class].name);
        }
        if self[class].meta != class::TYPE
            && let Some(&methods) = self[class].dict.get(&sym::__abstractmethods__)
            && self.truthy(methods)?
        {
            let (name, methods) = (self[class].name.clone(), self.collect_items(methods)?);
            let mut methods = methods.into_iter().map(|method| self.repr(method)).collect::<PyResult<Vec<_>>>()?;
            crate::sort::by(&mut methods, Ord::cmp);
            let (plural, methods) = (if methods.len() > 1 { "s" } else { "" }, methods.join(", "));
            return raise!(
                TYPE_ERROR,
                "Can't instantiate abstract class {name} without an implementation for abstract method{plural} {methods}"
            );
        }
        Ok(Value::Instance(self.new_instance(class, Value::Unbound)))
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, function: Id<Function>, args: Arguments) -> PyResult {
        let code = self[function].code.clone();
        let (base, parameters) = (args.at, code.signature.parameters.len());
        let top = base + code.registers;
        self.make_room(top)?;
        if !args.names.is_empty() || args.count != code.signature.exact {
            self.bind_arguments(code.name, &code.signature, args)?;
            for index in 0..self[function].defaults.len() {
                if self.stack[base + index].is_unbound() {
                    self.stack[base + index] = self[function].defaults[index];
                }
            }
        }
        self.pass_cells(function, base + parameters);
        for &register in &code.checked {
            self.stack[base + usize::from(register)] = Value::Unbound;
        }
        if code.is_generator {
            let (registers, pc) = (self.stack[base..top].to_vec(), code.address(0));
            return Ok(self.alloc(Generator { code, registers, pc, progress: Progress::Fresh }));
        }
        self.push_frame(code, base, 0)?;
        Ok(Value::Unbound)
    }

    /// Puts the cells that a function closes over in its registers.
    #[inline]
    pub(super) fn pass_cells(&mut self, function: Id<Function>, at: usize) {
        for index in 0..self[function].cells.len() {
            self.stack[at + index] = self[function].cells[index];
        }
    }

    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        code: std::rc::Rc<compile::Code>,
        base: usize,
        result_at: usize,
    ) -> PyResult<()> {
        if self.frames.len() >= self.budget.frames {
            return Err(too_deep());
        }
        self.make_room(base + code.registers)?;
        self.budget.fuel -= code.entry_fuel;
        let top = std::mem::replace(&mut self.top, base + code.registers) as u32;
        let (pc, base, result_at) = (std::mem::replace(&mut self.pc, code.address(0)), base as u32, result_at as u32);
        self.frames.push(Frame { code, pc, base, top, result_at, constructing: Value::Unbound });
        Ok(())
    }

    /// Leaves one value for each parameter where the arguments were. Optional ones that were left out are unbound.
    #[inline(always)]
    fn bind_arguments(&mut self, function: Sym, signature: &Signature, args: Arguments) -> PyResult<()> {
        let end = args.at + signature.parameters.len();
        self.make_room(end)?;
        if args.names.is_empty() && signature.padded.contains(&args.count) {
            for slot in &mut self.stack[args.at + args.count..end] {
                *slot = Value::Unbound;
            }
            if signature.has_rest {
                self.stack[args.at + signature.positional] = self.new_tuple(&[]);
            }
            return Ok(());
        }
        self.bind_any_arguments(function, signature, args)
    }

    #[inline(never)]
    fn bind_any_arguments(&mut self, function: Sym, signature: &Signature, args: Arguments) -> PyResult<()> {
        let Arguments { at, count, names } = args;
        let given = count - names.len();
        let placed = given.min(signature.positional);
        let extra = Spread::from(&self.stack[at + placed..at + count]);
        let (rest, named) = extra.split_at(given - placed);
        self.burn(4 * count + signature.parameters.len() * (1 + names.len() / 4))?;
        self.stack[at + placed..at + signature.parameters.len()].fill(Value::Unbound);
        if signature.has_rest {
            self.stack[at + signature.positional] = self.new_tuple(rest);
        } else if !rest.is_empty() {
            let (name, most) = (self.name(function), signature.positional);
            if signature.is_partial {
                return Err(Error::unsupported(format_args!("{name}() with more than {most} positional arguments")));
            }
            return raise!(TYPE_ERROR, "{name}() takes {most} positional arguments but {given} were given");
        }
        let others = signature.has_named.then(|| self.new_dict());
        if let Some(others) = others {
            self.stack[at + signature.parameters.len() - 1] = Value::Dict(others);
        }
        for (&name, &value) in names.iter().zip(named) {
            let found = signature.parameters.iter().position(|parameter| parameter.name == name && parameter.by_name);
            let fault = match (found, others) {
                (Some(index), _) if self.stack[at + index].is_unbound() => {
                    self.stack[at + index] = value;
                    continue;
                }
                (None, Some(others)) => {
                    self.dict_set(others, self.name_value(name), value)?;
                    continue;
                }
                (None, None) if signature.is_partial => {
                    return Err(Error::unsupported(format_args!("{}({}=...)", self.name(function), self.name(name))));
                }
                (Some(_), _) => "multiple values for argument",
                (None, None) => "an unexpected keyword argument",
            };
            return raise!(TYPE_ERROR, "{}() got {fault} '{}'", self.name(function), self.name(name));
        }
        let is_missing = |(parameter, value): &(&Parameter, &Value)| parameter.required && value.is_unbound();
        match signature.parameters.iter().zip(&self.stack[at..]).find(is_missing) {
            Some((missing, _)) => {
                raise!(TYPE_ERROR, "{}() missing required argument: '{}'", self.name(function), self.name(missing.name))
            }
            None => Ok(()),
        }
    }
}
