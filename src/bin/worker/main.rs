//! The program without a screen: the page's web worker, and the JavaScript module for other pages.
//!
//! They are one program so that the site carries the simulator and the readers only once.

mod memory;
mod module;

use wasm_bindgen::prelude::wasm_bindgen;

/// Runs the page's jobs from now on.
#[wasm_bindgen]
pub fn serve() {
    arcscope::web::worker::serve(arcscope::web::jobs::dispatch);
}

fn main() {}
