//! Each module uses only those above it in its table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path).filter(|path| path.extension().is_some_and(|end| end == "rs"))),
    }
}

/// The first name of each path that leads out to `root` from a file so many modules below it.
fn modules_used<'a>(code: &'a str, root: &str, depth: usize) -> Vec<&'a str> {
    let starts = [root.to_owned(), "super::".repeat(depth)];
    let paths = starts.iter().flat_map(|start| code.split(start).skip(1));
    let first_names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap_or_default().split(',').collect(),
        None => vec![path],
    });
    first_names.filter_map(|path| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

/// Checks the modules of a folder in `src/`, which code elsewhere reaches by the path `prefix`.
fn check(folder: &str, prefix: &str) {
    let page = include_str!("../docs/architecture.md");
    let names = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()?.strip_prefix(folder));
    let order: Vec<&str> = names.filter(|name| !name.contains('/')).collect();
    let (root, mut uses) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder), 0);
    for path in sources(root.clone()).iter().filter(|&path| ![root.join("lib.rs"), root.join("mod.rs")].contains(path))
    {
        let inner = path.strip_prefix(&root).unwrap().with_extension("");
        let place = order.iter().position(|module| inner.starts_with(module));
        let below = &order[1 + place.unwrap_or_else(|| panic!("{} is in no module of the table", path.display()))..];
        let text = fs::read_to_string(path).unwrap();
        let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        for used in modules_used(&code, prefix, inner.iter().filter(|&part| part != "mod").count()) {
            assert!(!below.contains(&used), "{} uses {used}, which is below it", path.display());
            uses += usize::from(order.contains(&used));
        }
    }
    assert!(uses > 100, "the modules' uses of one another were not found");
}

#[test]
fn modules_depend_one_way() {
    check("", "crate::");
}

#[test]
fn the_browsers_modules_depend_one_way() {
    check("web/", "crate::web::");
}
