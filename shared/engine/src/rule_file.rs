//! A rule as a host keeps it in a file or uploads it.

use serde::{Deserialize, Serialize};

use crate::json::{Json, without_position};
use crate::typed::{TextError, decode_text, folded};

/// Other keys, such as those of an exported rule, are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleFile {
    pub name: String,
    pub game: String,
    pub config_json: Json,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleFileError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(r#"{0}; a rule file is {{"name": "…", "game": "…", "config_json": {{…}}}}"#)]
    Shape(String),
}

impl RuleFile {
    /// Reads the file as people save it. The config is for the game to check.
    pub fn read(bytes: &[u8]) -> Result<Self, RuleFileError> {
        let json = Json::from_handwritten(&decode_text(bytes)?)?;
        if !json.as_str().starts_with('{') {
            return Err(RuleFileError::Shape("this is not an object".to_owned()));
        }
        let mut reader = serde_json::Deserializer::from_str(json.as_str());
        let file: Self = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            let cause = without_position(error.inner());
            RuleFileError::Shape(match error.path().iter().next() {
                Some(key) => format!("{key}: {cause}"),
                None => cause,
            })
        })?;
        Ok(Self {
            name: file.name.trim().to_owned(),
            game: folded(&file.game),
            config_json: file.config_json,
        })
    }
}
