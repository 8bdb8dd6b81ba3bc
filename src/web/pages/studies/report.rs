//! One game's baselines, and what can be done with them.

use super::levels;
use crate::games::names_game;
use crate::run::{BaselineSource, Baselines, Format, Run};
use crate::study::export::{self, file_stem};
use crate::study::{LevelBaseline, StudyGame, StudyResult, baseline_actions};
use crate::web::jobs::study::Recordings;
use crate::web::library;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ReportProps {
    pub game: StudyGame,
    pub levels: Vec<LevelBaseline>,
    /// Those whose attempt at this game counts.
    pub results: Same<Vec<StudyResult>>,
}

#[component]
pub fn GameReport(ReportProps { game, levels, results }: &ReportProps) -> Html {
    let scoring = use_state(|| false);
    let (task, zipping) = (use_task(), use_state(|| None));
    let save_recordings = {
        let (game, results, task, zipping) = (game.clone(), results.clone(), task.clone(), zipping.setter());
        move |_| {
            let (name, zipping) = (format!("{}-recordings.zip", file_stem(&game.id)), zipping.clone());
            let progress = zipping.clone();
            let call = worker::call(Recordings(game.clone(), results.to_vec()))
                .on_progress(move |done| progress.set(Some(done)));
            zipping.set(Some(0.0));
            task.start(async move {
                call.await.map_or_else(notices::failed, |zip| browser::download(&name, "application/zip", &zip));
                zipping.set(None);
            });
        }
    };
    let on_cancel = {
        let zipping = zipping.setter();
        move |()| {
            task.cancel();
            zipping.set(None);
        }
    };
    let metadata = export::metadata_json(game, levels);
    let save_metadata = move |_| match &metadata {
        Ok(text) => browser::download("metadata.json", "application/json", text.as_bytes()),
        Err(error) => notices::failed(Failure::from(error.clone()).context("No metadata.json")),
    };
    let (actions, set_scoring) = (baseline_actions(levels), scoring.setter());
    let thin: Vec<String> =
        levels.iter().zip(1u32..).filter(|(level, _)| level.is_thin()).map(|(_, n)| n.to_string()).collect();
    html! {
        <section class="card stack study-report">
            <div class="row spread">
                <h2>{&game.id}{" "}<span class="badge">{plural(results.len(), "player")}</span></h2>
                <div class="row">
                    <button disabled={actions.is_err()} onclick={move |_| set_scoring.set(true)}>
                        {"Score loaded runs"}
                    </button>
                    <button disabled={results.is_empty()} onclick={save_recordings}>
                        {Icon::Download}{"Recordings"}
                    </button>
                    <button class={classes!(actions.is_ok().then_some("primary"))} onclick={save_metadata}>
                        {Icon::Download}{"metadata.json"}
                    </button>
                </div>
            </div>
            if let Some(fraction) = *zipping {
                <Progress label="Writing recordings" {fraction} {on_cancel} />
            }
            if let Err(error) = &actions {
                <p class="notice warn">{Icon::Warning}{error.to_string()}</p>
            } else if !thin.is_empty() {
                <p class="notice warn">{Icon::Warning}{format!("Fewer than two people finished {} {}. \
                    ARC Prize keeps a game only if at least two finish it.",
                    if thin.len() == 1 { "level" } else { "levels" }, thin.join(", "))}</p>
            }
            {levels::table(levels)}
            if let Some(actions) = actions.ok().filter(|_| *scoring) {
                <Scores game={game.clone()} baselines={Baselines { actions, source: BaselineSource::Study }} />
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ScoresProps {
    game: StudyGame,
    baselines: Baselines,
}

/// The loaded runs of this version of the game, scored against the study. They are changed only on request.
#[component]
fn Scores(ScoresProps { game, baselines }: &ScoresProps) -> Html {
    let loaded = library::use_loaded().unwrap_or_default();
    let is_of_game = |run: &Run| match &run.setup.source_hash {
        Some(hash) => *hash == game.hash,
        None => run.setup.game_id.as_ref().is_some_and(|id| names_game(id, &game.id)),
    };
    let runs: Vec<_> =
        loaded.iter().filter(|it| is_of_game(&it.outline) && it.outline.source.format != Format::Study).collect();
    if runs.is_empty() {
        return html! {
            <p class="notice" role="status">
                {format!("No run of {} is loaded. Open an agent's log, then come back.", game.id)}
            </p>
        };
    }
    let row = |entry: &&library::Entry| {
        let run = Run { baselines: Some(baselines.clone()), ..Run::clone(&entry.outline) };
        html! {
            <tr>
                <th scope="row"><a href={entry.href()}>{library::title(&run)}</a></th>
                <td>{run.labels.model.as_deref().unwrap_or(crate::games::name_of(&run.source.file))}</td>
                <td class="num">{levels_text(&run)}</td>
                <td class="num">{run.counts().actions()}</td>
                <td class="num"><b>{score_text(&run)}</b></td>
            </tr>
        }
    };
    let (ids, baselines): (Vec<String>, _) = (runs.iter().map(|entry| entry.id.clone()).collect(), baselines.clone());
    let keep = move |_| {
        let (ids, baselines) = (ids.clone(), baselines.clone());
        notices::attempt(async move {
            library::edit(&ids, |run| run.baselines = Some(baselines.clone())).await?;
            notices::done("These runs now have this study's baselines");
            Ok(())
        });
    };
    html! {
        <div class="stack study-scores">
            <hr />
            <div class="row spread">
                <h3>{"Loaded runs, against this baseline"}</h3>
                <button class="small" onclick={keep}>{"Use it for these runs everywhere"}</button>
            </div>
            <div class="scroll" tabindex="0" role="region" aria-label="Scores">
                <table>
                    <thead><tr>
                        <th>{"Run"}</th><th>{"From"}</th><th class="num">{"Levels"}</th>
                        <th class="num">{"Actions"}</th><th class="num">{"Score"}</th>
                    </tr></thead>
                    <tbody>{for runs.iter().map(row)}</tbody>
                </table>
            </div>
        </div>
    }
}
