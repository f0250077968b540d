//! What several games are made of. Nothing here names one.

pub mod grid;
pub mod playouts;
pub mod share;
