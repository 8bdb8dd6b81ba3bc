//! The built-in classes, which have the same handles in every machine.

use crate::python::{ClassId, Id};

macro_rules! classes {
    ($($constant:ident $name:literal $(: $($base:ident)&+)? $(, $hidden:ident)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($constant,)* }

        $(pub const $constant: ClassId = Id::at(Order::$constant as usize);)*

        /// Each class's name, its bases other than `object`, and whether it is left out of `builtins`.
        pub(super) const ALL: &[(&str, &[ClassId], bool)] =
            &[$(($name, &[$($($base),+)?], !stringify!($($hidden)?).is_empty()),)*];
    };
}

classes! {
    OBJECT "object";
    TYPE "type";
    NONE "NoneType", hidden;
    NOT_IMPLEMENTED "NotImplementedType", hidden;
    ELLIPSIS "ellipsis", hidden;
    INT "int";
    BOOL "bool": INT;
    FLOAT "float";
    COMPLEX "complex";
    STR "str";
    BYTES "bytes";
    BYTEARRAY "bytearray";
    TUPLE "tuple";
    LIST "list";
    DICT "dict";
    SET "set";
    FROZENSET "frozenset";
    DICT_KEYS "dict_keys", hidden;
    DICT_VALUES "dict_values", hidden;
    DICT_ITEMS "dict_items", hidden;
    RANGE "range";
    SLICE "slice";
    FUNCTION "function", hidden;
    BUILTIN_FUNCTION "builtin_function_or_method", hidden;
    METHOD "method", hidden;
    PROPERTY "property";
    STATICMETHOD "staticmethod";
    CLASSMETHOD "classmethod";
    SUPER "super";
    MODULE "module", hidden;
    CELL "cell", hidden;
    GENERATOR "generator", hidden;
    ITERATOR "iterator", hidden;
    SEQUENCE_ITERATOR "iterator", hidden;
    BASE_EXCEPTION "BaseException";
    GENERATOR_EXIT "GeneratorExit": BASE_EXCEPTION;
    KEYBOARD_INTERRUPT "KeyboardInterrupt": BASE_EXCEPTION;
    SYSTEM_EXIT "SystemExit": BASE_EXCEPTION;
    EXCEPTION "Exception": BASE_EXCEPTION;
    ARITHMETIC_ERROR "ArithmeticError": EXCEPTION;
    FLOATING_POINT_ERROR "FloatingPointError": ARITHMETIC_ERROR;
    OVERFLOW_ERROR "OverflowError": ARITHMETIC_ERROR;
    ZERO_DIVISION_ERROR "ZeroDivisionError": ARITHMETIC_ERROR;
    ASSERTION_ERROR "AssertionError": EXCEPTION;
    ATTRIBUTE_ERROR "AttributeError": EXCEPTION;
    BUFFER_ERROR "BufferError": EXCEPTION;
    EOF_ERROR "EOFError": EXCEPTION;
    IMPORT_ERROR "ImportError": EXCEPTION;
    MODULE_NOT_FOUND_ERROR "ModuleNotFoundError": IMPORT_ERROR;
    LOOKUP_ERROR "LookupError": EXCEPTION;
    INDEX_ERROR "IndexError": LOOKUP_ERROR;
    KEY_ERROR "KeyError": LOOKUP_ERROR;
    MEMORY_ERROR "MemoryError": EXCEPTION;
    NAME_ERROR "NameError": EXCEPTION;
    UNBOUND_LOCAL_ERROR "UnboundLocalError": NAME_ERROR;
    OS_ERROR "OSError": EXCEPTION;
    FILE_EXISTS_ERROR "FileExistsError": OS_ERROR;
    FILE_NOT_FOUND_ERROR "FileNotFoundError": OS_ERROR;
    IS_A_DIRECTORY_ERROR "IsADirectoryError": OS_ERROR;
    NOT_A_DIRECTORY_ERROR "NotADirectoryError": OS_ERROR;
    PERMISSION_ERROR "PermissionError": OS_ERROR;
    TIMEOUT_ERROR "TimeoutError": OS_ERROR;
    RUNTIME_ERROR "RuntimeError": EXCEPTION;
    NOT_IMPLEMENTED_ERROR "NotImplementedError": RUNTIME_ERROR;
    RECURSION_ERROR "RecursionError": RUNTIME_ERROR;
    STOP_ITERATION "StopIteration": EXCEPTION;
    SYNTAX_ERROR "SyntaxError": EXCEPTION;
    SYSTEM_ERROR "SystemError": EXCEPTION;
    TYPE_ERROR "TypeError": EXCEPTION;
    VALUE_ERROR "ValueError": EXCEPTION;
    UNICODE_ERROR "UnicodeError": VALUE_ERROR;
    UNICODE_DECODE_ERROR "UnicodeDecodeError": UNICODE_ERROR;
    UNICODE_ENCODE_ERROR "UnicodeEncodeError": UNICODE_ERROR;
    WARNING "Warning": EXCEPTION;
    DEPRECATION_WARNING "DeprecationWarning": WARNING;
    FUTURE_WARNING "FutureWarning": WARNING;
    RUNTIME_WARNING "RuntimeWarning": WARNING;
    USER_WARNING "UserWarning": WARNING;
    IMPORT_WARNING "ImportWarning": WARNING;
    PENDING_DEPRECATION_WARNING "PendingDeprecationWarning": WARNING;
    RESOURCE_WARNING "ResourceWarning": WARNING;
    SYNTAX_WARNING "SyntaxWarning": WARNING;
    CONNECTION_ERROR "ConnectionError": OS_ERROR;
    BROKEN_PIPE_ERROR "BrokenPipeError": CONNECTION_ERROR;
    INTERRUPTED_ERROR "InterruptedError": OS_ERROR;
    INDENTATION_ERROR "IndentationError": SYNTAX_ERROR;
    REFERENCE_ERROR "ReferenceError": EXCEPTION;
    STOP_ASYNC_ITERATION "StopAsyncIteration": EXCEPTION;
    BASE_EXCEPTION_GROUP "BaseExceptionGroup": BASE_EXCEPTION;
    EXCEPTION_GROUP "ExceptionGroup": BASE_EXCEPTION_GROUP & EXCEPTION;
}
