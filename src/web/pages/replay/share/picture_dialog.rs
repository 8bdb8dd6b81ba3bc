//! The dialog that saves a board as a PNG, or some moves as a GIF.

use gloo::file::{Blob, ObjectUrl};

use super::choices::{Stretch, StretchChoice, checkbox, has_animations};
use super::{DialogProps, file_name, pause_for_typing};
use crate::link::picture::Style;
use crate::web::jobs::link::{DrawPicture, Subject};
use crate::web::prelude::*;

#[component]
pub(super) fn PictureDialog(DialogProps { at, on_close }: &DialogProps) -> Html {
    let run = &at.run;
    let moving = use_state(|| false);
    let stretch = use_state(|| Stretch::Level);
    let grades = use_state(|| run.moves.iter().any(|played| played.prediction.is_some()));
    let animations = use_state(|| true);

    let (subject, media_type, ending) = if *moving {
        let moves = stretch.moves(at).unwrap_or(0..=run.moves.len());
        let ending =
            format!("-moves-{}-{}.gif", run.number_in_whole(*moves.start()), run.number_in_whole(*moves.end()));
        (Subject::Moves(moves), "image/gif", ending)
    } else {
        (Subject::Board(at.number), "image/png", format!("-move-{}.png", run.number_in_whole(at.number)))
    };
    let style = Style { grades: *grades, animations: *animations };
    let drawn = use_load((run.clone(), subject, style), move |(run, subject, style)| async move {
        if matches!(subject, Subject::Moves(_)) {
            pause_for_typing().await;
        }
        let blob = Blob::new_with_options(
            worker::call(DrawPicture(run.0, subject, style)).await?.as_slice(),
            Some(media_type),
        );
        Ok((ObjectUrl::from(blob.clone()), blob))
    });
    let sound = drawn.clone().and_then(Result::ok);
    let size = sound.as_ref().map(|drawn| format!("{} KB", drawn.0.1.size().div_ceil(1000)));
    let name = file_name(run, &ending);

    html! {
        <Dialog title="Save an image" {on_close}>
            if !run.moves.is_empty() {
                <div class="row">
                    <Segmented<bool> label="Kind of image" options={vec![(false, "This board, as PNG"), (true, "Moves, as GIF")]}
                        value={*moving} on_change={let moving = moving.setter(); move |chosen| moving.set(chosen)} />
                </div>
            }
            if *moving {
                <StretchChoice at={at.clone()} {stretch} />
            }
            <div class="stack close">
                {checkbox("Grades", "with the move, its action and its click", &grades)}
                if *moving && has_animations(at) {
                    {checkbox("Animations", "", &animations)}
                }
            </div>
            <div class="picture-preview">
                {when_loaded(&drawn, |drawn| html! { <img src={drawn.0.0.to_string()} alt="The image as it will be saved" /> })}
            </div>
            <div class="actions">
                <span class="muted small">{size}</span>
                <button class="primary" disabled={sound.is_none()}
                    onclick={move |_| sound.iter().for_each(|drawn| browser::download_blob(&name, drawn.0.1.clone()))}>
                    {Icon::Download}{if *moving { "Save GIF" } else { "Save PNG" }}
                </button>
            </div>
        </Dialog>
    }
}
