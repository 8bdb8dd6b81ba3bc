//! Search a model for a plan from the move on show, and play the plan in the game.

use crate::board::Action;
use crate::predict::model::{Contract, Fit, ModelReport, ModelSource, SearchOptions, SearchReport};
use crate::predict::{Halt, action_token, parse_action_token};
use crate::web::jobs::model::{self as jobs, PlayPlan};
use crate::web::library::games::{GameEntry, game_of, use_games};
use crate::web::pages::replay::Position;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SearchProps {
    pub at: Position,
    pub source: Same<ModelSource>,
    pub report: Same<ModelReport>,
    pub on_close: Callback<()>,
}

#[derive(Clone, PartialEq)]
enum Stage {
    Idle,
    /// With the states expanded, and the share of the nearer limit that is used.
    Searching(usize, f64),
    Done(Same<SearchReport>),
    Playing,
    Failed(Failure),
}

#[component]
pub fn Search(SearchProps { at, source, report, on_close }: &SearchProps) -> Html {
    let defaults = SearchOptions::default();
    let use_heuristic = use_state(|| defaults.use_heuristic);
    let (nodes, seconds) = (use_state(|| defaults.max_nodes.to_string()), use_state(|| defaults.seconds.to_string()));
    let clicks = use_state(String::new);
    let stage = use_state(|| Stage::Idle);
    let shown_step = use_state_eq(|| 0);
    let task = use_task();
    let game = use_games().and_then(|games| game_of(&at.run.setup, &games).cloned()).filter(|_| at.run.part.is_none());

    let onsubmit = {
        let cell = |word| match parse_action_token(&format!("ACTION6:{word}")) {
            Some(Action::Click { x, y }) => Ok((x, y)),
            _ => Err(Failure::from(format!("“{word}” is not a cell. Write cells as 12,5 with spaces between them."))),
        };
        let options = clicks.split_whitespace().map(cell).collect::<Result<_, _>>().map(|clicks| SearchOptions {
            use_heuristic: *use_heuristic,
            max_nodes: nodes.parse().unwrap_or(defaults.max_nodes),
            seconds: seconds.parse().unwrap_or(defaults.seconds),
            clicks,
        });
        let (at, source, stage, task) = (at.clone(), source.clone(), stage.setter(), task.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let job =
                options.clone().map(|options| jobs::Search(source.0.clone(), at.run.0.clone(), at.number, options));
            let (stage, watcher) = (stage.clone(), stage.clone());
            stage.set(Stage::Searching(0, 0.0));
            task.start(async move {
                let found = async {
                    worker::call(job?)
                        .on_progress(move |(nodes, share)| watcher.set(Stage::Searching(nodes, share)))
                        .await
                };
                stage.set(found.await.map(Same::new).map_or_else(Stage::Failed, Stage::Done));
            });
        }
    };
    let cancel = {
        let (stage, task) = (stage.setter(), task.clone());
        Callback::from(move |()| {
            task.cancel();
            stage.set(Stage::Idle);
        })
    };
    let play = |found: &Same<SearchReport>, game: GameEntry| {
        let (at, source, found, stage, task) =
            (at.clone(), source.clone(), found.clone(), stage.setter(), task.clone());
        move |_| {
            let (playing, stage) = (play_plan(at.clone(), source.clone(), found.clone(), game.clone()), stage.clone());
            stage.set(Stage::Playing);
            task.start(async move { playing.await.unwrap_or_else(|failure| stage.set(Stage::Failed(failure))) });
        }
    };
    let wrong_before = report.moves.iter().take(at.number + 1).position(|grade| grade.fit == Fit::Mismatch);

    html! {
        <Dialog title={format!("Search from move {}", at.run.number_in_whole(at.number))} wide=true on_close={on_close.clone()}>
            <form class="row search-form" {onsubmit}>
                if report.contract == Contract::ArcSkill {
                    <Segmented<bool> label="Method" options={vec![(true, "A*"), (false, "Breadth-first")]} value={*use_heuristic}
                        on_change={let use_heuristic = use_heuristic.setter(); move |on| use_heuristic.set(on)} />
                } else {
                    <label class="field grow">{"Cells to click, breadth-first"}
                        <input name="clicks" placeholder="One of each object, or such as 12,5 30,41" value={(*clicks).clone()} oninput={typed_into(&clicks)} />
                    </label>
                }
                <label class="field">{"States at most"}
                    <input name="nodes" type="number" required=true min="1" max="2000000" value={(*nodes).clone()} oninput={typed_into(&nodes)} />
                </label>
                <label class="field">{"Seconds at most"}
                    <input name="seconds" type="number" required=true min="1" max="3600" value={(*seconds).clone()} oninput={typed_into(&seconds)} />
                </label>
                <button class="primary" autofocus=true>{"Search"}</button>
            </form>
            if let Some(number) = wrong_before {
                <p class="notice warn">{format!("The model is already wrong at move {}, so its plans may fail.", at.run.number_in_whole(number))}</p>
            }
            {match &*stage {
                Stage::Idle => html! { <p class="muted">{"The search finds the fewest actions that finish this level in the model. It spends none in the game."}</p> },
                Stage::Searching(nodes, share) => html! { <Progress label={format!("{nodes} states")} fraction={*share} on_cancel={cancel} /> },
                Stage::Playing => html! { <Progress label="Playing the plan" on_cancel={cancel} /> },
                Stage::Failed(failure) => html! { <FailureView failure={failure.clone()} /> },
                Stage::Done(found) if found.plan.is_empty() => html! { <p class="notice" role="status">{found.to_string()}</p> },
                Stage::Done(found) => html! {
                    <>
                        <p class="notice good" role="status">{found.to_string()}</p>
                        {steps(found, &shown_step)}
                        <div class="actions">
                            if game.is_none() {
                                <span class="muted small">{"To play it, open the whole run with its game."}</span>
                            }
                            <button onclick={let found = found.clone(); move |_| {
                                browser::copy(found.plan.iter().map(|&(action, _)| action_token(action)).collect::<Vec<_>>().join(" "));
                            }}>{Icon::Copy}{"Copy the actions"}</button>
                            if let Some(game) = game.clone() {
                                <button class="primary" onclick={play(found, game)}>{Icon::Play}{"Play it in the game"}</button>
                            }
                        </div>
                    </>
                },
            }}
        </Dialog>
    }
}

