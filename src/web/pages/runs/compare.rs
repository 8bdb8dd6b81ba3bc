//! Two runs side by side, level by level.

use crate::board::Action;
use crate::run::{BaselineSource, Counts, Run};
use crate::score::ranking::actions_before;
use crate::score::{GameScore, score_run};
use crate::web::prelude::*;
use crate::web::seen;

/// A log may claim any number of levels.
const MOST_LEVELS: usize = 200;
const SERIES: [(&str, &str); 2] = [("A", "first"), ("B", "second")];

#[derive(PartialEq, Properties)]
pub struct CompareProps {
    pub first: AttrValue,
    pub second: AttrValue,
}

#[derive(Clone, PartialEq)]
struct Side {
    id: String,
    run: Same<Run>,
    counts: Counts,
    score: Option<GameScore>,
}

impl Side {
    /// The number, in this side's own moves, of the move that is `step` moves into `level`, or of its last there.
    fn move_at(&self, level: usize, step: usize) -> Option<usize> {
        let number = actions_before(&self.counts, level).saturating_add(step.min(self.counts.on_level(level) as usize));
        number
            .checked_sub(self.run.number_in_whole(0))
            .filter(|&number| level < self.counts.levels_reached() && number <= self.run.moves.len())
    }

    fn href(&self, number: usize) -> String {
        Route::Replay { id: self.id.clone() }.href_with(&[("move", &self.run.number_in_whole(number).to_string())])
    }
}

