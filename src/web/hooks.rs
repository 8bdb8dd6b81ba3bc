//! Hooks for keys, titles and work that takes time.

use std::cell::RefCell;
use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::prelude::*;

use super::Failure;
use super::state::Same;

/// The value from the latest render, for a listener or a task that outlives the render that made it.
#[hook]
pub fn use_latest<T: Clone + 'static>(value: T) -> Rc<RefCell<T>> {
    let latest = use_mut_ref(|| value.clone());
    latest.replace(value);
    latest
}

/// Hears the keys that no field, button or dialog has a use for. `handle` returns whether it used the key.
#[hook]
pub fn use_keys<F: Fn(&KeyboardEvent) -> bool + 'static>(handle: F) {
    let handle = use_latest(Rc::new(handle));
    // Listening begins during the first render. After a slow one, Yew lets events through before it runs effects.
    use_memo((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "keydown", options, move |event| {
            let handle = handle.borrow().clone();
            if event.dyn_ref().is_some_and(|event| is_free(event) && handle(event)) {
                event.prevent_default();
            }
        })
    });
}

fn is_free(event: &KeyboardEvent) -> bool {
    let owners = match event.key().as_str() {
        " " => "input:not([type=range]), textarea, select, button, summary",
        "Enter" => "input, textarea, select, button, summary, a",
        key if key.chars().count() == 1 => "input:not([type=checkbox], [type=file], [type=range]), textarea, select",
        _ => "input:not([type=checkbox], [type=file]), textarea, select",
    };
    let owned = event.target_dyn_into::<Element>().is_some_and(|target| target.matches(owners).unwrap_or(false));
    !owned && !event.default_prevented() && !matches!(document().query_selector("dialog[open]"), Ok(Some(_)))
}

/// The value of the input, text area or menu that an event came from.
pub fn field_value(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

/// For the `oninput` of a field whose text is a state.
pub fn typed_into(state: &UseStateHandle<String>) -> Callback<InputEvent> {
    let state = state.setter();
    Callback::from(move |event: InputEvent| state.set(field_value(&event)))
}

/// The key's name, or nothing if Ctrl, Alt or ⌘ is held, since such a press is the browser's.
pub fn plain_key(event: &KeyboardEvent) -> String {
    if event.ctrl_key() || event.meta_key() || event.alt_key() { String::new() } else { event.key() }
}

/// For the `onmousedown` of buttons beside a game. With the focus left on one, Space would press it again instead of
/// interacting.
pub fn leave_focus(event: MouseEvent) {
    event.prevent_default();
}

/// Names the browser's tab.
#[hook]
pub fn use_title(title: &str) {
    use_effect_with(title.to_owned(), |title| {
        document().set_title(&format!("{title} · arcscope"));
        || document().set_title("arcscope")
    });
}

/// One piece of background work at a time, which ends with its component. Ending it cancels its worker jobs.
#[derive(Clone, Default)]
pub struct Task(Rc<RefCell<Option<AbortHandle>>>);

impl Task {
    /// Starts some work, in place of any that is still going.
    pub fn start(&self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        let (work, handle) = abortable(work);
        self.0.replace(Some(handle));
        spawn_local(async {
            let _ = work.await;
        });
    }

    pub fn cancel(&self) {
        if let Some(handle) = self.0.take() {
            handle.abort();
        }
    }
}

#[hook]
pub fn use_task() -> Task {
    let task = Task::clone(&use_memo((), |()| Task::default()));
    let ending = task.clone();
    use_effect_with((), move |()| move || ending.cancel());
    task
}

/// What `load` gives for `key`, or `None` until it has. A new key cancels the old work and loads again.
#[hook]
pub fn use_load<K, T, F, W>(key: K, load: F) -> Option<Result<Same<T>, Failure>>
where
    K: Clone + PartialEq + 'static,
    T: 'static,
    F: FnOnce(K) -> W + 'static,
    W: Future<Output = Result<T, Failure>> + 'static,
{
    let loaded = use_state(|| None);
    let task = use_task();
    let setter = loaded.setter();
    use_effect_with(key.clone(), move |key| {
        let key = key.clone();
        task.start(async move { setter.set(Some((key.clone(), load(key).await.map(Same::new)))) });
    });
    loaded.as_ref().filter(|(loaded_for, _)| *loaded_for == key).map(|(_, result)| result.clone())
}

/// As [`use_load`], for something that is read again whenever `version` changes. Meanwhile the last reading stands.
#[hook]
pub fn use_reload<K, V, T, F, W>(key: K, version: V, load: F) -> Option<Result<Same<T>, Failure>>
where
    K: Clone + PartialEq + 'static,
    V: Clone + PartialEq + 'static,
    T: 'static,
    F: FnOnce(K) -> W + 'static,
    W: Future<Output = Result<T, Failure>> + 'static,
{
    let fresh = use_load((key.clone(), version), |(key, _)| load(key));
    let last = use_memo(key, |_| RefCell::new(None));
    if fresh.is_some() {
        last.replace(fresh);
    }
    last.borrow().clone()
}
