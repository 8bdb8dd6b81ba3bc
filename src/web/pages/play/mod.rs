//! The Play screen. It gives no hint of a game's rules or goal.

mod author;
mod check;
mod sitting;

pub use sitting::Sitting;

use self::sitting::{can_resume, latest_unfinished};
use crate::board::State;
use crate::predict::Press;
use crate::run::{ResetRule, Run, Setup};
use crate::web::jobs::runs::ExportKind;
use crate::web::pages::predict::use_predict_mode;
use crate::web::pages::runs::export;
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
    let (level, seed) = (query.get::<u32>("level"), query.get("seed"));
    let setup = Setup {
        game_id: Some(game.to_string()),
        seed: seed.unwrap_or(0),
        start_level: level.unwrap_or(1).saturating_sub(1),
        practice: level.is_some() || seed.is_some(),
        reset_rule: ResetRule::OnlyLevels,
        ..Setup::default()
    };
    let id = query.get::<String>("run");
    html! { <Opener key={id.clone().unwrap_or_default()} id={id.clone()} {setup} /> }
}

#[derive(PartialEq, Properties)]
struct OpenerProps {
    id: Option<String>,
    setup: Setup,
}

/// Without a run's id, it only finds one and puts it in the address.
#[component]
fn Opener(OpenerProps { id, setup }: &OpenerProps) -> Html {
    let sitting = use_load((id.clone(), setup.clone()), |(id, setup)| async move {
        let Some(id) = id else {
            let latest = if setup.practice { None } else { latest_unfinished(&setup).await };
            router::set_query("run", latest.unwrap_or_else(browser::random_id));
            return std::future::pending().await;
        };
        Sitting::open(id, setup).await
    });
    let game = setup.game_id.clone().unwrap_or_default();
    match sitting {
        Some(Ok(sitting)) => html! { <Play {sitting} /> },
        None => html! { <Loading /> },
        Some(Err(failure)) => html! {
            <div class="page narrow">
                <h1>{&game}</h1>
                <FailureView {failure} />
                <div class="row">
                    <button onclick={let game = game.clone(); move |_| router::go(&new_run_href(&game, &[]))}>{"New run"}</button>
                    <check::CheckButton setup={setup.clone()} />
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
}

#[component]
fn Play(PlayProps { sitting }: &PlayProps) -> Html {
    let status = use_state(|| Status::Ready);
    let saving = use_state(|| true);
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

    let predict =
        use_predict_mode(sitting, matches!(*status, Status::Ready | Status::GameFailed(_)), &advance.reform(Some));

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
            {stat("", "This level", counts.on_level(level as usize).to_string())}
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
                <div class="row" onmousedown={leave_focus}>
                    {predict.switch}
                    <button disabled={!sitting.is_saved()} onclick={move |_| router::go(&replay)}>{"Replay"}</button>
                    <button onclick={save_recording}>{Icon::Download}{"Export"}</button>
                    <button onclick={new_run.clone()}>{Icon::Plus}{"New run"}</button>
                </div>
            </div>
            <Player frame={frame.clone()} fps={game.info.fps} on_action={predict.on_action} status={html! { <>{figures}{predict.composer}</> }}
                gestures={predict.gestures} overlay={predict.overlay}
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
