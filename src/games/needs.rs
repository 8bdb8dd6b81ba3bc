//! The helper modules and data files that a game needs. Nothing is run: imports and file names are read off its text.

use std::collections::{BTreeMap, BTreeSet};

use super::{Files, folder_of};
use crate::run::Problem;

/// How many folders above a game are searched for what it needs.
const FOLDERS_ABOVE: usize = 4;
/// The most that one game's files may hold together.
const MAX_GAME_BYTES: usize = 64 << 20;
/// The simulator provides these, even where a copy lies near the game.
const PROVIDED: [&str; 3] = ["arcengine", "numpy", "gymnasium"];

/// The folder of `path`, then those above it.
fn folders_from(path: &str) -> impl Iterator<Item = &str> {
    let up = |folder: &&str| !folder.trim_end_matches('/').is_empty();
    std::iter::successors(Some(folder_of(path)), move |folder| up(folder).then(|| folder_of(folder)))
        .take(FOLDERS_ABOVE + 1)
}

/// `main`, the modules that it imports, and the data files that they name.
pub(super) fn gather(files: &impl Files, main: &str) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
    let (mut needed, mut size) = (BTreeMap::new(), 0);
    let mut keep = |path: &str, bytes: Vec<u8>| {
        size += bytes.len();
        needed.insert(path.to_owned(), bytes);
        if size > MAX_GAME_BYTES { Err(Problem::new(main, "a game's files may hold 64 MB at most")) } else { Ok(()) }
    };
    let first = files.read(main).ok_or_else(|| Problem::new(main, "this file cannot be read"))?;
    let (mut queue, mut seen, mut code) = (vec![(main.to_owned(), first)], BTreeSet::new(), String::new());
    while let Some((path, bytes)) = queue.pop() {
        let source = String::from_utf8_lossy(&bytes);
        for module in imports(&source) {
            let folders = folders_from(&path).take(1).chain(folders_from(main));
            let mut places = folders.flat_map(|at| [format!("{at}{module}.py"), format!("{at}{module}/__init__.py")]);
            let found = places.find_map(|place| files.read(&place).map(|bytes| (place, bytes)));
            queue.extend(found.filter(|(place, _)| place != main && seen.insert(place.clone())));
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
