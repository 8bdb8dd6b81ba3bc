//! "Explain this score": the working, the points lost, what-ifs, and why a published figure differs.

use yew::prelude::*;

use super::figures::{choice_group, number_field, stat, toggle, two_decimals};
use super::{Dialog, Icon};
use crate::games::public;
use crate::run::{BaselineSource, Run};
use crate::score::{CardRun, Difference, GameScore, LevelScore, Losses, Rules, Scorecard, WhatIf};
use crate::score::{best_runs, difference, left_out, mean, published_total};
use crate::web::browser;
use crate::web::hooks::typed_into;
use crate::web::state::Same;

/// The largest count or baseline that can be tried.
const MOST_ACTIONS: u32 = 1_000_000;

#[derive(PartialEq, Properties)]
pub struct ExplainProps {
    /// One run, or the runs of a scorecard. Outlines will do.
    pub runs: Vec<Same<Run>>,
}

/// A button that opens the explanation.
#[component]
pub fn ExplainButton(props: &ExplainProps) -> Html {
    let open = use_state(|| false);
    let (show, hide) = (open.setter(), open.setter());
    html! {
        <>
            <button onclick={move |_| show.set(true)}>{Icon::Info}{"Explain this score"}</button>
            if *open {
                <Dialog title="Explain this score" wide=true on_close={move |()| hide.set(false)}>
                    <Explanation runs={props.runs.clone()} />
                </Dialog>
            }
        </>
    }
}

fn public_baselines(game_id: &str, source: BaselineSource) -> Option<Vec<u32>> {
    let baselines = match source {
        BaselineSource::PublicEarlier => public::earlier_baselines(game_id),
        _ => public::baselines(game_id),
    };
    baselines.filter(|baselines| baselines.source == source).map(|baselines| baselines.actions)
}

fn working(run: &Run, rules: &Rules) -> Option<GameScore> {
    rules.score(&run.counts(), &run.baselines.as_ref().filter(|_| !run.actions_only)?.actions)
}

/// The what-if in force, and the way to change it.
#[derive(Clone)]
struct Controls(UseStateHandle<WhatIf>);

impl Controls {
    fn change<T: 'static>(&self, change: impl Fn(&mut WhatIf, T) + 'static) -> Callback<T> {
        let state = self.0.clone();
        Callback::from(move |value| {
            let mut what_if = WhatIf::clone(&state);
            change(&mut what_if, value);
            state.set(what_if);
        })
    }

    fn view(&self, runs: &[Run]) -> Html {
        let WhatIf { rules, public, .. } = *self.0;
        let cap = |label, of: Rules| {
            toggle(label, rules.level_cap == of.level_cap, self.change(move |it, ()| it.rules.level_cap = of.level_cap))
        };
        let baselines = |label, source| {
            let choose = self.change(move |it, ()| {
                it.public = source;
                it.baselines.clear();
            });
            let mut games = runs.iter().filter_map(|run| run.setup.game_id.as_deref());
            let known = source.is_none_or(|source| games.any(|id| public_baselines(id, source).is_some()));
            known.then(|| toggle(label, public == source, choose))
        };
        let (current, earlier) = (Some(BaselineSource::Public), Some(BaselineSource::PublicEarlier));
        let sets = [baselines("Own", None), baselines("Current", current), baselines("Before April 2026", earlier)];
        let budget =
            |label, budget| toggle(label, rules.budget == budget, self.change(move |it, ()| it.rules.budget = budget));
        let budgets = [("None", None), ("10×", Some(10.0)), ("5×", Rules::LEADERBOARD.budget), ("2×", Some(2.0))];
        html! {
            <div class="what-ifs">
                {choice_group("Rules", Html::from_iter([cap("Current: cap 115", Rules::CURRENT), cap("Launch: cap 100", Rules::LAUNCH)]))}
                {choice_group("Action budget", budgets.into_iter().map(|(label, multiple)| budget(label, multiple)).collect())}
                if sets.iter().flatten().count() > 1 {
                    {choice_group("Baselines", sets.into_iter().flatten().collect())}
                }
            </div>
        }
    }
}

