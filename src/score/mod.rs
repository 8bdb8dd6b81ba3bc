//! RHAE, scorecards and baselines from human runs.
