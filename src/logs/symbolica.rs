//! The visualizer logs of Symbolica's Arcgentica, in which an orchestrator hands the game to sub-agents.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::log::Log;
use super::records::Record;
use super::text::{ActionId, from_seconds, offered, without_keys};
use super::window::Window;
use crate::board::State;
use crate::run::{Agent, Move};

/// The fields of every kind of row that matter here.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(rename = "type")]
    kind: String,
    ts: Option<f64>,
    game_id: Option<String>,
    agent_id: Option<&'a RawValue>,
    parent_id: Option<&'a RawValue>,
    prompt: Option<String>,
    result: Option<String>,
    role: Option<String>,
    content: Option<String>,
    chunk_type: Option<String>,
    total_tokens: Option<u64>,
    action: Option<ActionId>,
    click_x: Option<i32>,
    click_y: Option<i32>,
    level: Option<u32>,
    win_levels: Option<u32>,
    state: Option<State>,
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
    available_actions: Option<Vec<ActionId>>,
}

/// What an agent has said since it last moved, and before that.
#[derive(Default)]
struct Speech {
    fresh: String,
    last_type: Option<String>,
    reasoning: Option<Arc<str>>,
}

#[derive(Default)]
struct Reader {
    agents: Vec<Agent>,
    speech: Vec<Speech>,
    indices: HashMap<String, usize>,
    /// A step does not name its agent. It is put down to the last one heard from, whose code is what is running.
    active: Option<usize>,
    tokens: u64,
    /// How many runs have their agents already.
    done: usize,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.header.labels.harness = Some("Arcgentica".into());
    let mut reader = Reader::default();
    let read = log.each_record(window, |log, record| reader.event(log, record)).await;
    reader.hand_over(log);
    read.and(log.check_limits())
}

impl Reader {
    fn hand_over(&mut self, log: &mut Log) {
        let weight: usize =
            self.agents.iter().map(|agent| size_of_val(agent) + agent.task.len() + agent.result.len()).sum();
        log.charge(weight.saturating_mul(log.runs.len() - self.done));
        if log.check_limits().is_ok() {
            log.runs[self.done..].iter_mut().for_each(|run| run.agents = self.agents.clone());
        }
        *self = Self { done: log.runs.len(), ..Self::default() };
    }

    fn agent(&mut self, log: &mut Log, event: &Event) -> Option<usize> {
        let id = event.agent_id?.get().trim_matches('"');
        let index = *self.indices.entry(id.into()).or_insert(self.agents.len());
        if index == self.agents.len() {
            log.charge(size_of::<(Agent, Speech)>());
            self.agents.push(Agent { name: format!("Agent {id}"), ..Agent::default() });
            self.speech.push(Speech::default());
        }
        // An agent is spawned before its parent is known, which its first call then names.
        let parent = event
            .parent_id
            .and_then(|id| self.indices.get(id.get().trim_matches('"')))
            .filter(|&&parent| parent < index);
        self.agents[index].parent = self.agents[index].parent.or(parent.map(|&parent| parent as u32));
        Some(index)
    }

    fn event(&mut self, log: &mut Log, record: &Record) -> Result<(), String> {
        let event: Event = record.parse()?;
        let agent = self.agent(log, &event);
        let kept = |text: Option<String>| without_keys(&text.unwrap_or_default()).into_owned();
        log.charge(
            [&event.prompt, &event.result, &event.content].iter().flat_map(|text| text.as_ref()).map(String::len).sum(),
        );
        match (event.kind.as_str(), agent) {
            ("init", _) => {
                self.hand_over(log);
                log.close();
                log.header.setup.game_id = event.game_id;
            }
            ("agent_call_enter", Some(index)) => {
                self.active = agent;
                if self.agents[index].task.is_empty() {
                    self.agents[index].task = kept(event.prompt);
                }
            }
            ("agent_call_exit", Some(index)) => {
                self.agents[index].result = kept(event.result);
                self.active = self.agents[index].parent.map(|parent| parent as usize);
            }
            ("agent_chunk", Some(index)) => {
                let is_own = !matches!(event.role.as_deref(), Some("user" | "system"));
                if is_own && event.chunk_type.as_deref() != Some("usage") {
                    let speech = &mut self.speech[index];
                    let gap = if speech.last_type == event.chunk_type { "" } else { "\n\n" };
                    speech.fresh.extend([gap, &event.content.unwrap_or_default()]);
                    (speech.last_type, self.active) = (event.chunk_type, agent);
                }
            }
            // A running total, written just after the step that it covers.
            ("usage_summary", _) => {
                let total = event.total_tokens.unwrap_or(0).max(self.tokens);
                if let Some(played) = log.last_move() {
                    played.tokens =
                        Some(played.tokens.unwrap_or(0) + (total - std::mem::replace(&mut self.tokens, total)));
                }
            }
            ("game_action", _) => self.action(log, record, event)?,
            _ => {}
        }
        Ok(())
    }

    fn action(&mut self, log: &mut Log, record: &Record, event: Event) -> Result<(), String> {
        let ((action, state), levels_done) =
            event.action.zip(event.state).zip(event.level).ok_or("this step lacks its action, state or level")?;
        let reasoning = self.active.and_then(|index| {
            let speech = &mut self.speech[index];
            speech.reasoning = log.text(&std::mem::take(&mut speech.fresh)).or(speech.reasoning.take());
            speech.reasoning.clone()
        });
        let step = Move {
            action: action.at(event.click_x, event.click_y),
            state,
            levels_done,
            available: offered(event.available_actions),
            time: event.ts.map(from_seconds),
            reasoning,
            agent: self.active.map(|index| index as u32),
            ..Move::default()
        };
        log.header.win_levels = event.win_levels.filter(|&levels| levels > 0).or(log.header.win_levels);
        let boards = log.boards(record, event.grid);
        log.step(step, boards, false);
        Ok(())
    }
}
