//! What `www/static/arcscope.js` exports. `arcscope.d.ts`, beside it, describes each part.
//!
//! Moves are numbered as on screen: the opening is 0, and a part of a run keeps the numbers of the whole.

use std::rc::Rc;

use arcscope::board::{Action, Board, PALETTE, State};
use arcscope::engine::Frame;
use arcscope::games::{self, Session};
use arcscope::link::picture::{self, Style};
use arcscope::link::{self, Landing};

use arcscope::predict::{GradedClaim, HitRates, grade_move};
use arcscope::run::{self, Effect, Problem, ResetRule, Setup};
use arcscope::score::{CardRun, Rules, Scorecard};
use js_sys::{Reflect, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::json;
use wasm_bindgen::prelude::*;

type Answer<T> = Result<T, JsError>;

fn to_js(value: &impl Serialize) -> Answer<JsValue> {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(true);
    Ok(value.serialize(&serializer)?)
}

fn from_js<T: DeserializeOwned + Default>(options: JsValue) -> Answer<T> {
    Ok(serde_wasm_bindgen::from_value::<Option<T>>(options)?.unwrap_or_default())
}

fn cells(board: &Board) -> ByteBuf {
    ByteBuf::from(board.cells())
}

/// Opens a `Map` from paths to bytes, in order of path.
fn open_files(files: JsValue, game: Option<String>) -> Answer<(Vec<run::Run>, Vec<games::Game>)> {
    let mut files: Vec<(String, ByteBuf)> = from_js(files)?;
    arcscope::sort::by(&mut files, |a, b| a.0.cmp(&b.0));
    arcscope::open::open_all(&files, game).map_err(|problems| JsError::new(&problems))
}

#[wasm_bindgen]
pub fn palette() -> Answer<JsValue> {
    to_js(&PALETTE)
}

#[wasm_bindgen]
pub struct Run(Rc<run::Run>);

#[derive(Serialize)]
struct Step<'a> {
    action: Option<&'static str>,
    x: Option<i32>,
    y: Option<i32>,
    level: u32,
    state: State,
    levels_completed: u32,
    boards: Vec<ByteBuf>,
    prediction: Option<&'a str>,
    reasoning: Option<&'a str>,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(getter = gameId)]
    pub fn game_id(&self) -> Option<String> {
        self.0.setup.game_id.clone()
    }

    #[wasm_bindgen(getter)]
    pub fn first(&self) -> usize {
        self.0.number_in_whole(0)
    }

    #[wasm_bindgen(getter)]
    pub fn last(&self) -> usize {
        self.0.number_in_whole(self.0.moves.len())
    }

    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.problems.iter().map(Problem::to_string).collect()
    }

    #[wasm_bindgen(js_name = move)]
    pub fn step(&self, number: f64) -> Answer<JsValue> {
        let (run, number) = (&self.0, self.own(number)?);
        let played = run.get(number);
        let action = played.and_then(|played| played.action);
        let (x, y) = if let Some(Action::Click { x, y }) = action { (Some(x), Some(y)) } else { (None, None) };
        to_js(&Step {
            action: action.map(Action::name),
            x,
            y,
            level: run.level_of(number).saturating_add(1),
            state: run.state(number),
            levels_completed: run.levels_done(number),
            boards: run.frames(number).map(|id| cells(&run.boards.get(id))).collect(),
            prediction: played.and_then(|played| played.prediction.as_ref()?.claims.as_deref()),
            reasoning: played.and_then(|played| played.reasoning.as_deref()),
        })
    }

    pub fn board(&self, number: f64) -> Answer<Option<Uint8Array>> {
        Ok(self.0.settled(self.own(number)?).map(|board| board.cells().into()))
    }

    /// Another handle on the same run, since a list of runs is used up by the function that takes it.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    fn own(&self, number: f64) -> Answer<usize> {
        let (first, last) = (self.first(), self.last());
        if number.fract() == 0.0 && (first as f64..=last as f64).contains(&number) {
            return Ok(number as usize - first);
        }
        Err(JsError::new(&format!("there is no move {number}: this run has moves {first} to {last}")))
    }

    fn own_range(&self, moves: Option<(f64, f64)>) -> Answer<Option<std::ops::RangeInclusive<usize>>> {
        moves.map(|(first, last)| Ok(self.own(first.min(last))?..=self.own(first.max(last))?)).transpose()
    }
}

#[wasm_bindgen(js_name = readLog)]
pub fn read_log(files: JsValue, game: Option<String>) -> Answer<Vec<Run>> {
    let (runs, _) = open_files(files, game)?;
    if runs.is_empty() {
        return Err(JsError::new("there is no log here"));
    }
    Ok(runs.into_iter().map(|run| Run(run.into())).collect())
}

#[wasm_bindgen]
pub fn score(runs: Vec<Run>) -> Answer<JsValue> {
    to_js(&Scorecard::of(runs.iter().map(|run| &*run.0), &Rules::CURRENT))
}

#[wasm_bindgen(js_name = scoreRun)]
pub fn score_run(run: &Run) -> Answer<JsValue> {
    to_js(&CardRun::of(&run.0, &Rules::CURRENT))
}

#[wasm_bindgen]
pub fn grade(run: &Run) -> Answer<JsValue> {
    let claim = |GradedClaim { kind, text, finding, .. }| json!({ "kind": kind, "text": text, "ok": finding.verdict.ok(), "actual": finding.actual });
    let moves = (1..=run.0.moves.len()).filter_map(|number| {
        let grade = grade_move(&run.0, number)?;
        let claims: Vec<_> = grade.claims.into_iter().map(claim).collect();
        Some(json!({ "move": run.0.number_in_whole(number), "ok": grade.verdict.ok(), "claims": claims }))
    });
    to_js(&json!({ "moves": moves.collect::<Vec<_>>(), "hit_rates": HitRates::of(&run.0) }))
}

