//! The program without a screen: the page's web worker, and the JavaScript module for other pages.
//!
//! They are one program so that the site carries the simulator and the readers only once.

mod module;

use wasm_bindgen::prelude::wasm_bindgen;

/// Games make many small objects, which this allocator is quicker at than the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Runs the page's jobs from now on.
#[wasm_bindgen]
pub fn serve() {
    arcscope::web::worker::serve(arcscope::web::jobs::dispatch);
}

fn main() {}
