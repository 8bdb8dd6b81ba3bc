//! arcengine as a module of the interpreter, behind a narrow [`Simulator`]: load, act, clone.
//!
//! Sprites, levels and the camera, where games spend their time, are Rust. The rest is Python, in `py/`.

mod camera;
mod canvas;
mod check;
mod level;
mod part;
mod picture;
mod simulator;
mod sprite;

pub use check::{Check, LevelFailure, UnsupportedName, check};
pub use simulator::{Frame, GameError, GameSource, Simulator};

use crate::python::{Id, Module, ModuleDef, PyResult, Vm};

const fn written(name: &'static str, source: &'static str) -> ModuleDef {
    ModuleDef { name, native: None, source: Some(source) }
}

const fn native(name: &'static str, define: fn(&mut Vm, Id<Module>) -> PyResult<()>) -> ModuleDef {
    ModuleDef { name, native: Some(define), source: None }
}

const MODULES: &[ModuleDef] = &[
    written("arcengine", include_str!("py/package.py")),
    written("arcengine.enums", include_str!("py/enums.py")),
    written("arcengine.interfaces", include_str!("py/interfaces.py")),
    written("arcengine.base_game", include_str!("py/base_game.py")),
    native("arcengine.sprites", sprite::define),
    native("arcengine.level", level::define),
    native("arcengine.camera", camera::define),
];

/// Lets a machine's programs import numpy and arcengine.
pub fn add_modules(vm: &mut Vm) {
    crate::numpy::MODULES.iter().chain(MODULES).for_each(|&module| vm.add_module(module));
}
