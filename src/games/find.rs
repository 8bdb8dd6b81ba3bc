//! Finds games among files, each with the helper modules and data files that it needs and no others.
//!
//! Paths have `/` between folders. Nothing is run here: imports and file names are read off the source text.

use std::collections::{BTreeMap, BTreeSet};

use super::{Game, GameInfo, game_name};
use crate::engine::GameSource;
use crate::run::Problem;

/// How many folders above a game are searched for what it needs.
const FOLDERS_ABOVE: usize = 4;
/// The most that one game's files may hold together.
const MAX_GAME_BYTES: usize = 64 << 20;
/// The simulator provides these, even where a copy lies near the game.
const PROVIDED: [&str; 3] = ["arcengine", "numpy", "gymnasium"];

/// Somewhere to look for a game's files: what was dropped, or the disk.
pub trait Files {
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The names in a folder, which is empty or ends in `/`. The names of folders end in `/` too.
    fn list(&self, folder: &str) -> Vec<String>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let below = self.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder));
        let mut names: Vec<&str> = below.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        names.dedup();
        names.into_iter().map(String::from).collect()
    }
}

/// The folder that holds `path`: empty, or ending in `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
}

/// The last part of `path`.
pub fn name_of(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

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
    let helpers: BTreeSet<String> = needs.cloned().collect();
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
    let files = needed.into_iter().map(|(path, bytes)| (path[root.len()..].to_owned(), bytes)).collect();
    let source = GameSource { main: main[root.len()..].into(), class_name: info.class_name.clone(), files };
    Ok(Game { info, source })
}

/// The folder of `path`, then those above it.
fn folders_from(path: &str) -> impl Iterator<Item = &str> {
    let up = |folder: &&str| !folder.trim_end_matches('/').is_empty();
    std::iter::successors(Some(folder_of(path)), move |folder| up(folder).then(|| folder_of(folder)))
        .take(FOLDERS_ABOVE + 1)
}

/// `main`, the modules that it imports, and the data files that they name.
fn gather(files: &impl Files, main: &str) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
    let (mut needed, mut size) = (BTreeMap::new(), 0);
    let mut keep = |path: &str, bytes: Vec<u8>| {
        size += bytes.len();
        needed.insert(path.to_owned(), bytes);
        if size > MAX_GAME_BYTES { Err(Problem::new(main, "a game's files may hold 64 MB at most")) } else { Ok(()) }
    };
    let first = files.read(main).ok_or_else(|| Problem::new(main, "this file cannot be read"))?;
    let (mut queue, mut seen, mut code) =
        (vec![(main.to_owned(), first)], BTreeSet::from([main.to_owned()]), String::new());
    while let Some((path, bytes)) = queue.pop() {
        let source = String::from_utf8_lossy(&bytes);
        for module in imports(&source) {
            let folders = folders_from(&path).take(1).chain(folders_from(main));
            let mut places = folders.flat_map(|at| [format!("{at}{module}.py"), format!("{at}{module}/__init__.py")]);
            let found = places.find_map(|place| files.read(&place).map(|bytes| (place, bytes)));
            queue.extend(found.filter(|(place, _)| seen.insert(place.clone())));
        }
        code += &source;
        keep(&path, bytes)?;
    }
    if ["open(", "read_text(", "read_bytes(", "loadtxt("].iter().any(|call| code.contains(call)) {
        for (height, folder) in folders_from(main).enumerate() {
            for path in data_files(files, folder, &code, height == 0, 0) {
                files.read(&path).map_or(Ok(()), |bytes| keep(&path, bytes))?;
            }
        }
    }
    Ok(needed)
}

/// The paths, less `.py`, of every module that `source` may import, with the packages that hold them.
fn imports(source: &str) -> BTreeSet<String> {
    let first_words = |list: &str| -> Vec<String> {
        let words = list.split(',').filter_map(|item| item.split_whitespace().next());
        words.map(|word| word.trim_matches(['(', ')']).to_owned()).collect()
    };
    let mut modules = BTreeSet::new();
    for line in source.lines().map(str::trim_start) {
        let names = match (
            line.strip_prefix("import "),
            line.strip_prefix("from ").and_then(|rest| rest.split_once(" import ")),
        ) {
            (Some(list), _) => first_words(list),
            (_, Some((package, list))) => first_words(list).iter().map(|name| format!("{package}.{name}")).collect(),
            _ => continue,
        };
        for name in names {
            let is_word = |part: &&str| part.chars().all(|c| c.is_alphanumeric() || c == '_');
            let parts: Vec<&str> =
                name.split('.').filter(|part| !part.is_empty()).take_while(is_word).take(8).collect();
            if parts.first().is_some_and(|first| !PROVIDED.contains(first)) {
                modules.extend((1..=parts.len()).map(|length| parts[..length].join("/")));
            }
        }
    }
    modules
}

/// The files in `folder`, and in the folders below it that `code` names, which `code` may read. Where it names none of
/// them outright and `by_kind` is set, it must be building their names: then all with an ending that it names.
fn data_files(files: &impl Files, folder: &str, code: &str, by_kind: bool, depth: usize) -> Vec<String> {
    let ends_a_name = |text: &str| ['"', '\'', '/'].iter().any(|end| code.contains(&format!("{text}{end}")));
    let is_named = |name: &str| ['"', '\'', '/'].iter().any(|start| ends_a_name(&format!("{start}{name}")));
    let names = files.list(folder);
    let data = || names.iter().filter(|name| !name.starts_with('.') && !name.ends_with('/') && !name.ends_with(".py"));
    let mut found: Vec<&String> = data().filter(|name| is_named(name)).collect();
    if found.is_empty() && by_kind {
        let has_named_ending = |name: &str| name.rfind('.').is_some_and(|dot| ends_a_name(&name[dot..]));
        found = data().filter(|name| *name != "metadata.json" && has_named_ending(name)).collect();
    }
    let below =
        names.iter().filter(|name| depth < 3 && !name.starts_with('.') && name.strip_suffix('/').is_some_and(is_named));
    let below = below.flat_map(|name| data_files(files, &format!("{folder}{name}"), code, true, depth + 1));
    found.into_iter().map(|name| format!("{folder}{name}")).chain(below).collect()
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
