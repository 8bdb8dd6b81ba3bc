//! Lesson 6: one set of runs, totalled in each of the ways in use.

use super::{either, footnote};
use crate::games::{game_name, public};
use crate::lessons::{examples, published};
use crate::score::{Rules, Scorecard};
use crate::web::prelude::*;
use crate::web::router::Query;

pub fn figure(query: &Query) -> Html {
    let (averaged, passes) = either(query, "passes", "A game takes", [("best", "Its best run"), ("mean", "The mean")]);
    let (whole_set, games) = either(query, "games", "Average over", [("played", "Games played"), ("all", "All 25")]);
    let (budgeted, budget) = either(query, "budget", "Action budget", [("none", "None"), ("5", "Five times")]);
    let mut card = Scorecard::of(&examples::passes(), if budgeted { &Rules::LEADERBOARD } else { &Rules::CURRENT });
    if averaged {
        card.score = card.mean_over_passes;
        card.environments.iter_mut().for_each(|game| game.score = game.mean_over_passes);
    }
    let total = if whole_set { card.score_over(public::ids()) } else { card.score }.unwrap_or(0.0);

    let played = card.environments.len();
    let slots = if whole_set { public::GAMES.len() } else { played };
    let mut plot = Plot::new((0.0, slots as f64), (0.0, 110.0));
    plot.y_axis(if whole_set { "Game score" } else { "Game score; a dot is one run" }, &[0.0, 25.0, 50.0, 75.0, 100.0]);
    for slot in 0..slots {
        let (left, game) = (slot as f64, card.environments.get(slot));
        plot.bar("slot", (left + 0.12, 0.0), (left + 0.88, 100.0));
        plot.bar("filled", (left + 0.12, 0.0), (left + 0.88, game.and_then(|game| game.score).unwrap_or(0.0)));
        for (run, offset) in game.iter().filter(|_| !whole_set).flat_map(|game| &game.runs).zip([0.3, 0.5, 0.7]) {
            plot.dot("hollow", (left + offset, run.score.unwrap_or(0.0)));
        }
    }
    let names =
        card.environments.iter().enumerate().map(|(slot, game)| (slot as f64 + 0.5, game_name(&game.id).into()));
    let groups = [(played as f64 / 2.0, "played".into()), ((played + slots) as f64 / 2.0, "not played: 0".into())];
    plot.x_axis("", if whole_set { groups.into() } else { names.collect::<Vec<_>>() });
    plot.line("bold second", &[(0.0, total), (slots as f64, total)]);
    plot.text("second north end", (slots as f64, total), "total");

    let name = match (averaged, whole_set, budgeted) {
        (false, false, false) => "Total, as a toolkit scorecard gives it",
        _ => "Total, by these rules",
    };
    html! {
        <>
            <dl class="stats">{stat("headline", name, format!("{total:.2}"))}</dl>
            {plot.view(format!("{played} games' scores, which total {total:.2} over {slots} games."), None)}
            <div class="choices">{passes}{games}{budget}</div>
            {footnote(
                "The runs are made up; one of ft09 and one of cd82 spend over five times the baseline on an early level. \
                 The baselines are from",
                Some(published::HUMAN_STUDY),
            )}
        </>
    }
}
