//! State that outlives a component.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::thread::LocalKey;

use yew::prelude::*;

/// A value that is equal only to its own clones, so that props and hooks compare a large one at no cost.
#[derive(Debug, Default)]
pub struct Same<T>(pub Rc<T>);

impl<T> Same<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> yew::html::ImplicitClone for Same<T> {}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A value for the whole page. Keep it in a `thread_local!` and watch it with [`use_shared`].
#[derive(Default)]
pub struct Shared<T> {
    value: RefCell<Same<T>>,
    watchers: RefCell<Vec<(u64, UseForceUpdateHandle)>>,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: RefCell::new(Same::new(value)), watchers: RefCell::default() }
    }

    pub fn get(&self) -> Same<T> {
        self.value.borrow().clone()
    }

    pub fn set(&self, value: T) {
        self.value.replace(Same::new(value));
        let watchers = self.watchers.borrow().clone();
        watchers.iter().for_each(|(_, watcher)| watcher.force_update());
    }

    pub fn update(&self, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        let mut value = T::clone(&self.get());
        change(&mut value);
        self.set(value);
    }
}

/// The current value. The component renders again whenever it changes.
#[hook]
pub fn use_shared<T: 'static>(shared: &'static LocalKey<Shared<T>>) -> Same<T> {
    let refresh = use_force_update();
    // Watching begins during the first render, so that a change made by a child's effect is not missed.
    let id = *use_memo((), |()| {
        shared.with(|shared| {
            let mut watchers = shared.watchers.borrow_mut();
            let id = watchers.last().map_or(0, |(last, _)| last + 1);
            watchers.push((id, refresh));
            id
        })
    });
    use_effect_with((), move |()| {
        move || shared.with(|shared| shared.watchers.borrow_mut().retain(|(other, _)| *other != id))
    });
    shared.with(Shared::get)
}
