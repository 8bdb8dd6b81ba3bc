//! One participant's sitting: the protocol, and the saving of every event in it.

use std::cell::{Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::lock::Mutex;
use serde::{Deserialize, Serialize};

use crate::study::{Event, Participant, Participation, STUDY, Study};
use crate::web::browser::TabLock;
use crate::web::prelude::*;
use crate::web::router::Query;
use crate::web::storage::Record;

/// Keyed by study, participant and number, so that two tabs cannot both write the same step.
impl Record for Event {
    const KIND: &'static str = "study-event";
}

/// The participant's own copy of a study, by its id, so that a hosted one resumes offline.
#[derive(Serialize, Deserialize)]
struct Copy {
    text: String,
    /// Who last took part here. A link that names nobody resumes their sitting.
    participant: String,
}

impl Record for Copy {
    const KIND: &'static str = "study-copy";
}

pub struct Sitting {
    pub study: Rc<Study>,
    pub participant: Participant,
    state: RefCell<Participation>,
    /// Where events are stored, and the right to store them. A preview has neither.
    home: Option<(String, TabLock)>,
    unsaved: RefCell<VecDeque<(u32, Event)>>,
    saving: Mutex<()>,
    failure: RefCell<Option<Failure>>,
}

impl Sitting {
    fn new(state: Participation, participant: Participant, home: Option<(String, TabLock)>) -> Self {
        let (study, state) = (state.study.clone(), state.into());
        Self {
            study,
            participant,
            state,
            home,
            unsaved: RefCell::default(),
            saving: Mutex::new(()),
            failure: None.into(),
        }
    }

    pub fn preview(study: Study) -> Self {
        let participant = Participant { id: "preview".into(), ..Participant::default() };
        Self::new(Participation::new(Rc::new(study)), participant, None)
    }

    /// Begins or resumes the study in a link. `on_wait` is called if another tab has it; this then waits its turn.
    pub async fn open(code: &str, query: &Query, on_wait: impl FnOnce()) -> Result<Self, Failure> {
        let text = match query.get::<String>("from") {
            Some(url) if !STUDY.is_in(code) => hosted(code, &url).await?,
            _ => code.to_owned(),
        };
        let study = Study::from_text(&text)?;
        let (id, lock_name) = (study.id(), format!("study {}", study.id()));
        let lock = match TabLock::try_acquire(&lock_name).await {
            Some(lock) => lock,
            None => {
                on_wait();
                TabLock::acquire(&lock_name).await
            }
        };

        let unusable = |failure: Failure| {
            let advice = "The study saves your progress in the browser, so it cannot start. Free some space, leave \
                          private browsing or use another browser, then open the link again.";
            Failure::from(format!("{}\n{advice}", failure.message))
        };
        let last = storage::get::<Copy>(&id).await.map_err(unusable)?.map(|copy| copy.participant);
        let mut participant = named_in(query);
        if participant.id.is_empty() {
            participant.id = last.clone().unwrap_or_else(|| format!("p-{}", &browser::random_id()[..10]));
        }
        // The first write also proves that storage works, before there is anything to lose.
        if last.as_ref() != Some(&participant.id) {
            storage::put(&id, &Copy { text, participant: participant.id.clone() }).await.map_err(unusable)?;
        }

        let prefix = format!("{id}/{}/", String::from(js_sys::encode_uri_component(&participant.id)));
        let mut state = Participation::new(Rc::new(study));
        for (_, event) in storage::list::<Event>(&prefix).await? {
            state.apply(&event).map_err(|error| Failure::from(error).context("Your saved progress is damaged"))?;
        }
        Ok(Self::new(state, participant, Some((prefix, lock))))
    }

    pub fn is_preview(&self) -> bool {
        self.home.is_none()
    }

    /// The name under which the tab remembers answers as they are typed. A preview remembers none.
    pub fn draft_name(&self) -> Option<String> {
        self.home.as_ref().map(|(prefix, _)| format!("answers/{prefix}"))
    }

    pub fn state(&self) -> Ref<'_, Participation> {
        self.state.borrow()
    }

    /// Why the last event is not saved. Play waits until [`Self::save`] succeeds, and the result still holds the event.
    pub fn failure(&self) -> Option<Failure> {
        self.failure.borrow().clone()
    }

    /// Applies and saves an event. One that comes out of turn, such as a second press of a button, is dropped.
    pub async fn record(&self, event: Event) {
        let number = self.state().result().revision;
        if self.state.borrow_mut().apply(&event).is_ok() && !self.is_preview() {
            self.unsaved.borrow_mut().push_back((number, event));
        }
        self.save().await;
    }

    pub async fn save(&self) {
        let Some((prefix, _)) = &self.home else { return };
        let _turn = self.saving.lock().await;
        let next = || self.unsaved.borrow().front().cloned();
        while let Some((number, event)) = next() {
            if let Err(failure) = storage::add(&format!("{prefix}{number:08}"), &event).await {
                self.failure.replace(Some(failure));
                return;
            }
            self.unsaved.borrow_mut().pop_front();
        }
        self.failure.take();
    }
}

/// Recruiters add their parameters before the `#` or after it.
fn named_in(query: &Query) -> Participant {
    let value = |name: &str| {
        let given = query.get::<String>(name).or_else(|| Query::of_page().get(name));
        // A placeholder that was never filled in would make everyone the same person.
        given.filter(|value| !value.starts_with("{{")).map(|value| value.trim().chars().take(100).collect::<String>())
    };
    Participant {
        id: value("PROLIFIC_PID").or_else(|| value("participant")).unwrap_or_default(),
        prolific_study: value("STUDY_ID").unwrap_or_default(),
        prolific_session: value("SESSION_ID").unwrap_or_default(),
    }
}

/// The text of the study with this id, which is too long for a link.
async fn hosted(id: &str, url: &str) -> Result<String, Failure> {
    if let Ok(Some(copy)) = storage::get::<Copy>(id).await {
        return Ok(copy.text);
    }
    let missing =
        || Failure::from("The study's file could not be fetched. Check your connection, or tell the researcher.");
    let response = gloo::net::http::Request::get(url).send().await.ok().filter(|response| response.ok());
    let text = response.ok_or_else(missing)?.text().await.map_err(|_| missing())?;
    if Study::from_text(&text)?.id() != id {
        return Err("The study's file is not the one that this link was made for. Please tell the researcher.".into());
    }
    Ok(text)
}

/// A sitting, and the means to show what has changed in it.
#[derive(Clone)]
pub struct Handle {
    pub sitting: Same<Sitting>,
    pub refresh: UseForceUpdateHandle,
}

/// The sitting changes in place, so whatever is given it renders again with its parent.
impl PartialEq for Handle {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Handle {
    pub fn send(&self, event: Event) {
        let Self { sitting, refresh } = self.clone();
        spawn_local(async move {
            sitting.record(event).await;
            refresh.force_update();
        });
    }
}

#[derive(PartialEq, Properties)]
pub struct StageProps {
    pub handle: Handle,
}
