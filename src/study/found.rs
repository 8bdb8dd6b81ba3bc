//! Studies and results among other text.

use serde::{Deserialize, Serialize};

use super::result::check_room;
use super::{STUDY, Study, StudyResult};

/// What some texts held, such as files, a mailbox or a spreadsheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub studies: Vec<Study>,
    pub results: Vec<StudyResult>,
    /// The bytes of all of them.
    unpacked: usize,
}

impl Found {
    pub fn is_empty(&self) -> bool {
        self.studies.is_empty() && self.results.is_empty()
    }

    /// Adds what `text` holds, and says whether it held anything, sound or not. `on_fault` hears of each damaged code.
    pub fn add(&mut self, text: &str, mut on_fault: impl FnMut(String)) -> bool {
        // Most files in a folder are neither, and this is the quick way to tell.
        if !text.contains("result") && !text.contains("study") {
            return false;
        }
        let codes = StudyResult::find_more(text, &mut self.unpacked);
        let total = codes.len();
        for (code, number) in codes.into_iter().zip(1..) {
            match code {
                Ok(result) => self.results.push(result),
                Err(error) if total == 1 => on_fault(error.to_string()),
                Err(error) => on_fault(format!("Code {number} of {total}: {error}")),
            }
        }
        let has_study = STUDY.is_in(text);
        let open = || check_room(STUDY, self.unpacked).map_err(Into::into).and_then(|()| Study::from_text(text));
        match has_study.then(open) {
            Some(Ok(study)) if !self.studies.contains(&study) => {
                self.unpacked += study.bytes().len();
                self.studies.push(study);
            }
            // Among results, a cut-off study is only an invitation that someone quoted.
            Some(Err(error)) if total == 0 => on_fault(error.to_string()),
            _ => {}
        }
        has_study || total > 0
    }
}
