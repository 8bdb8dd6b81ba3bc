//! What is known of the run as a whole: its source, its cost, its faults and its agents.

use super::Position;
use crate::run::Run;
use crate::web::prelude::*;

const MOST_PROBLEMS: usize = 100;

#[derive(PartialEq, Properties)]
pub struct RunProps {
    pub run: Same<Run>,
}

/// Such as `0.4 s`, `12 min 5 s` or `3 h 20 min`.
pub fn duration_text(milliseconds: i64) -> String {
    match milliseconds / 1000 {
        ..60 => format!("{:.1} s", milliseconds as f64 / 1000.0),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
    }
}

#[component]
pub fn About(RunProps { run }: &RunProps) -> Html {
    let (counts, labels) = (run.counts(), &run.labels);
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let facts = [
        ("Game", run.setup.game_id.clone()),
        ("Model", labels.model.clone()),
        ("Harness", labels.harness.clone()),
        ("Effort", labels.effort.clone()),
        ("Resets", counts.resets.map(|resets| resets.to_string())),
        ("Deaths", counts.deaths.map(|deaths| deaths.to_string())),
        ("Tokens", run.tokens().map(|tokens| tokens.to_string())),
        ("Cost", run.cost().map(|cost| format!("${cost:.2}"))),
        ("Time", run.duration().map(duration_text)),
        ("Started", run.started.map(browser::local_time)),
        ("Seed", (run.setup.seed != 0).then(|| run.setup.seed.to_string())),
        ("Format", Some(run.source.format.name().into())),
        ("File", filled(run.source.file.clone())),
        ("Joined", filled(run.source.joined.iter().take(8).cloned().collect::<Vec<_>>().join("\n"))),
        ("Notes", filled(run.notes.clone())),
    ];
    html! {
        <section class="card stack close" aria-label="About this run">
            <h2 class="eyebrow">{"About this run"}</h2>
            <dl class="facts">
                for (name, value) in facts.into_iter().filter_map(|(name, value)| Some((name, value?))) {
                    <dt>{name}</dt><dd>{value}</dd>
                }
            </dl>
        </section>
    }
}

#[component]
pub fn Problems(RunProps { run }: &RunProps) -> Html {
    let Some((first, rest)) = run.problems.split_first() else { return Html::default() };
    html! {
        <div class="notice warn">
            {Icon::Warning}
            <div class="failure">
                <p>{first.to_string()}{run.is_uncertain().then_some(" — the score may have changed, and is marked as uncertain.")}</p>
                if !rest.is_empty() {
                    <details>
                        <summary>{format!("{} more", rest.len())}</summary>
                        {for rest.iter().take(MOST_PROBLEMS).map(|problem| html! { <p>{problem.to_string()}</p> })}
                    </details>
                }
            </div>
        </div>
    }
}

/// The tree of sub-agents, where the log has one.
#[component]
pub fn Agents(RunProps { run }: &RunProps) -> Html {
    if run.agents.is_empty() {
        return Html::default();
    }
    let mut children = vec![Vec::new(); run.agents.len() + 1];
    for (index, agent) in run.agents.iter().enumerate() {
        children[agent
            .parent
            .map(|parent| parent as usize)
            .filter(|&parent| parent < index)
            .map_or(0, |parent| parent + 1)]
        .push(index);
    }
    let mut made = vec![(0, 0); run.agents.len()];
    for (number, played) in (1..run.moves.len() + 1).zip(&run.moves).rev() {
        if let Some((count, first)) = played.agent.and_then(|agent| made.get_mut(agent as usize)) {
            (*count, *first) = (*count + 1, number);
        }
    }
    let mut pending: Vec<(usize, usize)> = children[0].iter().rev().map(|&index| (index, 0)).collect();
    let rows = std::iter::from_fn(|| {
        let (index, depth) = pending.pop()?;
        pending.extend(children[index + 1].iter().rev().map(|&child| (child, depth + 1)));
        let (agent, (count, first), run) = (&run.agents[index], made[index], run.clone());
        Some(html! {
            <details style={format!("margin-left:{}rem", depth.min(8))}>
                <summary>{&agent.name}<span class="muted">{format!(" · {count} moves")}</span></summary>
                <div class="stack close">
                    if count > 0 {
                        <p><button class="small" onclick={move |_| Position::go(&run, first)}>{"Go to its first move"}</button></p>
                    }
                    for (name, text) in [("Task", &agent.task), ("Result", &agent.result)] {
                        if !text.is_empty() {
                            <p class="verbatim"><b>{name}{": "}</b>{text}</p>
                        }
                    }
                </div>
            </details>
        })
    });
    html! { <section class="card stack close agents"><h2>{"Agents"}</h2>{for rows}</section> }
}
