//! A run's score, with its working.

use yew::prelude::*;

use crate::run::{BaselineSource, Run};
use crate::score::{CardRun, Rules, score_run};
use crate::web::state::Same;

fn is_par(run: &Run) -> bool {
    run.baselines.as_ref().is_some_and(|baselines| baselines.source == BaselineSource::Par)
}

/// The score in a few words, such as `94.20` or `no baseline`.
pub fn score_text(run: &Run) -> String {
    let Some(scored) = score_run(run) else { return if run.actions_only { "not known" } else { "no baseline" }.into() };
    let par = if is_par(run) { " against par" } else { "" };
    format!("{:.2}{par}{}", scored.score, if run.is_uncertain() { " (uncertain)" } else { "" })
}

/// Levels finished, such as `3/7`.
pub fn levels_text(run: &Run) -> String {
    let done = if run.actions_only { "?".into() } else { run.counts().levels_done().to_string() };
    run.win_levels.map_or_else(|| done.clone(), |levels| format!("{done}/{levels}"))
}

#[derive(PartialEq, Properties)]
pub struct ScoreTableProps {
    pub run: Same<Run>,
    /// The level to mark, from 0.
    #[prop_or_default]
    pub current: Option<u32>,
    /// For play: a level's baseline would hint at its solution, so it is kept back until the level is finished.
    #[prop_or_default]
    pub in_play: bool,
    /// Makes each level that was reached a button.
    #[prop_or_default]
    pub on_level: Option<Callback<u32>>,
}

/// A log may claim any number of levels.
const MOST_ROWS: usize = 200;

#[component]
pub fn ScoreTable(props: &ScoreTableProps) -> Html {
    let run = &props.run;
    let counted = use_memo(run.clone(), |run| (run.counts(), score_run(run), CardRun::of(run, &Rules::CURRENT)));
    let (counts, scored, card) = &*counted;
    let levels = scored.as_ref().map_or(counts.levels_reached(), |scored| scored.levels.len());
    let row = |index: usize| {
        let level = index as u32;
        let (finished, reached) = (counts.is_finished(index), index < counts.levels_reached());
        let line = scored.as_ref().map(|scored| &scored.levels[index]);
        html! {
            <tr aria-current={(props.current == Some(level)).then_some("true")} class={classes!((!reached).then_some("muted"))}>
                <th scope="row">
                    if let Some(on_level) = props.on_level.as_ref().filter(|_| reached) {
                        <button class="plain" aria-label={format!("Go to level {}", level + 1)}
                            onclick={on_level.reform(move |_| level)}>{level + 1}</button>
                    } else {
                        {level + 1}
                    }
                </th>
                <td class="num">if reached {{counts.on_level(index)}} else {{"–"}}</td>
                if let Some(line) = line {
                    <td class="num">if finished || !props.in_play {{line.baseline}} else {{"–"}}</td>
                    <td class="num" title={finished.then(|| format!("100 × ({} / {})² = {:.2}", line.baseline, line.actions, line.uncapped))}>
                        if finished || !props.in_play {{format!("{:.2}", line.score)}} else {{"–"}}
                    </td>
                } else {
                    <td class="num">if finished {{"finished"}} else {{"–"}}</td>
                }
            </tr>
        }
    };
    let against = if is_par(run) { "par" } else { "human" };
    html! {
        <div class="score stack close">
            if !run.actions_only {
                <table>
                    <thead><tr>
                        <th>{"Level"}</th>
                        <th class="num">{"Actions"}</th>
                        if scored.is_some() {
                            <th class="num capital">{against}</th>
                            <th class="num">{"Score"}</th>
                        } else {
                            <th class="num">{"Outcome"}</th>
                        }
                    </tr></thead>
                    <tbody>{for (0..levels.min(MOST_ROWS)).map(row)}</tbody>
                </table>
            }
            if let Some((scored, baselines)) = scored.as_ref().zip(run.baselines.as_ref()) {
                <p class="working">
                    {format!("A finished level scores 100 × ({against} ÷ actions)², at most {}. ", Rules::CURRENT.level_cap)}
                    {format!("Weighted by level number, the mean is {:.2}", scored.weighted_mean)}
                    if scored.weighted_mean - scored.ceiling >= 0.005 {
                        {format!(", but the finished levels allow only {:.2}", scored.ceiling)}
                    }
                    {format!(". Scored against {}.", baselines.source.describe())}
                    if let Some(published) = card.published_score.filter(|published| (published - scored.score).abs() >= 0.005) {
                        {format!(" Its own scorecard says {published:.2}.")}
                    }
                </p>
            } else {
                <p class="working">{format!("No score: {}.", card.message.as_deref().unwrap_or("no baseline"))}</p>
            }
        </div>
    }
}
