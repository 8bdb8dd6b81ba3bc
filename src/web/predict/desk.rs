//! The state of Predict mode, shared by its parts.

use std::cell::RefCell;
use std::rc::Rc;

use crate::predict::Draft;
use crate::web::prelude::*;

/// A [`Draft`] whose every change is drawn. Changes take effect at once, so two presses in one frame cannot both use
/// one prediction.
#[derive(Clone)]
pub struct Desk {
    draft: Rc<RefCell<Draft>>,
    refresh: UseForceUpdateHandle,
}

#[hook]
pub fn use_desk() -> Desk {
    Desk { draft: use_mut_ref(Draft::default), refresh: use_force_update() }
}

impl Desk {
    pub fn get(&self) -> Draft {
        self.draft.borrow().clone()
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let result = change(&mut self.draft.borrow_mut());
        self.refresh.force_update();
        result
    }

    /// A callback that changes the draft.
    pub fn on<E: 'static>(&self, change: impl Fn(&mut Draft, E) + 'static) -> Callback<E> {
        let desk = self.clone();
        Callback::from(move |event| desk.edit(|draft| change(draft, event)))
    }
}
