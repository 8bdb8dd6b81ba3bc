//! Takes in studies and results, pasted or dropped.

use super::{create, store};
use crate::study::Found;
use crate::web::opening::give_files;
use crate::web::prelude::*;

/// How many damaged codes are described one by one.
const MOST_NAMED: usize = 8;

thread_local! {
    /// Rises whenever results come in.
    pub(super) static ARRIVALS: Shared<u32> = Shared::default();
}

/// Keeps what was found, and goes to its study. On a study's own page every result goes to that study, so that one
/// which does not belong is listed with the reason.
async fn receive(mut found: Found, mut faults: Vec<String>) -> Result<(), Failure> {
    let here = if let Route::Study { id } = router::current() { Some(id) } else { None };
    let mut target = None;
    // Replies often quote the invitation, which is no reason to leave the page.
    for study in found.studies.iter().filter(|_| here.is_none() || found.results.is_empty()) {
        target = Some(store::save(study).await?);
    }
    crate::sort::by_key(&mut found.results, |result| result.study);
    let known = store::list().await?;
    for results in found.results.chunk_by(|a, b| here.is_some() || a.study == b.study) {
        let id = here.clone().unwrap_or_else(|| format!("{:016x}", results[0].study));
        let count = plural(results.len(), "result");
        if known.iter().any(|(known, _)| *known == id) {
            store::add_results(&id, results).await?;
            notices::done(format!("Read {count}"));
            target = Some(id);
        } else {
            faults.push(format!("This browser lacks the study of {count}. Add that study's link or file first."));
        }
    }
    ARRIVALS.with(|arrivals| arrivals.update(|count| *count += 1));
    if let Some(id) = target.filter(|id| Some(id) != here.as_ref()) {
        router::go(&Route::Study { id }.href());
    }
    if faults.len() > MOST_NAMED {
        let more = faults.drain(MOST_NAMED..).count();
        faults.push(format!("And {more} more."));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// Takes what opened files held for a study. Says whether a study's screen had a use for them, and so should stay.
pub async fn take_opened(found: Found, game_ids: &[String], runs: usize) -> Result<bool, Failure> {
    match router::current() {
        _ if !found.is_empty() => receive(found, Vec::new()).await?,
        Route::NewStudy if !game_ids.is_empty() => {
            game_ids.iter().for_each(|id| create::choose(id));
            notices::done(format!("Added {}", game_ids.join(", ")));
        }
        Route::Study { .. } if runs > 0 => notices::done(format!("Loaded {}, ready to score", plural(runs, "run"))),
        _ => return Ok(false),
    }
    Ok(true)
}

#[derive(PartialEq, Properties)]
pub struct InboxProps {
    pub title: AttrValue,
    pub label: AttrValue,
    pub help: AttrValue,
}

#[component]
pub fn Inbox(InboxProps { title, label, help }: &InboxProps) -> Html {
    let text = use_state(String::new);
    let add = {
        let text = text.clone();
        move |_| {
            let (mut found, mut faults) = (Found::default(), Vec::new());
            if !found.add(&text, |fault| faults.push(fault)) {
                return notices::failed("That text holds no result code. One begins with “result1-”.");
            }
            let text = text.setter();
            // The text stays if anything in it could not be taken, so that it can be put right.
            notices::attempt(async move { receive(found, faults).await.map(|()| text.set(String::new())) });
        }
    };
    html! {
        <section class="card stack">
            <h2>{title}</h2>
            <textarea class="code" name="codes" rows="3" aria-label={label} placeholder={label} value={(*text).clone()}
                oninput={typed_into(&text)} />
            <div class="row">
                <small class="muted grow">{help}</small>
                <FileButton on_files={give_files}>{Icon::Upload}{"Choose files"}</FileButton>
                <button class="primary" disabled={text.trim().is_empty()} onclick={add}>{"Add"}</button>
            </div>
        </section>
    }
}