#[component]
fn Explanation(props: &ExplainProps) -> Html {
    let runs = use_memo(props.runs.clone(), |runs| {
        let counted = runs.iter().filter(|run| runs.len() == 1 || left_out(run).is_none());
        counted.map(|run| run.outline()).collect::<Vec<_>>()
    });
    let controls = Controls(use_state(WhatIf::default));
    let chosen = use_state(|| None);
    let what_if = &*controls.0;
    let tried = what_if.apply(&runs, public_baselines);

    let shown = if runs.len() == 1 { Some(0) } else { chosen.filter(|&index| index < runs.len()) };
    let total = |runs: &[Run], rules: &Rules| match shown {
        Some(index) => working(&runs[index], rules).map(|game| game.score),
        None => Scorecard::of(runs, rules).score,
    };
    let name = if shown.is_some() { "Score" } else { "Total" };
    let marked = !what_if.is_actual();
    let body = match shown {
        Some(index) => run_view(index, &tried[index], &controls),
        None => card_view(&tried, what_if, chosen.setter()),
    };
    let back = chosen.setter();
    html! {
        <div class={classes!("explain", "stack", marked.then_some("supposing"))}>
            if let Some(index) = shown.filter(|_| runs.len() > 1) {
                <div class="row">
                    <button class="small" onclick={move |_| back.set(None)}>{Icon::Left}{"All games"}</button>
                    <h3>{runs[index].setup.game_id.clone()}</h3>
                </div>
            }
            <div class="row spread">
                <dl class="stats">
                    {stat("", name, total(&runs, &Rules::CURRENT).map_or("no baseline".into(), |score| format!("{score:.2}")))}
                    {marked.then(|| stat("warn", "What if", two_decimals(total(&tried, &what_if.rules))))}
                </dl>
                <button class="small" hidden={!marked} onclick={controls.change(|it, _| *it = WhatIf::default())}>
                    {"Back to the real score"}
                </button>
            </div>
            if runs.iter().enumerate().any(|(index, run)| run.is_uncertain() && shown.is_none_or(|shown| shown == index)) {
                <p class="notice warn">{"A damaged log may have changed these counts, so the score is uncertain."}</p>
            }
            {body}
            {controls.view(&runs)}
            if shown.is_none_or(|index| Scorecard::of([&runs[index]], &Rules::CURRENT).score.is_some()) {
                <Published key={format!("{shown:?}")} runs={Same(runs.clone())} run={shown} />
            }
        </div>
    }
}

/// The 100 points, split into those earned and the two ways of losing them.
fn losses_view(Losses { slow, unfinished }: Losses, marked: bool) -> Html {
    let parts = [
        ("earned", "earned", 100.0 - slow - unfinished),
        ("slow", "lost to extra actions", slow),
        ("unfinished", "lost to unfinished levels", unfinished),
    ];
    html! {
        <figure class="losses">
            <div>{for parts.map(|(class, _, points)| html! { <i {class} style={format!("width:{points:.2}%")} /> })}</div>
            <figcaption>
                {marked.then(|| html! { <span class="badge warn">{"What if"}</span> })}
                {for parts.map(|(class, words, points)| html! { <span><i {class} />{format!("{:.2} {words}", points.abs())}</span> })}
            </figcaption>
        </figure>
    }
}

fn table(label: &'static str, headings: &[&'static str], rows: Vec<Vec<Html>>) -> Html {
    let row = |cells: Vec<Html>| html! { <tr>{for cells.into_iter().map(|cell| html! { <td>{cell}</td> })}</tr> };
    html! {
        <div class="scroll" tabindex="0" role="region" aria-label={label}>
            <table>
                <thead><tr>{for headings.iter().map(|heading| html! { <th>{*heading}</th> })}</tr></thead>
                <tbody>{for rows.into_iter().map(row)}</tbody>
            </table>
        </div>
    }
}

fn run_view(index: usize, run: &Run, controls: &Controls) -> Html {
    let (Some(game), Some(baselines)) = (&working(run, &controls.0.rules), &run.baselines) else {
        let why = CardRun::of(run, &Rules::CURRENT).message.unwrap_or_default();
        return html! { <p class="notice">{format!("There is no score to explain ({why}).")}</p> };
    };
    let counts = run.counts();
    let next = counts.skipped as usize + counts.finished.len();
    let row = |(place, level): (usize, &LevelScore)| {
        let name = |what| format!("{what} of level {}", level.level);
        let count = controls.change(move |it, actions| _ = it.counts.insert((index, place), actions));
        let baseline = controls.change(move |it, actions| _ = it.baselines.insert((index, place), actions));
        let sum = format!("100 × ({}/{})²", level.baseline, level.actions);
        let sum: Html = match level {
            LevelScore { stopped: true, .. } => "stopped by the budget".into(),
            LevelScore { finished: false, .. } if place == next => {
                let actions = level.actions.max(level.baseline);
                html! { <button class="small" onclick={count.reform(move |_| actions)}>{"What if it were finished?"}</button> }
            }
            LevelScore { finished: false, .. } => "not played".into(),
            _ if level.uncapped > level.score => format!("{sum} = {:.0}, capped", level.uncapped).into(),
            _ => sum.into(),
        };
        vec![
            level.level.into(),
            match counts.is_finished(place) {
                true => number_field(name("Actions"), Some(level.actions), 1..=MOST_ACTIONS, count),
                false => level.actions.into(),
            },
            number_field(name("Baseline"), Some(level.baseline), 1..=MOST_ACTIONS, baseline),
            format!("{:.2}", level.score).into(),
            format!("{}/{:.0}", level.level, game.total_weight).into(),
            two_decimals(Some(level.lost).filter(|&lost| lost > 0.0)).into(),
            sum,
        ]
    };
    let marked = !controls.0.is_actual();
    let mut verdict = format!(
        "{} weighted mean is {:.2} and the finished levels allow {:.2}, so the game scores {:.2}. ",
        if marked { "In this what-if, the" } else { "The" },
        game.weighted_mean,
        game.ceiling,
        game.score
    );
    match game.costliest_level() {
        Some((level, lost)) if level.finished => verdict += &format!("Level {} lost most: {lost:.2}.", level.level),
        Some((level, lost)) => verdict += &format!("Stopping on level {} lost most: {lost:.2}.", level.level),
        None => {}
    }
    let headings =
        ["Level", "Actions", "Baseline", if marked { "What if" } else { "Score" }, "Weight", "Lost", "Working"];
    html! {
        <>
            {losses_view(Losses::of(game), marked)}
            {table("Levels", &headings, game.levels.iter().enumerate().map(row).collect())}
            <p>{verdict}</p>
            <p class="muted small">
                {format!("Scored against {}. Change any count or baseline to see what if.", baselines.source.describe())}
            </p>
        </>
    }
}

