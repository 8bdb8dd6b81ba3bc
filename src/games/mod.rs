//! The catalogue: built-in games, and the public games' baselines.
