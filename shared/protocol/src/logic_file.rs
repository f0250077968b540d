//! What players and a host are told about the logic files of a server.

use std::fmt;

use paizhuo_engine::Json;
use serde::{Deserialize, Serialize};

use super::RuleId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RulesPage {
    /// As the file's `rulesPage` returns them.
    pub chapters: Json,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LogicSource {
    pub revision: u32,
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LogicFile {
    pub file: String,
    pub rule_id: RuleId,
    pub origin: LogicOrigin,
    /// The revision in service, or `None` if the file has never loaded.
    pub revision: Option<u32>,
    /// Why the file in the folder is not the one in service.
    pub load_error: Option<ScriptNote>,
    /// The latest throws and overruns since the server started, oldest first.
    pub errors: Vec<ScriptNote>,
    /// The latest `console.log` lines since the server started, oldest first.
    pub log: Vec<ScriptNote>,
}

/// The body of `POST /api/admin/logic-files`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LogicUpload {
    /// `NAME.js` or `NAME`.
    pub file: String,
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum LogicOrigin {
    /// It came with the binary.
    Shipped,
    Folder,
    /// It is in the database alone: it was uploaded, or has left the folder.
    Stored,
}

/// An error of a script, or a line that it printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ScriptNote {
    /// In milliseconds since 1970.
    pub time: u64,
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

impl fmt::Display for ScriptNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl std::error::Error for ScriptNote {}
