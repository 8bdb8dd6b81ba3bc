//! One game of a study: the screen before it, and the play.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::timers::callback::Interval;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;

use super::sitting::Handle;
use crate::board::State;
use crate::run::Effect;
use crate::study::{Device, Event, Stage};
use crate::web::jobs::study::GameOf;
use crate::web::live::LiveGame;
use crate::web::pages::studies::duration;
use crate::web::prelude::*;
use crate::web::seen;

/// The most time that a reload can give back, in milliseconds.
const CLOCK_SAVED_EVERY: u32 = 5_000;

#[derive(PartialEq, Properties)]
pub struct GameProps {
    pub handle: Handle,
    pub place: usize,
}

#[component]
pub fn GameStage(GameProps { handle, place }: &GameProps) -> Html {
    let sitting = &handle.sitting;
    let live = use_load(sitting.clone(), |sitting| async move {
        let pinned = sitting.state().game().cloned().ok_or("This game is over.")?;
        let run = sitting.state().run_so_far();
        // A traceback would show the game's source.
        let plain = |failure: Failure| Failure { detail: None, ..failure };
        LiveGame::resume(worker::call(GameOf(pinned)).await?, run).await.map_err(plain)
    });
    let study = &sitting.study;
    let name = format!("Game {} of {}", place + 1, study.games.len());
    when_loaded(&live, |live| {
        if sitting.state().stage() != Stage::Ready(*place) {
            return html! { <Playing handle={handle.clone()} live={live.clone()} {name} /> };
        }
        let (handle, live) = (handle.clone(), live.clone());
        let start = move |_| {
            let (Handle { sitting, refresh }, live) = (handle.clone(), live.clone());
            notices::attempt(async move {
                let id = &live.game.info.id;
                let began = Event::began(&live.run(), browser::now(), seen::has_seen(id).await?);
                sitting.record(began.ok_or("This game shows no board.")?).await;
                seen::mark(id);
                refresh.force_update();
                Ok(())
            });
        };
        html! {
            <section class="card stack">
                {super::last_ending(sitting)}
                <h2>{name}</h2>
                <ul class="stack close">
                    <li>{"There are no instructions. Play the game to find out how it works."}</li>
                    <li>
                        {format!("You have one attempt, of up to {}.", duration(study.hard_seconds))}
                    </li>
                    <li>{"Reset starts the present level again. You may give up at any time."}</li>
                </ul>
                <div class="actions">
                    <button class="primary large" disabled={sitting.failure().is_some()} onclick={start}>
                        {"Start"}
                    </button>
                </div>
            </section>
        }
    })
}

/// The time for which a game has been on screen.
struct Clock {
    milliseconds: Cell<f64>,
    /// When it was last read, if it was running then.
    read_at: Cell<Option<f64>>,
}

impl Clock {
    fn read(&self, paused: bool) -> u32 {
        let now = window().performance().map_or(0.0, |performance| performance.now());
        let running = !paused && !document().hidden();
        if let Some(before) = self.read_at.replace(running.then_some(now)).filter(|_| running) {
            self.milliseconds.set(self.milliseconds.get() + now - before);
        }
        self.milliseconds.get() as u32
    }
}

/// What the participant last pressed with.
#[hook]
fn use_device() -> Rc<Cell<Device>> {
    let device = use_memo((), |()| Cell::new(Device::Mouse));
    let last = device.clone();
    use_effect_with((), move |()| {
        let listeners = ["keydown", "pointerdown"].map(|kind| {
            let last = last.clone();
            let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: true };
            EventListener::new_with_options(&window(), kind, options, move |event| {
                last.set(match event.dyn_ref().map(PointerEvent::pointer_type).as_deref() {
                    None => Device::Keyboard,
                    Some("touch") => Device::Touch,
                    Some("pen") => Device::Pen,
                    Some(_) => Device::Mouse,
                });
            })
        });
        || drop(listeners)
    });
    device
}

#[derive(PartialEq, Properties)]
struct PlayingProps {
    handle: Handle,
    live: Same<LiveGame>,
    name: String,
}

