//! A world model's file.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use crate::games::name_of;
use crate::run::Problem;

/// In bytes. The longest models that agents have written hold under 100 kB.
const LARGEST_MODEL: u64 = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelSource {
    pub name: String,
    pub text: String,
}

impl ModelSource {
    /// Reads a model's file, whatever it holds. `path` has `/` between folders.
    pub fn read(path: &str, mut file: impl Read) -> Result<Self, Problem> {
        let file: &mut dyn Read = &mut file;
        let text = io::read_to_string(crate::text::decoded(file).take(LARGEST_MODEL + 1));
        match text.map_err(|error| Problem::new(path, error.to_string()))? {
            text if text.len() as u64 > LARGEST_MODEL => Err(Problem::new(path, "a world model may hold 4 MB at most")),
            text => Ok(Self { name: name_of(path).into(), text }),
        }
    }

    /// Whether a file, among others, is a world model: Python that defines the entry points of either contract.
    pub fn is_model(path: &str, bytes: &[u8]) -> bool {
        let defines = |start: &str| bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(start.as_bytes()));
        let has_step = || {
            defines("def step(grid")
                || defines("def step(") && (defines("def initial(") || name_of(path).contains("model"))
        };
        path.ends_with(".py") && (has_step() || defines("def predict(") && defines("def init_state("))
    }

    /// A first model to edit.
    pub fn template() -> Self {
        Self { name: "rules.py".into(), text: include_str!("template.py").into() }
    }
}
