//! Lesson 7: published scores against their cost, and what to ask of a claim.

use super::{either, footnote, set};
use crate::lessons::published::{ASTRA, ASTRA_EFFORTS, CLAIMS, Claim, Effort, QUESTIONS};
use crate::web::prelude::*;
use crate::web::router::Query;

/// The right edge of the chart, in dollars.
const DEAREST: u32 = 55_000;

pub fn figure(query: &Query) -> Html {
    let (asking, parts) =
        either(query, "show", "Show", [("chart", "Score against cost"), ("claims", "Four questions")]);
    if asking { claims(query, parts) } else { chart(query, parts) }
}

fn chart(query: &Query, parts: Html) -> Html {
    let wanted = query.get("effort").unwrap_or(String::from("High"));
    let chosen = ASTRA_EFFORTS.iter().find(|effort| effort.name == wanted).unwrap_or(&ASTRA_EFFORTS[0]);
    let point = |(dollars, score): (u32, f64)| (f64::from(dollars), score);
    let in_words = |(dollars, score): (u32, f64)| format!("{score:.1}% for ${},{:03}", dollars / 1000, dollars % 1000);

    let mut plot = Plot::new((0.0, DEAREST.into()), (0.0, 110.0));
    plot.y_axis("GPT-6 Astra on ARC-AGI-3, %", &[0.0, 25.0, 50.0, 75.0, 100.0]);
    plot.x_axis("Cost", (0..=DEAREST).step_by(10_000).map(|dollars| (dollars.into(), format!("${}k", dollars / 1000))));
    plot.line("guide", &[point(chosen.standard), point(chosen.adapter)]);
    for effort in &ASTRA_EFFORTS {
        plot.dot("second hollow", point(effort.standard));
        plot.dot("first", point(effort.adapter));
    }
    plot.dot("handle second hollow", point(chosen.standard));
    plot.dot("handle", point(chosen.adapter));
    plot.text("first east", (24_500.0, 92.0), "provider adapter");
    plot.text("second west", (33_000.0, 38.0), "standard harness");

    let (standard, adapter) = (in_words(chosen.standard), in_words(chosen.adapter));
    let label =
        format!("Score against cost. At this effort, {standard} in the standard harness; {adapter} in the adapter.");
    let choice = |effort: &Effort| toggle(effort.name, effort.name == chosen.name, set("effort", effort.name));
    html! {
        <>
            <div class="choices">
                {parts}
                {choice_group("Reasoning effort", ASTRA_EFFORTS.iter().map(choice).collect())}
            </div>
            <dl class="stats">{stat("second", "Standard harness", standard)}{stat("first", "Provider adapter", adapter)}</dl>
            {plot.view(label, None)}
            {footnote("A dot is one effort. As quoted in articles; source:", Some(ASTRA))}
        </>
    }
}

fn claims(query: &Query, parts: Html) -> Html {
    let wanted: String = query.get("claim").unwrap_or_default();
    let chosen = CLAIMS.iter().find(|claim| claim.slug == wanted).unwrap_or(&CLAIMS[0]);
    let option = |claim: &Claim| html! { <option value={claim.slug} selected={claim.slug == chosen.slug}>{claim.headline}</option> };
    let answer = |((question, why), answer): ((&str, &str), Option<&str>)| {
        html! {
            <div>
                <dt>{question}</dt>
                <dd class={answer.map_or("warn", |_| "")}><b>{answer.unwrap_or("Not in the figures that we have")}</b></dd>
                <dd class="muted">{why}</dd>
            </div>
        }
    };
    html! {
        <>
            {parts}
            <select aria-label="A published claim"
                onchange={|event: Event| router::set_query("claim", field_value(&event))}>
                {for CLAIMS.iter().map(option)}
            </select>
            <dl class="asked">{for QUESTIONS.into_iter().zip(chosen.answers).map(answer)}</dl>
            {footnote("Figures here are as quoted in articles; check before you cite. Source:", Some(chosen.source))}
        </>
    }
}
