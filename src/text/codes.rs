//! Finding a code in what was pasted.
