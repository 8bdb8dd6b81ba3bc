//! The browser: pages, components, storage and the worker.
