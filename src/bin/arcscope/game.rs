//! From a GAME on a command line to its files on the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use arcscope::games::{self, Files, Game};
use arcscope::text::decoded;

use crate::Outcome;
use crate::input::{Reading, refuse_problems, refuse_stand_in, slashed};

/// The game in a file, folder or archive, or the built-in game with this id.
pub fn find(name: &str) -> Outcome<Game> {
    let path = Path::new(name);
    if !path.exists() {
        let ids: Vec<String> =
            games::built_in_infos().into_iter().map(|info| games::game_name(&info.id).into()).collect();
        let unknown = || format!("{name} is neither a file nor a built-in game ({})", ids.join(", ")).into();
        return games::built_in(name).ok_or_else(unknown);
    }
    let absolute = slashed(&path.canonicalize()?);
    if let Some(bytes) = Disk.read(&absolute).filter(|bytes| name.ends_with(".py") || games::is_game(bytes)) {
        refuse_stand_in(path, &bytes)?;
        return Ok(games::read_game(&Disk, &absolute)?);
    }
    let mut opened = Reading::default().open(&[path])?;
    let ids: Vec<&str> = opened.games.iter().map(|game| game.info.id.as_str()).collect();
    if ids.is_empty() {
        refuse_problems(&opened)?;
        return Err(format!("{name} holds no game").into());
    }
    if ids.len() > 1 {
        return Err(format!("{name} must hold one game, and holds {}: {}", ids.len(), ids.join(", ")).into());
    }
    let game = opened.games.remove(0);
    // It is read again from where it lies, for what it needs from the folders above the one that was named.
    let main = find_file(path, &game.source.main, &game.source.files[&game.source.main]);
    main.map_or(Ok(game), |main| Ok(games::read_game(&Disk, &slashed(&main.canonicalize()?))?))
}

fn find_file(folder: &Path, ending: &str, bytes: &[u8]) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.path() {
        path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => find_file(&path, ending, bytes),
        path => (path.ends_with(ending) && Disk.read(&slashed(&path))? == bytes).then_some(path),
    })
}

/// The disk, as a place to look for a game's files.
struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = File::open(Some(path).filter(|path| Path::new(path).is_file())?).ok()?;
        decoded(file.take(arcscope::logs::limits::OTHER_FILE_BYTES + 1)).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries
            .map(|entry| {
                format!("{}{}", entry.file_name().to_string_lossy(), if entry.path().is_dir() { "/" } else { "" })
            })
            .collect()
    }
}
