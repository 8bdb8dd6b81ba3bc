//! Lesson 3: each level as a bar as wide as its weight, so that the area is the weighted mean.

use super::{Dial, footnote};
use crate::lessons::{examples, published};
use crate::score::score_run;
use crate::web::prelude::*;
use crate::web::router::Query;

pub fn figure(query: &Query) -> Html {
    let levels = examples::baselines().len() as u32;
    let finished = Dial::read(query, "finished", 0..=levels, 4);
    let pace = Dial::read(query, "pace", 50..=250, 100);
    let run = examples::paced(examples::GAME, &vec![f64::from(pace.value) / 100.0; finished.value as usize]);
    let Some(game) = score_run(&run) else { return Html::default() };

    let mut plot = Plot::new((0.0, game.total_weight), (0.0, 125.0));
    plot.y_axis("Level score", &[0.0, 50.0, 100.0]);
    let mut ticks = Vec::new();
    let mut left = 0.0;
    for level in &game.levels {
        let right = left + f64::from(level.level);
        plot.bar("slot", (left, 0.0), (right, 100.0));
        plot.bar("filled", (left, 0.0), (right, level.score.min(100.0)));
        plot.bar("bonus", (left, 100.0), (right, level.score.max(100.0)));
        if level.level > 2 {
            let share = 100.0 * f64::from(level.level) / game.total_weight;
            plot.text("tick north", (left.midpoint(right), level.score.max(100.0)), format!("{share:.0}%"));
        }
        ticks.push((left.midpoint(right), level.level.to_string()));
        left = right;
    }
    plot.x_axis("Level, as wide as its share", ticks);
    let label = format!("{} of {levels} levels finished. The game scores {:.2}.", finished.value, game.score);
    let drag = Callback::from(move |((x, _), _): (Point, bool)| {
        let middles_passed = (1..=levels).filter(|level| f64::from(level * level) / 2.0 < x);
        router::set_query("finished", middles_passed.count());
    });
    html! {
        <>
            <dl class="stats">
                {stat("", "Weighted mean", format!("{:.2}", game.weighted_mean))}
                {stat("", "Ceiling", format!("{:.2}", game.ceiling))}
                {stat("headline", "Game score: the lesser", format!("{:.2}", game.score))}
            </dl>
            {plot.view(label, Some(drag))}
            <div class="dials">
                {finished.slider("Levels finished", format!("{} of {levels}", finished.value))}
                {pace.slider("Actions", format!("{}% of the baseline", pace.value))}
            </div>
            {footnote("A made-up run of ls20, against the baselines from", Some(published::HUMAN_STUDY))}
        </>
    }
}
