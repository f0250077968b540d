//! The project's own tools.

pub mod layers;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
