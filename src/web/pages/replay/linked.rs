//! A run that came in the address: on the Replay screen, or alone in another site's frame.

use std::rc::Rc;

use super::board_pane::BoardPane;
use super::marks::use_marks;
use super::move_card::MoveCard;
use super::timeline::Timeline;
use super::transport::Transport;
use super::{Position, Replay, head};
use crate::link::{Landing, Shared};
use crate::run::Run;
use crate::web::jobs::link::OpenLink;
use crate::web::prelude::*;
use crate::web::seen;

#[derive(PartialEq, Properties)]
pub struct LinkedProps {
    /// What follows the route in the address.
    pub data: AttrValue,
}

/// What has been read of a link.
struct Linked {
    run: Same<Run>,
    landing: Landing,
    /// If not, `run` is only the move that the link lands on.
    is_whole: bool,
}

/// The state of a view that shows where a link lands, in a run with this many moves before it.
pub fn landing_query(landing: &Landing, moves_before: usize) -> [(&'static str, String); 3] {
    let frame = landing.frame.map(|frame| frame.saturating_add(1).to_string());
    [
        ("move", (moves_before + landing.at).to_string()),
        ("frame", frame.unwrap_or_default()),
        ("view", landing.view.clone()),
    ]
}

/// Unless the address names a move, it is set to where the link lands.
#[hook]
fn use_link(data: &AttrValue) -> Option<Result<Same<Linked>, Failure>> {
    let wanted = use_query().get::<usize>("move");
    let glimpse = use_state(|| None);
    let set_glimpse = glimpse.setter();
    let whole = use_load(data.clone(), move |data| async move {
        let has_move = Rc::new(std::cell::Cell::new(wanted.is_some()));
        let land = move |Shared { run, landing }, is_whole| {
            if !has_move.replace(true) {
                for (name, value) in landing_query(&landing, run.number_in_whole(0)) {
                    router::set_query(name, value);
                }
            }
            Linked { run: Same::new(run), landing, is_whole }
        };
        let land_early = land.clone();
        let opening = worker::call(OpenLink(data.to_string())).on_progress(move |early| {
            if wanted.is_none_or(|wanted| wanted == early.run.number_in_whole(early.landing.at)) {
                set_glimpse.set(Some((data.clone(), Same::new(land_early(early, false)))));
            }
        });
        Ok(land(opening.await?, true))
    });
    whole.or_else(|| glimpse.as_ref().filter(|(of, _)| of == data).map(|(_, linked)| Ok(linked.clone())))
}

fn note(landing: &Landing) -> Html {
    html! {
        if !landing.note.is_empty() {
            <p class="sender-note verbatim grow" tabindex="0"><b>{"Note: "}</b>{&landing.note}</p>
        }
    }
}

#[component]
pub fn LinkPage(LinkedProps { data }: &LinkedProps) -> Html {
    let query = use_query();
    let linked = match use_link(data) {
        Some(Ok(linked)) => linked,
        waiting => return html! { <div class="page narrow">{when_loaded(&waiting, |_| Html::default())}</div> },
    };
    let Linked { run, landing, is_whole } = &*linked;
    let keep = {
        let (linked, at) = (linked.clone(), Position::read(run, &query));
        move |_| {
            let Linked { run, landing, .. } = &*linked;
            let run = Shared { run: Run::clone(run), landing: landing.clone() }.into_run();
            let (number, view) = (run.number_in_whole(at.number).to_string(), at.view.name());
            spawn_local(async move {
                let id = library::add(&run).await;
                router::go(&Route::Replay { id }.href_with(&[("move", &number), ("view", view)]));
            });
        }
    };
    html! {
        <Replay run={run.clone()}>
            <div class={classes!("notice", "linked", (!landing.note.is_empty()).then_some("accent"))}>
                {Icon::Link}
                if landing.note.is_empty() {
                    <p class="grow">{"This run came in the link, and is not saved in this browser."}</p>
                }
                {note(landing)}
                if *is_whole {
                    <button class="small" onclick={keep}>{"Keep in my library"}</button>
                } else {
                    <p class="muted" role="status">{"Reading the other moves…"}</p>
                }
            </div>
        </Replay>
    }
}

#[component]
pub fn EmbedPage(LinkedProps { data }: &LinkedProps) -> Html {
    when_loaded(&use_link(data), |linked| html! { <Embed data={data.clone()} linked={linked.clone()} /> })
}

#[derive(PartialEq, Properties)]
struct EmbedProps {
    data: AttrValue,
    linked: Same<Linked>,
}

/// Fills its frame, whatever its shape.
#[component]
fn Embed(EmbedProps { data, linked }: &EmbedProps) -> Html {
    let Linked { run, landing, .. } = &**linked;
    use_title(&library::title(run));
    use_effect_with(run.clone(), |run| seen::mark_run(run));
    let at = Position::read(run, &use_query());
    let summary = use_memo(run.clone(), |run| head::summary(run));
    let ((marks, _), found) = (use_marks(run), Same(use_memo((), |()| Vec::new())));
    let number = run.number_in_whole(at.number).to_string();
    let href = Route::Link { data: data.to_string() }.href_with(&[("move", &number), ("view", at.view.name())]);
    html! {
        <div class="embed">
            <div class="page-head">
                {Html::clone(&summary)}
                <a class="small" {href} target="_blank" rel="noopener">{"Open in arcscope"}</a>
            </div>
            <div class="embed-board">
                <BoardPane at={at.clone()} predicted={at.predicted()} on_click={None::<Callback<Cell>>} overlay={Html::default()} />
            </div>
            <div class="embed-side stack close" tabindex="0">
                {note(landing)}
                <MoveCard at={at.clone()} marks={marks.get(at.number).copied().unwrap_or_default()} />
            </div>
            <div class="embed-deck stack close">
                <Transport at={at.clone()} marks={marks.clone()} />
                <Timeline {at} {marks} {found} />
            </div>
        </div>
    }
}
