//! Restoring a backup into the library.

use web_sys::Blob;

use crate::web::jobs::backup::Restore;
use crate::web::router::{self, Route};
use crate::web::{Failure, notices, worker};

/// How a backup's name ends.
pub const BACKUP_ENDING: &str = ".arcscope-backup";

/// Adds what a backup holds to the library, and shows that. Any other screen would go on showing what was there before.
pub async fn restore(name: String, blob: Blob) -> Result<(), Failure> {
    let restored = worker::call(Restore).attach([blob]).await.map_err(|failure| failure.context(name))?;
    super::runs::recount(&restored.lengthened).await?;
    super::refresh().await;
    if router::current() != Route::Library {
        router::go(&Route::Library.href());
    }
    let added = if restored.added == 0 { "The backup held nothing new." } else { "The backup has been restored." };
    let kept =
        if restored.differing == 0 { "" } else { " Where it differed from what is here, what is here was kept." };
    notices::done(format!("{added}{kept}"));
    Ok(())
}
