//! The step records of arc-agi-3-benchmarking: a file for each action, with what the model said but no board.

use std::io;

use serde::Deserialize;
use serde_json::Value;

use super::log::Log;
use super::text::{ActionId, parse_time};
use super::window::Window;
use crate::board::Action;
use crate::run::{Move, Problem, Run};

#[derive(Deserialize)]
struct Step {
    step: u32,
    timestamp: Option<String>,
    model: Option<String>,
    assistant_response: Option<String>,
    reasoning: Option<String>,
    parsed_action: Value,
    #[serde(default)]
    usage: Value,
}

/// Gives a run of one move, with the step's number as its pass, for [`assemble`] to put with the others.
pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.each_record(window, |log, record| {
        let step: Step = record.parse()?;
        let action = &step.parsed_action;
        let id =
            ActionId::deserialize(action.get("action").unwrap_or(action)).map_err(|_| "this step names no action")?;
        let said: Vec<String> = step.reasoning.into_iter().chain(step.assistant_response).collect();
        let mut run = log.header.header();
        (run.actions_only, run.source.pass, run.labels.model) = (true, Some(step.step), step.model);
        run.moves.push(Move {
            action: id.at(i32::deserialize(&action["x"]).ok(), i32::deserialize(&action["y"]).ok()),
            time: step.timestamp.as_deref().and_then(parse_time),
            reasoning: log.text(&said.join("\n\n")),
            tokens: step.usage["total_tokens"].as_u64(),
            cost: step.usage["cost"].as_f64(),
            ..Move::default()
        });
        log.push(run);
        // Steps are not runs, and a long run has more of them than there may be runs.
        log.uncount_run();
        Ok(())
    })
    .await
}

/// The run that the steps of one folder make.
pub fn assemble(mut steps: Vec<Run>) -> Option<Run> {
    crate::sort::by_key(&mut steps, |step| step.source.pass);
    steps.dedup_by_key(|step| step.source.pass);
    let mut run = steps.first()?.header();
    run.source.pass = None;
    run.problems.clear();
    let mut expected = 1;
    for step in steps {
        let number = u64::from(step.source.pass.unwrap_or(0));
        if number > expected {
            let missing = Problem::new(
                &step.source.file,
                format!("the records of steps {expected} to {} are missing", number - 1),
            );
            run.problems.push(Problem { uncertain: true, ..missing });
            run.moves.resize(run.moves.len() + usize::from(number - expected == 1), Move::default());
        }
        expected = number + 1;
        run.problems.extend(step.problems);
        run.moves.extend(step.moves);
    }
    if run.moves.first().is_some_and(|first| first.action == Some(Action::Reset)) {
        run.started = run.moves.remove(0).time;
    }
    Some(run)
}
