//! Reading and writing attributes.

use std::cell::Cell;
use std::rc::Rc;

use super::Vm;
use crate::python::compile::{Op, Site};
use crate::python::*;

/// How an attribute is reached. It holds for every object with the same shape, so instructions cache it.
#[derive(Clone, Copy)]
pub(in crate::python) enum Resolved {
    /// The instance's field of this number, if that is set.
    Field(u32),
    /// The global of this number, if that is set.
    Global(u32),
    Constant(Value),
    /// A function that takes the object first.
    Method(Value),
    /// A function that takes the object, and gives or sets the attribute.
    Property(Value),
    /// There is no short way.
    Other,
}

/// How names lately resolved on each shape, for places that see many shapes. Clones of a machine share it.
#[derive(Clone)]
pub(super) struct Recent(Rc<[Cell<(u64, u32, Resolved)>; 1024]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Rc::new(std::array::from_fn(|_| Cell::new((0, 0, Resolved::Other)))))
    }
}

impl Vm {
    /// A number that objects share only if their attributes resolve alike.
    #[inline]
    fn shape(&self, object: Value) -> u64 {
        match object {
            // Either version only ever rises to a new highest, so the higher one stands for both; the class's own
            // number tells apart the classes of one metaclass.
            Value::Class(id) => !(self[id].version.max(self[self[id].meta].version) << 24 ^ id.number()),
            Value::Module(id) => self[id].version,
            _ => self[self.class_of(object)].version,
        }
    }

    /// Like a shape, but quicker to find, and changed by a change to any class. Memory runs out long before there are
    /// 2²² classes or modules.
    #[inline(always)]
    pub(super) fn site_key(&self, object: Value) -> u64 {
        self.epoch
            | match object {
                Value::Class(id) => id.number() | 1 << 23,
                Value::Module(id) => id.number() | 1 << 22,
                _ => self.class_of(object).number(),
            }
    }

    /// Brings a site up to date for an object.
    #[inline(never)]
    pub(super) fn retarget(&self, site: &Site, object: Value, is_store: bool) {
        let shape = self.shape(object);
        site.earlier.set((site.key.replace(self.site_key(object)), site.field.get()));
        if site.shape.replace(shape) != shape {
            let resolved = self.recall(shape, object, site.name, is_store);
            site.resolved.set(resolved);
            site.field.set(if let Resolved::Field(index) = resolved { index } else { u32::MAX });
        }
    }

    /// Whether reading a class's attribute from an instance makes it a method.
    #[inline]
    pub(super) fn binds(&self, attribute: Value) -> bool {
        match attribute {
            Value::Function(_) => true,
            Value::Builtin(id) => self[id].binds,
            _ => false,
        }
    }

    /// Whether a class's attribute is read just as it is stored.
    fn is_inert(&self, attribute: Value) -> bool {
        !self.binds(attribute) && self.special(attribute, sym::__get__).is_none()
    }

    /// Whether a class's attribute comes before an instance's field of the same name.
    fn is_data_descriptor(&self, attribute: Value) -> bool {
        self.special(attribute, sym::__set__).or_else(|| self.special(attribute, sym::__delete__)).is_some()
    }

    pub(super) fn resolve(&self, object: Value, name: Sym) -> Resolved {
        self.recall(self.shape(object), object, name, false)
    }

    #[inline]
    fn recall(&self, shape: u64, object: Value, name: Sym, is_store: bool) -> Resolved {
        let asked = name.0 << 1 | u32::from(is_store);
        let hash = (shape ^ shape >> 24).wrapping_mul(83).wrapping_add(asked.into());
        let entry = &self.recent.0[hash as usize % self.recent.0.len()];
        if (entry.get().0, entry.get().1) != (shape, asked) {
            let resolved = if is_store { self.resolve_store(object, name) } else { self.resolve_anew(object, name) };
            entry.set((shape, asked, resolved));
        }
        entry.get().2
    }

    /// An attribute that can be read with nothing run.
    #[inline(always)]
    pub(super) fn read(&self, object: Value, resolved: Resolved) -> Option<Value> {
        match (resolved, object) {
            (Resolved::Field(index), Value::Instance(id)) => self[id].fields.get(index as usize)?.given(),
            (Resolved::Constant(value), _) => Some(value),
            (Resolved::Global(slot), _) => self.globals[slot as usize].given(),
            _ => None,
        }
    }