/// Each game's best run, the costliest game first.
fn card_view(runs: &[Run], what_if: &WhatIf, choose: UseStateSetter<Option<usize>>) -> Html {
    let best = best_runs(runs, |run| CardRun::of(run, &what_if.rules).score).into_iter();
    let mut best: Vec<_> =
        best.filter_map(|(index, _)| Some((index, working(&runs[index], &what_if.rules)?))).collect();
    let marked = !what_if.is_actual();
    crate::sort::by(&mut best, |(_, a), (_, b)| a.score.total_cmp(&b.score));
    let mean_of = |part: fn(Losses) -> f64| mean(best.iter().map(|(_, game)| part(Losses::of(game))));
    let Some((slow, unfinished)) = mean_of(|it| it.slow).zip(mean_of(|it| it.unfinished)) else {
        return html! { <p class="notice">{"None of these games has human baselines, so there is no total."}</p> };
    };
    let row = |&(index, ref game): &(usize, GameScore)| {
        let (id, choose) = (runs[index].setup.game_id.as_deref().unwrap_or("unknown"), choose.clone());
        let finished = game.levels.iter().filter(|level| level.finished).count();
        vec![
            html! { <button class="small" onclick={move |_| choose.set(Some(index))}>{id}</button> },
            format!("{finished}/{}", game.levels.len()).into(),
            game.costliest_level().map_or("–".into(), |(level, _)| format!("level {}", level.level)).into(),
            format!("{:.2}", game.score).into(),
            format!("{:.2}", (100.0 - game.score) / best.len() as f64).into(),
        ]
    };
    let headings = ["Game", "Levels", "Lost most on", if marked { "What if" } else { "Best run" }, "Lost from total"];
    html! {
        <>
            {losses_view(Losses { slow, unfinished }, marked)}
            {table("Games", &headings, best.iter().map(row).collect())}
            <p class="muted small">
                {"The total is the mean of each game's best run, over the games that have human baselines. \
                  Pick a game for its working."}
            </p>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct PublishedProps {
    runs: Same<Vec<Run>>,
    /// The run in question, or `None` for the total.
    run: Option<usize>,
}

/// The figure that a run's own card gives, or any that the user types, beside ours.
#[component]
fn Published(PublishedProps { runs, run }: &PublishedProps) -> Html {
    let runs = run.map_or(&runs[..], |index| &runs[index..=index]);
    let own = published_total(runs);
    let typed = use_state(|| own.map(|score| format!("{score:.2}")).unwrap_or_default());
    let set: Vec<&str> = public::ids().filter(|_| run.is_none()).collect();
    let figure = browser::number(&typed.trim().trim_end_matches('%').replace(',', "."));
    let (class, words) = match figure.map(|figure| difference(figure, runs, &set, public_baselines)) {
        None => ("muted", "Type a figure from a card or a paper to see which rule gives it.".into()),
        Some(Difference::Same) => ("good", "That agrees with ours.".into()),
        Some(Difference::Explained(reasons)) => {
            ("", format!("That differs from ours because {}.", reasons.join("; and ")))
        }
        Some(Difference::Unexplained) => {
            ("warn", "No rule that we know gives that figure from these counts.".to_owned())
        }
    };
    html! {
        <div class="published">
            <label class="field">
                {"Published score"}
                <input class="number" inputmode="decimal" value={String::clone(&typed)} oninput={typed_into(&typed)} />
            </label>
            <p {class} role="status">{words}</p>
        </div>
    }
}
