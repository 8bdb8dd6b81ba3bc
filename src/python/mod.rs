//! The Python language: compiler, virtual machine, heap, built-in types and standard library.
