//! Where to go once files have been opened.

use crate::open::Opened;
use crate::run::Problem;
use crate::web::library::{self, games};
use crate::web::records::Packed;
use crate::web::router::{self, Route};
use crate::web::{Failure, notices};

const PROBLEMS_SHOWN: usize = 3;
const PROBLEMS_LISTED: usize = 200;

/// Puts what was found in the library, and gives the address that shows it.
pub async fn receive(runs: Vec<Packed>, opened: Opened) -> Result<Option<String>, Failure> {
    if !opened.problems.is_empty() {
        notices::failed(summary(&opened.problems));
    }
    let game_ids: Vec<String> = opened.games.iter().map(|game| game.info.id.clone()).collect();
    if !game_ids.is_empty() {
        games::add(opened.games).await;
    }
    let run_ids = library::add_joined(runs).await?;
    let puzzles_href = super::puzzles::take_opened(opened.puzzles, &opened.problems);
    if let Some(model) = opened.model {
        super::predict::attach(model, &run_ids).await.unwrap_or_else(notices::failed);
    }
    if super::studies::take_opened(opened.study, &game_ids, run_ids.len()).await? {
        return Ok(None);
    }
    Ok(match (run_ids.as_slice(), game_ids.as_slice()) {
        ([id], _) => {
            let query = opened.landing.map(|landing| super::replay::landing_query(&landing, 0));
            let query = query.iter().flatten().map(|(name, value)| (*name, value.as_str()));
            Some(
                Route::Replay { id: id.clone() }
                    .href_with(&query.filter(|pair| !pair.1.is_empty()).collect::<Vec<_>>()),
            )
        }
        ([_, ..], _) => Some(Route::Runs.href()),
        ([], []) => puzzles_href,
        ([], _) if is_replaying_one_of(&game_ids).await => None,
        ([], [id]) => Some(Route::Play { game: id.clone() }.href()),
        ([], many) => {
            notices::done(format!("{} games are now in your library.", many.len()));
            Some(Route::Home.href())
        }
    })
}

/// A game that is opened on a run of its own, or on a list that has one, is meant for that run.
async fn is_replaying_one_of(game_ids: &[String]) -> bool {
    let shown = match router::current() {
        Route::Replay { id } => Vec::from_iter(library::entry(&id).await.ok().flatten()),
        Route::Runs => library::loaded().await,
        _ => return false,
    };
    let all = games::all().await;
    shown
        .iter()
        .filter_map(|entry| games::game_of(&entry.outline.setup, &all))
        .any(|game| game_ids.contains(&game.info.id))
}

fn summary(problems: &[Problem]) -> Failure {
    let lines = |problems: &[Problem]| {
        problems.iter().take(PROBLEMS_LISTED).map(Problem::to_string).collect::<Vec<_>>().join("\n")
    };
    match problems.len() {
        ..=PROBLEMS_SHOWN => lines(problems).into(),
        count => Failure { message: format!("{count} files could not be opened."), detail: Some(lines(problems)) },
    }
}
