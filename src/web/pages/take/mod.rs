//! Taking part in a study. These screens say nothing of rules, goals, scores or what the games are for.

mod game;
mod hand_in;
mod questions;
mod sitting;

use self::game::GameStage;
use self::hand_in::HandIn;
use self::questions::Questions;
use self::sitting::{Handle, Sitting, StageProps};
use crate::study::{self, Ending, Practice, Stage};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TakeProps {
    /// A study's text, or the id of one that is hosted as a file.
    pub code: String,
}

#[component]
pub fn Take(TakeProps { code }: &TakeProps) -> Html {
    // Under a new address the old sitting must go first, since it may hold the lock that the new one needs.
    use_query();
    html! { <><Opening key={router::current_href()} code={code.clone()} /></> }
}

#[component]
fn Opening(TakeProps { code }: &TakeProps) -> Html {
    let query = use_query();
    let waiting = use_state(|| false);
    let set_waiting = waiting.setter();
    let sitting =
        use_load(code.clone(), |code| async move { Sitting::open(&code, &query, || set_waiting.set(true)).await });
    match sitting {
        Some(Ok(sitting)) => html! { <Protocol {sitting} /> },
        None if *waiting => html! {
            <div class="page narrow empty">
                <h1>{"This study is open in another tab"}</h1>
                <p>{"Carry on there, or close that tab and it will continue here."}</p>
            </div>
        },
        other => html! { <div class="page narrow">{when_loaded(&other, |_| Html::default())}</div> },
    }
}

#[derive(PartialEq, Properties)]
pub struct PreviewProps {
    pub id: String,
}

