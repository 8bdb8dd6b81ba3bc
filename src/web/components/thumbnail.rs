//! A game's opening board, for lists.

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::BoardView;
use crate::board::Board;
use crate::web::Failure;
use crate::web::hooks::use_load;
use crate::web::jobs::game::Opening;
use crate::web::library::games::GameEntry;
use crate::web::storage::{self, Record};
use crate::web::worker::Worker;

/// Under the game's hash, or a built-in game's id. It is only a cache.
#[derive(Serialize, Deserialize)]
struct Saved(Board);

impl Record for Saved {
    const KIND: &'static str = "thumbnail";
}

thread_local! {
    /// A library may hold hundreds of games, and they should not keep other jobs waiting.
    static PAINTER: Worker = Worker::default();
}

async fn opening(game: GameEntry) -> Result<Board, Failure> {
    let key = game.hash.as_ref().unwrap_or(&game.info.id);
    if let Ok(Some(Saved(board))) = storage::get(key).await {
        return Ok(board);
    }
    let board = PAINTER.with(Worker::clone).call(Opening(game.load().await?.source)).await?;
    let _ = storage::put(key, &Saved(board.clone())).await;
    Ok(board)
}

#[derive(PartialEq, Properties)]
pub struct ThumbnailProps {
    pub game: GameEntry,
}

#[component]
pub fn Thumbnail(ThumbnailProps { game }: &ThumbnailProps) -> Html {
    let board = use_load(game.clone(), opening);
    html! {
        <div class="thumbnail" aria-hidden="true">
            {match board {
                Some(Ok(board)) => html! { <BoardView board={Board::clone(&board)} /> },
                Some(Err(_)) => html! { <span>{"Does not start"}</span> },
                None => Html::default(),
            }}
        </div>
    }
}
