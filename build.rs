//! Lists the games under `www/games/<id>/<version>/`, so that adding one takes no Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Code for a file's whole path. Cargo keeps what this script wrote even if the checkout moves.
fn located(path: &Path) -> String {
    format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})"#)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=www/games");
    let (mut metadata, mut sources) = (String::new(), String::new());
    for game in entries(Path::new("www/games"))?.iter().filter(|path| path.is_dir()) {
        for version in entries(game)?.iter().filter(|path| path.join("metadata.json").is_file()) {
            metadata += &format!("include_str!({}),", located(&version.join("metadata.json")));
            sources += "&[";
            for file in entries(version)?.iter().filter(|path| path.is_file()) {
                sources += &format!("({:?}, include_bytes!({})),", file.file_name().unwrap_or_default(), located(file));
            }
            sources += "],";
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("metadata.rs"), format!("&[{metadata}]"))?;
    Ok(fs::write(out.join("sources.rs"), format!("&[{sources}]"))?)
}
