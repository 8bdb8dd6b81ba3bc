//! One task: its examples, and either the attempts beside each answer or an editor to solve it in.

use super::{View, href_keeping, outcome_badge, use_view};
use crate::puzzles::{Grid, Marked, Task, mark};
use crate::web::prelude::*;
use crate::web::router::Query;

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub id: String,
}

#[component]
pub fn TaskPage(TaskProps { id }: &TaskProps) -> Html {
    use_title(id);
    let query = use_query();
    let view = use_view(&query);
    let all = href_keeping(Route::Puzzles, &query);
    let Some(task) = view.collection.tasks.get(id) else {
        return html! {
            <div class="page narrow empty">
                <h1>{format!("Task {id} is not open")}</h1>
                <p>{"Puzzle files stay open only until the page is closed or reloaded. Open its file again."}</p>
                <a class="button" href={all}>{"Go to Puzzles"}</a>
            </div>
        };
    };
    let can_solve = task.has_answers() && !task.train.is_empty();
    let solving = can_solve && query.get::<String>("view").map_or(view.run.is_none(), |name| name == "solve");
    let tab = |name: &'static str, label| {
        toggle(label, solving == (name == "solve"), Callback::from(move |()| router::set_query("view", name)))
    };
    let neighbour = |task: Option<(&String, &Task)>, icon: Icon, label: &'static str| {
        let href = href_keeping(Route::Puzzle { id: task?.0.clone() }, &query);
        Some(html! { <a class="button square" {href} aria-label={label} title={label}>{icon}</a> })
    };
    html! {
        <div class="page puzzles-page">
            <div class="page-head">
                <div class="row">
                    <a class="button quiet" href={all}>{Icon::Left}{"All tasks"}</a>
                    <h1>{id}</h1>
                    {view.result(id).filter(|_| !solving).and_then(outcome_badge)}
                </div>
                <div class="row">
                    <div class="segmented" role="group" aria-label="View" hidden={!can_solve}>
                        {tab("answers", "Answers")}{tab("solve", "Solve it yourself")}
                    </div>
                    {neighbour(view.filtered(&query).take_while(|(other, _)| *other < id).last(), Icon::Previous, "Previous task")}
                    {neighbour(view.filtered(&query).find(|(other, _)| *other > id), Icon::Next, "Next task")}
                </div>
            </div>
            if task.train.is_empty() {
                <p class="notice">{Icon::Info}{"Open the challenges file too, to see this task's examples and inputs."}</p>
            } else {
                {section("Examples".into(), examples_view(&task.train))}
            }
            {if solving { solve_view(task, &query) } else { attempts_view(&view, id, task) }}
        </div>
    }
}

fn section(title: String, content: Html) -> Html {
    html! { <section class="card stack"><h2>{title}</h2>{content}</section> }
}

fn solve_view(task: &Task, query: &Query) -> Html {
    let pairs = task.test.iter().filter_map(|test| test.input.clone().zip(test.output.clone()));
    let solved = pairs.clone().enumerate().filter(|(index, (_, answer))| attempts_made(query, *index).contains(answer));
    let solved = solved.count();
    let solver = |(index, (input, answer))| {
        section(format!("Test {}", index + 1), html! { <Solver {index} {input} {answer} /> })
    };
    html! {
        <>
            {for pairs.enumerate().map(solver)}
            <p class="muted">{format!("You have solved {solved} of {}.", task.test.len())}</p>
        </>
    }
}

fn attempts_view(view: &View, id: &str, task: &Task) -> Html {
    let attempts = view.submission().and_then(|submission| submission.tasks.get(id));
    let pairs = attempts.map(|attempts| mark(task, attempts, &mut drop)).unwrap_or_default();
    let tests = task.test.iter().enumerate().map(|(index, test)| {
        let marked = pairs.get(index).into_iter().flatten();
        let grids = html! {
            <div class="grids">
                {test.input.as_ref().map(|input| named_grid("Input", input))}
                {test.output.as_ref().map(|answer| named_grid("Answer", answer))}
                {for marked.map(|marked| attempt_view(marked, test.output.as_ref()))}
            </div>
        };
        section(format!("Test {}", index + 1), grids)
    });
    let notes = view.report().into_iter().flat_map(|report| &report.notes).filter(|note| note.task == id);
    let programs = attempts.into_iter().flat_map(|attempts| &attempts.programs).filter_map(|program| {
        let verdict = if program.solves(task) { "solves every pair" } else { "does not solve every pair" };
        Some(html! {
            <details class="card">
                <summary>{format!("Attempt {}'s program {verdict}", program.number)}</summary>
                <pre tabindex="0">{program.code.as_ref()?}</pre>
            </details>
        })
    });
    html! {
        <>
            {for tests}
            <div class="stack close">
                {for notes.map(|note| html! { <p class="notice warn">{Icon::Warning}{format!("Note: {}.", note.message)}</p> })}
            </div>
            {for programs}
        </>
    }
}

fn attempt_view(marked: &Marked, answer: Option<&Grid>) -> Html {
    let (class, verdict) = match (&marked.attempt.answer, answer) {
        (Err(_), _) => ("bad", "✗ malformed".into()),
        (_, None) => ("", "answer withheld".into()),
        _ if marked.right => ("good", "✓ right".into()),
        (Ok(grid), Some(answer)) => match grid.wrong_cells(answer) {
            Some(wrong) => ("bad", format!("✗ {} wrong", crate::board::count_cells(wrong.count()))),
            None => ("bad", format!("✗ wrong size, {}×{}", grid.width(), grid.height())),
        },
    };
    let (class, ignored) = if marked.counts { (class, "") } else { ("", ", not counted") };
    let caption = html! { <>{format!("Attempt {} ", marked.attempt.number)}<b {class}>{verdict}{ignored}</b></> };
    let content = match &marked.attempt.answer {
        Ok(grid) => html! { <GridView grid={grid.clone()} answer={answer.cloned()} /> },
        Err(flaw) => html! { <p class="no-grid">{format!("No grid: {flaw}.")}</p> },
    };
    captioned(caption, content)
}
