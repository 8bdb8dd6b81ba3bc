//! The sortable table.

use std::collections::HashSet;

use super::totals::{cost_text, other_totals};
use crate::games::folder_of;
use crate::run::{BaselineSource, Format, Run};
use crate::score::ranking::{Field, Group, Ranked, actions_before, group, rank};
use crate::score::{GameScore, left_out};
use crate::web::library::Entry;
use crate::web::prelude::*;

/// How many more rows each press of the button shows.
const PAGE: usize = 100;
/// A run with more levels than this gets no strip of them.
const MOST_LEVELS: usize = 30;

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub entries: Same<Vec<Entry>>,
    pub grouping: Option<Field>,
    pub selected: Same<HashSet<String>>,
    pub on_select: Callback<HashSet<String>>,
}

#[component]
pub fn Table(props: &TableProps) -> Html {
    let TableProps { entries, grouping, .. } = props;
    let query = use_query();
    let sort = query.get::<String>("sort").unwrap_or_default();
    let (field, reversed) = (Field::named(sort.trim_start_matches('-')).unwrap_or(Field::Lost), sort.starts_with('-'));
    let limit = use_state(|| PAGE);

    // An extra opening reset leaves an empty run on a scorecard, which would head the list for having lost it all.
    let runs = || entries.iter().map(|entry| &*entry.outline);
    let is_played = |run: &&Run| run.counts().actions() > 0;
    let played: HashSet<_> = runs().filter(is_played).map(|run| &run.setup.game_id).collect();
    let ranked = rank(
        runs().enumerate().filter(|(_, run)| is_played(run) || !played.contains(&run.setup.game_id)),
        field,
        reversed,
    );
    let (listed, hidden) = (ranked.len(), entries.len() - ranked.len());
    let has_values = |field: &Field| match field {
        Field::Tokens | Field::Cost => ranked.iter().any(|one| one.figure(*field).is_some()),
        Field::Model | Field::Harness | Field::Effort | Field::Set => {
            *grouping != Some(*field) && runs().any(|run| field.text(run).is_some())
        }
        _ => true,
    };
    let columns: Vec<Field> = Field::ALL.iter().map(|&(field, ..)| field).filter(has_values).collect();

    let heading = |&column: &Field| {
        let sorted = (column == field).then_some(if column.is_text() != reversed { "ascending" } else { "descending" });
        let next = format!("{}{}", if column == field && !reversed { "-" } else { "" }, column.name());
        html! {
            <th aria-sort={sorted} class={classes!(is_figure(column).then_some("num"), format!("of-{}", column.name()))}>
                <button onclick={move |_| router::set_query("sort", &next)}>{column.heading()}</button>
            </th>
        }
    };
    let rows = |ranked: &[Ranked], room: usize| {
        ranked.iter().take(room).map(|one| row(props, one, &columns)).collect::<Html>()
    };
    let all = tick(props, "Select all runs".into(), &ranked);
    let body = match grouping {
        None => html! { <tbody>{rows(&ranked, *limit)}</tbody> },
        Some(by) => {
            let groups = group(ranked, *by);
            // Every group gets a share of the rows, so that none is pushed out of sight by the first.
            let room = limit.div_ceil(groups.len());
            let section = |group: &Group| html! { <tbody>{group_row(props, group, *by, columns.len(), room)}{rows(&group.runs, room)}</tbody> };
            groups.iter().take(*limit).map(section).collect()
        }
    };
    html! {
        <>
            <div class="card flush scroll" tabindex="0" role="region" aria-label="Table of runs">
                <table class="runs-table">
                    <thead><tr><th class="tick">{all}</th>{for columns.iter().map(heading)}</tr></thead>
                    {body}
                </table>
            </div>
            <div class="row spread">
                if listed > *limit {
                    <button onclick={move |_| limit.set(*limit + PAGE)}>{"Show more"}</button>
                }
                if hidden > 0 {
                    <p class="muted small">{format!("Not listed: {} without any action.", plural(hidden, "run"))}</p>
                }
            </div>
        </>
    }
}

fn is_figure(field: Field) -> bool {
    !field.is_text() && !matches!(field, Field::Levels | Field::LevelLost)
}

/// A box that selects these runs.
fn tick(props: &TableProps, label: String, runs: &[Ranked]) -> Html {
    let ids: Vec<String> = runs.iter().map(|one| props.entries[one.index].id.clone()).collect();
    let (selected, checked) = (props.selected.clone(), ids.iter().all(|id| props.selected.contains(id)));
    let onchange = props.on_select.reform(move |_| {
        let own: HashSet<String> = ids.iter().cloned().collect();
        if checked { &*selected - &own } else { &*selected | &own }
    });
    html! { <label class="check"><input type="checkbox" aria-label={label} {checked} {onchange} /></label> }
}

