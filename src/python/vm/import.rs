//! Modules and their variables, and finding a module by name.

use std::rc::Rc;

use super::{Shortcut, Vm};
use crate::python::*;

/// The first two modules of every machine.
const BUILTINS: Id<Module> = Id::at(0);
const INTRINSICS: Id<Module> = Id::at(1);

impl Vm {
    /// Lets programs import one more module.
    pub fn add_module(&mut self, definition: ModuleDef) {
        Rc::make_mut(&mut self.module_defs).push(definition);
    }

    /// The names of the modules that programs can import, beside their own.
    pub fn module_names(&self) -> impl Iterator<Item = &'static str> {
        self.module_defs.iter().map(|definition| definition.name)
    }

    /// A module that has been imported already.
    pub fn loaded_module(&mut self, name: &str) -> Option<Id<Module>> {
        let name = self.intern(name);
        self.modules.get(&name).copied()
    }

    /// The module of the Python code that is running, or of that which is so many calls above it.
    pub fn running_module(&self, depth: usize) -> Option<Id<Module>> {
        self.frames.iter().rev().nth(depth).map(|frame| frame.code.module)
    }

    pub(in crate::python) fn new_module(&mut self, name: &str, library: bool) -> Id<Module> {
        let (name, version) = (self.intern(name), self.new_version());
        let module = self.heap.alloc(Module { name, slots: Names::default(), version, library });
        self.pin(Value::Module(module));
        self.modules.insert(name, module);
        self.set_global(module, sym::__name__, self.name_value(name));
        self.set_global(module, sym::__doc__, Value::None);
        module
    }

    /// Where a module's variable is among the globals, whether or not it is set.
    pub(in crate::python) fn global_slot(&mut self, module: Id<Module>, name: Sym) -> u32 {
        if let Some(&slot) = self[module].slots.get(&name) {
            return slot;
        }
        let slot = self.globals.len() as u32;
        self.global_fallbacks.push((name, self.builtin(name).unwrap_or_default()));
        self.globals.push(Value::Unbound);
        self[module].slots.insert(name, slot);
        self[module].version = self.new_version();
        slot
    }

    pub fn global(&self, module: Id<Module>, name: Sym) -> Option<Value> {
        self.globals[*self[module].slots.get(&name)? as usize].given()
    }

    /// Sets a module's variable, or deletes it if `value` is unbound.
    pub fn set_global(&mut self, module: Id<Module>, name: Sym, value: Value) {
        let slot = self.global_slot(module, name);
        let old = std::mem::replace(&mut self.globals[slot as usize], value);
        self.globals_changed = true;
        if module == BUILTINS {
            self.builtins_patched |= !old.is_unbound() && Shortcut::named(self.name(name)).is_some();
            self.global_fallbacks
                .iter_mut()
                .filter(|(held, _)| *held == name)
                .for_each(|(_, builtin)| *builtin = value);
        }
    }

    /// The variables that are set in a module.
    pub fn globals(&self, module: Id<Module>) -> Vec<(Sym, Value)> {
        self[module]
            .slots
            .iter()
            .filter_map(|(&name, &slot)| Some((name, self.globals[slot as usize].given()?)))
            .collect()
    }

    pub fn builtin(&self, name: Sym) -> Option<Value> {
        self.global(BUILTINS, name)
    }

    pub(in crate::python) fn intrinsic(&mut self, name: &str) -> Value {
        let name = self.intern(name);
        self.global(INTRINSICS, name).expect("the compiler names only intrinsics that exist")
    }

    /// The text of one of the program's files, with line ends as Python reads them, in strings too.
    pub(in crate::python) fn source_of(&self, path: &str) -> PyResult<String> {
        let Some(bytes) = self.file(path) else { return raise!(FILE_NOT_FOUND_ERROR, "No such file: '{path}'") };
        let Ok(source) = std::io::read_to_string(crate::text::decoded(bytes)) else {
            let valid = std::str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len);
            let line = bytes[..valid].iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
            return Err(compile::syntax_error(path.into(), line, "the file is not UTF-8 text"));
        };
        Ok(if source.contains('\r') { source.replace("\r\n", "\n").replace('\r', "\n") } else { source })
    }

    /// Runs one of the program's files as a new module. Its folder is where imports look first.
    pub fn run_file(&mut self, path: &str, name: &str) -> PyResult<Id<Module>> {
        let source = self.source_of(path)?;
        let module = self.new_module(name, false);
        let file = self.new_str(&format!("/{path}"));
        self.set_global(module, sym::__file__, file);
        let package =
            if path.ends_with("__init__.py") { Some(name) } else { name.rsplit_once('.').map(|(parent, _)| parent) };
        let package = package.map(|package| self.new_str(package));
        self.define_module(module).value("__package__", package.into());
        self.run_source(module, path, &source).inspect_err(|_| self.forget(module)).map(|()| module)
    }

    /// Takes a module off the list of those that have been imported.
    pub(super) fn forget(&mut self, module: Id<Module>) {
        self.modules.shift_remove(&self[module].name.clone());
    }

    /// Runs code in a module's namespace. `file` is what tracebacks call it.
    pub fn run_source(&mut self, module: Id<Module>, file: &str, source: &str) -> PyResult<()> {
        let code = compile::compile(self, module, file, source)?;
        let body = self.alloc(Function { code, defaults: Vec::new(), cells: Few::new(), attributes: Vec::new() });
        self.call(body, &[]).map(drop)
    }

    /// A name from a module, such as `vm.import_from("copy", "deepcopy")`.
    pub fn import_from(&mut self, module: &str, name: &str) -> PyResult {
        let module = self.import(module)?;
        self.attr(module, name)
    }

    /// The module with a dotted name. For one that we lack, this is a stand-in that fails when it is first used.
    pub fn import(&mut self, name: &str) -> PyResult {
        match self.find_module(name)? {
            Some(module) => Ok(Value::Module(module)),
            None if name == "_missing" => Err(Error::unsupported("importing a module that is not at hand")),
            None => {
                let (stand_in, name) = (self.import_from("_missing", "module")?, self.new_str(name));
                self.call(stand_in, &[name])
            }
        }
    }

    /// Imports a module and its parents, if it is ours or among the program's files.
    pub fn find_module(&mut self, name: &str) -> PyResult<Option<Id<Module>>> {
        self.burn(20 + name.len())?;
        let key = self.intern(name);
        if let Some(&module) = self.modules.get(&key) {
            return Ok(Some(module));
        }
        let parent = match name.rsplit_once('.') {
            Some((parent, child)) => Some((self.nested(|vm| vm.find_module(parent))?, self.intern(child))),
            None => None,
        };
        let module = if let Some(&module) = self.modules.get(&key) {
            module
        } else if let Some(&definition) = self.module_defs.iter().find(|definition| definition.name == name) {
            let module = self.new_module(name, true);
            definition
                .native
                .map_or(Ok(()), |define| define(self, module))
                .and_then(|()| {
                    definition.source.map_or(Ok(()), |source| self.run_source(module, &format!("<{name}>"), source))
                })
                .inspect_err(|_| self.forget(module))?;
            module
        } else {
            match self.locate(name)? {
                Some(path) if path.ends_with('/') => self.new_module(name, false),
                Some(path) => self.run_file(&path, name)?,
                None => return Ok(None),
            }
        };
        if let Some((Some(parent), child)) = parent {
            self.set_global(parent, child, Value::Module(module));
        }
        Ok(Some(module))
    }

    /// The file, or the folder with no `__init__.py`, that a module is in. It is sought in `sys.path`, and then beside
    /// the running file and in each folder above that.
    fn locate(&mut self, name: &str) -> PyResult<Option<String>> {
        let mut folders = Vec::new();
        let (sys, path) = (self.intern("sys"), self.intern("path"));
        if let Some(path) = self.modules.get(&sys).and_then(|&sys| self.global(sys, path)) {
            for folder in self.collect_items(path)? {
                folders.push(normalise(&self.str(folder)?));
            }
        }
        for frame in self.frames.iter().rev().filter(|frame| self.files.contains_key(&*frame.code.file)) {
            let file = &frame.code.file;
            folders.extend(file.rmatch_indices('/').map(|(end, _)| file[..=end].to_owned()));
        }
        folders.push(String::new());
        self.burn(folders.len() * 400)?;
        let stems: Vec<String> = folders.iter().map(|folder| format!("{folder}{}", name.replace('.', "/"))).collect();
        let mut files = stems.iter().flat_map(|stem| [format!("{stem}/__init__.py"), format!("{stem}.py")]);
        let holds_files = |folder: &String| {
            self.files.range(folder.clone()..).next().is_some_and(|(path, _)| path.starts_with(folder))
        };
        Ok(files
            .find(|path| self.files.contains_key(path))
            .or_else(|| stems.iter().map(|stem| format!("{stem}/")).find(holds_files)))
    }
}

/// A folder as a prefix of the keys of the program's files, whose root is `/`.
fn normalise(folder: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(format!("{part}/")),
        }
    }
    parts.concat()
}
