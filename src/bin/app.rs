//! The page. It draws; games and logs are the worker's business.

fn main() {
    arcscope::web::start();
}
