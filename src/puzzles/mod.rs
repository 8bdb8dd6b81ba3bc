//! ARC-AGI-1 and -2 tasks and pass@2.
