//! Each module uses only those above it in the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path).filter(|path| path.extension().is_some_and(|end| end == "rs"))),
    }
}

/// The first name of each path that leads out to the crate's root from a file so many modules deep.
fn modules_used(code: &str, depth: usize) -> Vec<&str> {
    let starts = ["crate::".to_owned(), "super::".repeat(depth)];
    let paths = starts.iter().flat_map(|start| code.split(start).skip(1));
    let first_names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap_or_default().split(',').collect(),
        None => vec![path],
    });
    first_names.filter_map(|path| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

#[test]
fn modules_depend_one_way() {
    let page = include_str!("../docs/architecture.md");
    let order: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let (root, mut uses) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for path in sources(root.clone()).iter().filter(|path| !path.ends_with("lib.rs")) {
        let inner = path.strip_prefix(&root).unwrap().with_extension("");
        let place = order.iter().position(|module| inner.starts_with(module));
        let below = &order[1 + place.unwrap_or_else(|| panic!("{} is in no module of the table", path.display()))..];
        let text = fs::read_to_string(path).unwrap();
        let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        for used in modules_used(&code, inner.iter().filter(|&part| part != "mod").count()) {
            assert!(!below.contains(&used), "{} uses {used}, which is below it", path.display());
            uses += usize::from(order.contains(&used));
        }
    }
    assert!(uses > 100, "the modules' uses of one another were not found");
}
