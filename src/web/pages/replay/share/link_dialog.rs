//! The Share dialog.

use super::choices::{Stretch, StretchChoice, checkbox, has_animations};
use super::{DialogProps, Position, file_name, pause_for_typing};
use crate::link::{self, Landing, Options};
use crate::run::Run;
use crate::web::jobs::link::{FitLink, Made, MakeLink, QrCode};
use crate::web::prelude::*;

/// Browsers refuse an address much longer than this.
const LONGEST_ADDRESS: usize = 1_000_000;

#[component]
pub(super) fn LinkDialog(DialogProps { at, on_close }: &DialogProps) -> Html {
    let run = &at.run;
    let stretch = use_state(|| Stretch::Whole);
    let note = use_state(String::new);
    let animations = use_state(|| at.frame.is_some());
    let reasoning = use_state(|| false);
    let times = use_state(|| false);
    let options = Options {
        moves: stretch.moves(at),
        landing: Landing { at: at.number, frame: at.frame, view: at.view.name().into(), note: note.trim().into() },
        animations: *animations,
        reasoning: *reasoning,
        times: *times,
    };
    let is_first = use_mut_ref(|| true);
    let made = use_load((run.clone(), options.clone()), move |(run, options)| async move {
        if !is_first.replace(false) {
            pause_for_typing().await;
        }
        worker::call(MakeLink(run.0, options, router::site_url())).await
    });

    let fitting = use_task();
    // The choices for which not even one move fits.
    let hopeless = use_state(|| None);
    let is_fitting = use_state(|| false);
    let shorten = {
        let is_fitting = is_fitting.setter();
        let (run, options, stretch, hopeless) = (run.clone(), options.clone(), stretch.setter(), hopeless.setter());
        move |_| {
            let job = FitLink(MakeLink(run.0.clone(), options.clone(), router::site_url()));
            let (options, stretch, hopeless) = (options.clone(), stretch.clone(), hopeless.clone());
            let is_fitting = is_fitting.clone();
            is_fitting.set(true);
            fitting.start(async move {
                let fitted = worker::call(job).await;
                is_fitting.set(false);
                match fitted {
                    Ok(Some(moves)) => stretch.set(Stretch::Between(*moves.start(), *moves.end())),
                    Ok(None) => hopeless.set(Some(options)),
                    Err(failure) => notices::failed(failure),
                }
            });
        }
    };
    let leave_out = |label: &'static str, chosen: &UseStateHandle<bool>| {
        let setter = chosen.setter();
        chosen.then(|| html! { <button class="small" onclick={move |_| setter.set(false)}>{label}</button> })
    };

    let sound = made.as_ref().and_then(|made| made.as_ref().ok());
    // While a link is being made, the last one's verdict stands, so that the dialog does not jump.
    let is_long = use_mut_ref(|| false);
    if made.is_some() {
        is_long.replace(sound.is_none_or(|made| made.address.len() > link::SHORT));
    }
    let is_long = *is_long.borrow();
    html! {
        <Dialog title="Share this run" wide=true {on_close}>
            <div class="share">
                <div class="stack">
                    <StretchChoice at={at.clone()} {stretch} />
                    <div class="stack close">
                        if has_animations(at) {
                            {checkbox("Animations", "", &animations)}
                        }
                        if link::has_reasoning(run) {
                            {checkbox("Reasoning and notes", "may be private", &reasoning)}
                        }
                        if run.duration().is_some() || run.tokens().is_some() || run.cost().is_some() {
                            {checkbox("Times, tokens and costs", "", &times)}
                        }
                    </div>
                    <label class="field">
                        {"Note"}
                        <textarea rows="2" maxlength={link::MAX_NOTE.to_string()} placeholder="What should they look at? (optional)"
                            oninput={typed_into(&note)} />
                    </label>
                    <p class="muted small holds">{contents(at, &options)}</p>
                </div>
                <QrButton made={sound.cloned()} />
            </div>
            if let Some(Err(failure)) = &made {
                <FailureView failure={failure.clone()} />
            } else {
                <Address run={run.clone()} made={sound.cloned()} />
            }
            if is_long {
                <div class="notice warn shorten">
                    <p>
                        if hopeless.as_ref() == Some(&options) {
                            {"Not even one move fits in 2,000 characters with these choices. Leave something out, or send a file."}
                        } else {
                            {"Some chat apps cut a link after 2,000 characters. Shorten it, or send it as a file."}
                        }
                    </p>
                    <div class="row">
                        <button class="small" onclick={shorten}>{if *is_fitting { "Fitting…" } else { "Fit the moves around this one" }}</button>
                        {leave_out("Leave out animations", &animations)}
                        {leave_out("Leave out reasoning", &reasoning)}
                    </div>
                </div>
                <Hosted />
            }
        </Dialog>
    }
}

