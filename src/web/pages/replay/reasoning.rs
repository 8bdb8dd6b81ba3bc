//! The agent's reasoning, and the search through it.

use std::sync::Arc;

use web_sys::{Element, HtmlInputElement};
use yew::virtual_dom::VTag;

use super::Position;
use crate::run::Run;
use crate::web::jobs::markdown::{Markdown, Token};
use crate::web::prelude::*;

/// More matches than this in one text go unmarked.
const MOST_MARKED: usize = 500;
/// Markdown that nests deeper than this is flattened.
const DEEPEST: usize = 24;

/// The moves whose reasoning or claims hold `wanted`, in any case. Reasoning that several share is found at the first.
pub fn search(run: &Run, wanted: &str) -> Vec<usize> {
    let wanted = wanted.trim().to_lowercase();
    if wanted.is_empty() {
        return Vec::new();
    }
    let holds = |text: &str| text.to_lowercase().contains(&wanted);
    let found = (1..).zip(&run.moves).filter(|&(number, played)| {
        let is_new = run.get(number - 1).is_none_or(|earlier| earlier.reasoning != played.reasoning);
        let claims = played.prediction.as_ref().and_then(|prediction| prediction.claims.as_deref());
        (is_new && played.reasoning.as_deref().is_some_and(holds)) || claims.is_some_and(holds)
    });
    found.map(|(number, _)| number).collect()
}

#[derive(PartialEq, Properties)]
pub struct ReasoningProps {
    pub at: Position,
    pub search: AttrValue,
    pub found: Same<Vec<usize>>,
    pub on_search: Callback<AttrValue>,
}

#[component]
pub fn Reasoning(ReasoningProps { at, search, found, on_search }: &ReasoningProps) -> Html {
    let run = &at.run;
    let any = *use_memo(run.clone(), |run| {
        run.moves.iter().any(|played| played.reasoning.is_some() || played.prediction.is_some())
    });
    let as_markdown = use_state(|| false);
    let (field, pane) = (use_node_ref(), use_node_ref());
    use_keys({
        let field = field.clone();
        move |event| event.key() == "/" && field.cast::<HtmlInputElement>().is_some_and(|field| field.focus().is_ok())
    });
    let text = run.get(at.number).and_then(|played| played.reasoning.clone());
    use_effect_with((text.clone(), search.clone(), pane.clone()), |(.., pane)| {
        let Some(pane) = pane.cast::<Element>() else { return };
        let top = |element: &Element| element.get_bounding_client_rect().top() as i32;
        let first = pane.query_selector("mark").ok().flatten();
        pane.set_scroll_top(first.map_or(0, |mark| pane.scroll_top() + top(&mark) - top(&pane) - 40));
    });
    if !any {
        return Html::default();
    }

    let jump = {
        let (run, found, here) = (run.clone(), found.clone(), at.number);
        Callback::from(move |back: bool| {
            let next = match back {
                false => found.iter().find(|&&number| number > here).or(found.first()),
                true => found.iter().rfind(|&&number| number < here).or(found.last()),
            };
            next.inspect(|&&number| Position::go(&run, number));
        })
    };
    let onkeydown = jump.filter_reform(|event: KeyboardEvent| {
        if event.key() == "Escape" {
            let _ = event.target_unchecked_into::<HtmlInputElement>().blur();
        }
        (event.key() == "Enter").then(|| event.shift_key())
    });
    let searching = !search.trim().is_empty();
    html! {
        <section class="card stack close reasoning" aria-label="Reasoning">
            <div class="row">
                <input ref={field} class="grow" type="search" placeholder="Search the reasoning" aria-label="Search the reasoning"
                    value={search.clone()} oninput={on_search.reform(|event: InputEvent| field_value(&event).into())}
                    onkeydown={move |event| { onkeydown.emit(event); }} />
                if searching {
                    <span class="muted small" role="status">{format!("{} found", found.len())}</span>
                    <IconButton icon={Icon::Previous} label="Previous match" disabled={found.is_empty()} onclick={jump.reform(|_| true)} />
                    <IconButton icon={Icon::Next} label="Next match" disabled={found.is_empty()} onclick={jump.reform(|_| false)} />
                } else {
                    <button class="quiet small" aria-pressed={as_markdown.to_string()}
                        onclick={let on = as_markdown.clone(); move |_| on.set(!*on)}>{"Markdown"}</button>
                }
            </div>
            <div ref={pane} class="text" tabindex="0">
                {match text {
                    None => html! { <p class="muted">{"No reasoning came with this move."}</p> },
                    Some(text) if *as_markdown && !searching => html! { <Formatted {text} /> },
                    Some(text) => html! { <p class="verbatim">{marked(&text, search.trim())}</p> },
                }}
            </div>
        </section>
    }
}

fn marked(text: &str, wanted: &str) -> Html {
    // Only letters whose lower case has their own length are folded, so that places in the copy are places in the text.
    let fold = |text: &str| -> String {
        text.chars()
            .map(|c| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c))
            .collect()
    };
    if wanted.is_empty() {
        return text.into();
    }
    let (mut parts, mut done) = (Vec::<Html>::new(), 0);
    for (start, matched) in fold(text).match_indices(&fold(wanted)).take(MOST_MARKED) {
        parts.push(text[done..start].into());
        done = start + matched.len();
        parts.push(html! { <mark>{&text[start..done]}</mark> });
    }
    parts.push(text[done..].into());
    parts.into_iter().collect()
}

#[derive(PartialEq, Properties)]
struct FormattedProps {
    text: Arc<str>,
}

#[component]
fn Formatted(FormattedProps { text }: &FormattedProps) -> Html {
    let tokens = use_load(text.clone(), |text| worker::call(Markdown(text.to_string())).into_future());
    when_loaded(&tokens, |tokens| elements(tokens))
}

fn elements(tokens: &[Token]) -> Html {
    let mut root = VTag::new("div");
    root.add_attribute("class", "prose");
    let (mut open, mut flattened) = (Vec::<VTag>::new(), 0);
    for token in tokens {
        let child: Html = match token {
            Token::Open(_) | Token::OpenLink(_) if open.len() == DEEPEST => {
                flattened += 1;
                continue;
            }
            Token::Close if flattened > 0 => {
                flattened -= 1;
                continue;
            }
            Token::Open(name) => {
                open.push(VTag::new(name.clone()));
                continue;
            }
            Token::OpenLink(url) => {
                let mut link = VTag::new("a");
                link.add_attribute("href", url.clone());
                link.add_attribute("target", "_blank");
                open.push(link);
                continue;
            }
            Token::Close => open.pop().map(Html::from).unwrap_or_default(),
            Token::Text(text) => text.into(),
            Token::Empty(name) => VTag::new(name.clone()).into(),
        };
        open.last_mut().unwrap_or(&mut root).add_child(child);
    }
    root.into()
}