fn group_row(props: &TableProps, Group { value, runs, card }: &Group, by: Field, columns: usize, room: usize) -> Html {
    let name = value.clone().unwrap_or_else(|| format!("No {}", by.name()));
    let listed = if runs.len() > room { format!(", {room} shown") } else { String::new() };
    let mut facts = vec![plural(runs.len(), "run") + &listed, plural(card.environments.len(), "game")];
    let others = other_totals(card)
        .filter(|_| by != Field::Game || card.mean_over_passes != card.score)
        .take(if by == Field::Game { 1 } else { 2 });
    facts.extend(others.map(|(name, _, score)| format!("{} {score:.2}", name.to_lowercase())));
    facts.extend(cost_text(runs.iter().map(|one| one.run)));
    let score = card.score.map_or("no baseline".into(), |score| {
        format!("{score:.2}{}", if card.uncertain { " (uncertain)" } else { "" })
    });
    html! {
        <tr class="group">
            <td class="tick">{tick(props, format!("Select the runs of {name}"), runs)}</td>
            <th scope="rowgroup" colspan={columns.to_string()}>
                <span class="summary"><b>{name}</b><span>{"score "}<b>{score}</b></span><span class="muted small">{facts.join(" · ")}</span></span>
            </th>
        </tr>
    }
}

fn row(props: &TableProps, one: &Ranked, columns: &[Field]) -> Html {
    let (entry, run) = (&props.entries[one.index], one.run);
    let figure = |field, text: fn(f64) -> String| html! { <td class={classes!("num", format!("of-{}", Field::name(field)))}>{one.figure(field).map_or("–".into(), text)}</td> };
    let cell = |&field: &Field| match field {
        Field::Game => html! { <th scope="row">{name(entry)}</th> },
        Field::Levels => {
            html! { <td><span class="levels"><span>{levels_text(run)}</span>{one.score.as_ref().map(strip)}</span></td> }
        }
        Field::Score if one.score.is_none() => html! { <td class="num muted">{score_text(run)}</td> },
        Field::Score => html! { <td class="num"><b>{score_text(run)}</b></td> },
        Field::Lost => figure(field, |lost| format!("{lost:.2}")),
        Field::LevelLost => html! { <td class="costliest">{costliest(entry, one)}</td> },
        Field::Actions | Field::Tokens => figure(field, |count| count.to_string()),
        Field::Cost => figure(field, |cost| format!("${cost:.2}")),
        label => html! { <td class="label" title={label.text(run).map(String::from)}>{label.text(run)}</td> },
    };
    html! {
        <tr key={entry.id.clone()} class={classes!(props.selected.contains(&entry.id).then_some("selected"))}>
            <td class="tick">{tick(props, format!("Select {}", library::title(run)), std::slice::from_ref(one))}</td>
            {for columns.iter().map(cell)}
        </tr>
    }
}

fn name(entry: &Entry) -> Html {
    let run = &entry.outline;
    let problem = run.problems.iter().find(|problem| problem.uncertain).or(run.problems.first());
    let game = run.labels.name.as_ref().and(run.setup.game_id.clone());
    let file = Some(run.source.file[folder_of(folder_of(&run.source.file)).len()..].to_owned())
        .filter(|file| !file.is_empty());
    let origin: Vec<String> = game
        .into_iter()
        .chain(run.source.pass.map(|pass| format!("pass {pass}")))
        .chain([run.source.format.name().into()])
        .chain(file)
        .collect();
    let baselines = run.baselines.as_ref().map(|baselines| baselines.source);
    html! {
        <>
            <span class="row">
                <a href={entry.href()}>{library::title(run)}</a>
                if run.setup.game_id.is_none() {
                    <span class="badge warn">{"game not named"}</span>
                }
                if let Some(why) = left_out(run) {
                    <span class="badge">{why}</span>
                }
                if baselines == Some(BaselineSource::PublicEarlier) {
                    <span class="badge">{"earlier baselines"}</span>
                }
                if let Some(problem) = problem {
                    <span class="badge warn" title={problem.to_string()}>{plural(run.problems.len(), "warning")}</span>
                }
                {run.verification.as_ref().map(verification_badge)}
            </span>
            <span class="origin" title={run.source.file.clone()}>{origin.join(" · ")}</span>
        </>
    }
}

/// A bar for each level, as high as its score.
fn strip(score: &GameScore) -> Html {
    let levels = score.levels.iter().filter(|_| score.levels.len() <= MOST_LEVELS);
    let bar = |level: &crate::score::LevelScore| {
        let outcome = if level.finished { format!("{:.2}", level.score) } else { "unfinished".into() };
        let title = format!("Level {}: {} actions against {}, {outcome}", level.level, level.actions, level.baseline);
        html! { <i {title} class={classes!(level.finished.then_some("done"))} style={format!("--share:{:.0}%", level.score.min(100.0))} /> }
    };
    html! { <span class="strip" aria-hidden="true">{for levels.map(bar)}</span> }
}

fn costliest(entry: &Entry, one: &Ranked) -> Html {
    let Some((level, lost)) = one.score.as_ref().and_then(GameScore::costliest_level) else { return Html::default() };
    let name = format!("Level {}", level.level);
    let first = actions_before(&one.counts, level.level as usize - 1).saturating_add(1);
    let how = match level.finished {
        true => format!("{} against {}", plural(level.actions as usize, "action"), level.baseline),
        false => format!("stopped after {}", plural(level.actions as usize, "action")),
    };
    html! {
        <>
            if one.run.source.format == Format::Scorecard {
                {name}
            } else {
                <a href={Route::Replay { id: entry.id.clone() }.href_with(&[("move", &first.to_string())])}>{name}</a>
            }
            {format!(" −{lost:.2}")}
            <span class="origin">{how}</span>
        </>
    }
}
