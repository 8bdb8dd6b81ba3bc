//! How much is stored, how safely, and backups.

use web_sys::File;

use crate::web::jobs::backup::Backup;
use crate::web::library::{BACKUP_ENDING, restore};
use crate::web::prelude::*;
use crate::web::quota;

fn size_text(bytes: f64) -> String {
    if bytes < 1e9 { format!("{:.1} MB", bytes / 1e6) } else { format!("{:.1} GB", bytes / 1e9) }
}

#[component]
pub fn Space() -> Html {
    let asked = use_state(|| 0);
    let revision = storage::use_revision();
    let state = use_reload((), (revision, *asked), |()| async { Ok((quota::used().await, quota::is_kept().await)) });
    let (used, kept) = state.and_then(Result::ok).map_or((None, false), |state| *state);
    let working = use_state(|| None::<&'static str>);
    let task = use_task();
    let keep = move |_| {
        let asked = asked.clone();
        spawn_local(async move {
            if !quota::ask_to_keep().await {
                notices::failed(
                    "The browser declined. Bookmarking this site may change its mind; a backup is safe either way.",
                );
            }
            asked.set(*asked + 1);
        });
    };
    let work = {
        let (task, working) = (task.clone(), working.setter());
        Callback::from(move |file: Option<File>| {
            let working = working.clone();
            working.set(Some(if file.is_some() { "Restoring" } else { "Backing up" }));
            task.start(async move {
                let result = match file {
                    Some(file) => restore(file.name(), file.into()).await,
                    None => worker::call(Backup).await.map(|bytes| {
                        let today = String::from(js_sys::Date::new_0().to_iso_string());
                        browser::download(
                            &format!("{}{BACKUP_ENDING}", &today[..10]),
                            "application/octet-stream",
                            &bytes,
                        );
                    }),
                };
                result.unwrap_or_else(notices::failed);
                working.set(None);
            });
        })
    };
    html! {
        <section class="card stack" aria-label="Storage">
            <div class="row spread">
                <div>
                    <b>{used.map_or("Storage".into(), |(used, quota)| format!("{} used of {}", size_text(used), size_text(quota)))}</b>
                    <p class="muted">
                        {if kept { "The browser has agreed to keep it until you clear it." } else { "The browser may clear it when the disk runs low." }}
                    </p>
                </div>
                <div class="row">
                    if !kept {
                        <button onclick={keep}>{"Ask the browser to keep it"}</button>
                    }
                    <button onclick={work.reform(|_| None)}>{Icon::Download}{"Back up everything"}</button>
                    <FileButton on_files={work.reform(|files: Vec<File>| files.into_iter().next())}>{Icon::Upload}{"Restore"}</FileButton>
                </div>
            </div>
            if let Some(label) = *working {
                <Progress {label} on_cancel={move |()| { task.cancel(); working.set(None); }} />
            }
        </section>
    }
}
