//! A graded move as the command line prints it, whether a log's prediction or a model's was graded.

use arcscope::predict::{MoveGrade, action_token};
use arcscope::run::Run;
use serde::Serialize;
use serde_json::Value;

#[derive(Default, Serialize)]
pub struct GradedMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub level: u32,
    pub action: Option<String>,
    pub ok: Option<bool>,
    pub claims: Vec<GradedClaim>,
    /// What only some options give.
    #[serde(flatten)]
    pub more: serde_json::Map<String, Value>,
}

#[derive(Default, Serialize)]
pub struct GradedClaim {
    pub kind: String,
    pub text: String,
    pub ok: Option<bool>,
    pub actual: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_log: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disputed: bool,
}

impl GradedMove {
    /// Move `number`, with no grade yet.
    pub fn of(run: &Run, number: usize) -> Self {
        let action = run.get(number).and_then(|played| played.action).map(action_token);
        Self {
            number: run.number_in_whole(number),
            level: run.level_of(number).saturating_add(1),
            action,
            ..Self::default()
        }
    }

    /// Such as `move 7  level 2  ACTION1`.
    pub fn heading(&self) -> String {
        format!("move {}  level {}  {}", self.number, self.level, self.action.as_deref().unwrap_or("-"))
    }

    pub fn take(&mut self, grade: MoveGrade) {
        self.ok = grade.verdict.ok();
        self.more.extend(grade.disputed.then(|| ("disputed".into(), true.into())));
        self.claims.extend(grade.claims.into_iter().map(|claim| GradedClaim {
            kind: claim.kind,
            text: claim.text,
            ok: claim.finding.verdict.ok(),
            actual: claim.finding.actual,
            from_log: claim.from_log,
            disputed: claim.disputed,
        }));
    }
}
