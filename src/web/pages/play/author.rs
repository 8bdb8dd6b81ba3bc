//! Tools for the author of a game: its console, a check, and practice from any level and seed.

use super::check::CheckButton;
use super::{Sitting, new_run_href};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct AuthorProps {
    pub sitting: Same<Sitting>,
    pub console: AttrValue,
}

#[component]
pub fn AuthorTools(AuthorProps { sitting, console }: &AuthorProps) -> Html {
    let run = sitting.live.run();
    let level = use_state(|| (run.setup.start_level + 1).to_string());
    let seed = use_state(|| run.setup.seed.to_string());
    let output = use_node_ref();
    use_effect_with((console.clone(), output.clone()), |(_, output)| {
        output.cast::<web_sys::Element>().inspect(|output| output.set_scroll_top(output.scroll_height()));
    });
    let onsubmit = {
        let (game, level, seed) = (sitting.live.game.info.id.clone(), level.clone(), seed.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            router::go(&new_run_href(&game, &[("level", &level), ("seed", &seed)]));
        }
    };
    html! {
        <>
            if !console.is_empty() {
                <details class="card" open=true>
                    <summary>{"Console"}</summary>
                    <pre ref={output} class="console" tabindex="0">{console}</pre>
                </details>
            }
            <details class="card author">
                <summary>{"For the game's author"}</summary>
                <form class="row" {onsubmit}>
                    <label class="field">{"Level"}
                        <input name="level" type="number" required=true min="1" max={run.win_levels.map(|levels| levels.to_string())}
                            value={(*level).clone()} oninput={typed_into(&level)} />
                    </label>
                    <label class="field">{"Seed"}
                        <input name="seed" inputmode="numeric" required=true pattern="[0-9]{1,19}" title="A whole number"
                            value={(*seed).clone()} oninput={typed_into(&seed)} />
                    </label>
                    <button>{"Start a practice run"}</button>
                </form>
                <div class="row"><CheckButton setup={run.setup.clone()} /></div>
            </details>
        </>
    }
}
