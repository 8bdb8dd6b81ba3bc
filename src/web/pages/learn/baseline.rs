//! Lesson 5: players' counts, and three ways to make one number of them.

use super::{footnote, set};
use crate::lessons::{examples, published};
use crate::score::Rules;
use crate::web::prelude::*;
use crate::web::router::Query;

const PLAYERS: [u32; 5] = [14, 19, 30, 41, 106];
const MOST_PLAYERS: usize = 10;
const MOST_ACTIONS: u32 = 120;
/// The count of an agent who is scored against each candidate.
const AGENT: u32 = 40;
/// In the order of the candidates.
const CLASSES: [&str; 3] = ["first", "second", "third"];

fn address(counts: &[u32]) -> String {
    counts.iter().map(u32::to_string).collect::<Vec<_>>().join("-")
}

pub fn figure(query: &Query) -> Html {
    let listed: String = query.get("players").unwrap_or_default();
    let counts = listed.split('-').flat_map(str::parse).map(|count: u32| count.clamp(1, MOST_ACTIONS));
    let counts: Vec<u32> = counts.take(MOST_PLAYERS).collect();
    html! { <Players counts={if counts.len() < 2 { PLAYERS.into() } else { counts }} /> }
}

#[derive(PartialEq, Properties)]
struct PlayersProps {
    counts: Vec<u32>,
}

#[component]
fn Players(PlayersProps { counts }: &PlayersProps) -> Html {
    let held = use_mut_ref(|| 0);
    let players = counts.len();
    let change = {
        let counts = counts.clone();
        Callback::from(move |(player, count): (usize, u32)| {
            let counts = counts.iter().enumerate().map(|(place, &old)| if place == player { count } else { old });
            router::set_query("players", address(&counts.collect::<Vec<_>>()));
        })
    };
    let drag = change.reform(move |((x, y), began): (Point, bool)| {
        if began {
            held.replace((y as usize).min(players - 1));
        }
        (*held.borrow(), x.round().max(1.0) as u32)
    });

    // Rows run down from 0, under a band that holds the lines' names.
    let (bottom, band) = (players as f64, players as f64 * 0.13);
    let mut plot = Plot::new((0.0, MOST_ACTIONS.into()), (bottom, -3.0 * band));
    plot.x_axis("Actions to finish the level", (0..=MOST_ACTIONS).step_by(20).map(|x| (x.into(), x.to_string())));
    let candidates = examples::candidate_baselines(counts).map(|(name, baseline)| (name, baseline.unwrap_or(0)));
    for (((name, baseline), class), height) in candidates.into_iter().zip(CLASSES).zip([2.0, 3.0, 1.0]) {
        let (x, top) = (f64::from(baseline), -height * band);
        plot.line(&format!("{class} {}", if class == "first" { "bold" } else { "guide" }), &[(x, bottom), (x, top)]);
        let side = if baseline > MOST_ACTIONS / 2 { "west" } else { "east" };
        plot.text(&format!("{class} {side}"), (x, top + band / 3.0), format!("{name} {baseline}"));
    }
    for (row, &count) in counts.iter().enumerate() {
        let at = (f64::from(count), row as f64 + 0.5);
        plot.line("axis", &[(0.0, at.1), at]);
        plot.dot("handle plain", at);
        plot.text("tick west", (0.0, at.1), player_name(row));
    }

    let field = |(player, &count): (usize, &u32)| {
        let on_change = change.reform(move |count| (player, count));
        let field = number_field(format!("Player {}", player_name(player)), Some(count), 1..=MOST_ACTIONS, on_change);
        html! { <label>{player_name(player)}{field}</label> }
    };
    let scores = candidates.into_iter().zip(CLASSES).map(|((name, baseline), class)| {
        stat(class, name, format!("{:.2}", Rules::CURRENT.level_score(baseline, AGENT)))
    });
    let (fewer, more) = (address(&counts[..players - 1]), address(&[&counts[..], &[MOST_ACTIONS / 2]].concat()));
    html! {
        <>
            {plot.view(format!("{players} players' counts. The upper median is {}.", candidates[0].1), Some(drag))}
            <div class="row players">
                {for counts.iter().enumerate().map(field)}
                <IconButton icon={Icon::Plus} label="Add a player" disabled={players == MOST_PLAYERS}
                    onclick={set("players", more).reform(drop)} />
                <IconButton icon={Icon::Trash} label="Remove a player" disabled={players == 2}
                    onclick={set("players", fewer).reform(drop)} />
            </div>
            <div class="stack close">
                <p>{format!("Against each, an agent that takes {AGENT} actions scores:")}</p>
                <dl class="stats">{for scores}</dl>
            </div>
            {footnote("These players and their counts are made up. The method is that of", Some(published::HUMAN_STUDY))}
        </>
    }
}

fn player_name(index: usize) -> String {
    char::from(b'A' + index as u8).into()
}
