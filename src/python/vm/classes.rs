//! Making classes, and finding what they inherit.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Vm;
use crate::python::symbol::SPECIALS;
use crate::python::*;

/// Classes in one class's ancestry. Work on classes grows with the square of this.
const MAX_ANCESTORS: usize = 100;

impl Vm {
    /// A number never given before. Clones of a machine share their code and its caches, so it is unique across machines.
    pub(super) fn new_version(&mut self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let version = NEXT.fetch_add(1, Ordering::Relaxed);
        self.epoch = version << 24;
        version
    }

    #[inline(always)]
    pub fn class_of(&self, value: Value) -> ClassId {
        match value {
            Value::Instance(id) => self[id].class,
            Value::Native(id) => self[id].class,
            Value::Array(id) => self[id].class,
            Value::List(_) => class::LIST,
            _ => self.class_of_any(value),
        }
    }

    fn class_of_any(&self, value: Value) -> ClassId {
        match value {
            Value::Instance(id) => self[id].class,
            Value::Native(id) => self[id].class,
            Value::Array(id) => self[id].class,
            Value::Class(id) => self[id].meta,
            Value::Unbound | Value::None => class::NONE,
            Value::False | Value::True => class::BOOL,
            Value::Int(_) | Value::Big(_) => class::INT,
            Value::Float(_) => class::FLOAT,
            Value::NotImplemented => class::NOT_IMPLEMENTED,
            Value::Ellipsis => class::ELLIPSIS,
            Value::Str(_) => class::STR,
            Value::Tuple(_) => class::TUPLE,
            Value::List(_) => class::LIST,
            Value::Dict(_) => class::DICT,
            Value::Set(id) if self[id].frozen => class::FROZENSET,
            Value::Set(_) => class::SET,
            Value::Keys(_) => class::DICT_KEYS,
            Value::Values(_) => class::DICT_VALUES,
            Value::Items(_) => class::DICT_ITEMS,
            Value::Range(_) => class::RANGE,
            Value::Slice(_) => class::SLICE,
            Value::Function(_) => class::FUNCTION,
            Value::Builtin(_) => class::BUILTIN_FUNCTION,
            Value::Method(_) => class::METHOD,
            Value::Descriptor(id) => match self[id] {
                Descriptor::Property { .. } | Descriptor::Alias(_) => class::PROPERTY,
                Descriptor::Static(_) => class::STATICMETHOD,
                Descriptor::Class(_) => class::CLASSMETHOD,
            },
            Value::Module(_) => class::MODULE,
            Value::Cell(_) => class::CELL,
            Value::Generator(_) => class::GENERATOR,
        }
    }

    pub fn type_name(&self, value: Value) -> &str {
        &self[self.class_of(value)].name
    }

