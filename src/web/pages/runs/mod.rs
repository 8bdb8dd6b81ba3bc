//! Every loaded run in one table, with the scorecard of them all.

mod check;
mod compare;
mod export;
mod labels;
mod table;
mod totals;

use std::collections::HashSet;

pub use compare::ComparePage;
pub use export::{ExportButton, Exported, export};

use crate::run::Run;
use crate::score::ranking::Field;
use crate::web::library::Entry;
use crate::web::opening::DropZone;
use crate::web::pages::predict::RatesAcrossRuns;
use crate::web::prelude::*;

const GROUPINGS: [Field; 6] = [Field::Model, Field::Harness, Field::Effort, Field::Set, Field::Cost, Field::Game];

#[derive(PartialEq, Properties)]
pub struct EntriesProps {
    pub entries: Same<Vec<Entry>>,
}

#[component]
pub fn RunsPage() -> Html {
    use_title("Runs");
    match library::use_loaded() {
        None => html! { <Loading /> },
        Some(entries) if entries.is_empty() => html! {
            <div class="page narrow">
                <h1>{"Runs"}</h1>
                <p class="lead">{"Open an agent's logs to see their scorecard, and which runs and levels lost the most."}</p>
                <DropZone><p>{"Drop logs, scorecards, a folder or a zip archive here."}</p></DropZone>
                <p class="muted">{"Runs that you opened before are in the "}<a href={Route::Library.href()}>{"library"}</a>{"."}</p>
            </div>
        },
        Some(entries) => html! { <Loaded {entries} /> },
    }
}

fn matches(run: &Run, words: &str) -> bool {
    let labels = GROUPINGS.iter().filter_map(|field| field.text(run));
    let texts = labels.chain(run.labels.name.as_deref()).chain([run.source.file.as_str(), run.source.format.name()]);
    let text = texts.collect::<Vec<_>>().join(" ").to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

fn ids_of(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| entry.id.clone()).collect()
}

#[component]
fn Loaded(EntriesProps { entries }: &EntriesProps) -> Html {
    let query = use_query();
    let filter = query.get::<String>("filter").unwrap_or_default();
    let grouping =
        query.get::<String>("group").and_then(|name| Field::named(&name)).filter(|field| GROUPINGS.contains(field));
    let shown = Same(use_memo((entries.clone(), filter.clone()), |(entries, filter)| {
        entries.iter().filter(|entry| filter.is_empty() || matches(&entry.outline, filter)).cloned().collect::<Vec<_>>()
    }));
    let selected = use_state(|| Same::new(HashSet::<String>::new()));
    let ticked: Vec<Entry> = shown.iter().filter(|entry| selected.contains(&entry.id)).cloned().collect();
    let comparison = match &ticked[..] {
        [first, second] => Some(Route::Compare { first: first.id.clone(), second: second.id.clone() }.href()),
        _ => None,
    };
    let scope = match ticked.len() {
        0 if shown.len() == entries.len() => plural(shown.len(), "run"),
        0 => format!("{} of {}", shown.len(), plural(entries.len(), "run")),
        count => format!("{count} selected"),
    };
    // Every button acts on the ticked runs, or with none ticked on all that are shown.
    let chosen = if ticked.is_empty() { shown.clone() } else { Same::new(ticked) };
    let labelling = use_state(|| false);
    let (label, stop_labelling) = (labelling.setter(), labelling.setter());
    let remove = {
        let chosen = chosen.clone();
        move |_| {
            library::set_loaded(ids_of(&chosen), false);
            router::set_query("filter", "");
            notices::done(format!(
                "Took {} off this list. The library still has everything.",
                plural(chosen.len(), "run")
            ));
        }
    };
    let none = chosen.is_empty();

    html! {
        <div class="page runs">
            <div class="page-head">
                <h1>{"Runs"}</h1>
                <div class="row">
                    <input type="search" aria-label="Filter the runs" placeholder="Filter" value={filter}
                        oninput={|event: InputEvent| router::set_query("filter", field_value(&event))} />
                    <select aria-label="Group by" onchange={|event: Event| router::set_query("group", field_value(&event))}>
                        <option value="" selected={grouping.is_none()}>{"No groups"}</option>
                        for field in GROUPINGS {
                            <option value={field.name()} selected={grouping == Some(field)}>{format!("By {}", field.name())}</option>
                        }
                    </select>
                </div>
            </div>
            <totals::Totals entries={shown.clone()} />
            <check::CheckNotice entries={entries.clone()} />
            <section class="stack close" aria-label="Loaded runs">
                <div class="row spread runs-tools">
                    <span class="muted" role="status">{scope}</span>
                    <div class="row">
                        <button disabled={comparison.is_none()} title="Tick two runs to compare them"
                            onclick={move |_| comparison.iter().for_each(|href| router::go(href))}>{"Compare"}</button>
                        <button disabled={none} onclick={move |_| label.set(true)}>{Icon::Edit}{"Label"}</button>
                        <ExportButton what={Exported::Entries(chosen.clone())} />
                        <button disabled={none} class="quiet" onclick={remove}>{"Unload"}</button>
                    </div>
                </div>
                if shown.is_empty() {
                    <p class="card empty muted">{"No run matches the filter."}</p>
                } else {
                    <table::Table entries={shown.clone()} {grouping} selected={(*selected).clone()}
                        on_select={let selected = selected.setter(); move |ids| selected.set(Same::new(ids))} />
                }
            </section>
            <RatesAcrossRuns entries={shown.clone()} />
            if *labelling {
                <labels::LabelDialog entries={chosen} on_close={move |()| stop_labelling.set(false)} />
            }
        </div>
    }
}
