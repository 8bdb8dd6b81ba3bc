//! Lesson 2: a level's score against its action count.

use super::{Dial, footnote, formula};
use crate::lessons::{examples, published};
use crate::score::Rules;
use crate::web::prelude::*;
use crate::web::router::Query;

/// The chart runs to this multiple of the baseline.
const REACH: u32 = 5;

pub fn figure(query: &Query) -> Html {
    let baseline = examples::baselines()[0];
    let most = REACH * baseline;
    let actions = Dial::read(query, "actions", 1..=most, baseline * 3 / 2);
    let point = |count: u32| (f64::from(count), Rules::CURRENT.level_score(baseline, count));
    let (cap, (x, y)) = (Rules::CURRENT.level_cap, point(actions.value));

    let mut plot = Plot::new((0.0, most.into()), (0.0, 125.0));
    plot.y_axis("Level score", &[0.0, 25.0, 50.0, 75.0, 100.0]);
    let curve: Vec<_> = [(0.0, cap)].into_iter().chain((1..=most).map(point)).collect();
    plot.line("area", &[&[(0.0, 0.0)], &curve[..], &[(most.into(), 0.0)]].concat());
    plot.x_axis("Actions", (0..=REACH).map(|times| (f64::from(times * baseline), (times * baseline).to_string())));
    plot.line("guide second", &[(0.0, cap), (most.into(), cap)]);
    plot.text("second north end", (most.into(), cap), format!("cap {cap:.0}"));
    plot.line("bold", &curve);
    plot.dot("hollow", point(baseline));
    plot.text("east", point(baseline), "human baseline");
    plot.line("guide", &[(x, 0.0), (x, y), (0.0, y)]);
    plot.dot("handle", (x, y));
    let drag = Callback::from(|((x, _), _): (Point, bool)| router::set_query("actions", x.round().max(1.0) as u32));
    html! {
        <>
            {formula((baseline, "human"), (actions.value, "agent"))}
            {plot.view(format!("The curve of score against actions. {} actions score {y:.2}.", actions.value), Some(drag))}
            {actions.slider("Actions", format!("{}, or {:.2}× the baseline", actions.value, x / f64::from(baseline)))}
            {footnote("The baseline is that of ls20's first level, from", Some(published::HUMAN_STUDY))}
        </>
    }
}