    fn resolve_anew(&self, object: Value, name: Sym) -> Resolved {
        let class = self.class_of(object);
        let attribute = self.lookup(class, name);
        match object {
            Value::Module(id) => {
                return self[id].slots.get(&name).map_or(Resolved::Other, |&slot| Resolved::Global(slot));
            }
            Value::Class(id) if attribute.is_none() && self.is_inherited(class, class::TYPE, sym::__getattribute__) => {
                return match self.lookup(id, name) {
                    Some(own) if self.binds(own) || self.is_inert(own) => Resolved::Constant(own),
                    Some(Value::Descriptor(own)) if let Descriptor::Static(function) = self[own] => {
                        Resolved::Constant(function)
                    }
                    Some(Value::Descriptor(own)) if let Descriptor::Class(function) = self[own] => {
                        Resolved::Method(function)
                    }
                    _ => Resolved::Other,
                };
            }
            Value::Class(_) | Value::Function(_) => return Resolved::Other,
            _ if !self.is_inherited(class, class::OBJECT, sym::__getattribute__) => return Resolved::Other,
            _ => {}
        }
        let field = |name| self[class].fields.get_index_of(&name).map(|index| Resolved::Field(index as u32));
        match attribute
            .map(|attribute| (attribute, if let Value::Descriptor(id) = attribute { Some(self[id]) } else { None }))
        {
            Some((_, Some(Descriptor::Alias(target)))) => field(target).unwrap_or(Resolved::Other),
            Some((_, Some(Descriptor::Property { get, .. })))
                if self.binds(get) && self.lookup(class, sym::__getattr__).is_none() =>
            {
                let is_field = |name| self.lookup(class, name).is_none().then(|| field(name)).flatten();
                self.only_returns(get).and_then(is_field).unwrap_or(Resolved::Property(get))
            }
            Some((attribute, _)) if self.is_data_descriptor(attribute) => Resolved::Other,
            _ if let Some(field) = field(name) => field,
            Some((_, Some(Descriptor::Static(function)))) => Resolved::Constant(function),
            Some((attribute, _)) if self.binds(attribute) => Resolved::Method(attribute),
            Some((attribute, _)) if self.is_inert(attribute) => Resolved::Constant(attribute),
            _ => Resolved::Other,
        }
    }

    /// The attribute of its one argument that a function returns, if that is all that it does.
    fn only_returns(&self, function: Value) -> Option<Sym> {
        let Value::Function(function) = function else { return None };
        let code = &self[function].code;
        match code.ops[..] {
            [Op::GetAttr { dst, object: 0, site }, Op::Return { src }, ..] if dst == src && code.simple_arity == 1 => {
                Some(code.sites[site as usize].name)
            }
            _ => None,
        }
    }

    fn resolve_store(&self, object: Value, name: Sym) -> Resolved {
        let class = self.class_of(object);
        if !matches!(object, Value::Instance(_)) || !self.is_inherited(class, class::OBJECT, sym::__setattr__) {
            return Resolved::Other;
        }
        match self.lookup(class, name) {
            Some(Value::Descriptor(id))
                if let Descriptor::Property { set, .. } = self[id]
                    && self.binds(set) =>
            {
                Resolved::Property(set)
            }
            Some(attribute) if self.is_data_descriptor(attribute) => Resolved::Other,
            _ => self[class].fields.get_index_of(&name).map_or(Resolved::Other, |index| Resolved::Field(index as u32)),
        }
    }

    /// A class's attribute as it is read from `instance`, or from the class itself: the descriptor protocol.
    pub fn bind(&mut self, attribute: Value, instance: Option<Value>, owner: ClassId) -> PyResult {
        Ok(match (attribute, instance) {
            (_, Some(receiver)) if self.binds(attribute) => self.alloc(Method { function: attribute, receiver }),
            (Value::Function(_) | Value::Builtin(_), _) => attribute,
            (Value::Descriptor(id), _) => match (self[id], instance) {
                (Descriptor::Static(function), _) => function,
                (Descriptor::Class(function), _) => self.alloc(Method { function, receiver: Value::Class(owner) }),
                (_, None) => attribute,
                (Descriptor::Alias(name), Some(instance)) => self.nested(|vm| vm.get_attr(instance, name))?,
                (Descriptor::Property { get: Value::None, .. }, _) => {
                    return raise!(ATTRIBUTE_ERROR, "property has no getter");
                }
                (Descriptor::Property { get, .. }, Some(instance)) => self.call(get, &[instance])?,
            },
            _ => match self.special(attribute, sym::__get__) {
                Some(get) => self.call(get, &[attribute, instance.into(), Value::Class(owner)])?,
                None => attribute,
            },
        })
    }

    pub fn get_attr(&mut self, object: Value, name: Sym) -> PyResult {
        self.find_attr(object, name, false)?.ok_or_else(|| self.no_attribute(object, name))
    }

    /// `getattr(object, name, None)`
    pub fn try_attr(&mut self, object: Value, name: Sym) -> PyResult<Option<Value>> {
        self.find_attr(object, name, true)
    }

    /// [`Self::get_attr`], for a name that is not interned yet.
    pub fn attr(&mut self, object: Value, name: &str) -> PyResult {
        let name = self.intern(name);
        self.get_attr(object, name)
    }

