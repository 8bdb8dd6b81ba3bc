//! Ties a run to its game, and so to its baselines.

use super::{GameInfo, built_in_infos, public};
use crate::board::State;
use crate::run::{Baselines, Run};

/// An id without its version: `ls20` of `ls20-9607627b`.
pub fn game_name(id: &str) -> &str {
    id.split('-').next().unwrap_or(id)
}

/// Whether `id` is `full`, or is its name without a version.
pub fn names_game(id: &str, full: &str) -> bool {
    id == full || id.eq_ignore_ascii_case(game_name(full))
}

/// Makes `run` a run of the game `id`, and fills in what follows from that: the version, the baselines, the number of
/// levels, and a win that the log does not spell out. `known` are the user's own games.
///
/// Baselines that the run has already are kept unless the game's are [preferred](crate::run::BaselineSource).
pub fn assign(run: &mut Run, id: &str, known: &[GameInfo]) {
    let built_in = built_in_infos();
    let infos = || known.iter().chain(&built_in);
    let info = infos().find(|info| info.id == id).or_else(|| infos().find(|info| names_game(id, &info.id)));
    let id = info.map_or(id, |info| &info.id);
    // A bare name means the current public version, unless the opening board shows that this is another.
    let opens_as = |game: &&public::PublicGame| {
        let opening = run.settled(0).filter(|_| run.part.is_none() && run.setup.start_level == 0);
        opening.is_none_or(|board| public::by_opening(&board).is_some_and(|found| found.id == game.id))
    };
    let id = public::by_id(id).filter(opens_as).map_or(id, |game| game.id);

    let offered = [run.baselines.take(), info.and_then(|info| info.baselines.clone()), public::baselines(id)];
    run.baselines = offered.into_iter().flatten().min_by_key(|baselines: &Baselines| baselines.source);
    run.setup.game_id = Some(id.into());
    run.win_levels = run.win_levels.or(run.baselines.as_ref().map(|baselines| baselines.actions.len() as u32));
    let to_win = run.win_levels.filter(|_| !run.actions_only && !run.source.format.has_states());
    if let Some(last) = run.moves.last_mut().filter(|last| Some(last.levels_done) == to_win) {
        last.state = State::Win;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::run::BaselineSource;

    fn source_for(run: &mut Run, id: &str, known: &[GameInfo]) -> Option<BaselineSource> {
        assign(run, id, known);
        run.baselines.as_ref().map(|baselines| baselines.source)
    }

    #[test]
    fn the_log_comes_before_metadata_and_metadata_before_ours() {
        let known = [GameInfo::parse(r#"{"game_id": "ls20-9607627b", "baseline_actions": [1, 2]}"#).unwrap()];
        let mut run = Run::default();
        assert_eq!(source_for(&mut run, "ls20", &[]), Some(BaselineSource::Public));
        assert_eq!(source_for(&mut run, "ls20", &known), Some(BaselineSource::Metadata));
        run.baselines = Some(Baselines { actions: vec![3], source: BaselineSource::Log });
        assert_eq!(source_for(&mut run, "ls20", &known), Some(BaselineSource::Log));
    }

    #[test]
    fn another_version_does_not_borrow_the_current_baselines() {
        assert_eq!(source_for(&mut Run::default(), "ls20-cb3b57cc", &[]), Some(BaselineSource::PublicEarlier));
        assert_eq!(source_for(&mut Run::default(), "ls20-00000000", &[]), None);
        let mut other = Run::default();
        other.opening = other.boards.extend([&Board::filled(3)]);
        assert_eq!(source_for(&mut other, "ls20", &[]), None);
    }
}
