//! Finding, without running a program, the names in it that we lack.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};

use super::compile::{Lines, parse};
use super::modules::builtins::REFUSED;
use super::{Value, Vm};

/// What one file imports and refers to.
#[derive(Default)]
struct References<'a> {
    /// The dotted name that each imported name stands for.
    aliases: BTreeMap<&'a str, String>,
    /// Dotted names, with the statement or expression that they are in.
    imports: Vec<(String, &'a Stmt)>,
    uses: Vec<(Vec<&'a str>, &'a Expr)>,
    assigned: BTreeSet<&'a str>,
}

/// The parts of `a.b.c`.
fn dotted(expr: &Expr) -> Option<Vec<&str>> {
    match expr {
        Expr::Name(name) => Some(vec![&name.id]),
        Expr::Attribute(attribute) => Some([dotted(&attribute.value)?, vec![&attribute.attr]].concat()),
        _ => None,
    }
}

impl<'a> Visitor<'a> for References<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_parameter(&mut self, parameter: &'a ruff_python_ast::Parameter) {
        self.assigned.insert(&parameter.name);
    }

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        let (prefix, names) = match stmt {
            Stmt::Import(import) => (String::new(), &import.names[..]),
            Stmt::ImportFrom(import) if let (Some(module), 0) = (&import.module, import.level) => {
                (format!("{module}."), &import.names[..])
            }
            _ => {
                self.assigned.extend(stmt.as_function_def_stmt().map(|def| def.name.as_str()));
                return visitor::walk_stmt(self, stmt);
            }
        };
        for alias in names {
            let (full, top) = (format!("{prefix}{}", alias.name), alias.name.split('.').next().unwrap_or_default());
            match &alias.asname {
                Some(name) => self.aliases.insert(name, full.clone()),
                None => self.aliases.insert(top, format!("{prefix}{top}")),
            };
            self.imports.push((full.trim_end_matches(".*").to_owned(), stmt));
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match (expr, dotted(expr)) {
            (Expr::Name(name), _) if !name.ctx.is_load() => drop(self.assigned.insert(&name.id)),
            (_, Some(parts)) => self.uses.push((parts, expr)),
            _ => visitor::walk_expr(self, expr),
        }
    }
}

impl Vm {
    /// The file, first line and dotted name of each module, name in a module and built-in function that we lack, in
    /// one of the program's files and those that it imports. A file that does not parse gives none.
    pub fn unsupported_names(&mut self, main: &str) -> Vec<(String, u32, String)> {
        let (mut files, mut found) = (vec![main.to_owned()], Vec::new());
        let mut next = 0;
        while let Some(file) = files.get(next).cloned() {
            next += 1;
            let Ok(source) = self.source_of(&file) else { continue };
            let Ok(body) = parse(&file, &source) else { continue };
            let (mut references, lines, mut lacking) = (References::default(), Lines::new(&source), BTreeMap::new());
            references.visit_body(&body);
            let imports = references.imports.iter().map(|(name, stmt)| (name.clone(), lines.of(stmt)));
            let uses = references.uses.iter().filter_map(|(parts, expr)| {
                let is_refused = !references.assigned.contains(parts[0]) && REFUSED.contains(&parts[0]);
                let root = references
                    .aliases
                    .get(parts[0])
                    .cloned()
                    .or(is_refused.then(|| format!("builtins.{}", parts[0])))?;
                Some(([&[root.as_str()], &parts[1..]].concat().join("."), lines.of(expr)))
            });
            for (name, line) in imports.chain(uses) {
                match self.own_files_for(&name) {
                    own if own.is_empty() => {
                        self.lacking_part(&name).into_iter().for_each(|part| _ = lacking.entry(part).or_insert(line))
                    }
                    own => files.extend(own.into_iter().filter(|path| !files.contains(path)).collect::<Vec<_>>()),
                }
            }
            let start = found.len();
            found.extend(lacking.into_iter().map(|(name, line)| (file.clone(), line, name)));
            crate::sort::by(&mut found[start..], Ord::cmp);
        }
        found
    }

    /// The program's own files that a dotted name may come from.
    fn own_files_for(&self, name: &str) -> Vec<String> {
        if self.module_names().any(|ours| Some(ours) == name.split('.').next()) {
            return Vec::new();
        }
        let stems =
            name.match_indices('.').map(|(end, _)| &name[..end]).chain([name]).map(|stem| stem.replace('.', "/"));
        let endings: Vec<String> =
            stems.flat_map(|stem| [format!("/{stem}.py"), format!("/{stem}/__init__.py")]).collect();
        self.file_names()
            .filter(|path| endings.iter().any(|ending| format!("/{path}").ends_with(ending)))
            .map(str::to_owned)
            .collect()
    }

    /// A dotted name, up to the first part that we lack.
    fn lacking_part(&mut self, name: &str) -> Option<String> {
        if let Some(builtin) = name.strip_prefix("builtins.").and_then(|rest| rest.split('.').next()) {
            return REFUSED.contains(&builtin).then(|| builtin.to_owned());
        }
        self.refuel();
        let parts: Vec<&str> = name.split('.').collect();
        let Ok(Some(module)) = self.find_module(parts[0]) else { return Some(parts[0].to_owned()) };
        let mut value = Value::Module(module);
        for (index, part) in parts.iter().enumerate().skip(1) {
            match self.attr(value, part) {
                Ok(next) => value = next,
                Err(error) => return error.is_halt().then(|| parts[..=index].join(".")),
            }
        }
        None
    }
}
