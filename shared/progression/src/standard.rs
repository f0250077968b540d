//! The economy that a server has until its host edits it.

use super::Economy;

impl Economy {
    pub fn standard() -> Self {
        serde_json::from_str(include_str!("standard.json")).expect("a test reads this file")
    }

    /// For the admin's form.
    #[cfg(feature = "schema")]
    pub fn schema() -> paizhuo_engine::Json {
        paizhuo_engine::Json::of(&schemars::schema_for!(Self))
    }
}
