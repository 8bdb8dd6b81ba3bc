//! One study's page: its link, the results that have come in, and the baselines that they give.

use std::cell::Cell;
use std::rc::Rc;

use futures::{StreamExt, TryStreamExt};

use super::duration;
use super::inbox::{ARRIVALS, Inbox};
use super::invite::Invite;
use super::report::GameReport;
use super::results::{self, Filter, PAGE};
use super::store::{self, Stored};
use crate::study::export::{self, file_stem};
use crate::study::{Collection, Decisions, Order, Received, Standing, Study, latest_saves};
use crate::web::jobs::study::Verify;
use crate::web::prelude::*;

/// Results in one job, which loads each game once. Each job's checks are saved, so cancelling loses little.
const BATCH: usize = 40;
const WORKERS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct CollectProps {
    pub id: String,
}

#[component]
pub fn Collect(CollectProps { id }: &CollectProps) -> Html {
    let study = use_load(id.clone(), |id| async move { store::load(&id).await });
    html! {
        <div class="page">
            {when_loaded(&study, |study| html! { <Overview id={id.clone()} study={study.clone()} /> })}
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StudyProps {
    id: String,
    study: Same<Study>,
}

#[component]
fn Overview(StudyProps { id, study }: &StudyProps) -> Html {
    use_title(&study.title);
    let order = if study.order == Order::Fixed { "in a fixed order" } else { "counterbalanced" };
    let games =
        plural(study.games.len(), "game") + &if study.games.len() > 1 { format!(", {order}") } else { String::new() };
    html! {
        <>
            <div class="page-head">
                <div class="stack close">
                    <a class="small" href={Route::Studies.href()}>{"Studies"}</a>
                    <h1>{&study.title}</h1>
                    <p class="muted">{format!("{games} · seed {} · soft limit {}, hard limit {}",
                        study.seed, duration(study.soft_seconds), duration(study.hard_seconds))}</p>
                </div>
                <a class="button" href={Route::StudyPreview { id: id.clone() }.href()}>{Icon::Play}{"Preview"}</a>
            </div>
            <div class="study-columns">
                <Invite study={study.clone()} />
                <Inbox title="Collect" label="Result codes"
                    help="Paste a whole mailbox or spreadsheet at once, or drop files. Duplicates merge." />
            </div>
            <Verified id={id.clone()} study={study.clone()} />
        </>
    }
}

/// The study's latest results, replaying those that have not been. `progress` hears how many of how many are done.
async fn verified(id: &str, study: &Study, progress: Callback<(usize, usize)>) -> Result<Vec<Received>, Failure> {
    let (mut received, mut waiting) = (Vec::new(), Vec::new());
    for Stored { key, result, checks } in latest_saves(store::results(id).await?, |stored| &stored.result) {
        match checks {
            Some(checks) => received.push(Received { result, checks }),
            None => waiting.push((key, result)),
        }
    }
    let (games, done, total) = (Rc::new(study.games.clone()), Rc::new(Cell::new(0)), waiting.len());
    progress.emit((0, total));
    let batches = futures::stream::iter(waiting.chunks(BATCH)).map(|batch| {
        let (keys, results): (Vec<&str>, Vec<_>) =
            batch.iter().map(|(key, result)| (key.as_str(), result.clone())).unzip();
        let (done, progress) = (done.clone(), progress.clone());
        let call = worker::call(Verify(games.clone(), results.clone())).on_progress(move |()| {
            done.set(done.get() + 1);
            progress.emit((done.get(), total));
        });
        async move {
            let checks = call.await?;
            // If they cannot be kept, they are only worked out again next time.
            let _ = store::keep_checks(keys.into_iter().zip(&checks)).await;
            Ok::<Vec<_>, Failure>(
                results.into_iter().zip(checks).map(|(result, checks)| Received { result, checks }).collect(),
            )
        }
    });
    received.extend(batches.buffer_unordered(WORKERS).try_concat().await?);
    Ok(received)
}

#[component]
fn Verified(StudyProps { id, study }: &StudyProps) -> Html {
    let arrivals = *use_shared(&ARRIVALS);
    let progress = use_state(|| (0, 0));
    // The arrival after which the researcher cancelled.
    let cancelled = use_state(|| None);
    let paused = *cancelled == Some(arrivals);
    let (for_study, set_progress) = (study.clone(), progress.setter());
    let received = use_load((id.clone(), arrivals, paused), |(id, _, paused)| async move {
        if paused { Ok(Vec::new()) } else { verified(&id, &for_study, set_progress.to_callback()).await }
    });
    let ((done, total), cancelled) = (*progress, cancelled.setter());
    match received {
        _ if paused => html! {
            <div class="notice row spread">
                <p>{"The results are saved, but not all have been verified."}</p>
                <button onclick={move |_| cancelled.set(None)}>{"Verify the rest"}</button>
            </div>
        },
        None if done < total => html! {
            <Progress label={format!("Verifying: {done} of {total}")} fraction={done as f64 / total as f64}
                on_cancel={move |()| cancelled.set(Some(arrivals))} />
        },
        other => when_loaded(
            &other,
            |received| html! { <Findings id={id.clone()} study={study.clone()} received={received.clone()} /> },
        ),
    }
}

#[derive(PartialEq, Properties)]
struct FindingsProps {
    id: String,
    study: Same<Study>,
    received: Same<Vec<Received>>,
}

#[component]
fn Findings(FindingsProps { id, study, received }: &FindingsProps) -> Html {
    let decisions = use_state(|| None::<Same<Decisions>>);
    let on_ruled = {
        let (id, decisions) = (id.clone(), decisions.setter());
        Callback::from(move |()| {
            let (id, decisions) = (id.clone(), decisions.clone());
            notices::attempt(async move { store::decisions(&id).await.map(|all| decisions.set(Some(Same::new(all)))) });
        })
    };
    let load = on_ruled.clone();
    use_effect_with((), move |()| load.emit(()));
    let filter = use_state(|| Filter::All);
    let rows = use_state(|| PAGE);
    let Some(decisions) = (*decisions).clone() else { return html! { <Loading /> } };
    if received.is_empty() {
        return html! {
            <div class="empty">
                <h2>{"No results yet"}</h2>
                <p>{"ARC Prize had about ten people play each game, and kept it if at least two finished."}</p>
            </div>
        };
    }

    let collection = Collection::of(&[study], received, &decisions);
    let report = |game: &crate::study::StudyGame| {
        let results = Same::new(collection.counted(&game.id).map(|entry| entry.result.clone()).collect());
        html! { <GameReport game={game.clone()} levels={collection.baselines(&game.id, game.levels)} {results} /> }
    };
    let save_csv = {
        let (study, received, decisions) = (study.clone(), received.clone(), decisions.clone());
        move |_| {
            let table = export::csv(&Collection::of(&[&study], &received, &decisions), &study.questions);
            browser::download(&format!("{}.csv", file_stem(&study.title)), "text/csv", &table);
        }
    };
    let counted = collection.entries.iter().filter(|entry| entry.standing == Standing::Counts).count();
    let kept: Vec<_> = collection.entries.iter().filter(|entry| filter.keeps(entry)).collect();
    let options = vec![(Filter::All, "All"), (Filter::LeftOut, "Left out"), (Filter::Flagged, "Fast")];
    let (shown, set_rows) = (kept.len().min(*rows), rows.setter());
    html! {
        <>
            {for study.games.iter().map(report)}
            <section class="card stack">
                <div class="row spread">
                    <div class="stack close">
                        <h2>{"Results"}</h2>
                        <p class="muted" role="status">{format!("{}, with {}: {counted} counted, {} left out.",
                            plural(received.len(), "result"), plural(collection.entries.len(), "attempt"),
                            collection.entries.len() - counted)}</p>
                    </div>
                    <div class="row">
                        <Segmented<Filter> label="Show" {options} value={*filter}
                            on_change={filter.setter().to_callback()} />
                        <button onclick={save_csv}>{Icon::Download}{"CSV"}</button>
                    </div>
                </div>
                {results::table(id, study, &kept[..shown], &on_ruled)}
                if shown < kept.len() {
                    <div class="row">
                        <button onclick={move |_| set_rows.set(shown * 2)}>{"Show more"}</button>
                        <span class="muted">{format!("{shown} of {}", kept.len())}</span>
                    </div>
                }
            </section>
        </>
    }
}
