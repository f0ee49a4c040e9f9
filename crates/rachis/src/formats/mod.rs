//! The readers of JSON and binary skeleton files.
