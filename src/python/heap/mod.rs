//! Where objects live: an arena for each kind, reached by handles and collected by marking and sweeping.
//!
//! Handles are plain numbers, so a copy of the heap is a copy of the program.

mod arena;
mod dict;
mod objects;
mod set;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use num_bigint::BigInt;

use super::{Value, Vm};
use arena::Arena;
pub use arena::{Id, Object};
pub use dict::Dict;
pub use objects::*;
pub use set::Set;

/// A kind of object that has an arena.
pub trait Stored: Object + Sized {
    fn store(self, heap: &mut Heap, serial: u64) -> Id<Self>;
    fn value(id: Id<Self>) -> Value;
}

/// What a slot costs beside its object's own storage. Sizes are estimates, but the same ones on every platform.
const SLOT_BYTES: usize = 48;

macro_rules! arenas {
    ($($field:ident: $kind:ty = $variant:ident $(| $view:ident)*,)*) => {
        #[derive(Clone, Default)]
        pub struct Heap {
            $($field: Arena<$kind>,)*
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

            /// Frees what cannot be reached from `pending` or from an object numbered up to `spared`, and returns
            /// the bytes left.
            pub(super) fn collect(&mut self, mut pending: Vec<Value>, spared: u64) -> usize {
                let mut live = 0;
                $(live += self.$field.mark_older(spared, &mut pending, SLOT_BYTES);)*
                while let Some(value) = pending.pop() {
                    match value {
                        $(Value::$variant(id) $(| Value::$view(id))* => {
                            live += self.$field.mark(id, &mut pending, SLOT_BYTES);
                        })*
                        _ => {}
                    }
                }
                $(self.$field.sweep();)*
                self.forget_dead_subclasses();
                self.debt = 0;
                live
            }
        }
    };
}

arenas! {
    bigs: BigInt = Big,
    strs: Str = Str,
    tuples: Tuple = Tuple,
    lists: List = List,
    dicts: Dict = Dict | Keys | Values | Items,
    sets: Set = Set,
    ranges: Range = Range,
    slices: Slice = Slice,
    functions: Function = Function,
    builtins: Rc<Builtin> = Builtin,
    methods: Method = Method,
    descriptors: Descriptor = Descriptor,
    classes: Class = Class,
    instances: Instance = Instance,
    modules: Module = Module,
    cells: Value = Cell,
    generators: Generator = Generator,
    natives: NativeBox = Native,
}

impl Heap {
    #[inline]
    pub fn alloc<T: Stored>(&mut self, object: T) -> Id<T> {
        self.serial += 1;
        self.debt += SLOT_BYTES + object.size();
        object.store(self, self.serial)
    }

    /// A class knows its subclasses without keeping them alive.
    fn forget_dead_subclasses(&mut self) {
        for id in self.classes.ids().collect::<Vec<_>>() {
            let mut subclasses = std::mem::take(&mut self.classes.get_mut(id).subclasses);
            subclasses.retain(|&subclass| self.classes.contains(subclass));
            self.classes.get_mut(id).subclasses = subclasses;
        }
    }
}