    fn find_attr(&mut self, object: Value, name: Sym, quiet: bool) -> PyResult<Option<Value>> {
        self.burn(12)?;
        if let Some(value) = self.read(object, self.resolve(object, name)) {
            return Ok(Some(value));
        }
        let class = self.class_of(object);
        let found = if self.is_inherited(class, class::OBJECT, sym::__getattribute__) {
            self.default_get_attr(object, name)
        } else {
            self.call_special(sym::__getattribute__, [object, self.name_value(name)])
        };
        let found = match (found, self.lookup(class, sym::__getattr__)) {
            (Ok(Some(value)), _) => return Ok(Some(value)),
            (Err(error), _) if !self.catches(class::ATTRIBUTE_ERROR, &error) => return Err(error),
            (_, Some(fallback)) => self.call_unbound(fallback, &[object, self.name_value(name)]).map(Some),
            (found, None) => found,
        };
        if quiet { self.catch(class::ATTRIBUTE_ERROR, found).map(Option::flatten) } else { found }
    }

    /// `object.__getattribute__`, and that of `type`.
    pub(in crate::python) fn default_get_attr(&mut self, object: Value, name: Sym) -> PyResult<Option<Value>> {
        let class = self.class_of(object);
        let attribute = self.lookup(class, name);
        if !attribute.is_some_and(|attribute| self.is_data_descriptor(attribute) && !self.is_inert(attribute)) {
            let own = match object {
                Value::Instance(id) => self.field(id, name),
                Value::Module(id) => self.global(id, name),
                Value::Function(id) => {
                    self[id].attributes.iter().find(|(held, _)| *held == name).map(|&(_, value)| value)
                }
                Value::Class(id) => self.lookup(id, name).map(|own| self.bind(own, None, id)).transpose()?,
                _ => None,
            };
            if own.is_some() {
                return Ok(own);
            }
        }
        attribute.map(|attribute| self.bind(attribute, Some(object), class)).transpose()
    }

    #[cold]
    pub fn no_attribute(&self, object: Value, name: Sym) -> Error {
        let owner = match object {
            Value::Class(id) => format!("type object '{}'", self[id].name),
            Value::Module(id) => format!("module '{}'", self.name(self[id].name)),
            _ => format!("'{}' object", self.type_name(object)),
        };
        Error::new(class::ATTRIBUTE_ERROR, format!("{owner} has no attribute '{}'", self.name(name)))
    }

    /// Sets an attribute, or deletes it if `value` is unbound.
    pub fn set_attr(&mut self, object: Value, name: Sym, value: Value) -> PyResult<()> {
        self.burn(12)?;
        let hook = if value.is_unbound() { sym::__delattr__ } else { sym::__setattr__ };
        if self.is_inherited(self.class_of(object), class::OBJECT, hook) {
            self.default_set_attr(object, name, value)
        } else {
            self.set_or_delete([sym::__setattr__, sym::__delattr__], [object, self.name_value(name), value]).map(drop)
        }
    }

    /// Calls the first special method with all the arguments, or, if the last is unbound, the second without it.
    pub(in crate::python) fn set_or_delete(
        &mut self,
        [set, delete]: [Sym; 2],
        args: [Value; 3],
    ) -> PyResult<Option<Value>> {
        match args {
            [object, key, Value::Unbound] => self.call_special(delete, [object, key]),
            _ => self.call_special(set, args),
        }
    }

    /// `object.__setattr__` and `object.__delattr__`, and those of `type`.
    pub(in crate::python) fn default_set_attr(&mut self, object: Value, name: Sym, value: Value) -> PyResult<()> {
        let class = self.class_of(object);
        if let Some(attribute) = self.lookup(class, name).filter(|&attribute| self.is_data_descriptor(attribute)) {
            let read_only = matches!(attribute, Value::Descriptor(id)
                if !value.is_unbound() && matches!(self[id], Descriptor::Alias(_) | Descriptor::Property { set: Value::None, .. }));
            if read_only || self.set_or_delete([sym::__set__, sym::__delete__], [attribute, object, value])?.is_none() {
                return raise!(
                    ATTRIBUTE_ERROR,
                    "property '{}' of '{}' object has no setter",
                    self.name(name),
                    self[class].name
                );
            }
            return Ok(());
        }
        let allowed = self[class].allowed_fields.as_ref().is_none_or(|allowed| allowed.contains(&name));
        let exists = match object {
            Value::Instance(id) => self.field(id, name).is_some(),
            Value::Class(id) => self[id].dict.contains_key(&name),
            Value::Module(id) => self.global(id, name).is_some(),
            _ => true,
        };
        match object {
            _ if value.is_unbound() && !exists => return Err(self.no_attribute(object, name)),
            Value::Instance(id)
                if allowed && (!self[class].sealed || self.is_subclass(class, class::BASE_EXCEPTION)) =>
            {
                self.set_field(id, name, value);
            }
            Value::Class(id) if self[id].sealed => {
                return raise!(
                    TYPE_ERROR,
                    "cannot set '{}' attribute of immutable type '{}'",
                    self.name(name),
                    self[id].name
                );
            }
            Value::Class(id) => self.set_class_attribute(id, name, value),
            Value::Module(id) => self.set_global(id, name, value),
            Value::Function(id) => {
                self.burn(self[id].attributes.len())?;
                self[id].attributes.retain(|(held, _)| *held != name);
                self[id].attributes.extend(value.given().map(|value| (name, value)));
            }
            _ => return Err(self.no_attribute(object, name)),
        }
        Ok(())
    }
}
