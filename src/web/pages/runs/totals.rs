//! The scorecard of the runs that are shown.

use std::collections::{BTreeSet, HashMap};

use super::EntriesProps;
use crate::games::public;
use crate::run::{BaselineSource, Run};
use crate::score::{Rules, Scorecard, left_out};
use crate::web::prelude::*;

/// How many games that have no score are named.
const NAMED: usize = 6;

/// The figures that other ways of counting give, with their names and meanings, where they are not the official one.
pub fn other_totals(card: &Scorecard) -> impl Iterator<Item = (&'static str, &'static str, f64)> {
    let others = [
        ("Mean over passes", "Each game's runs averaged, instead of its best run", card.mean_over_passes),
        (
            "Over all 25 public games",
            "Each public game that was not played counts as 0",
            card.score_over(public::ids()),
        ),
    ];
    let total = card.score;
    others.into_iter().filter_map(move |(name, meaning, score)| {
        Some((name, meaning, score.filter(|score| total.is_some_and(|total| (score - total).abs() >= 0.005))?))
    })
}

/// What these runs cost, if any has a cost, saying so where some have none.
pub fn cost_text<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> Option<String> {
    let known = runs.clone().filter_map(Run::cost).reduce(|sum, cost| sum + cost)?;
    Some(format!("{}${known:.2}", if runs.clone().all(|run| run.cost().is_some()) { "" } else { "≥ " }))
}

#[component]
pub fn Totals(EntriesProps { entries }: &EntriesProps) -> Html {
    let runs = entries.iter().map(|entry| &*entry.outline);
    let counting = runs.clone().filter(|run| left_out(run).is_none());
    let card = Scorecard::of(runs.clone(), &Rules::CURRENT);
    let sources: BTreeSet<BaselineSource> = counting
        .clone()
        .filter(|run| !run.actions_only)
        .filter_map(|run| Some(run.baselines.as_ref()?.source))
        .collect();
    let sources: Vec<&str> =
        sources.into_iter().filter(|&source| source != BaselineSource::Par).map(BaselineSource::describe).collect();
    // A card knows only the levels that were reached of a game that has no baselines.
    let mut levels: HashMap<&str, u32> =
        card.environments.iter().map(|game| (game.id.as_str(), game.level_count)).collect();
    for (id, count) in counting.clone().filter_map(|run| run.setup.game_id.as_deref().zip(run.win_levels)) {
        levels.entry(id).and_modify(|known| *known = count.max(*known));
    }
    let mut notes = Vec::new();
    if card.score.is_some() {
        let games = plural(card.environments.len() - card.unscored.len(), "game");
        notes.push(format!(
            "The official score takes each game's best run, over {games}. Scored against {}.",
            sources.join("; ")
        ));
    }
    if !card.unscored.is_empty() {
        let more =
            card.unscored.len().checked_sub(NAMED).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
        let named = card.unscored[..card.unscored.len().min(NAMED)].join(", ");
        notes.push(format!("Left out for want of a human baseline or of levels: {named}{}.", more.unwrap_or_default()));
    }
    if counting.clone().count() < entries.len() {
        notes.push("Practice runs and parts of runs do not count.".into());
    }
    html! {
        <section class="card stack runs-totals" aria-label="Scorecard">
            <div class="row spread">
                <dl class="stats">
                    <div class="headline">
                        <dt>{"Official score"}</dt>
                        <dd>
                            {card.score.map_or("no baseline".into(), |score| format!("{score:.2}"))}
                            if card.uncertain { {" "}<span class="badge warn">{"uncertain"}</span> }
                        </dd>
                    </div>
                    for (name, meaning, score) in other_totals(&card) {
                        <div title={meaning}><dt>{name}</dt><dd>{format!("{score:.2}")}</dd></div>
                    }
                    <div><dt>{"Games won"}</dt><dd>{card.total_environments_completed}<small>{format!(" of {}", card.total_environments)}</small></dd></div>
                    <div><dt>{"Levels"}</dt><dd>{card.total_levels_completed}<small>{format!(" of {}", levels.values().map(|&levels| u64::from(levels)).sum::<u64>())}</small></dd></div>
                    {stat("", "Actions", card.total_actions.to_string())}
                    {cost_text(counting).map(|cost| stat("", "Cost", cost))}
                </dl>
                if card.score.is_some() {
                    <ExplainButton runs={entries.iter().map(|entry| entry.outline.clone()).collect::<Vec<_>>()} />
                }
            </div>
            if !notes.is_empty() {
                <p class="muted small">{notes.join(" ")}</p>
            }
        </section>
    }
}