/// The plan's steps, and the board that the model draws after the chosen one.
fn steps(found: &SearchReport, shown: &UseStateHandle<usize>) -> Html {
    let chosen = (**shown).min(found.plan.len() - 1);
    html! {
        <div class="found-plan">
            <ol aria-label="Plan">
                for (index, &(action, _)) in found.plan.iter().enumerate() {
                    <li>
                        <button class="small" aria-pressed={(index == chosen).to_string()} onclick={let shown = shown.setter(); move |_| shown.set(index)}>
                            <span class="muted">{index + 1}</span>{action_label(action)}
                        </button>
                    </li>
                }
            </ol>
            if let Some(id) = found.plan[chosen].1 {
                <figure>
                    <BoardView board={found.boards.get(id)} label="The model's board" />
                    <figcaption class="muted small">{format!("The model's board after step {}", chosen + 1)}</figcaption>
                </figure>
            }
        </div>
    }
}

/// Plays the plan as a new practice run, and shows that at the move where it stopped.
async fn play_plan(
    at: Position,
    source: Same<ModelSource>,
    found: Same<SearchReport>,
    game: GameEntry,
) -> Result<(), Failure> {
    let plan: Vec<_> = found.plan.iter().map(|&(action, _)| action).collect();
    let steps = plan.len();
    let (run, halt) =
        worker::call(PlayPlan { source: source.0, run: at.run.0, from: at.number, game: game.load().await?, plan })
            .await?;
    let (id, played) = (browser::random_id(), run.moves.len().saturating_sub(at.number));
    library::save_play(&id, &run, None).await?;
    match halt {
        Some(Halt::Level | Halt::Won) => notices::done(format!("The plan finished the level, in {played} actions.")),
        Some(halt) => notices::failed(format!("The plan stopped at step {played} of {steps}: {halt}.")),
        None => {}
    }
    router::go(&Route::Replay { id }.href_with(&[("move", &run.moves.len().to_string())]));
    Ok(())
}
