//! A world model on the Replay screen: its grades, its editor and its search.

mod editor;
mod search;
mod store;

pub use store::attach;

use super::Comparison;
use crate::board::Board;
use crate::predict::model::{Fit, ModelReport, ModelSource};
use crate::predict::{SAMPLE_GAME, SAMPLE_MODELS, Sample};
use crate::run::Run;
use crate::web::jobs::model::Grade;
use crate::web::opening::{self, Given};
use crate::web::pages::replay::{Position, lane};
use crate::web::prelude::*;

/// The model that the user has for a run's game, and how it fares on the run.
#[derive(Clone, PartialEq)]
pub struct Graded {
    key: String,
    source: Option<Same<ModelSource>>,
    /// `None` while it is being graded.
    report: Option<Result<Same<ModelReport>, Failure>>,
    progress: f64,
    /// The model whose grading the user cancelled.
    cancelled: UseStateHandle<Option<Same<ModelSource>>>,
}

#[hook]
pub fn use_model(run: &Same<Run>) -> Graded {
    let key = store::key_of(run);
    let source = store::use_source(&key).filter(|_| run.has_boards());
    let (progress, cancelled) = (use_state_eq(|| 0.0), use_state(|| None));
    let wanted = source.clone().filter(|_| source != *cancelled);
    let report = use_load((wanted, run.clone()), {
        let progress = progress.setter();
        |(source, run)| async move {
            progress.set(0.0);
            let source = source.ok_or("Grading was cancelled.")?;
            worker::call(Grade(source.0, run.0)).on_progress(move |share| progress.set(share)).await
        }
    });
    Graded { key, source, report, progress: *progress, cancelled }
}

impl Graded {
    fn report(&self) -> Option<&Same<ModelReport>> {
        self.report.as_ref()?.as_ref().ok()
    }

    /// The board that the model drew for a move.
    pub fn predicted(&self, number: usize) -> Option<Board> {
        let report = self.report()?;
        Some(report.boards.get(report.moves.get(number)?.predicted?))
    }

    /// The counts of the grades, or the wait for them, or the failure.
    fn summary(&self) -> Html {
        let cancel = {
            let (cancelled, source) = (self.cancelled.setter(), self.source.clone());
            move |()| cancelled.set(source.clone())
        };
        match &self.report {
            None => html! { <Progress label="Grading" fraction={self.progress} on_cancel={cancel} /> },
            Some(Err(_)) if *self.cancelled == self.source => html! {
                <p class="row muted">{"Grading was cancelled."}
                    <button class="small" onclick={let cancelled = self.cancelled.setter(); move |_| cancelled.set(None)}>{"Grade again"}</button>
                </p>
            },
            Some(Err(failure)) => html! { <FailureView failure={failure.clone()} /> },
            Some(Ok(report)) => {
                let count = |fit: Fit| {
                    let count = report.count(fit);
                    let shown = count > 0 || fit != Fit::Skipped;
                    shown.then(|| html! { <span class={classes!("badge", (count > 0).then(|| tone(fit)))}>{format!("{count} {}", fit.name())}</span> })
                };
                html! {
                    <p class="row model-summary" role="status">
                        {for [Fit::Fit, Fit::Gap, Fit::Mismatch, Fit::Skipped].into_iter().filter_map(count)}
                        <span class="muted small">{format!("by {}'s rules", report.contract.name())}</span>
                    </p>
                }
            }
        }
    }
}

fn tone(fit: Fit) -> &'static str {
    match fit {
        Fit::Fit => "good",
        Fit::Gap => "warn",
        Fit::Mismatch => "bad",
        Fit::Skipped => "muted",
    }
}

#[derive(PartialEq, Properties)]
pub struct ModelProps {
    pub at: Position,
    pub model: Graded,
}

/// The timeline's lanes for the model's grades.
#[component]
pub fn ModelLanes(ModelProps { at, model }: &ModelProps) -> Html {
    let lanes = use_memo((at.run.clone(), model.report().cloned()), |(run, report)| {
        let graded = |fit: Fit| {
            let moves = report.iter().flat_map(|report| report.moves.iter().enumerate());
            lane(run, fit.name(), moves.filter(|(_, grade)| grade.fit == fit).map(|(number, _)| number))
        };
        [Fit::Fit, Fit::Gap, Fit::Mismatch].into_iter().map(graded).collect::<Html>()
    });
    Html::clone(&lanes)
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Editor,
    Search,
    Removal,
}

