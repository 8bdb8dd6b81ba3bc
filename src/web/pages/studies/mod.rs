//! The researcher's side of a study: making it, inviting people and collecting their results.

mod collect;
mod create;
mod inbox;
mod invite;
mod levels;
mod report;
mod results;
pub mod store;

pub use collect::Collect;
pub use create::Create;
pub use inbox::take_opened;

use crate::web::prelude::*;

const STEPS: [(&str, &str); 3] = [
    ("1. Create", "Pick games, built in or your own, and get one link that carries them."),
    ("2. Invite", "People play in their own browser, with no instructions, and send you a short code."),
    ("3. Collect", "Paste the codes. Each is replayed, and the counts become baseline_actions."),
];

#[component]
pub fn Studies() -> Html {
    use_title("Studies");
    let step = |(title, text)| html! { <li class="card stack close"><h2>{title}</h2><p class="muted">{text}</p></li> };
    html! {
        <div class="page">
            <div class="page-head">
                <div class="stack close">
                    <h1>{"Studies"}</h1>
                    <p class="lead">{"A game can be scored only once people have played it. \
                        Collect their first-play action \
                        counts remotely, by ARC Prize's method, with no server."}</p>
                </div>
                <a class="button primary large" href={Route::NewStudy.href()}>{Icon::Plus}{"New study"}</a>
            </div>
            <ol class="grid study-steps">{for STEPS.map(step)}</ol>
            <Shelf />
            <inbox::Inbox title="Add a study or results" label="A study's link, or result codes"
                help="To collect in this browser for a study made elsewhere, paste its link or choose its file." />
        </div>
    }
}

/// The researcher's studies, if there are any.
#[component]
pub fn Shelf() -> Html {
    let revision = storage::use_revision();
    let studies = use_reload((), revision, |()| store::list());
    let line = |(id, study): &(String, store::SavedStudy)| {
        let on_rename = notices::attempting(id, async |id, name| store::rename(&id, name).await);
        let on_delete = notices::attempting(id, async |id, ()| store::delete(&id).await);
        html! {
            <li key={id.clone()}>
                <a href={Route::Study { id: id.clone() }.href()}>{&study.name}</a>
                <span class="muted grow origin">{study.game_ids.join(", ")}</span>
                <span class="muted small">{browser::local_time(study.created)}</span>
                <RenameOrDelete name={study.name.clone()} {on_rename} {on_delete}
                    warning="Its results will be gone from this browser too. Links that you have sent still work." />
            </li>
        }
    };
    match studies {
        Some(Ok(studies)) if !studies.is_empty() => html! {
            <section class="stack">
                <h2>{"Your studies"}</h2>
                <ul class="card flush run-list">{for studies.iter().map(line)}</ul>
            </section>
        },
        Some(Err(failure)) => html! { <FailureView {failure} /> },
        _ => Html::default(),
    }
}

/// Such as `30 minutes`.
pub(super) fn duration(seconds: u32) -> String {
    let seconds = seconds as usize;
    if seconds.is_multiple_of(60) { plural(seconds / 60, "minute") } else { plural(seconds, "second") }
}
