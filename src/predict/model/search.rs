//! Searches a world model for the fewest actions that finish a level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::machine::{Machine, breach};
use super::rules::Answer;
use super::{Contract, GRID, Model, ModelSource, STATE, SearchOptions, SearchOutcome, SearchReport};
use crate::board::{Action, Board, Object, State};
use crate::engine::GameError;
use crate::predict::parse_action_token;
use crate::python::{PyResult, Value};
use crate::run::{BoardId, Boards, Run};

/// The most states that a search holds, whatever it is asked: each takes a few hundred bytes here.
const MOST_STATES: usize = 2_000_000;

/// A state that the search has reached. The model's own value for node `n` is in the machine's slot `slot(n)`.
struct Node {
    parent: usize,
    action: Action,
    cost: u32,
    key: u64,
    /// A Schema model's board.
    board: Option<BoardId>,
    /// A Schema model's flags said that the level is finished.
    finishes: bool,
}

fn slot(node: usize) -> usize {
    GRID + 1 + node
}

struct Search {
    machine: Machine,
    use_heuristic: bool,
    /// What to try in a Schema model.
    actions: Vec<Action>,
    nodes: Vec<Node>,
    boards: Boards,
    /// The least cost at which each key has been reached.
    best: HashMap<u64, u32>,
    /// Nodes by estimated total cost, in thousandths of an action, and then by age.
    frontier: BinaryHeap<Reverse<(i64, usize)>>,
}

/// Searches from the board after move `number`. `go_on` hears the count of states expanded, and says whether there is
/// time for more.
pub fn search_model(
    source: &ModelSource,
    run: &Run,
    number: usize,
    options: &SearchOptions,
    go_on: impl FnMut(usize) -> bool,
) -> Result<SearchReport, GameError> {
    let mut machine = Model::at(source, run, number.min(run.moves.len()))?.machine;
    let board = match (run.settled(number), run.state(number)) {
        (None, _) => Err("the run has no board at this move"),
        (_, State::Win) => Err("the game is already won at this move"),
        (_, State::GameOver) => Err("the game is lost at this move; search from after the reset"),
        _ if machine.contract == Contract::ArcSkill && machine.kept(STATE) == Value::None => {
            Err("initial() cannot read the board at this move")
        }
        (Some(board), _) => Ok(board),
    };
    let board = board.map_err(|why| machine.refusal(why))?;
    let mut search = Search {
        use_heuristic: options.use_heuristic
            && machine.contract == Contract::ArcSkill
            && machine.function("heuristic").is_some(),
        actions: actions_to_try(run, number, &board, &options.clicks),
        machine,
        nodes: Vec::new(),
        boards: Boards::default(),
        best: HashMap::default(),
        frontier: BinaryHeap::new(),
    };
    search.run(board, options.max_nodes, go_on).map_err(|error| search.machine.failure(&error))
}

/// The actions on offer; where the log does not say, those that the run uses.
fn actions_to_try(run: &Run, number: usize, board: &Board, clicks: &[(i32, i32)]) -> Vec<Action> {
    let mut offered = run.get(number).map_or(run.available, |played| played.available);
    if offered.is_empty() {
        offered = run.moves.iter().filter_map(|played| played.action).map(Action::id).collect();
    }
    let mut clicks = clicks.to_vec();
    if clicks.is_empty() && offered.contains(6) {
        clicks.extend(Object::all(board).filter_map(|object| object.cells.iter().nth(object.cells.len() / 2)));
    }
    let keys = offered.ids().filter(|&id| id != 0).filter_map(|id| Action::from_id(id, None));
    keys.chain(clicks.into_iter().map(|(x, y)| Action::Click { x, y })).collect()
}

