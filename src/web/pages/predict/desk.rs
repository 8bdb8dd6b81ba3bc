//! The state of Predict mode, shared by its parts.

use std::cell::RefCell;
use std::rc::Rc;

use crate::board::Action;
use crate::predict::{Draft, Predicted, action_token, parse_action_token};
use crate::web::prelude::*;

/// A [`Draft`] whose every change is drawn. Changes take effect at once, so two presses in one frame cannot both use
/// one prediction.
#[derive(Clone)]
pub struct Desk {
    draft: Rc<RefCell<Draft>>,
    refresh: UseForceUpdateHandle,
}

/// The steps of the plan that are still to play are kept in the address, so that they outlast a reload.
#[hook]
pub fn use_desk() -> Desk {
    let kept: String = use_query().get("plan").unwrap_or_default();
    let draft = use_mut_ref(|| {
        let mut draft = Draft::default();
        draft.plan = kept.lines().filter_map(read_step).collect();
        draft.queueing = !draft.plan.is_empty();
        draft
    });
    let plan: String = draft.borrow().plan.iter().map(write_step).collect();
    use_effect_with(plan, move |plan| {
        if *plan != kept {
            router::set_query("plan", plan);
        }
    });
    Desk { draft, refresh: use_force_update() }
}

fn write_step(step: &Predicted) -> String {
    format!("{} {}\n", action_token(step.action), step.claims())
}

fn read_step(line: &str) -> Option<Predicted> {
    let (action, claims) = line.split_once(' ')?;
    Predicted::new(parse_action_token(action).filter(|&action| action != Action::Reset)?, claims).ok()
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