/// The participant's screens for one of the researcher's own studies. It saves nothing and gives no result.
#[component]
pub fn Preview(PreviewProps { id }: &PreviewProps) -> Html {
    let sitting =
        use_load(id.clone(), |id| async move { Ok(Sitting::preview(super::studies::store::load(&id).await?)) });
    html! {
        <>
            <div class="preview-bar">
                <span>{"Preview: nothing is saved, and this does not count as taking part."}</span>
                <a href={Route::Study { id: id.clone() }.href()}>{"End the preview"}</a>
            </div>
            {when_loaded(&sitting, |sitting| html! { <Protocol sitting={sitting.clone()} /> })}
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ProtocolProps {
    sitting: Same<Sitting>,
}

#[component]
fn Protocol(ProtocolProps { sitting }: &ProtocolProps) -> Html {
    let handle = Handle { sitting: sitting.clone(), refresh: use_force_update() };
    let stage = sitting.state().stage();
    let stopping = use_state(|| false);
    use_effect_with(sitting.study.title.clone(), |title| gloo::utils::document().set_title(title));
    use_effect_with(stage, |_| gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0));

    let set_stopping = |value| {
        let stopping = stopping.setter();
        Callback::from(move |()| stopping.set(value))
    };
    let retry = {
        let handle = handle.clone();
        move |_| {
            let Handle { sitting, refresh } = handle.clone();
            spawn_local(async move {
                sitting.save().await;
                refresh.force_update();
            });
        }
    };
    let has_board = matches!(stage, Stage::Practice | Stage::Playing(_));
    let has_played = !sitting.state().result().attempts.is_empty();
    html! {
        <div class={classes!("page", "take", if has_board { "tight" } else { "narrow" })}>
            <div class="page-head">
                <h1>{&sitting.study.title}</h1>
                <div class="row">
                    if has_played && stage != Stage::Done {
                        <button class="quiet small" onmousedown={leave_focus} onclick={set_stopping(true).reform(drop)}>{"Stop for now"}</button>
                    }
                    <Preferences for_participant=true />
                </div>
            </div>
            if let Some(failure) = sitting.failure() {
                <FailureView {failure}>
                    <p>
                        {"Nothing is lost yet. Keep this tab open, free some space and try again, \
                          or take your result now."}
                    </p>
                    <div class="row">
                        <button onclick={retry}>{"Try again"}</button>
                        <button onclick={set_stopping(true).reform(drop)}>{"Take my result"}</button>
                    </div>
                </FailureView>
            }
            <div class="stack loose">
                {match stage {
                    Stage::Consent => html! { <Consent handle={handle.clone()} /> },
                    Stage::Practice => html! { <Practise handle={handle.clone()} /> },
                    Stage::Ready(place) | Stage::Playing(place) => html! {
                        <GameStage key={place} handle={handle.clone()} {place} />
                    },
                    Stage::Questions => html! { <Questions handle={handle.clone()} /> },
                    Stage::Done => html! {
                        <section class="card stack">
                            {last_ending(sitting).filter(|_| sitting.study.questions.is_empty())}
                            <h2>{"Thank you. One step is left"}</h2>
                            <HandIn sitting={sitting.clone()} />
                        </section>
                    },
                }}
            </div>
            if *stopping {
                <Dialog title="Stop for now" on_close={set_stopping(false)}>
                    <p>{"Open the same link in this browser to carry on where you left off. \
                         If you may not come back, hand in what you have done so far."}</p>
                    <HandIn sitting={sitting.clone()} />
                </Dialog>
            }
        </div>
    }
}

/// How the game before this screen ended.
fn last_ending(sitting: &Sitting) -> Option<Html> {
    let (class, text) = match sitting.state().result().attempts.last()?.ending? {
        Ending::Won => ("good", "You finished that game."),
        Ending::GaveUp => ("", "You left that game."),
        Ending::TimeUp => ("", "The time for that game is up."),
    };
    Some(html! { <p class={classes!("notice", class)} role="status">{text}</p> })
}

#[component]
fn Consent(StageProps { handle }: &StageProps) -> Html {
    let declined = use_state(|| false);
    let study = &handle.sitting.study;
    let agree = {
        let handle = handle.clone();
        move |_| {
            let sitting = crate::checksum::crc32(0, browser::random_id().as_bytes());
            handle.send(study::Event::Consented { participant: handle.sitting.participant.clone(), sitting });
        }
    };
    let set_declined = declined.setter();
    html! {
        <section class="card stack">
            <h2>{"Before you begin"}</h2>
            <p class="written">{&study.consent}</p>
            <p class="muted">
                {match (study.games.len(), super::studies::duration(study.hard_seconds)) {
                    (1, limit) => format!("There is one game, of up to {limit}. "),
                    (count, limit) => format!("There are {count} games, of up to {limit} each. "),
                }}
                {"Your result holds an identifier, your actions and their times, your answers, \
                  the kind of input device \
                  and whether this browser has shown a game before. It stays in this browser until you hand it in."}
            </p>
            if *declined {
                <p class="notice" role="status">{"You are not taking part. You can close this tab."}</p>
            }
            <div class="actions">
                <button onclick={move |_| set_declined.set(true)}>{"I do not agree"}</button>
                <button class="primary" onclick={agree}>{"I agree"}</button>
            </div>
        </section>
    }
}

#[component]
fn Practise(StageProps { handle }: &StageProps) -> Html {
    let practice = use_mut_ref(|| Practice::new(&handle.sitting.study));
    let frame = use_state(|| Same::new(practice.borrow().frame()));
    let checklist = practice.borrow().checklist();
    let set_frame = frame.setter();
    let on_action = move |action| {
        practice.borrow_mut().act(action);
        set_frame.set(Same::new(practice.borrow().frame()));
    };
    let item = |&(text, tried): &(&'static str, bool)| {
        html! {
            <li class={classes!(tried.then_some("tried"))}>
                {Icon::Check}{text}<span class="unseen">{tried.then_some(": done")}</span>
            </li>
        }
    };
    let status = html! {
        <section class="card stack">
            <h2>{"Try the controls"}</h2>
            <p class="muted">{"This board is not a game, and nothing here is recorded."}</p>
            <ul class="checklist">{for checklist.iter().map(item)}</ul>
        </section>
    };
    let all_tried = checklist.iter().all(|&(_, tried)| tried);
    let handle = handle.clone();
    html! {
        <Player frame={(*frame).clone()} {on_action} {status}>
            <div class="row">
                <button class={classes!("large", all_tried.then_some("primary"))}
                    onclick={move |_| handle.send(study::Event::Practised)}>{"Continue"}</button>
            </div>
        </Player>
    }
}