#[component]
pub fn ComparePage(CompareProps { first, second }: &CompareProps) -> Html {
    use_title("Compare runs");
    let sides = use_load([first.to_string(), second.to_string()], |ids| async {
        let side = async |id: String| {
            let run = library::run(&id).await?;
            seen::mark_run(&run);
            Ok::<_, Failure>(Side { id, counts: run.counts(), score: score_run(&run), run: Same::new(run) })
        };
        let [first, second] = ids;
        Ok([side(first).await?, side(second).await?])
    });
    html! {
        <div class="page compare">
            <div class="page-head">
                <h1>{"Compare runs"}</h1>
                <a class="button quiet" href={Route::Runs.href()}>{Icon::Left}{"All runs"}</a>
            </div>
            {when_loaded(&sides, |sides| html! { <Comparison sides={sides.clone()} /> })}
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SidesProps {
    sides: Same<[Side; 2]>,
}

/// What the runs are measured against, and its name, if it is the same for both.
fn shared_baselines([a, b]: &[Side; 2]) -> Option<(&[u32], &'static str)> {
    let [first, second] = [a, b].map(|side| side.run.baselines.as_ref());
    let agree = first
        .zip(second)
        .map_or(a.run.setup.game_id == b.run.setup.game_id, |(first, second)| first.actions == second.actions);
    let baselines = first.or(second).filter(|_| agree)?;
    Some((&baselines.actions, if baselines.source == BaselineSource::Par { "Par" } else { "Human" }))
}

#[component]
fn Comparison(SidesProps { sides }: &SidesProps) -> Html {
    let query = use_query();
    let of_side = |side: &Side| side.score.as_ref().map_or(side.counts.levels_reached(), |score| score.levels.len());
    let levels = sides.iter().map(of_side).max().unwrap_or(0).clamp(1, MOST_LEVELS);
    let score_on = |side: &Side, level: usize| Some(side.score.as_ref()?.levels.get(level)?.score);
    let gap = |level: usize| Some(score_on(&sides[1], level)? - score_on(&sides[0], level)?);
    // Until one is chosen, the level shown is the one on which the runs differ most.
    let reached = (0..levels).filter(|&level| sides.iter().all(|side| level < side.counts.levels_reached()));
    let widest = reached.max_by_key(|&level| {
        (sides[0].counts.on_level(level).abs_diff(sides[1].counts.on_level(level)), levels - level)
    });
    let chosen = query
        .get::<usize>("level")
        .and_then(|level| level.checked_sub(1))
        .filter(|&level| level < levels)
        .or(widest)
        .unwrap_or(0);
    let baselines = shared_baselines(sides);

    let row = |level: usize| {
        let choose = move |_| {
            router::set_query("level", level + 1);
            router::set_query("step", "");
        };
        let cells = sides.iter().map(|side| {
            let known = level < side.counts.levels_reached() && !side.run.actions_only;
            let score = match score_on(side, level) {
                _ if !known => "–".into(),
                _ if !side.counts.is_finished(level) => "unfinished".into(),
                score => score.map_or("finished".into(), |score| format!("{score:.2}")),
            };
            html! { <><td class="num">if known {{side.counts.on_level(level)}} else {{"–"}}</td><td class="num">{score}</td></> }
        });
        html! {
            <tr aria-current={(level == chosen).then_some("true")}>
                <th scope="row"><button class="plain" aria-label={format!("Show level {}", level + 1)} onclick={choose}>{level + 1}</button></th>
                if let Some((actions, _)) = baselines {
                    <td class="num">{actions.get(level).copied()}</td>
                }
                {for cells}
                <td class="num">{gap(level).map(|gap| if gap.abs() < 0.005 { "0".into() } else { format!("{gap:+.2}").replace('-', "−") })}</td>
            </tr>
        }
    };
    html! {
        <>
            if sides[0].run.setup.game_id != sides[1].run.setup.game_id {
                <p class="notice warn">{Icon::Warning}{"These are runs of different games or versions, so their levels are not the same levels."}</p>
            } else if baselines.is_none() && sides[0].score.is_some() {
                <p class="notice warn">{Icon::Warning}{"These runs are scored against different baselines."}</p>
            }
            <div class="pair">{for sides.iter().zip(SERIES).map(|(side, series)| heading(side, series))}</div>
            <div class="pair wrapping">
                <section class="card" aria-label="Levels against actions">{chart(sides, levels)}</section>
                <div class="card flush scroll" tabindex="0" role="region" aria-label="Level by level">
                    <table>
                        <thead><tr>
                            <th>{"Level"}</th>
                            if let Some((_, name)) = baselines {
                                <th class="num">{name}</th>
                            }
                            for (letter, _) in SERIES {
                                <th class="num">{letter}{" actions"}</th><th class="num">{letter}{" score"}</th>
                            }
                            <th class="num">{"B − A"}</th>
                        </tr></thead>
                        <tbody>{for (0..levels).map(row)}</tbody>
                    </table>
                </div>
            </div>
            if sides.iter().any(|side| side.run.has_boards()) {
                <Boards sides={sides.clone()} level={chosen} step={query.get::<usize>("step").unwrap_or(0)} />
            }
        </>
    }
}

fn heading(Side { run, counts, id, .. }: &Side, (letter, class): (&'static str, &'static str)) -> Html {
    let labels = [&run.labels.model, &run.labels.harness, &run.labels.effort].into_iter().flatten().map(String::as_str);
    let mut origin: Vec<&str> =
        labels.chain([run.source.format.name(), &run.source.file]).filter(|text| !text.is_empty()).collect();
    origin.dedup();
    html! {
        <section class="card stack close">
            <h2 class="row"><span class={classes!("letter", class)}>{letter}</span><a href={Route::Replay { id: id.clone() }.href()}>{library::title(run)}</a></h2>
            <p class="origin" title={run.source.file.clone()}>{origin.join(" · ")}</p>
            <dl class="stats">
                {stat("", "Score", score_text(run))}
                {stat("", "Levels", levels_text(run))}
                {stat("", "Actions", counts.actions().to_string())}
                {counts.resets.map(|resets| stat("", "Resets", resets.to_string()))}
                {run.cost().map(|cost| stat("", "Cost", format!("${cost:.2}")))}
            </dl>
        </section>
    }
}

/// Levels finished against actions spent: along while a level is played, and up when it falls.
fn stairs(start: u32, finished: &[u32], unfinished: u32) -> Vec<Point> {
    let (mut at, mut points) = ((0.0, f64::from(start)), Vec::new());
    for &actions in finished.iter().take(MOST_LEVELS) {
        points.extend([at, (at.0 + f64::from(actions), at.1)]);
        at = (at.0 + f64::from(actions), at.1 + 1.0);
    }
    points.extend([at, (at.0 + f64::from(unfinished), at.1)]);
    points
}

fn chart(sides: &[Side; 2], levels: usize) -> Html {
    let baseline = shared_baselines(sides).map(|(actions, name)| (name, "third", "guide", stairs(0, actions, 0)));
    let known = sides.iter().zip(SERIES).filter(|(side, _)| !side.run.actions_only);
    let runs = known.map(|(Side { counts, .. }, (letter, class))| {
        (letter, class, "bold", stairs(counts.skipped, &counts.finished, counts.unfinished))
    });
    let lines: Vec<_> = baseline.into_iter().chain(runs).collect();
    let end = |points: &[Point]| points.last().copied().unwrap_or_default();
    let most = lines.iter().map(|(.., points)| end(points).0).fold(5.0, f64::max);
    let power = 10_u64.pow(((most / 5.0) as u64).ilog10()) as f64;
    let step =
        [1.0, 2.0, 5.0, 10.0].map(|times| times * power).into_iter().find(|step| most / step <= 6.0).unwrap_or(most);
    let ticks = (most / step).ceil() as u32;

    let mut plot = Plot::new((0.0, f64::from(ticks) * step), (0.0, levels as f64));
    plot.y_axis(
        "Levels finished",
        &(0..=levels).step_by(levels.div_ceil(10)).map(|level| level as f64).collect::<Vec<_>>(),
    );
    plot.x_axis("Actions", (0..=ticks).map(|tick| f64::from(tick) * step).map(|at| (at, format!("{at:.0}"))));
    for (_, series, weight, points) in &lines {
        plot.line(&format!("{series} {weight}"), points);
        plot.dot(series, end(points));
    }
    let described = lines
        .iter()
        .map(|(name, .., points)| format!("{name}: {:.0} levels in {:.0} actions", end(points).1, end(points).0));
    html! {
        <>
            {plot.view(described.collect::<Vec<_>>().join(". "), None)}
            <p class="legend">
                for (name, series, weight, _) in &lines {
                    <span class={classes!(*series, *weight)}>{*name}</span>
                }
            </p>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct BoardsProps {
    sides: Same<[Side; 2]>,
    /// From 0.
    level: usize,
    /// Moves into the level.
    step: usize,
}

/// Both runs' boards, the same number of moves into one level.
#[component]
fn Boards(BoardsProps { sides, level, step }: &BoardsProps) -> Html {
    let level = *level;
    let spent = sides.each_ref().map(|side| (side.counts.on_level(level) as usize).min(side.run.moves.len()));
    let (longest, step) = (spent[0].max(spent[1]), (*step).min(spent[0].max(spent[1])));
    let parting = use_memo((sides.clone(), level), |(sides, _)| {
        let [a, b] = sides.each_ref().map(|side| side.move_at(level, 0).map(|start| &side.run.moves[start..]));
        a?.iter()
            .zip(b?)
            .take(spent[0].min(spent[1]))
            .position(|(a, b)| a.action.zip(b.action).is_some_and(|(a, b)| a != b))
    });
    use_keys(move |event| {
        let next = match plain_key(event).as_str() {
            "ArrowLeft" => step.saturating_sub(1),
            "ArrowRight" => longest.min(step + 1),
            _ => return false,
        };
        router::set_query("step", next);
        true
    });
    let board = |(side, (letter, class)): (&Side, (&'static str, &'static str))| {
        let number = side.move_at(level, step);
        let action = number.and_then(|number| side.run.get(number)?.action).filter(|_| step > 0);
        let is_past = step > side.counts.on_level(level) as usize;
        html! {
            <div class="stack close">
                <p class="row">
                    <span class={classes!("letter", class)}>{letter}</span>
                    if let Some(number) = number {
                        <a href={side.href(number)}>{format!("Move {}", side.run.number_in_whole(number))}</a>
                        <span class="muted">
                            if is_past {{if side.counts.is_finished(level) { "finished the level" } else { "stopped" }}} else {{action.map(action_label)}}
                        </span>
                    }
                </p>
                if let Some(board) = number.and_then(|number| side.run.settled(number)) {
                    <BoardView {board} label={format!("Board of run {letter}")}>
                        if let Some(Action::Click { x, y }) = action.filter(|_| !is_past) {
                            {overlay::click_ring((x, y))}
                        }
                    </BoardView>
                } else {
                    <p class="empty muted">{if level < side.counts.levels_reached() { "No board is logged here." } else { "It did not reach this level." }}</p>
                }
            </div>
        }
    };
    html! {
        <section class="card stack" aria-label="Boards">
            <div class="row spread">
                <h2>{format!("Level {}, after {step} of {longest} moves", level + 1)}</h2>
                if let Some(index) = *parting {
                    <button class="small" onclick={move |_| router::set_query("step", index + 1)}>{"First different action"}</button>
                }
            </div>
            <input type="range" aria-label="Moves into the level" min="0" max={longest.to_string()} value={step.to_string()}
                oninput={|event: InputEvent| router::set_query("step", field_value(&event))} />
            <div class="pair boards">{for sides.iter().zip(SERIES).map(board)}</div>
        </section>
    }
}