/// The options of a link or a picture.
#[derive(Default, Deserialize)]
struct Sending {
    #[serde(rename = "move")]
    at: Option<f64>,
    moves: Option<(f64, f64)>,
    view: Option<String>,
    note: Option<String>,
    animations: Option<bool>,
    reasoning: Option<bool>,
    times: Option<bool>,
    grades: Option<bool>,
}

impl Sending {
    fn style(&self) -> Style {
        Style { grades: self.grades == Some(true), animations: self.animations == Some(true) }
    }
}

#[wasm_bindgen(js_name = makeLink)]
pub fn make_link(run: &Run, options: JsValue, base: &str) -> Answer<String> {
    let Sending { at, moves, view, note, animations, reasoning, times, .. } = from_js(options)?;
    let at = at.map_or(Ok(0), |at| run.own(at))?;
    let options = link::Options {
        moves: run.own_range(moves)?,
        landing: Landing { at, frame: None, view: view.unwrap_or_default(), note: note.unwrap_or_default() },
        animations: animations == Some(true),
        reasoning: reasoning == Some(true),
        times: times == Some(true),
    };
    Ok(link::make(&run.0, &options, base)?)
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(text: &str) -> Answer<JsValue> {
    let link::Shared { run, landing: Landing { at, view, note, .. } } = link::open(text)?;
    let opened = to_js(&json!({ "move": run.number_in_whole(at), "view": view, "note": note }))?;
    Reflect::set(&opened, &"run".into(), &Run(run.into()).into()).expect_throw("a new object takes a field");
    Ok(opened)
}

#[wasm_bindgen]
pub fn png(run: &Run, number: f64, options: JsValue) -> Answer<Vec<u8>> {
    Ok(picture::png(&run.0, run.own(number)?, from_js::<Sending>(options)?.style())?)
}

#[wasm_bindgen]
pub fn gif(run: &Run, options: JsValue) -> Answer<Vec<u8>> {
    let options: Sending = from_js(options)?;
    Ok(picture::gif(&run.0, run.own_range(options.moves)?.unwrap_or(0..=run.0.moves.len()), options.style())?)
}

#[wasm_bindgen(js_name = builtInGames)]
pub fn built_in_games() -> Vec<String> {
    games::built_in_infos().into_iter().map(|info| info.id).collect()
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Starting {
    seed: Option<u64>,
    level: Option<std::num::NonZeroU32>,
    only_reset_levels: Option<bool>,
}

#[wasm_bindgen(js_name = loadGame)]
pub fn load_game(source: JsValue, options: JsValue) -> Answer<Game> {
    let game = match source.as_string() {
        Some(id) => games::built_in(&id).ok_or_else(|| JsError::new(&format!("{id} is not a built-in game")))?,
        None => match <[_; 1]>::try_from(open_files(source, None)?.1) {
            Ok([game]) => game,
            Err(games) => return Err(JsError::new(&format!("these files hold {} games, not one", games.len()))),
        },
    };
    let Starting { seed, level, only_reset_levels } = from_js(options)?;
    let setup = Setup {
        seed: seed.unwrap_or(0),
        start_level: level.map_or(0, |level| level.get() - 1),
        reset_rule: if only_reset_levels == Some(true) { ResetRule::OnlyLevels } else { ResetRule::Engine },
        ..Setup::default()
    };
    Ok(Game { session: Session::start(&game, setup, None)?, is_broken: false })
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Game {
    session: Session,
    /// A game that has raised an error cannot go on.
    is_broken: bool,
}

#[derive(Serialize)]
struct Reply {
    boards: Vec<ByteBuf>,
    state: State,
    levels_completed: u32,
    win_levels: u32,
    available_actions: Vec<u8>,
    full_reset: bool,
    counted: bool,
}

#[wasm_bindgen]
impl Game {
    pub fn act(&mut self, action: JsValue, x: Option<i32>, y: Option<i32>) -> Answer<JsValue> {
        let id =
            action.as_string().map_or_else(|| serde_wasm_bindgen::from_value(action).ok(), |name| Action::id_of(&name));
        let action = id.and_then(|id| Action::from_id(id, x.zip(y)));
        let action =
            action.ok_or_else(|| JsError::new("an action is 0 to 7 or its name, and ACTION6 needs x and y"))?;
        if self.is_broken {
            return Err(JsError::new("this game has stopped with an error: load it again"));
        }
        let outcome = self.session.act(action, None).inspect_err(|_| self.is_broken = true)?;
        let Frame { boards, state, levels_done, win_levels, full_reset, available } = outcome.frame;
        to_js(&Reply {
            boards: boards.iter().map(cells).collect(),
            state,
            levels_completed: levels_done,
            win_levels,
            available_actions: available,
            full_reset,
            counted: outcome.effect == Effect::Counts,
        })
    }

    pub fn board(&self) -> Option<Uint8Array> {
        let run = &self.session.run;
        run.settled(run.moves.len()).map(|board| board.cells().into())
    }

    #[wasm_bindgen(getter = availableActions)]
    pub fn available_actions(&self) -> Answer<JsValue> {
        let run = &self.session.run;
        to_js(&run.moves.last().map_or(run.available, |played| played.available).ids().collect::<Vec<_>>())
    }

    pub fn run(&self) -> Run {
        Run(self.session.run.clone().into())
    }

    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Self {
        self.clone()
    }
}
