//! Hit rates, for one run and across runs.

use crate::predict::{HitRates, Tally};
use crate::run::Run;
use crate::web::jobs::predict::Rates;
use crate::web::library::Entry;
use crate::web::prelude::*;

/// Rows of one table. A log can name any number of levels or of kinds of claim.
const MOST_ROWS: usize = 50;

async fn rates_of(run: Same<Run>) -> Result<HitRates, Failure> {
    match run.moves.iter().any(|played| played.prediction.is_some()) {
        true => worker::call(Rates(run.0)).await,
        false => Ok(HitRates::default()),
    }
}

#[derive(PartialEq, Properties)]
pub struct RunRatesProps {
    pub run: Same<Run>,
}

/// A card, where the run has predictions.
#[component]
pub fn RunRates(RunRatesProps { run }: &RunRatesProps) -> Html {
    match use_load(run.clone(), rates_of) {
        Some(Ok(rates)) if rates.moves.total() > 0 => html! {
            <section class="card stack close rates" aria-label="Predictions">
                <h2 class="eyebrow">{"Predictions"}</h2>
                {view(&rates, Vec::new())}
            </section>
        },
        Some(Err(failure)) => {
            html! { <FailureView failure={failure.context("The hit rates could not be worked out")} /> }
        }
        _ => Html::default(),
    }
}

#[derive(PartialEq, Properties)]
pub struct AcrossProps {
    pub entries: Same<Vec<Entry>>,
}

/// The hit rates of several runs together. It reads every run whole, so it waits until it is opened.
#[component]
pub fn RatesAcrossRuns(AcrossProps { entries }: &AcrossProps) -> Html {
    let open = use_state_eq(|| false);
    let read = use_state_eq(|| 0.0);
    let loaded = use_load(open.then(|| entries.clone()), {
        let read = read.setter();
        |entries| async move {
            let (entries, mut all, mut by_run) =
                (entries.unwrap_or_else(|| Same::new(Vec::new())), HitRates::default(), Vec::new());
            for (index, entry) in entries.iter().enumerate() {
                read.set(index as f64 / entries.len() as f64);
                let rates = rates_of(Same::new(library::run(&entry.id).await?)).await?;
                all.add(&rates);
                if rates.moves.total() > 0 {
                    by_run.push((html! { <a href={entry.href()}>{library::title(&entry.outline)}</a> }, rates.moves));
                }
            }
            Ok((all, by_run))
        }
    });
    let toggle = {
        let open = open.clone();
        Callback::from(move |()| open.set(!*open))
    };
    html! {
        <section class="card stack rates" aria-label="Predictions">
            <div class="row spread">
                <h2>{"Predictions"}</h2>
                <button class="small" aria-expanded={open.to_string()} onclick={toggle.reform(drop)}>
                    {if *open { "Hide hit rates" } else { "Show hit rates" }}
                </button>
            </div>
            {match loaded {
                _ if !*open => Html::default(),
                None => html! { <Progress label="Grading" fraction={*read} on_cancel={toggle} /> },
                Some(Err(failure)) => html! { <FailureView {failure} /> },
                Some(Ok(found)) => match &*found {
                    (_, by_run) if by_run.is_empty() => html! { <p class="muted">{"None of these runs carries predictions."}</p> },
                    (all, by_run) => view(all, by_run.clone()),
                },
            }}
        </section>
    }
}

fn view(rates: &HitRates, by_run: Vec<(Html, Tally)>) -> Html {
    let Tally { hit, miss, not_checked } = rates.moves;
    let by_level = rates.by_level.iter().take(MOST_ROWS).map(|(level, &tally)| (html! { {level} }, tally));
    let by_form = rates.by_form.iter().take(MOST_ROWS).map(|(form, &tally)| (html! { <code>{form}</code> }, tally));
    html! {
        <>
            <p class="headline">
                <b>{rates.moves.percent()}</b>
                <span>{format!("{hit} hit, {miss} missed")}{(not_checked > 0).then(|| format!(", {not_checked} not checked"))}</span>
            </p>
            if not_checked > 0 {
                <p class="muted small">{"The rate leaves out moves whose log lacks the prediction or the boards to check it."}</p>
            }
            if rates.disputed > 0 {
                <p class="notice warn small">{format!("The log's own verdict differs from the boards' on {} of the moves.", rates.disputed)}</p>
            }
            <div class="grid">
                {over_time(rates)}
                {table("Level", by_level.collect())}
                {table("Claim", by_form.collect())}
                {table("Pace", rates.by_pace().map(|(name, tally)| (html! { {name} }, tally)).collect())}
                {table("Run", by_run)}
            </div>
        </>
    }
}

fn table(heading: &'static str, rows: Vec<(Html, Tally)>) -> Html {
    html! {
        if !rows.is_empty() {
            <table>
                <thead><tr><th>{heading}</th><th class="num">{"Hits"}</th><th class="num" colspan="2">{"Rate"}</th></tr></thead>
                <tbody>
                    for (name, tally) in rows {
                        <tr>
                            <th scope="row">{name}</th>
                            <td class="num">{format!("{} of {}", tally.hit, tally.checked())}</td>
                            <td class="bar" aria-hidden="true">
                                if let Some(rate) = tally.rate() {
                                    <div><div style={format!("width:{:.1}%", rate * 100.0)} /></div>
                                }
                            </td>
                            <td class="num">{tally.percent()}</td>
                        </tr>
                    }
                </tbody>
            </table>
        }
    }
}

/// A column for each tenth of the moves, as high as its hit rate.
fn over_time(rates: &HitRates) -> Html {
    let column = |(index, tally): (usize, &Tally)| {
        let (x, height) = ((index * 20 + 1).to_string(), tally.rate()? * 32.0);
        Some(html! {
            <g>
                <title>{format!("{} of {}", tally.hit, tally.checked())}</title>
                <rect class="missed" x={x.clone()} width="18" height="32" />
                <rect {x} y={format!("{:.1}", 32.0 - height)} width="18" height={format!("{height:.1}")} />
            </g>
        })
    };
    let label = format!("Hit rate by tenth of the moves: {}", rates.over_time.map(Tally::percent).join(", "));
    html! {
        <figure class="over-time">
            <svg viewBox="0 0 200 32" preserveAspectRatio="none" role="img" aria-label={label}>
                {for rates.over_time.iter().enumerate().filter_map(column)}
            </svg>
            <figcaption><span>{"first moves"}</span><span>{"hit rate over time"}</span><span>{"last moves"}</span></figcaption>
        </figure>
    }
}
