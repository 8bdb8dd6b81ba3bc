//! The result, as a code and as a file.

use web_sys::HtmlTextAreaElement;

use super::sitting::Sitting;
use crate::study::export::file_stem;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct HandInProps {
    pub sitting: Same<Sitting>,
}

#[component]
pub fn HandIn(HandInProps { sitting }: &HandInProps) -> Html {
    let code = use_memo((), |()| sitting.state().result().to_code());
    let taken = use_state(|| false);
    if sitting.is_preview() {
        return html! {
            <p class="notice">{"Here a participant gets their result code and file. A preview gives none."}</p>
        };
    }
    let code = match &*code {
        Ok(code) => AttrValue::from(code.clone()),
        Err(error) => return html! { <FailureView failure={Failure::from(error.clone())} /> },
    };

    let copy = {
        let (code, taken) = (code.clone(), taken.setter());
        move |_| {
            let (code, taken) = (code.clone(), taken.clone());
            notices::attempt(async move {
                browser::write_to_clipboard(&code).await?;
                taken.set(true);
                notices::done("Copied");
                Ok(())
            });
        }
    };
    let save = {
        let (code, taken) = (code.clone(), taken.setter());
        let name = format!("result-{}.txt", file_stem(&sitting.participant.id));
        move |_| {
            browser::download(&name, "text/plain", format!("{code}\n").as_bytes());
            taken.set(true);
        }
    };
    let (set_taken, study) = (taken.setter(), &sitting.study);
    let completion = study.completion_url.clone().filter(|_| sitting.state().result().finished);
    html! {
        <div class="stack">
            <p class="written">
                {if study.hand_in.trim().is_empty() {
                    "Send this code, or the file, to the person who invited you."
                } else {
                    &study.hand_in
                }}
            </p>
            <label class="field">
                {"Your result code"}
                <textarea class="code" readonly=true rows="5" value={code}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select()}
                    oncopy={move |_| set_taken.set(true)} />
                <small>{"Nothing has been sent: the researcher gets your result only from you."}</small>
            </label>
            <div class="row">
                <button class={classes!((!*taken).then_some("primary"))} onclick={copy}>
                    {Icon::Copy}{"Copy the code"}
                </button>
                <button onclick={save}>{Icon::Download}{"Save as a file"}</button>
                if let Some(url) = completion.clone().filter(|_| *taken) {
                    <a class="button primary" href={url} rel="noreferrer">{"Complete the study"}</a>
                }
            </div>
            if completion.is_some() && !*taken {
                <p class="muted">{"Once you have copied or saved it, you can mark the study as complete."}</p>
            }
        </div>
    }
}
