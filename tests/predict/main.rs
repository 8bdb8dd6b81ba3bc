//! Claims, grades, marks and world models, against real logs and generated boards.

mod claims;
mod properties;

use std::path::PathBuf;

/// A path under the shared data, or `None`, said plainly, where that is absent.
fn shared(path: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}
