//! The form that makes a study.

use serde::{Deserialize, Serialize};

use super::store;
use crate::study::{Order, Question, Study};
use crate::web::jobs::study::Admit;
use crate::web::library::games::{self, GameEntry};
use crate::web::opening::give_files;
use crate::web::prelude::*;

const CONSENT: &str = "You are invited to play some short puzzle games for research. \
    We record what you press and when. \
    Taking part is voluntary, and you may stop at any time.";

/// The form's fields as typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Draft {
    title: String,
    /// In the order chosen.
    game_ids: Vec<String>,
    order: Order,
    seed: String,
    soft: String,
    hard: String,
    consent: String,
    /// Each question's text, and its choices with semicolons between.
    questions: Vec<[String; 2]>,
    hand_in: String,
    completion_url: String,
}

impl Default for Draft {
    fn default() -> Self {
        let study = Study::default();
        Self {
            title: "Puzzle study".into(),
            game_ids: Vec::new(),
            order: study.order,
            seed: study.seed.to_string(),
            soft: (study.soft_seconds / 60).to_string(),
            hard: (study.hard_seconds / 60).to_string(),
            consent: CONSENT.into(),
            questions: Vec::new(),
            hand_in: String::new(),
            completion_url: String::new(),
        }
    }
}

const DRAFT_NAME: &str = "new-study";

thread_local! {
    /// It outlives the page, so that a look at a game does not lose what was typed.
    static DRAFT: Shared<Draft> = Shared::new(drafts::read(DRAFT_NAME).unwrap_or_default());
}

fn edit(change: impl FnOnce(&mut Draft)) {
    DRAFT.with(|draft| draft.update(change));
    drafts::keep(DRAFT_NAME, &*DRAFT.with(Shared::get));
}

/// Adds a game to the study being made, as when its file is dropped on the form.
pub fn choose(game_id: &str) {
    edit(|draft| {
        draft.game_ids.retain(|id| id != game_id);
        draft.game_ids.push(game_id.into());
    });
}

impl Draft {
    /// Checks each game, saying which through `checking`.
    async fn make(&self, checking: impl Fn(&str)) -> Result<Study, Failure> {
        let seconds = |minutes: &str| match browser::number(minutes) {
            Some(minutes) => Ok((minutes * 60.0).round() as u32),
            None => Err("Give both time limits in minutes."),
        };
        let question = |[text, choices]: &[String; 2]| Question {
            text: text.trim().into(),
            choices: choices.split(';').map(str::trim).filter(|choice| !choice.is_empty()).map(String::from).collect(),
        };
        let mut study = Study {
            created: browser::now(),
            title: self.title.trim().into(),
            games: Vec::new(),
            order: self.order,
            seed: self
                .seed
                .trim()
                .parse::<u32>()
                .map_err(|_| "The seed must be a whole number from 0 to 4294967295.")?
                .into(),
            soft_seconds: seconds(&self.soft)?,
            hard_seconds: seconds(&self.hard)?,
            consent: self.consent.trim().into(),
            questions: self.questions.iter().map(question).filter(|it| *it != Question::default()).collect(),
            hand_in: self.hand_in.trim().into(),
            completion_url: Some(self.completion_url.trim().to_owned()).filter(|url| !url.is_empty()),
        };
        let known = games::all().await;
        for entry in self.game_ids.iter().filter_map(|id| known.iter().find(|entry| entry.info.id == *id)) {
            checking(&entry.info.id);
            study.games.push(worker::call(Admit(entry.load().await?, study.seed)).await?);
        }
        Ok(study)
    }
}

/// A handler that puts a field's text into the draft.
fn typed(field: impl Fn(&mut Draft) -> &mut String + 'static) -> Callback<InputEvent> {
    Callback::from(move |event: InputEvent| edit(|draft| *field(draft) = field_value(&event)))
}

#[component]
pub fn Create() -> Html {
    use_title("New study");
    let draft = use_shared(&DRAFT);
    let task = use_task();
    let checking = use_state(|| None::<String>);
    // With the draft that it was about: any edit puts it out of date.
    let failure = use_state(|| None::<(Same<Draft>, Failure)>);

    let onsubmit = {
        let (draft, task, checking, failure) = (draft.clone(), task.clone(), checking.setter(), failure.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            let (draft, checking, failure) = (draft.clone(), checking.clone(), failure.clone());
            failure.set(None);
            task.start(async move {
                let made = async { store::save(&draft.make(|id| checking.set(Some(id.into()))).await?).await };
                match made.await {
                    Ok(id) => {
                        edit(|draft| *draft = Draft::default());
                        router::go(&Route::Study { id }.href());
                    }
                    Err(why) => failure.set(Some((draft, why))),
                }
                checking.set(None);
            });
        }
    };
    let on_cancel = {
        let checking = checking.setter();
        move |()| {
            task.cancel();
            checking.set(None);
        }
    };
    html! {
        <form class="page narrow" {onsubmit} novalidate=true>
            <div class="stack close">
                <a class="small" href={Route::Studies.href()}>{"Studies"}</a>
                <h1>{"New study"}</h1>
                <p class="lead">{"The defaults follow ARC Prize's method. \
                    Participants see your words as you write them, \
                    so leave out the games' rules and any mention of AI."}</p>
            </div>
            <Games chosen={draft.game_ids.clone()} />
            {method(&draft)}
            {words(&draft)}
            if let Some((_, failure)) = (*failure).clone().filter(|(about, _)| *about == draft) {
                <FailureView {failure} />
            }
            if let Some(id) = &*checking {
                <Progress label={format!("Checking {id}")} {on_cancel} />
            } else {
                <div class="actions"><button type="submit" class="primary large">{"Create the study"}</button></div>
            }
        </form>
    }
}

