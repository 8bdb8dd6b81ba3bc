//! Made-up runs and players. The baselines that they are scored against are real.

use crate::board::State;
use crate::games::{assign, public};
use crate::run::{Counts, Reported, Run};
use crate::score::{mean, upper_median};

/// The public game whose baselines most lessons use.
pub const GAME: &str = "ls20";

/// The built-in game that the lessons play. Lessons name cells of its first board, so this is one version of it.
pub const PLAYED_GAME: &str = "tl26-5e1c7a90";

/// Claims to try about pressing Right on [`PLAYED_GAME`]'s first board, each with what it means.
pub const CLAIMS: [(&str, &str); 6] = [
    ("move 14,16 7,0", "The ball moves one tile"),
    ("move 14,16 21,0", "The ball rolls to the wall"),
    ("region 11:39,13:20", "Only the top row changes"),
    ("change", "Something changes"),
    ("noop", "Nothing changes"),
    ("level+1", "The level ends"),
];

/// [`GAME`]'s human baselines.
pub fn baselines() -> &'static [u32] {
    public::by_id(GAME).map_or(&[], |game| game.baselines)
}

/// A run of a public game that finishes a level for each of `paces`, in that multiple of the level's baseline.
pub fn paced(game: &str, paces: &[f64]) -> Run {
    let mut run = Run::default();
    assign(&mut run, game, &[]);
    let baselines = run.baselines.iter().flat_map(|baselines| &baselines.actions);
    let actions = baselines.zip(paces).map(|(&baseline, pace)| (f64::from(baseline) * pace).round().max(1.0) as u32);
    let counts = Counts { finished: actions.collect(), state: State::NotFinished, ..Counts::default() };
    Run { reported: Some(Reported { counts, ..Reported::default() }), ..run }
}

/// Three passes at each of five games. Some start slowly and then fly, which a budget does not forgive.
pub fn passes() -> Vec<Run> {
    let games: [(&str, [&[f64]; 3]); 5] = [
        ("ls20", [&[1.0; 7], &[1.3; 6], &[1.2; 3]]),
        ("ft09", [&[6.0, 1.0, 1.0, 1.0, 1.0, 1.0], &[1.4; 5], &[2.0; 4]]),
        ("vc33", [&[1.1; 7], &[1.0; 5], &[1.5; 4]]),
        ("cd82", [&[1.0, 7.0, 1.1, 1.1, 1.0, 1.2], &[1.2; 4], &[1.0; 2]]),
        ("sb26", [&[1.3; 8], &[1.0; 5], &[2.0; 6]]),
    ];
    games.iter().flat_map(|(game, passes)| passes.map(|paces| paced(game, paces))).collect()
}

/// The official way to make a baseline of players' counts, the one at launch, and the mean, each with its name.
pub fn candidate_baselines(counts: &[u32]) -> [(&'static str, Option<u32>); 3] {
    let mut sorted = counts.to_vec();
    crate::sort::by(&mut sorted, Ord::cmp);
    [
        ("Upper median", upper_median(counts)),
        ("Second-best", sorted.get(1).copied()),
        ("Mean", mean(counts.iter().map(|&count| count.into())).map(|mean| mean.round() as u32)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Session, built_in};
    use crate::predict::{Transition, parse_claims};
    use crate::score::{Rules, Scorecard};

    #[test]
    fn every_rule_changes_the_total_of_the_passes() {
        let runs = passes();
        let card = Scorecard::of(&runs, &Rules::CURRENT);
        let others =
            [card.mean_over_passes, card.score_over(public::ids()), Scorecard::of(&runs, &Rules::LEADERBOARD).score];
        assert_eq!(card.environments.len(), 5);
        assert!(others.iter().all(|other| other.unwrap() + 10.0 < card.score.unwrap()), "{others:?}");
    }

    #[test]
    fn the_claims_fit_the_games_first_move() {
        let mut session = Session::start(&built_in(PLAYED_GAME).unwrap(), Default::default(), None).unwrap();
        session.act(crate::board::Action::Right, None).unwrap();
        let transition = Transition::of(&session.run, 1);
        let holds = |(text, _)| transition.check(parse_claims(text).unwrap()[0].claim.unwrap()).verdict.ok().unwrap();
        // The third misses because the bar of actions, at the foot of the board, shrinks too.
        assert_eq!(CLAIMS.map(holds), [false, true, false, true, false, false]);
    }

    #[test]
    fn the_candidate_baselines_differ() {
        assert_eq!(candidate_baselines(&[90, 12, 10, 20]).map(|(_, baseline)| baseline), [20, 12, 33].map(Some));
    }
}