/// What the link will hold, in a sentence or two.
fn contents(at: &Position, options: &Options) -> String {
    let run = &at.run;
    let numbers = options.moves.clone().unwrap_or(1..=run.moves.len());
    let opens_at = run.number_in_whole(at.number.clamp(numbers.start().saturating_sub(1), *numbers.end()));
    let (first, last) = (run.number_in_whole(*numbers.start()), run.number_in_whole(*numbers.end()));
    let parts = [
        (run.has_boards(), "boards"),
        (options.animations, "animations"),
        (!run.moves.is_empty(), "actions"),
        (
            numbers.clone().any(|number| run.get(number).is_some_and(|played| played.prediction.is_some())),
            "predictions",
        ),
        (options.reasoning, "reasoning"),
        (options.times, "times"),
        (run.baselines.is_some(), "baselines"),
    ];
    let parts: Vec<_> = parts.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).collect();
    let held = if parts.is_empty() { "the counts".into() } else { format!("the {} and counts", parts.join(", ")) };
    let moves = if run.moves.is_empty() {
        String::new()
    } else {
        format!(" of moves {first} to {last}, and opens at move {opens_at}")
    };
    format!(
        "The link itself holds {held}{moves}. Nothing is uploaded. Keys, file paths and participants' identifiers are left out."
    )
}

#[derive(PartialEq, Properties)]
struct AddressProps {
    run: Same<Run>,
    /// `None` while it is being made.
    made: Option<Same<Made>>,
}

#[component]
fn Address(AddressProps { run, made }: &AddressProps) -> Html {
    let address = made.as_ref().map_or("", |made| &made.address);
    let is_usable = (1..=LONGEST_ADDRESS).contains(&address.len());
    let copy = |text: fn(&str) -> String| {
        let made = made.clone();
        move |_| made.iter().for_each(|made| browser::copy(text(&made.address)))
    };
    let save = {
        let (made, name) = (made.clone(), file_name(run, link::FILE_ENDING));
        move |_| {
            made.iter().for_each(|made| browser::download(&name, "application/octet-stream", made.address.as_bytes()))
        }
    };
    let status = match made {
        None => "Making the link…".into(),
        _ if !is_usable => {
            format!("{} characters: too long for a browser, but it can go as a file.", grouped(address.len()))
        }
        _ => format!("{} characters", grouped(address.len())),
    };
    html! {
        <div class="stack close">
            <div class="row">
                <input class="grow mono small" readonly=true aria-label="Link" value={if is_usable { address.to_owned() } else { String::new() }}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlInputElement>().select()} />
                <button class="primary" disabled={!is_usable} onclick={copy(str::to_owned)}>{Icon::Copy}{"Copy link"}</button>
            </div>
            <div class="row spread">
                <p class="muted small" role="status">{status}</p>
                <div class="row">
                    <button class="quiet small" disabled={!is_usable} onclick={copy(embed_code)}>{"Copy embed code"}</button>
                    <button class="quiet small" disabled={made.is_none()} onclick={save}>{Icon::Download}{"Save as a file"}</button>
                </div>
            </div>
        </div>
    }
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn embed_code(address: &str) -> String {
    let source = address.replacen("#/link/", "#/embed/", 1).replace('&', "&amp;");
    format!(
        r#"<iframe src="{source}" title="An ARC-AGI-3 run" width="100%" height="520" style="border:0" loading="lazy"></iframe>"#
    )
}

#[derive(PartialEq, Properties)]
struct QrProps {
    made: Option<Same<Made>>,
}

#[component]
fn QrButton(QrProps { made }: &QrProps) -> Html {
    let large = use_state(|| false);
    let Some(QrCode { side, path }) = made.as_ref().and_then(|made| made.qr_code.as_ref()) else {
        return html! { <p class="qr none muted small">{made.as_ref().map(|_| "Too long for a QR code")}</p> };
    };
    html! {
        <button class="qr" aria-label="Enlarge the QR code" aria-pressed={large.to_string()} title="Click to enlarge or shrink"
            onclick={move |_| large.set(!*large)}>
            // Readers need four blank squares around the code.
            <svg viewBox={format!("-4 -4 {0} {0}", side + 8)} aria-hidden="true"><path d={path.clone()} /></svg>
        </button>
    }
}

/// Makes the short link to a file that the user has put on the web.
#[component]
fn Hosted() -> Html {
    let file = use_state(String::new);
    let address = format!("{}?open={}", router::site_url(), js_sys::encode_uri_component(file.trim()));
    html! {
        <details>
            <summary>{"Link to a hosted file instead"}</summary>
            <div class="stack close">
                <label class="field">
                    {"The file's address"}
                    <input type="url" placeholder="https://…/run.arcscope"
                        oninput={typed_into(&file)} />
                    <small>{"Save the file, and put it where other sites may read it, such as a raw file on GitHub."}</small>
                </label>
                if file.trim().starts_with("https://") {
                    <div class="row">
                        <input class="grow mono small" readonly=true aria-label="Link to the hosted file" value={address.clone()} />
                        <button onclick={move |_| browser::copy(address.clone())}>{"Copy"}</button>
                    </div>
                }
            </div>
        </details>
    }
}
