//! Edit a model on the page, and grade it again.

use web_sys::Element;

use super::{Graded, store};
use crate::predict::model::ModelSource;
use crate::web::pages::replay::Position;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    pub at: Position,
    pub model: Graded,
    pub on_close: Callback<()>,
}

#[component]
pub fn Editor(EditorProps { at, model, on_close }: &EditorProps) -> Html {
    let kept = model.source.as_deref().cloned().unwrap_or_else(ModelSource::template);
    // A reload takes the dialog without closing it, and what was typed is there when it is next opened on that model.
    let draft = format!("model/{}/{}", model.key, crate::checksum::crc32(0, kept.text.as_bytes()));
    let text = use_state(|| drafts::read(&draft).unwrap_or_else(|| kept.text.clone()));
    use_effect_with((draft, (*text).clone()), |(draft, text)| {
        let draft = draft.clone();
        drafts::keep(&draft, text);
        move || drafts::discard(&draft)
    });
    let gutter = use_node_ref();
    let edited = ModelSource { name: kept.name.clone(), text: (*text).clone() };
    let grade = {
        let (key, edited) = (model.key.clone(), edited.clone());
        Callback::from(move |()| store::set(&key, Some(edited.clone())))
    };
    // Closing keeps the edits.
    let close = {
        let (grade, on_close, changed) = (grade.clone(), on_close.clone(), edited != kept);
        move |()| {
            if changed {
                grade.emit(());
            }
            on_close.emit(());
        }
    };
    let onkeydown = {
        let grade = grade.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                grade.emit(());
            }
        }
    };
    let onscroll = {
        let gutter = gutter.clone();
        move |event: Event| {
            let top = event.target_unchecked_into::<Element>().scroll_top();
            gutter.cast::<Element>().inspect(|gutter| gutter.set_scroll_top(top));
        }
    };
    let numbers: String = (1..=text.split('\n').count()).map(|line| format!("{line}\n")).collect();
    let fault = model.report().and_then(|report| report.moves.iter().enumerate().find(|(_, grade)| grade.is_fault()));
    html! {
        <Dialog title={kept.name.clone()} wide=true on_close={close}>
            <div class="code-editor">
                <pre ref={gutter} aria-hidden="true">{numbers}</pre>
                <textarea aria-label="The model's code" wrap="off" spellcheck="false" autocapitalize="off"
                    value={(*text).clone()} {onkeydown} {onscroll}
                    oninput={typed_into(&text)} />
            </div>
            if model.source.is_some() {
                {model.summary()}
            }
            if let Some((number, grade)) = fault {
                <p>{format!("First at move {}: {}", at.run.number_in_whole(number), grade.detail)}</p>
                if let Some(traceback) = &grade.traceback {
                    <pre class="traceback" tabindex="0">{traceback}</pre>
                }
            }
            if let Some(report) = model.report().filter(|report| !report.output.is_empty()) {
                <details><summary>{"What it printed"}</summary><pre class="traceback" tabindex="0">{&report.output}</pre></details>
            }
            <div class="actions">
                <button onclick={move |_| browser::download(&edited.name, "text/x-python", edited.text.as_bytes())}>{Icon::Download}{"Download"}</button>
                <button class="primary" title="Ctrl+Enter" onclick={grade.reform(drop)}>{"Grade"}</button>
            </div>
        </Dialog>
    }
}
