//! Where objects live: an arena for each kind, reached by handles and collected by marking and sweeping.
//!
//! Most objects die young, so most collections look only at those made since the last one.
//! Handles are plain numbers, so a copy of the heap is a copy of the program.

mod arena;
pub mod array;
mod dict;
mod objects;
mod set;
mod slots;
mod tuple;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use num_bigint::BigInt;

use super::{Value, Vm};
use arena::{Arena, SLOT_BYTES, Slot};
pub use arena::{Id, Object};
pub use array::Ndarray;
pub use dict::Dict;
pub use objects::*;
pub use set::Set;
use slots::{Flat, Paged};
pub use tuple::Tuple;

/// A kind of object that has an arena.
pub trait Stored: Object + Sized {
    fn store(self, heap: &mut Heap, serial: u64) -> Id<Self>;
    fn value(id: Id<Self>) -> Value;
}

/// What a collection did, in bytes.
#[derive(Default)]
pub(super) struct Collected {
    pub kept: usize,
    pub freed: usize,
    /// A measure of the old objects that it had to trace again.
    pub retraced: usize,
}

macro_rules! arenas {
    ($($field:ident: $slots:ident<$kind:ty> = $variant:ident $(| $view:ident)*,)*) => {
        #[derive(Clone, Default)]
        pub struct Heap {
            $($field: Arena<$kind, $slots<Slot<$kind>>>,)*
            /// How many objects have ever been made. Each keeps its number, which gives its age and its `id()`.
            pub(super) serial: u64,
            /// Bytes taken since the last collection.
            pub(super) debt: usize,
        }

        $(
            impl Stored for $kind {
                #[inline]
                fn store(self, heap: &mut Heap, serial: u64) -> Id<Self> {
                    heap.$field.insert(self, serial)
                }

                #[inline]
                fn value(id: Id<Self>) -> Value {
                    Value::$variant(id)
                }
            }

            impl Index<Id<$kind>> for Vm {
                type Output = $kind;

                #[inline(always)]
                fn index(&self, id: Id<$kind>) -> &$kind {
                    self.heap.$field.get(id)
                }
            }

            impl IndexMut<Id<$kind>> for Vm {
                #[inline(always)]
                fn index_mut(&mut self, id: Id<$kind>) -> &mut $kind {
                    self.heap.$field.get_mut(id)
                }
            }
        )*

        impl Heap {
            /// The number that an object was made under.
            pub(super) fn serial_of(&self, value: Value) -> Option<u64> {
                match value {
                    $(Value::$variant(id) $(| Value::$view(id))* => Some(self.$field.serial(id)),)*
                    _ => None,
                }
            }

            /// Frees the young objects, or if `full` all objects, that cannot be reached from `pending`, from an old
            /// object or from one numbered up to `spared`.
            pub(super) fn collect(&mut self, mut pending: Vec<Value>, spared: u64, full: bool) -> Collected {
                let mut done = Collected::default();
                if full {
                    $(self.$field.rejuvenate();)*
                } else {
                    done.kept += self.classes.mark_spared(u64::MAX, &mut pending);
                }
                $(done.retraced += self.$field.trace_dirty(&mut pending);)*
                $(done.kept += self.$field.mark_spared(spared, &mut pending);)*
                while let Some(value) = pending.pop() {
                    match value {
                        $(Value::$variant(id) $(| Value::$view(id))* => done.kept += self.$field.mark(id, &mut pending),)*
                        _ => {}
                    }
                }
                $(done.freed += self.$field.sweep();)*
                if full {
                    $(self.$field.shorten();)*
                    self.forget_dead_subclasses();
                }
                done
            }
        }
    };
}

// What the commonest instructions touch is flat. The rest, and so the bulk of a long history for undoing, is paged.
arenas! {
    bigs: Paged<BigInt> = Big,
    strs: Flat<Str> = Str,
    tuples: Flat<Tuple> = Tuple,
    lists: Flat<List> = List,
    dicts: Paged<Dict> = Dict | Keys | Values | Items,
    sets: Paged<Set> = Set,
    ranges: Flat<Range> = Range,
    slices: Flat<Slice> = Slice,
    functions: Flat<Function> = Function,
    builtins: Flat<Rc<Builtin>> = Builtin,
    methods: Flat<Method> = Method,
    descriptors: Paged<Descriptor> = Descriptor,
    classes: Flat<Class> = Class,
    instances: Flat<Instance> = Instance,
    modules: Paged<Module> = Module,
    cells: Flat<Value> = Cell,
    generators: Flat<Generator> = Generator,
    arrays: Paged<Ndarray> = Array,
    natives: Paged<NativeBox> = Native,
}

impl Heap {
    #[inline]
    pub fn alloc<T: Stored>(&mut self, object: T) -> Id<T> {
        self.serial += 1;
        self.debt += SLOT_BYTES + object.size();
        object.store(self, self.serial)
    }

    /// A class knows its subclasses without keeping them alive, so classes die only in a full collection.
    fn forget_dead_subclasses(&mut self) {
        for id in self.classes.ids().collect::<Vec<_>>() {
            let mut subclasses = std::mem::take(&mut self.classes.get_mut(id).subclasses);
            subclasses.retain(|&subclass| self.classes.contains(subclass));
            self.classes.get_mut(id).subclasses = subclasses;
        }
    }
}
