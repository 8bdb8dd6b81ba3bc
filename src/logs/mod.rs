//! One reader for each log format, and the official writer.
