//! The built-in games.

use arcscope::board::State;
use arcscope::engine::{Frame, Simulator};
use arcscope::games::{built_in_infos, game_name, public, source_hash};
use arcscope::run::{BaselineSource, Setup};

use super::*;

/// Links, runs and studies name a game by these, so a published version never changes: add a new one beside it.
const PUBLISHED: [(&str, &str); 8] = [
    ("cb64-3fa96d15", "e2f143a3565da4b0e48e439c28e22d394c3c25fa1eff73c9de3a32bb172e4803"),
    ("fd19-6a2be874", "649c6439cef47e601ebdd74bd2fa6df3b7b067c47be61eb4dce6d0c0273ad318"),
    ("hd73-91d5f3ac", "fe486a21495604dcdd33ddb05d7d6d27709e711e0a6864ed7d2e16b8fc4829b5"),
    ("mb45-e7308c5d", "8506ec34398af85f8305c2c7410d5f01e98d41e31b1ee1e4e68764938b1f0af2"),
    ("mo82-24c9a1eb", "34409caacfdc15c1d1d5c6100d1b94c318fa3067175b28a670ffae91039b25f3"),
    ("pr31-b84d02f6", "db3510f96c46e7fa9930d65902542de78bf6f768327034c288675e4d0e8c6741"),
    ("tl26-5e1c7a90", "8e5eec55dba55ba6def464a0c1cc950fe7ccd3431e0eff419ae5b1e52078d7b1"),
    ("yn58-c07e4b28", "dbc1d295997e1beddd757b56d2caf95aeac565ec54e1d5ce9af7747c41959562"),
];

#[test]
fn published_versions_never_change() {
    for (id, hash) in PUBLISHED {
        assert_eq!(source_hash(&game(id).source), hash, "{id}");
        assert!(public::ids().into_iter().all(|official| game_name(official) != game_name(id)));
    }
    for info in built_in_infos() {
        assert!(PUBLISHED.iter().any(|(id, _)| *id == info.id), "{} is not pinned", info.id);
    }
}

#[test]
fn each_is_won_in_par_and_claims_no_human_baseline() {
    for info in built_in_infos() {
        let mut session = Session::start(&game(&info.id), Setup::default(), None).unwrap();
        for action in solution(&info.id) {
            session.act(action, None).unwrap();
        }
        let (counts, par) = (session.run.counts(), info.baselines.unwrap());
        assert_eq!((counts.state, par.source), (State::Win, BaselineSource::Par), "{}", info.id);
        assert_eq!(counts.finished, par.actions, "{}", info.id);
        assert!(par.actions.len() >= 5);
    }
}

/// Draws offered actions and cells from a fixed stream.
fn arbitrary(frame: &Frame, turn: u32) -> Action {
    use sha2::Digest;
    let bytes = sha2::Sha256::digest(turn.to_le_bytes());
    let id = frame.available[usize::from(bytes[0]) % frame.available.len()];
    Action::from_id(id, Some((i32::from(bytes[1] % 64), i32::from(bytes[2] % 64)))).unwrap()
}

/// On each level: strays until it loses or has taken 10 actions (on level 2, until it loses), resets, and then wins.
#[test]
fn each_can_be_lost_and_matches_the_official_toolkit_board_for_board() {
    let line = |frame: &Frame| {
        let cells: Vec<u8> = frame.boards.iter().flat_map(|board| board.cells()).copied().collect();
        format!("{} {} {:08x}", frame.state.name(), frame.levels_done, crc32fast::hash(&cells))
    };
    for info in built_in_infos() {
        let (mut simulator, mut frame) = Simulator::load(&game(&info.id).source, &Setup::default()).unwrap();
        let (mut lines, mut actions, mut turns) = (vec![line(&frame)], Vec::new(), 0..);
        let mut winning = solution(&info.id).into_iter();
        for (level, &par) in (0..).zip(&info.baselines.unwrap().actions) {
            let (mut scout, mut strays) = (simulator.clone(), Vec::new());
            while frame.state != State::GameOver && (level == 1 || strays.len() < 10) {
                let action = arbitrary(&frame, turns.next().unwrap());
                let mut ahead = scout.clone();
                let next = ahead.act(action).unwrap();
                if next.levels_done == level {
                    (scout, frame) = (ahead, next);
                    strays.push(action);
                }
                assert!(strays.len() < 200, "{} cannot be lost", info.id);
            }
            for action in strays.into_iter().chain([Action::Reset]).chain(winning.by_ref().take(par as usize)) {
                frame = simulator.act(action).unwrap();
                lines.push(line(&frame));
                actions.push(action);
            }
        }
        assert_eq!(frame.state, State::Win);
        if let Some(official) = toolkit(&path("www/games"), &info.id, &actions) {
            assert_eq!(official[..official.len() - 1], lines, "{}", info.id);
        }
    }
}
