//! Puzzles: a submission's score, and its tasks by outcome.

mod task;

use std::cell::RefCell;
use std::rc::Rc;

pub use task::TaskPage;

use crate::games::name_of;
use crate::puzzles::{self, Collection, Outcome, Report, Submission, Task, TaskScore, Unscorable, samples};
use crate::run::Problem;
use crate::web::prelude::*;
use crate::web::router::Query;

/// Tasks drawn before the reader asks for more.
const PAGE: usize = 48;
/// Notes listed on the overview. Each task's own page has all of its notes.
const MOST_NOTES: usize = 200;
/// Each outcome's name in an address, its label, and its badge's class.
const OUTCOMES: [(Outcome, &str, &str, &str); 4] = [
    (Outcome::Solved, "solved", "Solved", "good"),
    (Outcome::Partial, "partial", "Partly solved", "warn"),
    (Outcome::Wrong, "wrong", "Wrong", "bad"),
    (Outcome::Missing, "missing", "Missing", ""),
];

thread_local! {
    /// The user's files. They stay on their disk, so nothing is stored here.
    static OPENED: Shared<Collection> = Shared::default();
    /// Files that came with them and could not be read.
    static UNREAD: RefCell<Vec<String>> = RefCell::default();
}

/// Adds puzzle files to those that are open, and gives the address that shows them, if there are any.
pub fn take_opened(files: Collection, problems: &[Problem]) -> Option<String> {
    if files.is_empty() {
        return None;
    }
    UNREAD.with_borrow_mut(|unread| unread.extend(problems.iter().map(|problem| problem.file.clone())));
    let newest = files.submissions.keys().next().cloned();
    OPENED.with(|opened| opened.update(|opened| opened.absorb(files)));
    Some(Route::Puzzles.href_with(newest.as_deref().map(|name| ("run", name)).as_slice()))
}

/// What is on show: the user's files, or the samples while there are none.
#[derive(PartialEq)]
struct View {
    collection: Same<Collection>,
    is_sample: bool,
    /// The name of the submission in question.
    run: Option<String>,
    report: Option<Result<Report, Unscorable>>,
}

impl View {
    fn new(opened: &Same<Collection>, run: Option<&String>, stated_cost: Option<f64>) -> Self {
        let is_sample = opened.is_empty();
        let collection = if is_sample { Same::new(samples::collection()) } else { opened.clone() };
        let named = run.and_then(|name| collection.submissions.get_key_value(name));
        let chosen = named.or(collection.submissions.first_key_value());
        let report = chosen.map(|(_, submission)| puzzles::score(&collection.tasks, submission, stated_cost));
        Self { run: chosen.map(|(name, _)| name.clone()), report, is_sample, collection }
    }

    fn submission(&self) -> Option<&Submission> {
        self.collection.submissions.get(self.run.as_ref()?)
    }

    fn report(&self) -> Option<&Report> {
        self.report.as_ref()?.as_ref().ok()
    }

    fn result(&self, id: &str) -> Option<&TaskScore> {
        let results = &self.report()?.task_results;
        results.binary_search_by(|result| result.id.as_str().cmp(id)).ok().map(|place| &results[place])
    }

    /// The tasks that the address's filter lets through.
    fn filtered(&self, query: &Query) -> impl Iterator<Item = (&String, &Task)> {
        let wanted: String = query.get("outcome").unwrap_or_default();
        let wanted = OUTCOMES.iter().find(|(_, name, ..)| *name == wanted && self.report().is_some());
        let passes =
            move |id: &str| wanted.is_none_or(|it| self.result(id).is_some_and(|result| result.outcome == it.0));
        self.collection.tasks.iter().filter(move |(id, _)| passes(id))
    }
}

#[hook]
fn use_view(query: &Query) -> Rc<View> {
    let cost = query.get::<String>("cost").and_then(|cost| browser::number(&cost)).filter(|cost| *cost >= 0.0);
    let key = (use_shared(&OPENED), query.get::<String>("run"), cost);
    use_memo(key, |(opened, run, cost)| View::new(opened, run.as_ref(), *cost))
}

