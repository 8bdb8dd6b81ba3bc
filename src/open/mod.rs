//! Any file, folder, archive or link, told apart and handed to its reader.
