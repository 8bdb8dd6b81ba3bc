//! The researcher's questions, after the last game.

use super::last_ending;
use super::sitting::StageProps;
use crate::study::{Event, Question};
use crate::web::prelude::*;

#[component]
pub fn Questions(StageProps { handle }: &StageProps) -> Html {
    let questions = &handle.sitting.study.questions;
    let draft = handle.sitting.draft_name();
    let answers = use_state(|| {
        let mut answers: Vec<String> = draft.as_deref().and_then(drafts::read).unwrap_or_default();
        answers.resize(questions.len(), String::new());
        answers
    });
    // Several events can come before the next render, and each must see the last one's answer.
    let latest = use_latest((*answers).clone());
    let question = |(index, Question { text, choices }): (usize, &Question)| {
        let (latest, setter, draft) = (latest.clone(), answers.setter(), draft.clone());
        let answer = Callback::from(move |event: InputEvent| {
            latest.borrow_mut()[index] = field_value(&event);
            let answers = latest.borrow().clone();
            draft.iter().for_each(|name| drafts::keep(name, &answers));
            setter.set(answers);
        });
        let choice = |choice: &String| {
            html! {
                <label class="check">
                    <input type="radio" name={format!("q{index}")} value={choice.clone()}
                        checked={answers[index] == *choice} oninput={answer.clone()} />{choice}
                </label>
            }
        };
        if choices.is_empty() {
            html! {
                <label class="field">{text}
                    <textarea rows="3" maxlength="2000" value={answers[index].clone()} oninput={answer.clone()} />
                </label>
            }
        } else {
            html! { <fieldset><legend>{text}</legend>{for choices.iter().map(choice)}</fieldset> }
        }
    };
    let finish = {
        let (handle, latest) = (handle.clone(), latest.clone());
        move |_| handle.send(Event::Answered(latest.borrow().clone()))
    };
    html! {
        <section class="card stack loose">
            {last_ending(&handle.sitting)}
            <div class="stack close">
                <h2>{"A few questions"}</h2>
                <p class="muted">{"You may leave any of them blank."}</p>
            </div>
            {for questions.iter().enumerate().map(question)}
            <div class="actions"><button class="primary" onclick={finish}>{"Finish"}</button></div>
        </section>
    }
}