    /// By ancestry alone; [`Self::isinstance`] also asks the metaclass.
    #[inline]
    pub fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        class == base || self[class].mro.contains(&base)
    }

    #[inline]
    pub fn is_instance(&self, value: Value, class: ClassId) -> bool {
        self.is_subclass(self.class_of(value), class)
    }

    /// Python's `isinstance`.
    pub fn isinstance(&mut self, value: Value, classes: Value) -> PyResult<bool> {
        match self.quick_isinstance(value, classes) {
            Some(answer) => Ok(answer),
            None => self.ask_classes(value, classes, sym::__instancecheck__, Self::isinstance),
        }
    }

    /// The answer, where no metaclass need be asked.
    #[inline]
    pub(super) fn quick_isinstance(&self, value: Value, classes: Value) -> Option<bool> {
        let (own, alone) = (self.class_of(value), [classes]);
        let classes = if let Value::Tuple(id) = classes { &self[id][..] } else { &alone };
        let ancestors = &self[own].mro;
        for &class in Some(classes).filter(|classes| classes.len() <= 16)? {
            match class {
                Value::Class(class) if class == own => return Some(true),
                Value::Class(class) if self[class].meta != class::TYPE => return None,
                Value::Class(class) if ancestors.contains(&class) => return Some(true),
                Value::Class(_) => {}
                _ => return None,
            }
        }
        Some(false)
    }

    /// Python's `issubclass`.
    pub fn issubclass(&mut self, class: Value, classes: Value) -> PyResult<bool> {
        self.ask_classes(class, classes, sym::__subclasscheck__, Self::issubclass)
    }

    fn ask_classes(
        &mut self,
        subject: Value,
        classes: Value,
        check: Sym,
        each: fn(&mut Self, Value, Value) -> PyResult<bool>,
    ) -> PyResult<bool> {
        if let Value::Tuple(id) = classes {
            self.burn(8 * self[id].len())?;
            for index in 0..self[id].len() {
                if self.nested(|vm| each(vm, subject, vm[id][index]))? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        match self.call_special(check, [classes, subject])? {
            Some(answer) => self.truthy(answer),
            None => raise!(TYPE_ERROR, "arg 2 must be a type, a tuple of types, or a union"),
        }
    }

    /// An attribute of a class or its bases, as it is stored.
    #[inline(always)]
    pub fn lookup(&self, class: ClassId, name: Sym) -> Option<Value> {
        match self[class].special.get(name.0 as usize) {
            Some(special) => special.given(),
            None => self.lookup_in(&self[class].mro, name),
        }
    }

    pub(in crate::python) fn lookup_in(&self, classes: &[ClassId], name: Sym) -> Option<Value> {
        classes.iter().find_map(|&class| self[class].dict.get(&name).copied())
    }

    /// A special method of a value's class.
    #[inline]
    pub fn special(&self, value: Value, name: Sym) -> Option<Value> {
        self.lookup(self.class_of(value), name)
    }

    /// Sets an attribute on a class, or removes it if `value` is unbound.
    pub fn set_class_attribute(&mut self, class: ClassId, name: Sym, value: Value) {
        match value {
            Value::Unbound => self[class].dict.shift_remove(&name),
            _ => self[class].dict.insert(name, value),
        };
        let (mut pending, first_version) = (vec![class], self.new_version());
        while let Some(class) = pending.pop() {
            if self[class].version > first_version {
                continue;
            }
            self.spend(20);
            self[class].version = self.new_version();
            if (name.0 as usize) < SPECIALS {
                let inherited = self.lookup_in(&self[class].mro, name).unwrap_or_default();
                Rc::make_mut(&mut self[class].special)[name.0 as usize] = inherited;
            }
            pending.extend(&self[class].subclasses);
        }
    }

    /// A class with no attributes of its own. With no bases, it derives from `object`.
    pub fn new_class(&mut self, name: &str, meta: ClassId, bases: &[ClassId]) -> PyResult<ClassId> {
        self.class_from(name, meta, if bases.is_empty() { &[class::OBJECT] } else { bases })
    }

    pub(in crate::python) fn class_from(&mut self, name: &str, meta: ClassId, bases: &[ClassId]) -> PyResult<ClassId> {
        let ancestors = self.linearise(bases)?;
        let mut special = [Value::Unbound; SPECIALS];
        for (name, &value) in ancestors.iter().rev().flat_map(|&ancestor| &self[ancestor].dict) {
            if let Some(slot) = special.get_mut(name.0 as usize) {
                *slot = value;
            }
        }
        let mut fields = indexmap::IndexSet::default();
        for base in bases.iter().map(|&base| &self[base]).filter(|base| base.fixed_fields > 0) {
            let fixed = base.fields.iter().take(base.fixed_fields);
            if fixed.clone().zip(&fields).any(|(a, b)| a != b) {
                return Err(Error::unsupported(format_args!(
                    "deriving {name} from {} and another engine class",
                    base.name
                )));
            }
            fields.extend(fixed.copied());
        }
        self.burn(200 + 20 * ancestors.len())?;
        let version = self.new_version();
        let class = self.heap.alloc(Class {
            name: name.into(),
            meta,
            bases: bases.to_vec(),
            mro: ancestors,
            dict: Names::default(),
            fixed_fields: fields.len(),
            fields,
            version,
            special: Rc::new(special),
            subclasses: Vec::new(),
            wraps: false,
            integral: false,
            sealed: false,
            allowed_fields: None,
            next: None,
        });
        self[class].mro.insert(0, class);
        bases.iter().for_each(|&base| self[base].subclasses.push(class));
        Ok(class)
    }

    /// Gives a new class's first fields fixed numbers, in this order, in it and in every subclass.
    pub fn fix_fields(&mut self, class: ClassId, names: &[&str]) {
        let names: Vec<Sym> = names.iter().map(|name| self.intern(name)).collect();
        self[class].fixed_fields = names.len();
        self[class].fields = names.into_iter().collect();
        self[class].version = self.new_version();
    }

    /// The C3 order of a new class's ancestors.
    fn linearise(&self, bases: &[ClassId]) -> PyResult<Vec<ClassId>> {
        let too_many = || Err(Error::limit(format!("a class has over {MAX_ANCESTORS} ancestors")));
        if bases.len() > MAX_ANCESTORS {
            return too_many();
        }
        let mut lines: Vec<&[ClassId]> = bases.iter().map(|&base| &self[base].mro[..]).chain([bases]).collect();
        let mut order = Vec::new();
        while order.len() <= MAX_ANCESTORS {
            lines.retain(|line| !line.is_empty());
            if lines.is_empty() {
                return Ok(order);
            }
            let mut heads = lines.iter().map(|line| line[0]);
            let Some(next) = heads.find(|head| lines.iter().all(|line| !line[1..].contains(head))) else {
                return raise!(TYPE_ERROR, "Cannot create a consistent method resolution order (MRO)");
            };
            order.push(next);
            lines.iter_mut().for_each(|line| *line = line.strip_prefix(&[next]).unwrap_or(line));
        }
        too_many()
    }

    /// An instance's own field, with no regard to its class's attributes.
    pub fn field(&self, instance: Id<Instance>, name: Sym) -> Option<Value> {
        let instance = &self[instance];
        instance.fields.get(self[instance.class].fields.get_index_of(&name)?)?.given()
    }

    /// Sets an instance's own field, or removes it if `value` is unbound.
    pub fn set_field(&mut self, instance: Id<Instance>, name: Sym, value: Value) {
        let index = self.field_index(self[instance].class, name);
        self.set_field_at(instance, index, value);
    }

    pub(super) fn field_index(&mut self, class: ClassId, name: Sym) -> usize {
        let (index, added) = self[class].fields.insert_full(name);
        if added {
            self[class].version = self.new_version();
        }
        index
    }

    #[inline(always)]
    pub(super) fn set_field_at(&mut self, id: Id<Instance>, index: usize, value: Value) {
        let Instance { fields, order, .. } = &mut self[id];
        let is_next = index == fields.len() && order.is_none();
        match fields.get_mut(index) {
            Some(field) if !field.is_unbound() && !value.is_unbound() => *field = value,
            None if is_next => {
                fields.push(value);
                self.heap.debt += VALUE_BYTES;
            }
            _ => self.add_or_remove_field(id, index, value),
        }
    }

    #[inline(never)]
    fn add_or_remove_field(&mut self, id: Id<Instance>, index: usize, value: Value) {
        let (fixed, len) = (self[self[id].class].fixed_fields, self[id].fields.len());
        self.heap.debt += (index + 1).saturating_sub(len) * VALUE_BYTES;
        self.budget.fuel -= len.max(index) as i64;
        let Instance { fields, order, .. } = &mut self[id];
        fields.resize(len.max(index + 1), Value::Unbound);
        if order.is_none() && index >= fixed && !value.is_unbound() && index + 1 < len {
            *order = Some(Rc::new((0..len as u32).collect()));
        }
        if let Some(order) = order.as_mut().map(Rc::make_mut) {
            order.retain(|&held| held as usize != index);
            order.push(index as u32);
        }
        fields[index] = value;
    }

    /// The fields that are set on an instance, in the order that they were.
    pub fn fields(&self, id: Id<Instance>) -> Vec<(Sym, Value)> {
        let Instance { class, fields, order, .. } = &self[id];
        let field = |index: usize| Some((self[*class].fields[index], fields[index].given()?));
        match order {
            Some(order) => order.iter().filter_map(|&index| field(index as usize)).collect(),
            None => (0..fields.len()).filter_map(field).collect(),
        }
    }
}
