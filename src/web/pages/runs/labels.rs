//! Labels one run or many.

use std::collections::BTreeMap;

use super::ids_of;
use crate::run::Run;
use crate::score::ranking::Field;
use crate::web::library::games::{GameEntry, use_games};
use crate::web::library::{Entry, check};
use crate::web::prelude::*;

const LABELS: [Field; 4] = [Field::Model, Field::Harness, Field::Effort, Field::Set];

#[derive(PartialEq, Properties)]
pub struct LabelProps {
    pub entries: Same<Vec<Entry>>,
    pub on_close: Callback<()>,
}

/// What has been typed, by the field's name. A field that was not touched is left as it is.
type Typed = BTreeMap<&'static str, String>;

/// Dollars, or `None` for an empty field.
fn parse_cost(text: &str) -> Result<Option<f64>, ()> {
    let figure = text.trim().trim_start_matches('$');
    let cost = browser::number(figure).filter(|cost| *cost >= 0.0);
    if figure.is_empty() { Ok(None) } else { cost.map(Some).ok_or(()) }
}

fn label(run: &mut Run, typed: &Typed) {
    let labels = &mut run.labels;
    for (field, own) in LABELS.iter().zip([&mut labels.model, &mut labels.harness, &mut labels.effort, &mut labels.set])
    {
        if let Some(text) = typed.get(field.name()) {
            *own = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        }
    }
    if let Some(Ok(cost)) = typed.get(Field::Cost.name()).map(|text| parse_cost(text)) {
        labels.cost = cost;
    }
}

async fn save(entries: Same<Vec<Entry>>, typed: Typed, games: Same<Vec<GameEntry>>) -> Result<(), Failure> {
    library::edit(&ids_of(&entries), |run| label(run, &typed)).await?;
    let Some(game) = typed.get(Field::Game.name()).filter(|game| !game.is_empty()) else { return Ok(()) };
    for entry in entries.iter().filter(|entry| entry.outline.setup.game_id.is_none()) {
        check::assign(&entry.id, game.clone(), &games).await?;
    }
    Ok(())
}

#[component]
pub fn LabelDialog(LabelProps { entries, on_close }: &LabelProps) -> Html {
    let typed = use_state(Typed::new);
    let games = use_games().unwrap_or_default();
    let type_in = |field: Field| {
        let typed = typed.clone();
        Callback::from(move |event: InputEvent| {
            typed.set((*typed).clone().into_iter().chain([(field.name(), field_value(&event))]).collect())
        })
    };
    let bad_cost = typed.get(Field::Cost.name()).is_some_and(|text| parse_cost(text).is_err());
    let input = |field: Field| {
        let value_of = |run: &Run| {
            field
                .text(run)
                .map(String::from)
                .or(run.cost().filter(|_| field == Field::Cost).map(|cost| cost.to_string()))
        };
        let first = entries.first().and_then(|entry| value_of(&entry.outline));
        let mixed = entries.iter().any(|entry| value_of(&entry.outline) != first);
        let value = typed.get(field.name()).cloned().or(first.filter(|_| !mixed)).unwrap_or_default();
        html! {
            <input name={field.name()} maxlength="200" {value} placeholder={mixed.then_some("several: left as they are")} oninput={type_in(field)}
                inputmode={(field == Field::Cost).then_some("decimal")} aria-invalid={(field == Field::Cost && bad_cost).then_some("true")} />
        }
    };
    let unnamed = entries.iter().filter(|entry| entry.outline.setup.game_id.is_none()).count();
    let options: Html = check::assignable(&games).into_iter().map(|id| html! { <option>{id}</option> }).collect();
    let onsubmit = {
        let (entries, typed, on_close) = (entries.clone(), (*typed).clone(), on_close.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            notices::attempt(save(entries.clone(), typed.clone(), games.clone()));
            on_close.emit(());
        }
    };
    html! {
        <Dialog title={format!("Label {}", plural(entries.len(), "run"))} on_close={on_close.clone()}>
            <form class="stack" {onsubmit}>
                <div class="grid" style="--column:11rem">
                    for field in LABELS {
                        <label class="field">{field.heading()}{input(field)}</label>
                    }
                </div>
                <label class="field">
                    {"Cost of each run, in US dollars"}
                    {input(Field::Cost)}
                    if bad_cost {
                        <small role="alert">{"Write a number such as 1250.50, with a point and no commas."}</small>
                    }
                </label>
                if unnamed > 0 {
                    <label class="field">
                        {format!("Game, for the {} that named none", plural(unnamed, "log"))}
                        <select oninput={type_in(Field::Game)}><option value="" selected=true>{"Choose…"}</option>{options}</select>
                    </label>
                }
                <div class="actions"><button class="primary" disabled={bad_cost}>{"Save"}</button></div>
            </form>
        </Dialog>
    }
}
