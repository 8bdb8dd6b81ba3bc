//! The Play screen. It gives no hint of a game's rules or goal.

mod author;
mod sitting;

pub use sitting::Sitting;

use self::sitting::{Request, can_resume};
use crate::board::State;
use crate::predict::Press;
use crate::run::Run;
use crate::web::jobs::runs::ExportKind;
use crate::web::pages::runs::export;
use crate::web::predict::use_predict_mode;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PageProps {
    pub game: AttrValue,
}

/// The address of a fresh run of a game.
fn new_run_href(game: &str, practice: &[(&str, &str)]) -> String {
    Route::Play { game: game.into() }.href_with(&[&[("run", browser::random_id().as_str())], practice].concat())
}

/// The address at which a run goes on, if it was played here and is not won.
pub fn play_on_href(entry: &library::Entry) -> Option<String> {
    let game = entry.outline.setup.game_id.clone().filter(|_| can_resume(&entry.outline))?;
    Some(Route::Play { game }.href_with(&[("run", &entry.id)]))
}

#[component]
pub fn PlayPage(PageProps { game }: &PageProps) -> Html {
    use_title(game);
    let query = use_query();
    // The run's id goes into the address once it is known, and that must not open the run a second time.
    let own = use_mut_ref(|| None::<(String, Option<String>)>);
    let run = query.get::<String>("run");
    let run = own.borrow().clone().filter(|(id, _)| Some(id) == run.as_ref()).map_or(run, |(_, asked)| asked);
    let request = Request { game: game.to_string(), run, level: query.get("level"), seed: query.get("seed") };
    let sitting = use_load(request.clone(), Sitting::open);
    let on_id = Callback::from(move |id: String| {
        own.replace(Some((id.clone(), request.run.clone())));
        router::set_query("run", id);
    });

    match sitting {
        Some(Ok(sitting)) => html! { <Play key={format!("{:p}", sitting.0)} sitting={sitting.clone()} {on_id} /> },
        None => html! { <Loading /> },
        Some(Err(failure)) => html! {
            <div class="page narrow">
                <h1>{game}</h1>
                <FailureView {failure} />
                <div class="row">
                    <button onclick={let game = game.clone(); move |_| router::go(&new_run_href(&game, &[]))}>{"New run"}</button>
                    <a class="button quiet" href={Route::Home.href()}>{"All games"}</a>
                </div>
            </div>
        },
    }
}

/// What stands between the player and the next action.
#[derive(Clone, PartialEq)]
enum Status {
    Ready,
    Busy,
    /// The game raised an error. The run is as it was.
    GameFailed(Failure),
    /// The last action is not saved, and no more are taken until it is.
    Unsaved(Failure),
}

#[derive(PartialEq, Properties)]
struct PlayProps {
    sitting: Same<Sitting>,
    on_id: Callback<String>,
}

