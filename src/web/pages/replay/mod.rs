//! The Replay screen: one run, move by move.
//!
//! The move, frame and view live in the address. Each part of the screen is a component that takes a [`Position`].

mod about;
mod board_pane;
mod game_panel;
mod head;
mod linked;
mod marks;
mod move_card;
mod position;
mod reasoning;
mod share;
mod timeline;
mod transport;

pub use linked::{EmbedPage, LinkPage, landing_query};
pub use position::{Position, View};
pub use timeline::lane;

use crate::run::Run;
use crate::web::pages::predict::{ModelCard, ModelLanes, RunRates, use_board_tools, use_model};
use crate::web::prelude::*;
use crate::web::seen;

#[derive(PartialEq, Properties)]
pub struct PageProps {
    pub id: AttrValue,
}

/// A run in the library.
#[component]
pub fn ReplayPage(PageProps { id }: &PageProps) -> Html {
    match library::use_run(id) {
        Some(Ok(run)) => html! { <Replay {run} id={id.clone()} /> },
        waiting => html! { <div class="page narrow">{when_loaded(&waiting, |_| Html::default())}</div> },
    }
}

#[derive(PartialEq, Properties)]
pub struct ReplayProps {
    pub run: Same<Run>,
    /// Its id, if it is in the library.
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// Shown under the heading.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Replay(ReplayProps { run, id, children }: &ReplayProps) -> Html {
    use_title(&library::title(run));
    use_effect_with(run.clone(), |run| seen::mark_run(run));
    let query = use_query();
    let at = Position::read(run, &query);
    let (marks, marking_failure) = marks::use_marks(run);
    let search = use_state(AttrValue::default);
    let found = Same(use_memo((run.clone(), (*search).clone()), |(run, wanted)| reasoning::search(run, wanted)));
    let on_level = use_callback(run.clone(), |level, run| Position::go_to_level(run, level));
    let tools = use_board_tools(run, at.number - usize::from(at.view == View::Before && at.number > 0));
    let model = use_model(run);
    let has_moves = !run.moves.is_empty() || run.has_boards();

    let score = html! {
        <section class="card stack close" aria-label="Score">
            <h2 class="eyebrow">{"Score"}</h2>
            <ScoreTable run={run.clone()} current={has_moves.then(|| run.level_of(at.number))}
                on_level={has_moves.then_some(on_level)} />
            if crate::score::score_run(run).is_some() {
                <ExplainButton runs={vec![run.clone()]} />
            }
        </section>
    };
    html! {
        <div class="page tight replay">
            <head::Head at={at.clone()} />
            {children.clone()}
            <game_panel::GameNotices run={run.clone()} id={id.clone()} />
            <about::Problems run={run.clone()} />
            if let Some(failure) = marking_failure {
                <FailureView failure={failure.context("The timeline's marks could not be worked out")} />
            }
            if has_moves {
                <div class="stage">
                    <board_pane::BoardPane at={at.clone()} predicted={model.predicted(at.number).or_else(|| at.predicted())}
                        overlay={tools.overlay} on_click={tools.on_click} />
                    <div class="panels">
                        <div class="column" tabindex="0">
                            <move_card::MoveCard at={at.clone()} marks={marks.get(at.number).copied().unwrap_or_default()} />
                            <ModelCard at={at.clone()} model={model.clone()} />
                            {tools.panel}
                            <reasoning::Reasoning at={at.clone()} search={(*search).clone()} found={found.clone()}
                                on_search={let search = search.setter(); move |text| search.set(text)} />
                        </div>
                        <div class="column" tabindex="0">
                            {score}
                            <RunRates run={run.clone()} />
                            <about::About run={run.clone()} />
                        </div>
                    </div>
                    <div class="deck card">
                        <transport::Transport at={at.clone()} marks={marks.clone()} />
                        <timeline::Timeline at={at.clone()} {marks} {found}>
                            <ModelLanes at={at.clone()} {model} />
                        </timeline::Timeline>
                    </div>
                </div>
                <about::Agents run={run.clone()} />
            } else {
                <p class="muted">{"This run has totals only. Open its log with it to see the moves."}</p>
                <div class="grid totals">{score}<about::About run={run.clone()} /></div>
            }
        </div>
    }
}
