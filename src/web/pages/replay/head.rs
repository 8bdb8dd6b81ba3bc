//! The run's name and totals, and what can be done with it.

use super::Position;
use super::game_panel::TakeOverButton;
use super::share::ShareButtons;
use crate::run::{Run, Verification};
use crate::web::pages::runs::{ExportButton, Exported};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct HeadProps {
    pub at: Position,
}

#[component]
pub fn Head(HeadProps { at }: &HeadProps) -> Html {
    let summary = use_memo(at.run.clone(), |run| summary(run));
    html! {
        <div class="page-head">
            {Html::clone(&summary)}
            <div class="row">
                <TakeOverButton at={at.clone()} />
                <ExportButton what={Exported::Run(at.run.clone())} />
                <ShareButtons at={at.clone()} />
            </div>
        </div>
    }
}

pub fn summary(run: &Run) -> Html {
    let labels = &run.labels;
    let player = labels.model.as_deref().or(labels.harness.as_deref()).unwrap_or(run.source.format.name());
    html! {
        <div class="summary">
            <h1>{library::title(run)}</h1>
            <span class="muted">{player}</span>
            <span><b>{levels_text(run)}</b>{" levels"}</span>
            <span><b>{run.counts().actions()}</b>{" actions"}</span>
            <span>{"score "}<b>{score_text(run)}</b></span>
            if run.setup.practice {
                <span class="badge">{"practice"}</span>
            }
            if run.part.is_some() {
                <span class="badge warn">
                    {format!("part of a run: moves {} to {}", run.number_in_whole(1), run.number_in_whole(run.moves.len()))}
                </span>
            }
            // The game's panel explains the other verdicts.
            if let Some(verdict @ (Verification::Reproduced | Verification::Rebuilt)) = &run.verification {
                {verification_badge(verdict)}
            }
        </div>
    }
}
