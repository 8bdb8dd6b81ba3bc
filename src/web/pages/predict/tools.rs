//! Free tools on a recorded board: objects, repeated shapes, the lattice, lines, motion and paths.

use super::drawing::arrow_path;
use crate::board::tools::{lattice, lines, motion, path_in_words, repeated_shapes, shortest_path};
use crate::board::{Board, Cells, Object, Rect, SIDE, colour_name, shift_in_words};
use crate::run::Run;
use crate::web::components::overlay::{inked, outline_path, spotlight};
use crate::web::prelude::*;

/// Findings listed by one tool.
const MOST_LISTED: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Off,
    Objects,
    Shapes,
    Lattice,
    Lines,
    Motion,
    Path,
}

const TOOLS: [(Tool, &str); 7] = [
    (Tool::Off, "Off"),
    (Tool::Objects, "Objects"),
    (Tool::Shapes, "Shapes"),
    (Tool::Lattice, "Lattice"),
    (Tool::Lines, "Lines"),
    (Tool::Motion, "Motion"),
    (Tool::Path, "Path"),
];

#[derive(Clone, Default, PartialEq)]
struct Choices {
    tool: Tool,
    /// The finding that is picked out on the board.
    picked: Option<usize>,
    /// A path's ends, the colours that it may cross, and its step if the user chose one.
    ends: Vec<Cell>,
    colours: Vec<u8>,
    stride: Option<i32>,
}

/// One thing that a tool found.
struct Found {
    colours: Vec<u8>,
    text: String,
    cells: Cells,
    /// What is drawn of it.
    path: String,
}

impl Found {
    fn outlined(colours: Vec<u8>, text: String, cells: Cells) -> Self {
        Self { colours, text, path: outline_path(&cells), cells }
    }
}

/// The parts of the tools, for a screen to place.
pub struct BoardTools {
    pub overlay: Html,
    /// Set while a tool wants the board's clicks.
    pub on_click: Option<Callback<Cell>>,
    pub panel: Html,
}

/// The tools, on the board after move `number`.
#[hook]
pub fn use_board_tools(run: &Same<Run>, number: usize) -> BoardTools {
    let choices = use_state(Choices::default);
    let key = (run.clone(), number, Choices { picked: None, ..Choices::clone(&choices) });
    let findings = use_memo(key, |(run, number, choices)| find(run, *number, choices));
    let Some(board) = run.settled(number) else {
        return BoardTools { overlay: Html::default(), on_click: None, panel: Html::default() };
    };
    let (summary, found) = &*findings;
    let choose = |change: fn(&mut Choices, usize)| {
        let choices = choices.clone();
        Callback::from(move |value| {
            let mut changed = Choices::clone(&choices);
            change(&mut changed, value);
            choices.set(changed);
        })
    };
    let pick = choose(|choices, index| choices.picked = (choices.picked != Some(index)).then_some(index));
    let on_click = (choices.tool == Tool::Path).then(|| {
        let add_end = choose(|choices, cell| {
            choices.ends.truncate(choices.ends.len() % 2);
            choices.ends.push(((cell % SIDE) as i32, (cell / SIDE) as i32));
        });
        add_end.reform(|(x, y): Cell| y as usize * SIDE + x as usize)
    });
    let on_change = {
        let choices = choices.clone();
        Callback::from(move |tool| choices.set(Choices { tool, picked: None, ..Choices::clone(&choices) }))
    };
    let toggle_colour =
        choose(|choices, colour| match choices.colours.iter().position(|&had| usize::from(had) == colour) {
            Some(index) => drop(choices.colours.remove(index)),
            None => choices.colours.push(colour as u8),
        });
    let set_stride = choose(|choices, stride| choices.stride = Some(stride as i32).filter(|&stride| stride > 0));

    let overlay = match choices.picked.and_then(|index| found.get(index)) {
        Some(one) => html! { <>{spotlight(&one.cells)}{inked(one.path.clone())}</> },
        None => html! { <g class="findings">{inked(found.iter().map(|found| &*found.path).collect())}</g> },
    };
    let listed = found.iter().enumerate().filter(|(_, found)| !found.text.is_empty()).take(MOST_LISTED);
    let panel = html! {
        <details class="card" ontoggle={on_change.reform(|_| Tool::Off)}>
            <summary>{"Board tools"}</summary>
            <div class="stack close board-tools">
                <Segmented<Tool> label="Tool" options={TOOLS.to_vec()} value={choices.tool} on_change={on_change.clone()} />
                if choices.tool == Tool::Path {
                    <div class="row" role="group" aria-label="Colours to walk on">
                        for (colour, _) in Cells::all().by_colour(&board) {
                            <button class="small" aria-pressed={choices.colours.contains(&colour).to_string()}
                                onclick={toggle_colour.reform(move |_| colour.into())}><Swatch {colour} />{colour_name(colour)}</button>
                        }
                        <label class="row small">{"Step"}
                            <input type="number" min="1" max="32" placeholder={stride_of(&board).to_string()}
                                value={choices.stride.map(|stride| stride.to_string())}
                                oninput={set_stride.reform(|event: InputEvent| field_value(&event).parse::<u8>().unwrap_or(0).into())} />
                        </label>
                    </div>
                }
                <p class="muted small" role="status">{summary}</p>
                <ul class="findings">
                    for (index, found) in listed {
                        <li>
                            <button class="quiet small" aria-pressed={(choices.picked == Some(index)).to_string()} onclick={pick.reform(move |_| index)}>
                                {for found.colours.iter().map(|&colour| html! { <Swatch {colour} /> })}{&found.text}
                            </button>
                        </li>
                    }
                </ul>
            </div>
        </details>
    };
    BoardTools { overlay, on_click, panel }
}

