//! Checks a game, as `arcscope check` does.

use crate::engine::{Check, LevelFailure};
use crate::run::Setup;
use crate::web::jobs::game::CheckGame;
use crate::web::opening::give_files;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct CheckProps {
    pub setup: Setup,
}

#[component]
pub fn CheckButton(CheckProps { setup }: &CheckProps) -> Html {
    let shown = use_state(|| false);
    let setter = shown.setter();
    let show = Callback::from(move |on| setter.set(on));
    html! {
        <>
            <button type="button" onclick={show.reform(|_| true)}>{"Check the game"}</button>
            if *shown {
                <Dialog title="Check the game" wide=true on_close={show.reform(|()| false)}>
                    <Report setup={setup.clone()} />
                </Dialog>
            }
        </>
    }
}

#[component]
fn Report(CheckProps { setup }: &CheckProps) -> Html {
    let check = use_load(setup.clone(), |setup| async move {
        worker::call(CheckGame(library::games::load(&setup).await?.source)).await
    });
    html! {
        <>
            if check.is_none() {
                <p class="row" role="status">{"Playing each level at random"}<progress aria-label="Checking" /></p>
            } else {
                {when_loaded(&check, |check| findings(check))}
            }
            <div class="row spread">
                <p class="muted grow">{"A recording from the official toolkit opens in Replay, with the first move that differs."}</p>
                <FileButton on_files={give_files}>
                    {"Compare with a recording"}
                </FileButton>
            </div>
        </>
    }
}

fn findings(check: &Check) -> Html {
    let failed = |LevelFailure { level, actions, error }: &LevelFailure| {
        let what = match level {
            0 => "The game does not load".into(),
            _ => format!("Level {level} fails at action {}", actions.len()),
        };
        html! { <FailureView failure={Failure::from(error.clone()).context(what)} /> }
    };
    html! {
        <>
            if check.failures.is_empty() {
                <p class="notice good">
                    {Icon::Check}{format!("No errors in {} random actions over {} levels.", check.actions_played, check.levels_played)}
                </p>
            }
            {for check.failures.iter().map(failed)}
            if check.unsupported.is_empty() {
                <p>{"No unsupported name was found in its source."}</p>
            } else {
                <p>{"These names are not supported. Each stops the game only if play uses it."}</p>
                <ul>
                    for found in &check.unsupported {
                        <li><code>{&found.name}</code><span class="muted">{format!(" {}, line {}", found.file, found.line)}</span></li>
                    }
                </ul>
            }
        </>
    }
}
