//! The web worker, which runs the page's jobs.

fn main() {
    arcscope::web::worker::serve(arcscope::web::jobs::dispatch);
}