/// The model's grade of this move, and what can be done with the model; or, without one, how to add one.
#[component]
pub fn ModelCard(ModelProps { at, model }: &ModelProps) -> Html {
    let open = use_state(|| None);
    let show = |dialog: Option<Open>| {
        let open = open.setter();
        Callback::from(move |()| open.set(dialog))
    };
    // From a fault it goes on to the next; from anywhere else, to the first.
    let fault = model.report().and_then(|report| {
        let is_fault = |number: &usize| report.moves[*number].is_fault();
        let on_one = report.moves.get(at.number).is_some_and(|grade| grade.is_fault());
        let next = (at.number + 1..report.moves.len()).filter(|_| on_one).find(is_fault);
        next.map(|next| (next, "Next mismatch"))
            .or_else(|| Some(((0..report.moves.len()).find(is_fault)?, "First mismatch")))
    });
    let jump = {
        let run = at.run.clone();
        Callback::from(move |()| fault.into_iter().for_each(|(number, _)| Position::go(&run, number)))
    };
    use_keys({
        let jump = jump.clone();
        move |event| (plain_key(event) == "x").then(|| jump.emit(())).is_some()
    });
    let editor = (*open == Some(Open::Editor))
        .then(|| html! { <editor::Editor at={at.clone()} model={model.clone()} on_close={show(None)} /> });
    let card = match &model.source {
        _ if !at.run.has_boards() => Html::default(),
        None => invitation(&at.run, &model.key, show(Some(Open::Editor))),
        Some(source) => html! {
            <section class="card stack close model-card" aria-label="World model">
                <div class="row">
                    <h2 class="eyebrow">{"World model"}</h2>
                    <span class="grow mono small name">{&source.name}</span>
                    <IconButton icon={Icon::Trash} class="small" label="Remove the model" onclick={show(Some(Open::Removal)).reform(drop)} />
                </div>
                {model.summary()}
                {model.report().map(|report| move_grade(report, &at.run, at.number))}
                <div class="row">
                    if let Some((_, label)) = fault {
                        <button class="small" aria-keyshortcuts="X" onclick={jump.reform(drop)}>{label}<kbd class="no-touch" aria-hidden="true">{"X"}</kbd></button>
                    }
                    <button class="small" onclick={show(Some(Open::Editor)).reform(drop)}>{Icon::Edit}{"Edit"}</button>
                    <button class="small" disabled={model.report().is_none()} onclick={show(Some(Open::Search)).reform(drop)}>{Icon::Search}{"Search for a plan"}</button>
                </div>
                if let (Some(Open::Search), Some(report)) = (*open, model.report()) {
                    <search::Search at={at.clone()} source={source.clone()} report={report.clone()} on_close={show(None)} />
                }
                if *open == Some(Open::Removal) {
                    <Confirm title="Remove this model?" verb="Remove" on_answer={let (key, close) = (model.key.clone(), show(None)); move |yes| {
                        if yes {
                            store::set(&key, None);
                        }
                        close.emit(());
                    }}>
                        <p>{"Any edits that you made to it here go with it."}</p>
                    </Confirm>
                }
            </section>
        },
    };
    html! { <>{card}{editor}</> }
}

fn move_grade(report: &ModelReport, run: &Run, number: usize) -> Html {
    let Some(grade) = report.moves.get(number) else { return Html::default() };
    let wrong = grade.predicted.filter(|_| grade.fit == Fit::Mismatch).map(|id| report.boards.get(id));
    html! {
        <>
            <p class="model-grade"><b class={tone(grade.fit)}>{"This move: "}{grade.fit.name()}</b>{format!(" · {}", grade.detail)}</p>
            if let Some(traceback) = &grade.traceback {
                <pre class="traceback" tabindex="0">{traceback}</pre>
            }
            if let Some((predicted, actual)) = wrong.zip(run.settled(number)) {
                <Comparison {predicted} {actual} />
            }
        </>
    }
}

fn invitation(run: &Run, key: &str, on_write: Callback<()>) -> Html {
    let on_files = {
        let key = key.to_owned();
        move |files: Vec<web_sys::File>| {
            let (key, file) = (key.clone(), files.into_iter().next().map(Given::from));
            notices::attempt(async move { store::load(&key, file.ok_or("No file was chosen.")?).await });
        }
    };
    let sample = |sample: &'static Sample| {
        let key = key.to_owned();
        let onclick = move |_| {
            let key = key.clone();
            notices::attempt(async move { store::load(&key, opening::fetch(sample.path).await?).await });
        };
        html! { <button class="small" title={sample.about} {onclick}>{sample.title}</button> }
    };
    html! {
        <details class="card model-card">
            <summary>{"Test a world model"}</summary>
            <div class="stack close">
                <p class="muted small">{"Drop an arc-skill rules.py or a Schema world model here, to grade it on every move and search it for plans."}</p>
                <div class="row">
                    <FileButton class="small" {on_files}>{Icon::File}{"Choose a model"}</FileButton>
                    <button class="small" onclick={on_write.reform(drop)}>{Icon::Edit}{"Write one"}</button>
                    if run.setup.game_id.as_deref() == Some(SAMPLE_GAME) {
                        {for SAMPLE_MODELS.iter().map(sample)}
                    }
                </div>
            </div>
        </details>
    }
}
