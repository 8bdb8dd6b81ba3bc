//! Arrays, as a native module of the interpreter.
