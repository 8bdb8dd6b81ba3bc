//! Exceptions in flight, and the stops that no `except` can catch.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::{ClassId, Value, Vm, class, sym};

pub type PyResult<T = Value> = Result<T, Error>;

/// `Err` of a new exception: `raise!(TYPE_ERROR, "expected {n} values")`, with a class from [`class`].
macro_rules! raise {
    ($class:ident, $($message:tt)+) => {
        Err($crate::python::Error::formatted($crate::python::class::$class, format_args!($($message)+)))
    };
}
pub(crate) use raise;

/// One call that an error passed through.
#[derive(Clone, Debug)]
pub struct TraceLine {
    pub file: Rc<str>,
    pub line: u32,
    pub function: Rc<str>,
}

#[derive(Clone, Debug)]
enum Cause {
    /// An exception whose object is made only if Python code catches it.
    New(ClassId, String),
    Object(Value),
    /// A named stop.
    Halt(&'static str, String),
}

/// Why Python code did not return.
#[derive(Clone, Debug)]
pub struct Error(Box<(Cause, Vec<TraceLine>)>);

impl Error {
    #[cold]
    pub fn new(class: ClassId, message: impl Into<String>) -> Self {
        Self(Box::new((Cause::New(class, message.into()), Vec::new())))
    }

    /// For [`raise!`], so that the code that builds a message is not copied to each place that raises.
    #[cold]
    #[inline(never)]
    pub fn formatted(class: ClassId, message: fmt::Arguments) -> Self {
        Self::new(class, fmt::format(message))
    }

    /// Raises an exception object.
    #[cold]
    pub fn object(exception: Value) -> Self {
        Self(Box::new((Cause::Object(exception), Vec::new())))
    }

    /// Refuses something that real Python can do. It cannot be caught, or `except Exception` would turn a gap of ours
    /// into a wrong result.
    #[cold]
    #[inline(never)]
    pub fn unsupported(what: impl Display) -> Self {
        Self::halt("Unsupported", format!("{what} is not supported"))
    }

    /// Stops a program that went past a limit. It cannot be caught.
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::halt("LimitExceeded", message.into())
    }

    pub(super) fn halt(name: &'static str, message: String) -> Self {
        Self(Box::new((Cause::Halt(name, message), Vec::new())))
    }

    /// Whether this is a refusal or a limit, and not a Python exception.
    pub fn is_halt(&self) -> bool {
        matches!(self.0.0, Cause::Halt(..))
    }

    /// The calls that it passed through, innermost first.
    pub fn trace(&self) -> &[TraceLine] {
        &self.0.1
    }

    pub(super) fn trace_mut(&mut self) -> &mut Vec<TraceLine> {
        &mut self.0.1
    }
}

impl Vm {
    /// Whether `except class:` would catch the error.
    pub fn catches(&self, class: ClassId, error: &Error) -> bool {
        match error.0.0 {
            Cause::New(raised, _) => self.is_subclass(raised, class),
            Cause::Object(exception) => self.is_instance(exception, class),
            Cause::Halt(..) => false,
        }
    }

    /// `None` in place of an exception of one class.
    pub fn catch<T>(&self, class: ClassId, result: PyResult<T>) -> PyResult<Option<T>> {
        match result {
            Err(error) if self.catches(class, &error) => Ok(None),
            other => other.map(Some),
        }
    }

    /// An exception with these arguments, such as a `KeyError` with its key.
    pub fn error_with(&mut self, class: ClassId, args: &[Value]) -> Error {
        Error::object(self.new_exception(class, args))
    }

    /// The object that `except … as` would bind, or `None` for a halt.
    pub fn exception(&mut self, error: &Error) -> Option<Value> {
        match &error.0.0 {
            Cause::New(class, message) if message.is_empty() => Some(self.new_exception(*class, &[])),
            Cause::New(class, message) => {
                let message = self.new_str(message);
                Some(self.new_exception(*class, &[message]))
            }
            Cause::Object(exception) => Some(*exception),
            Cause::Halt(..) => None,
        }
    }

    fn new_exception(&mut self, class: ClassId, args: &[Value]) -> Value {
        debug_assert!(self.is_subclass(class, class::BASE_EXCEPTION));
        let (exception, args) = (self.new_instance(class, Value::Unbound), self.new_tuple(args));
        self.set_field(exception, sym::args, args);
        Value::Instance(exception)
    }

    /// A traceback's last line, such as `KeyError: 'door'`.
    pub fn describe(&mut self, error: &Error) -> String {
        let (name, text) = match &error.0.0 {
            Cause::New(class, message) => (self[*class].name.to_string(), message.clone()),
            Cause::Halt(name, message) => (name.to_string(), message.clone()),
            &Cause::Object(exception) => {
                (self.type_name(exception).to_string(), self.str(exception).unwrap_or_default())
            }
        };
        if text.is_empty() { name } else { format!("{name}: {text}") }
    }

    /// The error as Python prints it, with the source lines of the program's own files.
    pub fn traceback(&mut self, error: &Error) -> String {
        const ENDS: usize = 12;
        let mut text = String::from("Traceback (most recent call last):\n");
        let calls: Vec<&TraceLine> = error.trace().iter().rev().filter(|at| self.file(&at.file).is_some()).collect();
        for (index, at) in calls.iter().enumerate() {
            if index < ENDS || index + ENDS >= calls.len() {
                text += &format!("  File \"{}\", line {}, in {}\n", at.file, at.line, at.function);
                let source = self.file(&at.file).unwrap_or_default();
                let line = source.split(|&byte| byte == b'\n').nth(at.line.saturating_sub(1) as usize);
                let line: String = String::from_utf8_lossy(line.unwrap_or_default()).trim().chars().take(200).collect();
                text += &format!("    {line}\n");
            } else if index == ENDS {
                text += &format!("  [{} more calls]\n", calls.len() - 2 * ENDS);
            }
        }
        text + &self.describe(error)
    }

    /// The innermost place in the program's own files that the error passed through.
    pub fn blame<'a>(&self, error: &'a Error) -> Option<&'a TraceLine> {
        error.trace().iter().find(|at| self.file(&at.file).is_some())
    }
}
