//! One page of a list.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct List<T> {
    /// Counted from 1.
    pub page: u32,
    pub per_page: u32,
    pub total_items: u32,
    pub items: Vec<T>,
}