/// An `href` that keeps the chosen submission, its cost and the filter.
fn href_keeping(route: Route, query: &Query) -> String {
    let kept = ["run", "cost", "outcome"].into_iter().filter_map(|name| Some((name, query.get::<String>(name)?)));
    let kept: Vec<_> = kept.collect();
    route.href_with(&kept.iter().map(|(name, value)| (*name, value.as_str())).collect::<Vec<_>>())
}

fn outcome_badge(result: &TaskScore) -> Option<Html> {
    let (outcome, _, label, class) = OUTCOMES.into_iter().find(|(outcome, ..)| *outcome == result.outcome)?;
    let words = if outcome == Outcome::Partial {
        format!("{} of {}", result.outputs_solved, result.outputs)
    } else {
        label.into()
    };
    Some(html! { <span class={classes!("badge", class)}>{words}</span> })
}

#[component]
pub fn Puzzles() -> Html {
    use_title("Puzzles");
    let query = use_query();
    let view = use_view(&query);
    let on_files = Callback::from(crate::web::opening::give_files);
    let close = |_| {
        UNREAD.take();
        OPENED.with(|opened| opened.set(Collection::default()));
        router::replace(&Route::Puzzles.href());
    };
    let solve_sample = Route::Puzzle { id: samples::FIRST.into() }.href_with(&[("view", "solve")]);
    let needed = match &view.report {
        _ if view.is_sample => None,
        None => Some("Open a Kaggle submission or a folder of results to score it, or pick a task to solve.".into()),
        Some(Err(why)) => Some(format!("Not scored yet: {why}. Open the tasks or solutions too.")),
        Some(Ok(_)) => None,
    };
    html! {
        <div class="page puzzles-page">
            <div class="page-head">
                <div class="stack close">
                    <h1>{"ARC-AGI-1 and -2"}</h1>
                    <p class="lead">
                        {"Open tasks and a solver's attempts to score pass@2: task files, Kaggle files, or result folders \
                          from arc-agi-benchmarking or arcgentica."}
                    </p>
                </div>
                <div class="row">
                    <FileButton class="primary" on_files={on_files.clone()}>{Icon::File}{"Open files"}</FileButton>
                    <FileButton folder=true {on_files}>{Icon::Folder}{"Open a folder"}</FileButton>
                    if view.is_sample {
                        <a class="button" href={solve_sample}>{Icon::Edit}{"Solve a puzzle"}</a>
                    } else {
                        <button onclick={close}>{"Close all"}</button>
                    }
                </div>
            </div>
            if let Some(needed) = needed {
                <p class="notice accent" role="status">{Icon::Info}{needed}</p>
            }
            {view.report().map(|report| report_view(&view, report, &query))}
            {tasks_view(&view, &query)}
        </div>
    }
}