#[derive(PartialEq, Properties)]
struct GamesProps {
    chosen: Vec<String>,
}

/// No boards are shown, since a researcher may also want to take part.
#[component]
fn Games(GamesProps { chosen }: &GamesProps) -> Html {
    let known = games::use_games().unwrap_or_default();
    let game = |GameEntry { info, hash, .. }: &GameEntry| {
        let kind = if hash.is_some() { "yours" } else { "built in" };
        let place = chosen.iter().position(|id| *id == info.id);
        let id = info.id.clone();
        let onchange =
            move |_| if place.is_some() { edit(|draft| draft.game_ids.retain(|it| *it != id)) } else { choose(&id) };
        html! {
            <label class="check" key={info.id.clone()}>
                <input type="checkbox" value={info.id.clone()} checked={place.is_some()} {onchange} />
                <span class="grow">
                    <b>
                        {&info.id}</b><small class="muted">{[&[kind.to_owned()], &info.tags[..]].concat().join(" · ")}
                    </small>
                </span>
                {place.map(|place| html! { <span class="badge accent">{place + 1}</span> })}
            </label>
        }
    };
    // As in Play, an id stands for the files that were last opened under it.
    let mut listed = std::collections::HashSet::new();
    let known = known.iter().filter(|entry| listed.insert(&entry.info.id));
    html! {
        <section class="card stack">
            <div class="row spread">
                <h2>{"Games"}</h2>
                <FileButton on_files={give_files}>{Icon::Upload}{"Add your own"}</FileButton>
            </div>
            <div class="grid study-games" role="group" aria-label="Games">
                {for known.map(game)}
            </div>
            <p class="muted small">
                {"Or drop a game's Python file, folder or zip here. Its code travels in the link."}
            </p>
        </section>
    }
}

/// One line of the form, with help under it.
fn text_field(
    label: &str,
    name: &'static str,
    mode: &'static str,
    value: &str,
    oninput: Callback<InputEvent>,
    help: &str,
) -> Html {
    html! {
        <label class="field">{label}<input {name} inputmode={mode} value={value.to_owned()} {oninput} /><small>{help}</small></label>
    }
}

fn method(draft: &Draft) -> Html {
    let options = vec![(Order::Fixed, "As numbered"), (Order::Counterbalanced, "Counterbalanced")];
    html! {
        <section class="card stack">
            <h2>{"Method"}</h2>
            <div class="row">
                <b>{"Order of games"}</b>
                <Segmented<Order> label="Order of games" {options} value={draft.order}
                    on_change={|order| edit(|draft| draft.order = order)} />
            </div>
            <div class="grid" style="--column: 12rem">
                {text_field("Soft limit, in minutes", "soft", "decimal", &draft.soft, typed(|draft| &mut draft.soft),
                    "The player is invited to move on.")}
                {text_field("Hard limit, in minutes", "hard", "decimal", &draft.hard, typed(|draft| &mut draft.hard),
                    "The game ends.")}
                {text_field("Seed", "seed", "numeric", &draft.seed, typed(|draft| &mut draft.seed), "The same for everyone.")}
            </div>
        </section>
    }
}

fn words(draft: &Draft) -> Html {
    let question = |(index, [text, choices]): (usize, &[String; 2])| {
        html! {
            <div class="study-question">
                <label class="field">
                    {format!("Question {}", index + 1)}
                    <input name="question" value={text.clone()}
                        oninput={typed(move |draft| &mut draft.questions[index][0])} />
                </label>
                <label class="field">
                    {"Choices, if any"}
                    <input name="choices" placeholder="Never; Sometimes; Often" value={choices.clone()}
                        oninput={typed(move |draft| &mut draft.questions[index][1])} />
                </label>
                <IconButton icon={Icon::Trash} label={format!("Remove question {}", index + 1)}
                    onclick={move |_| edit(|draft| drop(draft.questions.remove(index)))} />
            </div>
        }
    };
    html! {
        <section class="card stack">
            <h2>{"What participants read"}</h2>
            <label class="field">
                {"Title"}
                <input name="title" value={draft.title.clone()} oninput={typed(|draft| &mut draft.title)} />
            </label>
            <label class="field">
                {"Consent"}
                <textarea name="consent" rows="4" value={draft.consent.clone()}
                    oninput={typed(|draft| &mut draft.consent)} />
            </label>
            {for draft.questions.iter().enumerate().map(question)}
            <div class="row">
                <button type="button" onclick={|_| edit(|draft| draft.questions.push(Default::default()))}>
                    {Icon::Plus}{"Add a question"}
                </button>
                <small class="muted">{"Asked after the last game."}</small>
            </div>
            <label class="field">
                {"Where to send the result"}
                <input name="hand-in" placeholder="Send this code, or the file, to the person who invited you."
                    value={draft.hand_in.clone()} oninput={typed(|draft| &mut draft.hand_in)} />
                <small>{"There is no server. Name an address or a form to paste the code into."}</small>
            </label>
            {text_field("Completion address, if any", "completion", "url", &draft.completion_url,
                typed(|draft| &mut draft.completion_url),
                "Such as Prolific's. It is offered once the participant has copied or saved their result.")}
        </section>
    }
}
