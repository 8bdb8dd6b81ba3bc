//! Lesson 9: solve a puzzle, then see pass@2 and cost over three tasks.

use super::{Dial, footnote, set};
use crate::puzzles::{self, ATTEMPTS_ALLOWED, samples};
use crate::web::prelude::*;
use crate::web::router::Query;

pub fn figure(query: &Query) -> Html {
    let tasks = samples::tasks();
    let task = &tasks[samples::FIRST];
    let (Some(input), Some(answer)) = (task.test[0].input.clone(), task.test[0].output.clone()) else {
        return Html::default();
    };
    let own: Vec<bool> = attempts_made(query, 0).iter().map(|grid| *grid == answer).collect();

    // A digit an attempt, 1 for right. The first output's two are the reader's own.
    let marks = query.get::<String>("marks").filter(|marks| marks.len() == samples::MARKS.len());
    let mut marks: Vec<bool> = marks.as_deref().unwrap_or(samples::MARKS).bytes().map(|mark| mark == b'1').collect();
    (0..ATTEMPTS_ALLOWED).for_each(|place| marks[place] = own.get(place) == Some(&true));
    let cents = Dial::read(query, "cents", 0..=500, 50);
    let dollars = f64::from(cents.value) / 100.0;
    let Ok(report) = puzzles::score(&tasks, &samples::submission(&tasks, marks.iter().copied(), dollars), None) else {
        return Html::default();
    };

    let mut places = 0..;
    let rows = report.task_results.iter().zip(1..).map(|(result, number): (_, u32)| {
        let mut attempt = |output: usize, attempt: usize| {
            let place = places.next().unwrap_or_default();
            let flipped = marks.iter().enumerate().map(|(at, &right)| if right == (at == place) { '0' } else { '1' });
            let flip = set("marks", flipped.collect::<String>());
            let readers = place < ATTEMPTS_ALLOWED;
            html! {
                <button aria-pressed={marks[place].to_string()} disabled={readers} onclick={flip.reform(drop)}
                    aria-label={format!("Task {number}, output {output}, attempt {attempt} is right")}>
                    {if marks[place] { "✓" } else if readers && place >= own.len() { "·" } else { "✗" }}
                </button>
            }
        };
        let outputs: Html = (1..=result.outputs)
            .map(|output| html! { <span>{attempt(output, 1)}{attempt(output, 2)}</span> })
            .collect();
        let name = if result.id == samples::FIRST { "Your task".into() } else { format!("Task {number}") };
        html! {
            <div>
                <p><b>{name}</b>{format!(" earns {}/{}", result.outputs_solved, result.outputs)}</p>
                {outputs}
            </div>
        }
    });
    html! {
        <>
            {examples_view(&task.train)}
            <Solver index=0 {input} {answer} />
            <hr />
            <div class="marks">{for rows}</div>
            <dl class="stats">
                {stat("headline", "pass@2, task mean", format!("{:.1}%", report.score))}
                {stat("", "Output mean", format!("{:.1}%", report.output_mean))}
                {stat("", "Whole tasks", format!("{:.1}%", report.whole_task))}
                {stat("", "Cost per task", format!("${}", two_decimals(report.cost_per_task)))}
            </dl>
            {cents.slider("Price of an attempt", format!("${dollars:.2}"))}
            {footnote("Each pair of marks is two attempts at one output. The puzzles are our own; the other two tasks' \
                       marks and the price are made up.", None)}
        </>
    }
}
