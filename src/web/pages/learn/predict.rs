//! Lesson 8: a claim about one real move, graded by the real grader.

use super::footnote;
use super::play::game_after;
use crate::board::Action;
use crate::lessons::examples::CLAIMS;
use crate::lessons::published::ARC_SKILL;
use crate::predict::parse_claims;
use crate::run::{Prediction, Run};
use crate::web::pages::predict::{ClaimList, claim_shape, graded_claims};
use crate::web::prelude::*;
use crate::web::router::Query;

pub fn figure(_: &Query) -> Html {
    html! { <Graded /> }
}

#[component]
fn Graded() -> Html {
    let (query, place) = (use_query(), use_node_ref());
    let run = use_load((), |()| async { Ok(Run::clone(&game_after(Action::Right.id().to_string()).await?.run())) });
    html! {
        <>
            {when_loaded(&run, |run| view(run, &query, &place))}
            {footnote(
                "Over the 25 public games, one agent missed 443 of its 7,627 predictions: 37.1% of single presses and \
                 2.9% of planned ones. The figures and the claims' forms are from",
                Some(ARC_SKILL),
            )}
        </>
    }
}

fn view(run: &Run, query: &Query, place: &NodeRef) -> Html {
    let text: String = query.get("claim").unwrap_or_default();
    let parsed = parse_claims(&text);
    let made = query.get::<String>("made").is_some() && parsed.is_ok();
    let mut run = run.clone();
    for played in &mut run.moves {
        played.prediction = Some(Box::new(Prediction { claims: Some(text.clone()), ..Prediction::default() }));
    }
    let (Some(before), Some(after)) = (run.settled(0), run.settled(1)) else {
        return Html::default();
    };
    let choose = |claim: String| {
        router::set_query("made", "");
        router::set_query("claim", claim);
    };
    let preset = |(claim, meaning): (&'static str, &str)| {
        toggle(meaning, claim == text, Callback::from(move |()| choose(claim.into())))
    };
    let claims = parsed.iter().flatten().filter_map(|part| part.claim);
    let drawn: Html = claims.map(|claim| claim_shape(claim, &before, None)).collect();
    // The button gives way to the board, and hands the focus to the place of both.
    let make = {
        let place = place.clone();
        move |_| {
            _ = place.cast::<web_sys::HtmlElement>().map(|place| place.focus());
            router::set_query("made", "yes");
        }
    };
    let outcome = if made {
        html! { <BoardView board={after} label="The board after the move">{graded_claims(&run, 1)}</BoardView> }
    } else {
        html! {
            <div class="unmade">
                <button class="primary" disabled={parsed.is_err()} onclick={make}>
                    {Icon::Right}{"Press Right"}
                </button>
            </div>
        }
    };
    let fault = parsed.as_ref().err().filter(|_| !text.is_empty()).map(ToString::to_string);
    html! {
        <div class="claim-trial">
            {captioned("Before".into(), html! { <BoardView board={before} label="The board before the move">{drawn}</BoardView> })}
            {captioned("After pressing Right".into(), html! { <div ref={place} tabindex="-1">{outcome}</div> })}
            <div class="row" role="group" aria-label="Claims to try">{for CLAIMS.map(preset)}</div>
            <label class="row">
                {"Your claim"}
                <input class="mono grow" value={text.clone()} placeholder="move X,Y DX,DY" spellcheck="false" maxlength="200"
                    aria-invalid={fault.is_some().to_string()} oninput={move |event: InputEvent| choose(field_value(&event))} />
            </label>
            <div class="verdicts stack close" role="status">
                {fault.map(|fault| html! { <p class="notice warn">{fault}</p> })}
                {made.then(|| html! { <ClaimList run={Same::new(run)} number=1 /> })}
            </div>
        </div>
    }
}