#[component]
fn Playing(PlayingProps { handle, live, name }: &PlayingProps) -> Html {
    let sitting = &handle.sitting;
    let busy = use_state(|| false);
    // An answer is shown only once its action is saved, so that a reload cannot take back a move that was seen.
    let latest = || (live.frame(), live.run().moves.len());
    let shown = use_mut_ref(latest);
    if !*busy && sitting.failure().is_none() {
        shown.replace(latest());
    }
    let giving_up = use_state(|| false);
    let device = use_device();
    let clock = use_memo((), |()| {
        let saved = sitting.state().attempt().map_or(0, |attempt| attempt.clock);
        Clock { milliseconds: f64::from(saved).into(), read_at: None.into() }
    });
    let seconds = use_state_eq(|| clock.read(false) / 1000);

    use_effect_with((), {
        let (handle, clock, seconds) = (handle.clone(), clock.clone(), seconds.setter());
        move |()| {
            let ticker = Interval::new(250, move || {
                let sitting = &handle.sitting;
                let Some(saved) = sitting.state().attempt().map(|attempt| attempt.clock) else { return };
                let now = clock.read(sitting.failure().is_some());
                seconds.set(now / 1000);
                if now.saturating_sub(saved) >= CLOCK_SAVED_EVERY || now / 1000 >= sitting.study.hard_seconds {
                    handle.send(Event::Waited { clock: now });
                }
            });
            || drop(ticker)
        }
    });

    let on_action = {
        let (handle, live, clock, busy) = (handle.clone(), live.clone(), clock.clone(), busy.setter());
        move |action| {
            let (Handle { sitting, refresh }, live) = (handle.clone(), live.clone());
            let (clock, device, busy) = (clock.read(false), device.get(), busy.clone());
            let place = sitting.state().stage();
            busy.set(true);
            spawn_local(async move {
                match live.act(action).await {
                    // The time may have run out meanwhile.
                    _ if sitting.state().stage() != place => {}
                    Ok(Effect::Counts) => {
                        let acted = Event::acted(&live.run(), sitting.state().checksum(), clock, device);
                        if let Some(event) = acted {
                            sitting.record(event).await;
                        }
                    }
                    Ok(Effect::Refused) => {}
                    Ok(Effect::Opens) => {
                        notices::failed("That game started itself again, so it cannot go on. This is not your fault.");
                        sitting.record(Event::GaveUp { clock }).await;
                    }
                    Err(_) => {
                        notices::failed("The game could not take that action, so it was not counted. Try another.")
                    }
                }
                busy.set(false);
                if live.frame().state == State::Win {
                    // Let the last animation play before the next screen.
                    let length = live.frame().boards.len() as u32 * 1000 / live.game.info.fps;
                    TimeoutFuture::new(length.min(3000) + 400).await;
                }
                refresh.force_update();
            });
        }
    };

    let ask = {
        let giving_up = giving_up.setter();
        Callback::from(move |_: MouseEvent| giving_up.set(true))
    };
    let on_answer = {
        let (handle, giving_up) = (handle.clone(), giving_up.setter());
        move |sure| {
            giving_up.set(false);
            if sure {
                handle.send(Event::GaveUp { clock: clock.read(false) });
            }
        }
    };

    let (frame, actions) = shown.borrow().clone();
    let left = sitting.study.hard_seconds.saturating_sub(*seconds);
    let status = html! {
        <section class="card stack">
            <h2>{name}</h2>
            <dl class="stats">
                <div>
                    <dt>{"Level"}</dt>
                    <dd>
                        {frame.win_levels.min(frame.levels_done + 1)}
                        <small>{format!(" of {}", frame.win_levels)}</small>
                    </dd>
                </div>
                {stat("", "Actions", actions.to_string())}
                {stat("", "Time left", minutes_and_seconds(left))}
            </dl>
        </section>
    };
    let disabled = sitting.failure().is_some() || sitting.state().attempt().is_none();
    html! {
        <>
            <Player frame={frame.clone()} fps={live.game.info.fps} {on_action} busy={*busy} {disabled} {status}>
                if frame.state == State::GameOver {
                    <p class="notice bad" role="status">{"Game over. Press Reset to try this level again."}</p>
                }
                if *seconds >= sitting.study.soft_seconds {
                    <p class="notice warn" role="status">
                        {"You have spent the usual time on this game. You may give up and move on, \
                          or play until the time is up."}
                    </p>
                }
                <div class="row"><button class="quiet" {disabled} onmousedown={leave_focus} onclick={ask}>{"Give up this game"}</button></div>
            </Player>
            if *giving_up {
                <Confirm title="Give up this game?" verb="Give up" {on_answer}>
                    <p>{"You cannot come back to it. What you have done so far is kept."}</p>
                </Confirm>
            }
        </>
    }
}