#[component]
fn Play(PlayProps { sitting, on_id }: &PlayProps) -> Html {
    let status = use_state(|| Status::Ready);
    let saving = use_state(|| true);
    use_effect_with(sitting.id(), {
        let on_id = on_id.clone();
        move |id| on_id.emit(id.clone())
    });
    // Plays an action, if there is one, and saves. The board is drawn without waiting for the disk.
    let advance = {
        let (sitting, status, saving) = (sitting.clone(), status.setter(), *saving);
        Callback::from(move |press: Option<Press>| {
            let (sitting, status) = (sitting.clone(), status.clone());
            status.set(Status::Busy);
            spawn_local(async move {
                if let Some(press) = press {
                    match sitting.act(press.action, |played| press.annotate(played)).await {
                        Ok(_) => status.set(Status::Busy),
                        Err(failure) => return status.set(Status::GameFailed(failure)),
                    }
                }
                let saved = if saving { sitting.save().await } else { Ok(()) };
                status.set(saved.map_or_else(Status::Unsaved, |()| Status::Ready));
            });
        })
    };

    let predict = use_predict_mode(sitting, *status == Status::Ready, &advance.reform(Some));

    let (game, run, frame) = (&sitting.live.game, sitting.live.run(), sitting.live.frame());
    let counts = run.counts();
    let level = (counts.levels_reached() as u32).max(1) - 1;
    let replay = Route::Replay { id: sitting.id() }.href();
    let new_run = {
        let id = game.info.id.clone();
        Callback::from(move |_| router::go(&new_run_href(&id, &[])))
    };
    let save_recording = {
        let sitting = sitting.clone();
        move |_| notices::attempt(export(ExportKind::Recordings, vec![Run::clone(&sitting.live.run())]))
    };
    let figures = html! {
        <dl class="stats card" aria-live="polite">
            <div><dt>{"Level"}</dt><dd>{level + 1}<small>{run.win_levels.map(|levels| format!(" of {levels}"))}</small></dd></div>
            <div><dt>{"This level"}</dt><dd>{counts.on_level(level as usize)}</dd></div>
            <div><dt>{"Actions"}</dt><dd class="actions-spent">{counts.actions()}</dd></div>
            <div><dt>{"Score"}</dt><dd>{score_figure(&score_text(&run))}</dd></div>
        </dl>
    };
    html! {
        <div class="page tight play">
            <div class="page-head">
                <div class="summary">
                    <h1>{&game.info.title}</h1>
                    <span class="muted">{&game.info.id}</span>
                    if run.setup.practice {
                        <span class="badge" title="Practice runs stay out of totals and baselines">{"practice"}</span>
                    }
                    if !*saving {
                        <span class="badge warn">{"not being saved"}</span>
                    }
                </div>
                <div class="row">
                    {predict.switch}
                    if sitting.is_saved() {
                        <a class="button" href={replay.clone()}>{"Replay"}</a>
                    }
                    <button onclick={save_recording}>{Icon::Download}{"Export"}</button>
                    <button onclick={new_run.clone()}>{Icon::Plus}{"New run"}</button>
                </div>
            </div>
            <Player frame={frame.clone()} fps={game.info.fps} on_action={predict.on_action} status={html! { <>{figures}{predict.composer}</> }}
                on_click={predict.on_click} on_drag={predict.on_drag} on_hover={predict.on_hover} overlay={predict.overlay}
                busy={*status == Status::Busy} disabled={matches!(*status, Status::Unsaved(_))}>
                {match (&*status, frame.state) {
                    (Status::GameFailed(failure), _) => html! {
                        <FailureView failure={failure.clone()}><p>{"That action was not counted, and the run so far is kept."}</p></FailureView>
                    },
                    (Status::Unsaved(failure), _) => html! {
                        <FailureView failure={failure.clone()}>
                            <div class="row">
                                <button onclick={advance.reform(|_| None)}>{"Try again"}</button>
                                <button onclick={let (saving, status) = (saving.setter(), status.setter()); move |_| {
                                    saving.set(false);
                                    status.set(Status::Ready);
                                }}>{"Play on without saving"}</button>
                            </div>
                        </FailureView>
                    },
                    (_, State::Win) => html! {
                        <p class="notice good" role="status">{Icon::Check}{format!("You won, in {} actions.", counts.actions())}</p>
                    },
                    (_, State::GameOver) => html! {
                        <p class="notice warn" role="status">{"Game over. Reset to try this level again."}</p>
                    },
                    _ => Html::default(),
                }}
                {predict.panels}
                <section class="card" aria-label="Score"><ScoreTable run={run.clone()} current={level} in_play=true /></section>
                <author::AuthorTools sitting={sitting.clone()} console={sitting.live.console()} />
            </Player>
        </div>
    }
}

/// The figure large, and any words after it small.
fn score_figure(text: &str) -> Html {
    let (figure, words) = text.split_at(text.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap_or(text.len()));
    html! { <>{figure}<small>{words}</small></> }
}
