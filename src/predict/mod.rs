//! Claims and their grades, plans, world models and search.