fn report_view(view: &View, report: &Report, query: &Query) -> Html {
    let per_cent = |share: f64| format!("{share:.2}%");
    let option = |name: &String| html! { <option selected={Some(name) == view.run.as_ref()} value={name.clone()}>{name}</option> };
    let choose = |event: Event| {
        router::set_query("cost", "");
        router::set_query("run", field_value(&event));
    };
    let stated: Option<String> = query.get("cost");
    let problems = report.caveats().into_iter().chain(report.notes.iter().take(MOST_NOTES).map(ToString::to_string));
    let problems: Vec<String> = problems.collect();
    let unlisted = report.notes.len().saturating_sub(MOST_NOTES);
    // An unread file of a known task leaves that task missing, which is listed. Any other may have shrunk the set.
    let is_known =
        |path: &str| puzzles::task_id_in(name_of(path)).is_some_and(|id| view.collection.tasks.contains_key(id));
    let unread: Vec<String> =
        UNREAD.with_borrow(|unread| unread.iter().filter(|path| !is_known(path)).cloned().collect());
    html! {
        <section class="card stack" aria-label="Score">
            <div class="row spread">
                if view.collection.submissions.len() > 1 {
                    <select aria-label="Submission" onchange={choose}>{for view.collection.submissions.keys().map(option)}</select>
                } else {
                    <h2>{view.run.clone()}</h2>
                }
                <span class="muted">{report.describe_set()}</span>
            </div>
            <dl class="stats">
                {stat("headline", "pass@2, task mean", per_cent(report.score))}
                {stat("", "Output mean", per_cent(report.output_mean))}
                {stat("", "Whole tasks", per_cent(report.whole_task))}
                {report.one_program.map(|share| stat("", "One program solved all", per_cent(share)))}
                {stat("", "Cost per task", report.cost_per_task.map_or("–".into(), |cost| format!("${cost:.2}")))}
                {report.matching_cells_unofficial.map(|share| stat("muted", "Matching cells (unofficial)", per_cent(share)))}
            </dl>
            if let Some(first) = unread.first() {
                <p class="notice bad">
                    {format!("This score is uncertain: tasks may be lacking from the set. Files that could not be read: {}, \
                              the first being {first}.", unread.len())}
                </p>
            }
            if report.total_cost.is_none() || stated.is_some() {
                <label class="row muted">
                    {"These files give no cost. The whole run cost, in dollars:"}
                    <input class="number" inputmode="decimal" value={stated.unwrap_or_default()}
                        oninput={|event: InputEvent| router::set_query("cost", field_value(&event))} />
                </label>
            }
            if !problems.is_empty() {
                <details class="notice warn problems" open={problems.len() <= 5}>
                    <summary>{format!("{} to know about", problems.len() + unlisted)}</summary>
                    <ul tabindex="0">
                        {for problems.into_iter().map(|problem| html! { <li>{problem}</li> })}
                        <li hidden={unlisted == 0}>{format!("{unlisted} more are on their tasks' pages.")}</li>
                    </ul>
                </details>
            }
        </section>
    }
}

fn tasks_view(view: &View, query: &Query) -> Html {
    let wanted: String = query.get("outcome").unwrap_or_default();
    let filters = view.report().map(|report| {
        let filter = |name: &'static str, label: &str, count: usize| {
            toggle(
                &format!("{label} {count}"),
                name == wanted,
                Callback::from(move |()| router::set_query("outcome", name)),
            )
        };
        let count = |outcome| report.task_results.iter().filter(|result| result.outcome == outcome).count();
        html! {
            <div class="segmented" role="group" aria-label="Outcome">
                {filter("", "All", view.collection.tasks.len())}
                {for OUTCOMES.map(|(outcome, name, label, _)| filter(name, label, count(outcome)))}
            </div>
        }
    });
    let card = |(id, task): (&String, &Task)| {
        // An input, where there is one, so as to give no answer away.
        let picture = task.test.first().and_then(|test| test.input.clone().or(test.output.clone()));
        html! {
            <a class="card" key={id.as_str()} href={href_keeping(Route::Puzzle { id: id.clone() }, query)}>
                <div aria-hidden="true">{picture.map(|grid| html! { <GridView {grid} /> })}</div>
                <span class="mono">{id}</span>
                {view.result(id).and_then(outcome_badge)}
            </a>
        }
    };
    let (shown, matching) = (query.get("shown").unwrap_or(PAGE), view.filtered(query).count());
    html! {
        <section class="stack" aria-label="Tasks" hidden={view.collection.tasks.is_empty()}>
            <div class="row spread"><h2>{"Tasks"}</h2>{filters}</div>
            <div class="grid tasks">{for view.filtered(query).take(shown).map(card)}</div>
            <p class="muted" hidden={matching > 0}>{"No task has this outcome."}</p>
            if matching > shown {
                <button onclick={move |_| router::set_query("shown", shown + 4 * PAGE)}>
                    {format!("Show more of the {matching}")}
                </button>
            }
        </section>
    }
}
