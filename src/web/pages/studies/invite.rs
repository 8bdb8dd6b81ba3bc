//! The link that participants open.

use web_sys::HtmlTextAreaElement;

use crate::study::Study;
use crate::study::export::file_stem;
use crate::web::prelude::*;

/// Characters. Browsers take far more, but mail and chat programs begin to cut longer links.
const LONGEST_LINK: usize = 30_000;
/// Characters that a recruiter's form, or a chat message, can be relied on to take.
const SHORT_LINK: usize = 2_000;

#[derive(PartialEq, Properties)]
pub struct InviteProps {
    pub study: Same<Study>,
}

#[component]
pub fn Invite(InviteProps { study }: &InviteProps) -> Html {
    let made = use_memo(study.clone(), |study| study.to_text().map(|text| (AttrValue::from(text), study.id())));
    let hosted_at = use_state(String::new);
    let (text, id) = match &*made {
        Ok(made) => made.clone(),
        Err(error) => return html! { <FailureView failure={Failure::from(error.clone())} /> },
    };
    let name = format!("{}.study.txt", file_stem(&study.title));
    let from = hosted_at.trim();
    let link = match from {
        "" if text.len() > LONGEST_LINK => None,
        "" => Some(Route::Take { code: text.to_string() }.href()),
        _ => Some(Route::Take { code: id }.href_with(&[("from", from)])),
    };
    let link = link.map(|href| router::site_url() + &href);
    let is_local = ["localhost", "127.0.0.1", "[::1]"]
        .contains(&&*gloo::utils::window().location().hostname().unwrap_or_default());

    let (is_long, placeholder) = (text.len() > SHORT_LINK, name.clone());
    html! {
        <section class="card stack">
            <h2>{"Invite"}</h2>
            if let Some(link) = link {
                <textarea class="code" aria-label="Link for participants" readonly=true rows="3" value={link.clone()}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select()} />
                <div class="row">
                    <small class="muted grow">
                        {format!("The same link for everyone. {} characters.", link.len())}
                    </small>
                    <button class="primary" onclick={move |_| browser::copy(link.clone())}>
                        {Icon::Link}{"Copy the link"}
                    </button>
                </div>
            } else {
                <p class="notice">
                    {"These games are too long for a link. Host the study as a file, and the link will be short."}
                </p>
            }
            if is_local {
                <p class="notice warn">{"This address works only on this computer. \
                    For remote participants, put the site on \
                    a web host and add the study's file under Studies there."}</p>
            }
            <details open={is_long}>
                <summary>{"The study as a file"}</summary>
                <div class="stack">
                    <p class="muted">{"Keep it to collect results in another browser, or host it for a short link."}</p>
                    <div class="row">
                        <button
                            onclick={move |_| browser::download(&name, "text/plain", format!("{text}\n").as_bytes())}>
                            {Icon::Download}{"Save the study file"}
                        </button>
                    </div>
                    <label class="field">
                        {"Where you host it"}
                        <input name="hosted-at" {placeholder} value={(*hosted_at).clone()}
                            oninput={typed_into(&hosted_at)} />
                        <small>{"A file name beside this site, or an https address that other sites may read."}</small>
                    </label>
                </div>
            </details>
        </section>
    }
}
