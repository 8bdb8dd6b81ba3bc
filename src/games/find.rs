//! Finds games among files, each with the helper modules and data files that it needs and no others.

use std::collections::{BTreeMap, BTreeSet};

use super::needs::gather;
use super::{Files, Game, GameInfo, folder_of, game_name, name_of};
use crate::engine::GameSource;
use crate::run::Problem;

/// Whether this is Python that defines a game.
pub fn is_game(source: &[u8]) -> bool {
    memchr::memmem::find_iter(source, "ARCBaseGame").any(|at| {
        let before = String::from_utf8_lossy(&source[at.saturating_sub(200)..at]);
        let bases = before.rsplit_once("class ").and_then(|(_, header)| header.split_once('('));
        bases.is_some_and(|(name, bases)| !name.contains('\n') && !bases.contains([')', ':']))
    })
}

/// Every game among `files`. A base class that another game imports is not one.
pub fn find_games(files: &BTreeMap<String, Vec<u8>>) -> Vec<Result<Game, Problem>> {
    let named_by_metadata = |path: &str| path.ends_with(".py") && matches!(metadata_for(files, path, ""), Ok(Some(_)));
    let is_prose =
        |path: &str| [".md", ".rst", ".html", ".ipynb", ".json", ".jsonl"].iter().any(|end| path.ends_with(end));
    let mains = files.iter().filter(|(path, bytes)| (is_game(bytes) && !is_prose(path)) || named_by_metadata(path));
    let found: Vec<_> = mains.map(|(path, _)| (path, gather(files, path))).collect();
    let needs = found
        .iter()
        .flat_map(|(main, needed)| needed.iter().flat_map(|all| all.keys()).filter(move |path| path != main));
    let mut helpers = BTreeSet::new();
    helpers.extend(needs.cloned());
    let games = found.into_iter().filter(|(main, _)| !helpers.contains(*main) || named_by_metadata(main));
    games.map(|(main, needed)| assemble(files, main, needed?)).collect()
}

/// The game that the file `main` defines.
pub fn read_game(files: &impl Files, main: &str) -> Result<Game, Problem> {
    assemble(files, main, gather(files, main)?)
}

fn stem_of(path: &str) -> &str {
    name_of(path).split('.').next().unwrap_or_default()
}

/// The `metadata.json` beside `main`, if it speaks of that file or of a class in its `source`.
fn metadata_for(files: &impl Files, main: &str, source: &str) -> Result<Option<GameInfo>, Problem> {
    let path = format!("{}metadata.json", folder_of(main));
    let Some(bytes) = files.read(&path) else { return Ok(None) };
    let info = GameInfo::parse(&String::from_utf8_lossy(&bytes))
        .map_err(|error| Problem { line: Some(error.line() as u32), ..Problem::new(&path, error.to_string()) })?;
    let class = info.class_name.as_deref().unwrap_or(game_name(&info.id)).to_lowercase();
    let same_stem = [&class, game_name(&info.id)].iter().any(|name| stem_of(main).eq_ignore_ascii_case(name));
    Ok((same_stem || source.to_lowercase().contains(&format!("class {class}("))).then_some(info))
}

fn assemble(files: &impl Files, main: &str, needed: BTreeMap<String, Vec<u8>>) -> Result<Game, Problem> {
    let info = metadata_for(files, main, &String::from_utf8_lossy(&needed[main]))?.unwrap_or_else(|| {
        let (stem, folder) = (stem_of(main), folder_of(main));
        match name_of(folder_of(folder)).strip_suffix('/') {
            Some(name) if name == stem => GameInfo::named(&format!("{stem}-{}", name_of(folder).trim_end_matches('/'))),
            _ => GameInfo::named(stem),
        }
    });
    // Paths start at the lowest folder that holds them all, so they are the same wherever the game was found.
    let mut root = folder_of(main);
    while !needed.keys().all(|path| path.starts_with(root)) {
        root = folder_of(root);
    }
    let mut files = BTreeMap::new();
    files.extend(needed.into_iter().map(|(path, bytes)| (path[root.len()..].to_owned(), bytes)));
    let source = GameSource { main: main[root.len()..].into(), class_name: info.class_name.clone(), files };
    Ok(Game { info, source })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::source_hash;

    fn games(files: &[(&str, &str)]) -> Vec<Game> {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), text.into())).collect();
        find_games(&files).into_iter().map(Result::unwrap).collect()
    }

    #[test]
    fn a_game_takes_what_it_needs_from_folders_above_it() {
        let found = games(&[
            (
                "all/envs/ab01/v1/ab01.py",
                "from grid import Base\nopen(join(root, 'levels', 'ab01.json'))\nclass Ab01(Base): ...",
            ),
            ("all/envs/ab01/v1/metadata.json", r#"{"game_id": "ab01-v1", "default_fps": 12}"#),
            ("all/grid.py", "import numpy, tools.paint as p\nclass Base(ARCBaseGame): ..."),
            ("all/tools/paint.py", ""),
            ("all/train.py", "from arcengine import ARCBaseGame"),
            ("all/levels/ab01.json", "[]"),
            ("all/levels/ab02.json", "[]"),
        ]);
        assert_eq!(found.len(), 1);
        let paths: Vec<&str> = found[0].source.files.keys().map(String::as_str).collect();
        assert_eq!(paths, ["envs/ab01/v1/ab01.py", "grid.py", "levels/ab01.json", "tools/paint.py"]);
        assert_eq!((found[0].info.id.as_str(), found[0].info.fps), ("ab01-v1", 12));
    }

    #[test]
    fn the_hash_does_not_depend_on_where_a_game_lies() {
        let code = "class Ab01(\n    ARCBaseGame\n): ...";
        let found =
            games(&[("ab01/v2/ab01.py", code), ("copy.txt", code), ("metadata.json", r#"{"game_id": "zz99-1"}"#)]);
        assert_eq!([&found[0].info.id, &found[1].info.id], ["ab01-v2", "copy"]);
        assert_eq!(source_hash(&found[0].source), source_hash(&found[1].source));
    }
}
