//! Human baseline studies: definitions, the protocol, results and their verification.