impl Search {
    fn run(&mut self, board: Board, max_nodes: usize, mut go_on: impl FnMut(usize) -> bool) -> PyResult<SearchReport> {
        let is_schema = self.machine.contract == Contract::Schema;
        self.reach(None, self.machine.kept(STATE), is_schema.then_some(board), false)?;
        let mut report = SearchReport {
            outcome: SearchOutcome::NoPlanInModel,
            nodes: 0,
            plan: Vec::new(),
            boards: Boards::default(),
        };
        while let Some(Reverse((_, index))) = self.frontier.pop() {
            let node = &self.nodes[index];
            if self.best[&node.key] < node.cost {
                continue;
            }
            self.machine.rest();
            if node.finishes || !is_schema && self.machine.says("goal", self.machine.kept(slot(index)))? {
                report.outcome = SearchOutcome::PlanFound;
                self.trace(index, &mut report)?;
            } else if report.nodes >= max_nodes || self.nodes.len() >= MOST_STATES {
                report.outcome = SearchOutcome::NodeLimit;
            } else if !go_on(report.nodes) {
                report.outcome = SearchOutcome::TimeLimit;
            } else {
                report.nodes += 1;
                if is_schema {
                    self.expand_schema(index)?
                } else {
                    self.expand_rules(index)?
                }
                continue;
            }
            break;
        }
        Ok(report)
    }

    fn expand_rules(&mut self, index: usize) -> PyResult<()> {
        let state = self.machine.kept(slot(index));
        let tokens = self.machine.call("actions", &[state])?;
        let can_die = self.machine.function("dead").is_some();
        for token in self.machine.vm.collect_items(tokens)? {
            let token = self.machine.vm.str(token)?;
            let action = parse_action_token(&token).filter(|&action| action != Action::Reset);
            let action = action
                .ok_or_else(|| breach(format!("actions() gave {token:?}; use ACTION1 to ACTION7, or ACTION6:x,y")))?;
            if let Answer::State(after) = self.machine.step(state, action)?
                && !(can_die && self.machine.says("dead", after)?)
            {
                self.reach(Some((index, action)), after, None, false)?;
            }
        }
        Ok(())
    }

    fn expand_schema(&mut self, index: usize) -> PyResult<()> {
        let Some(board) = self.nodes[index].board.map(|id| self.boards.get(id)) else { return Ok(()) };
        for action in self.actions.clone() {
            self.machine.rest();
            // The model may change what it is given.
            let deepcopy = self.machine.vm.import_from("copy", "deepcopy")?;
            let state = self.machine.vm.call(deepcopy, &[self.machine.kept(slot(index))])?;
            let grid = self.machine.rows_of(&board);
            let foreseen = self.machine.predict(state, grid, action)?;
            let [level_up, dead, win] = foreseen.flags;
            if level_up || win || !dead {
                self.reach(Some((index, action)), foreseen.state, foreseen.board, level_up || win)?;
            }
        }
        Ok(())
    }

    /// Adds a node, unless its state has been reached as cheaply before.
    fn reach(
        &mut self,
        by: Option<(usize, Action)>,
        state: Value,
        board: Option<Board>,
        finishes: bool,
    ) -> PyResult<()> {
        let machine = &mut self.machine;
        let has_key = machine.contract == Contract::ArcSkill && machine.function("key").is_some();
        let identity = if has_key { machine.call("key", &[state])? } else { state };
        let key =
            FixedState::default().hash_one((machine.canonical(identity)?, board.as_ref().map(Board::cells), finishes));
        let cost = by.map_or(0, |(parent, _)| self.nodes[parent].cost + 1);
        if self.best.get(&key).is_some_and(|&best| best <= cost) {
            return Ok(());
        }
        self.best.insert(key, cost);
        let estimate = if self.use_heuristic { machine.call("heuristic", &[state])? } else { Value::Int(0) };
        let total = ((f64::from(cost) + machine.vm.float(estimate)?) * 1000.0) as i64;
        // Breadth-first, the first finish that is reached is as short as any.
        self.frontier.push(Reverse((if finishes { i64::MIN } else { total }, self.nodes.len())));
        machine.keep(slot(self.nodes.len()), state);
        let ((parent, action), board) = (by.unwrap_or((0, Action::Reset)), board.map(|board| self.boards.push(&board)));
        self.nodes.push(Node { parent, action, cost, key, board, finishes });
        Ok(())
    }

    /// Writes out the way to a node.
    fn trace(&mut self, mut index: usize, report: &mut SearchReport) -> PyResult<()> {
        while index != 0 {
            self.machine.rest();
            let node = &self.nodes[index];
            let board = match self.machine.contract {
                Contract::ArcSkill => self.machine.render(self.machine.kept(slot(index)))?.flatten(),
                Contract::Schema => node.board.map(|id| self.boards.get(id)),
            };
            report.plan.push((node.action, board.map(|board| report.boards.push(&board))));
            index = node.parent;
        }
        report.plan.reverse();
        Ok(())
    }
}
