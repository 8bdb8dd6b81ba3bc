//! World models among the files that were opened.

use super::{Leftovers, Opened};
use crate::predict::model::ModelSource;

pub(super) fn claim(leftovers: &mut Leftovers, opened: &mut Opened) {
    let mut models = Vec::new();
    leftovers.claim(|path, bytes| {
        let is_model = ModelSource::is_model(path, bytes);
        if is_model {
            match ModelSource::read(path, bytes) {
                Ok(model) => models.push(model),
                Err(problem) => opened.problems.push(problem),
            }
        }
        is_model
    });
    // Schema keeps every version, as world_model_v9.py and then world_model_v10.py.
    opened.model = models.into_iter().max_by(|a, b| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)));
}
