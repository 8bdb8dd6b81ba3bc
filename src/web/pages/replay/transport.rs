//! Play, pause, step and jump, by button and by key.

use gloo::timers::callback::Timeout;

use super::Position;
use crate::predict::{Mark, MoveMarks};
use crate::web::prelude::*;

/// At normal speed, how long a frame of animation and a settled board are shown.
const FRAME_MS: u32 = 50;
const SETTLED_MS: u32 = 300;
const SPEEDS: [u32; 4] = [1, 2, 4, 10];

fn key_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Miss => "M",
        Mark::NoChange => "N",
        Mark::Repeat => "R",
        Mark::Death => "D",
        Mark::Reset => "S",
        Mark::Level => "L",
    }
}

#[derive(Clone, Copy)]
enum Command {
    Toggle,
    Go(usize),
    Step(isize),
    Frame { back: bool },
    Jump { mark: Mark, back: bool },
}

fn command_for(event: &KeyboardEvent) -> Option<Command> {
    let stride = if event.shift_key() { 10 } else { 1 };
    Some(match plain_key(event).as_str() {
        " " => Command::Toggle,
        "ArrowLeft" => Command::Step(-stride),
        "ArrowRight" => Command::Step(stride),
        "Home" => Command::Go(0),
        "End" => Command::Go(usize::MAX),
        "," => Command::Frame { back: true },
        "." => Command::Frame { back: false },
        key => {
            let mark = Mark::ALL.into_iter().find(|&mark| key_of(mark).eq_ignore_ascii_case(key))?;
            Command::Jump { mark, back: event.shift_key() }
        }
    })
}

#[derive(PartialEq, Properties)]
pub struct TransportProps {
    pub at: Position,
    pub marks: Same<Vec<MoveMarks>>,
}

#[component]
pub fn Transport(TransportProps { at, marks }: &TransportProps) -> Html {
    let playing = use_state_eq(|| false);
    let speed = use_state(|| 0);
    let counts =
        use_memo(marks.clone(), |marks| Mark::ALL.map(|mark| marks.iter().filter(|marks| marks.has(mark)).count()));
    let last = at.run.moves.len();
    let at_end = at.number == last && at.frame.is_none();

    use_effect_with((at.clone(), *playing, SPEEDS[*speed]), {
        let set_playing = playing.setter();
        move |(at, playing, speed)| {
            let at = at.clone();
            let wait = if at.frame.is_some() { FRAME_MS } else { SETTLED_MS } / speed;
            let advance = move || {
                if browser::prefers_reduced_motion() { Position::go(&at.run, at.number + 1) } else { at.next_frame() }
            };
            let timer = (*playing && !at_end).then(|| Timeout::new(wait, advance));
            set_playing.set(timer.is_some());
            || drop(timer)
        }
    });
    let obey = {
        let (at, marks, playing) = (at.clone(), marks.clone(), playing.clone());
        Callback::from(move |command| {
            playing.set(matches!(command, Command::Toggle) && !*playing);
            match command {
                Command::Toggle if at_end => Position::go(&at.run, 0),
                Command::Toggle => {}
                Command::Go(number) => Position::go(&at.run, number),
                Command::Step(by) => Position::go(&at.run, at.number.saturating_add_signed(by)),
                Command::Frame { back: true } => at.previous_frame(),
                Command::Frame { back: false } => at.next_frame(),
                Command::Jump { mark, back } => {
                    // Past the last it comes round to the first.
                    let mut round = (at.number + 1..marks.len()).chain(0..marks.len().min(at.number));
                    let marked = |number: &usize| marks[*number].has(mark);
                    let next = if back { round.rfind(marked) } else { round.find(marked) };
                    next.inspect(|&number| Position::go(&at.run, number));
                }
            }
        })
    };
    use_keys({
        let obey = obey.clone();
        move |event| command_for(event).map(|command| obey.emit(command)).is_some()
    });

    let on = |command| obey.reform(move |_: MouseEvent| command);
    let jump = |(mark, &count): (Mark, &usize)| {
        let onclick = obey.reform(move |event: MouseEvent| Command::Jump { mark, back: event.shift_key() });
        html! {
            <button class="small" disabled={count == 0} {onclick}
                title={format!("Next {} ({}); with Shift, the previous", mark.name(), key_of(mark))}>
                {mark.name()}{" "}<b>{count}</b><kbd class="no-touch" aria-hidden="true">{key_of(mark)}</kbd>
            </button>
        }
    };
    html! {
        <div class="transport">
            <div class="row steps" role="group" aria-label="Playback">
                <IconButton icon={Icon::First} label="Opening board" onclick={on(Command::Go(0))} />
                <IconButton icon={Icon::Previous} label="Previous move" onclick={on(Command::Step(-1))} />
                <button class="primary square" aria-label={if *playing { "Pause" } else { "Play the moves" }} onclick={on(Command::Toggle)}>
                    {if *playing { Icon::Pause } else { Icon::Play }}
                </button>
                <IconButton icon={Icon::Next} label="Next move" onclick={on(Command::Step(1))} />
                <IconButton icon={Icon::Last} label="Last move" onclick={on(Command::Go(last))} />
                <button class="quiet small" title="Playback speed"
                    onclick={let speed = speed.clone(); move |_| speed.set((*speed + 1) % SPEEDS.len())}>
                    {format!("{}×", SPEEDS[*speed])}
                </button>
                <span class="muted">{format!("{} / {}", at.run.number_in_whole(at.number), at.run.number_in_whole(last))}</span>
            </div>
            <div class="row jumps" role="group" aria-label="Jump to the next">
                <span class="muted small">{"Next"}</span>
                {for Mark::ALL.into_iter().zip(counts.iter()).map(jump)}
            </div>
        </div>
    }
}
