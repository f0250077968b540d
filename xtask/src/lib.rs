//! The project's own tools.

pub mod bundle;
#[cfg(feature = "layers")]
pub mod layers;
#[cfg(feature = "page")]
pub mod page;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
