//! `spielwerk web` and `spielwerk play`.