fn stride_of(board: &Board) -> i32 {
    lattice(board).map_or(1, |lattice| lattice.size as i32)
}

/// A line on what the chosen tool found, and the findings.
fn find(run: &Run, number: usize, choices: &Choices) -> (String, Vec<Found>) {
    let Some(board) = run.settled(number) else { return Default::default() };
    let counted = |what: &str, found: Vec<Found>| {
        let cut =
            if found.len() > MOST_LISTED { format!(" The first {MOST_LISTED} are listed.") } else { String::new() };
        (format!("{what}: {}.{cut}", found.len()), found)
    };
    let drawn = |path| vec![Found { colours: Vec::new(), text: String::new(), cells: Cells::default(), path }];
    match choices.tool {
        Tool::Off => ("These tools read the recorded boards, and cost no action.".into(), Vec::new()),
        Tool::Objects => {
            let one = |object: Object| {
                let text = format!("{object}, at {},{}", object.bounds.x0, object.bounds.y0);
                Found::outlined(vec![object.colour], text, object.cells)
            };
            counted("Areas of one colour", Object::all(&board).map(one).collect())
        }
        Tool::Shapes => counted(
            "Shapes that occur more than once",
            repeated_shapes(&board).iter().map(|group| shape_group(group)).collect(),
        ),
        Tool::Lattice => match lattice(&board) {
            None => ("No regular tiles show on this board.".into(), Vec::new()),
            Some(found) => {
                let rules = |first: usize, rule: fn(usize) -> String| (first..SIDE).step_by(found.size).map(rule);
                let path =
                    rules(found.x, |x| format!("M{x} 0v64")).chain(rules(found.y, |y| format!("M0 {y}h64"))).collect();
                (format!("Likely tiles of {0}×{0} cells, from {1},{2}.", found.size, found.x, found.y), drawn(path))
            }
        },
        Tool::Lines => {
            let one = |(colour, line): (u8, Rect)| {
                let text = format!("{},{} to {},{}", line.x0, line.y0, line.x1 - 1, line.y1 - 1);
                Found::outlined(vec![colour], text, Cells::of_rect(line))
            };
            counted("Thin straight lines", lines(&board).into_iter().map(one).collect())
        }
        Tool::Motion => {
            let before = number.checked_sub(1).and_then(|before| run.settled(before));
            let boards: Vec<_> = before.into_iter().chain(run.frames(number).map(|id| run.boards.get(id))).collect();
            let tracks = motion(&boards).into_iter().filter_map(|track| {
                let (&(x, y), end) = (track.path.first()?, track.path.last()?);
                let text = format!("from {x},{y}, {}", shift_in_words(end.0 - x, end.1 - y));
                Some(Found { colours: track.colours, text, path: arrow_path(&track.path), cells: track.cells })
            });
            counted("Things that moved during this move", tracks.collect())
        }
        Tool::Path => {
            let ends = outline_path(&choices.ends.iter().copied().collect());
            let &[from, to] = &choices.ends[..] else {
                return (
                    "Choose the colours to walk on, then click where the path starts and where it ends.".into(),
                    drawn(ends),
                );
            };
            match shortest_path(&board, from, to, &choices.colours, choices.stride.unwrap_or_else(|| stride_of(&board)))
            {
                None => ("No path leads there over these colours.".into(), drawn(ends)),
                Some(path) => {
                    (format!("Steps: {}. {}", path.len() - 1, path_in_words(&path)), drawn(ends + &arrow_path(&path)))
                }
            }
        }
    }
}

fn shape_group(group: &[Object]) -> Found {
    let mut colours: Vec<_> = group.iter().map(|object| object.colour).collect();
    crate::sort::by(&mut colours, Ord::cmp);
    colours.dedup();
    let text = format!("{} of {}×{}", group.len(), group[0].bounds.width(), group[0].bounds.height());
    Found::outlined(colours, text, group.iter().fold(Cells::default(), |all, object| &all | &object.cells))
}
