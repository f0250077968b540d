//! JSON kept as text: how a game's values cross code that does not know the game.

mod reader;
mod sorting;

use std::fmt::{self, Write};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::brief;

/// One JSON value, as text that is cheap to clone and to send. Two are equal when their text is.
///
/// It cannot be deserialised inside `#[serde(flatten)]` or an internally tagged enum.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Arc<RawValue>);

impl Json {
    /// `value` as serde writes it.
    ///
    /// # Panics
    /// If its type has no JSON form, such as a map keyed by lists. No input can bring that about.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        match serde_json::value::to_raw_value(value) {
            Ok(raw) => Self(raw.into()),
            Err(_) => panic!("a value's type has no JSON form"),
        }
    }

    /// `value` in the form that is hashed: no spaces, keys in the order of their UTF-8 bytes, and
    /// whole numbers without a fraction.
    ///
    /// A value that holds text which [`Self::canonical_text`] refuses has no such form. It stays as
    /// it is written, so a hash still covers all of it, and whoever reads it is told the fault.
    pub fn canonical<T: Serialize + ?Sized>(value: &T) -> Self {
        // The page would only grow by a second way.
        if cfg!(not(target_arch = "wasm32")) {
            let mut json = written(value);
            let sorted = sorting::sort_keys(&mut json).and_then(|()| String::from_utf8(json).ok());
            if let Some(Ok(canonical)) = sorted.map(Self::from_text) {
                return canonical;
            }
        }
        let canonical = serde_json::to_value(value).and_then(|value| Self::sorted(&value));
        canonical.unwrap_or_else(|_| Self::of(value))
    }

    /// `text` in canonical form. Nesting too deep to walk, or a number out of range, is an error.
    pub fn canonical_text(text: &str) -> Result<Self, serde_json::Error> {
        Self::sorted(&serde_json::from_str(text)?)
    }

    fn sorted(value: &Value) -> Result<Self, serde_json::Error> {
        let mut text = String::with_capacity(128);
        write_canonical(value, &mut text);
        Self::from_text(text)
    }

    /// Keeps `text` as it is, once it has been found to be JSON.
    pub fn from_text(text: String) -> Result<Self, serde_json::Error> {
        RawValue::from_string(text).map(|raw| Self(raw.into()))
    }

    pub fn null() -> Self {
        Self(RawValue::NULL.to_owned().into())
    }

    pub fn empty_object() -> Self {
        // A `Map` would bring the writing of every `Value` into the page's core.
        #[derive(Serialize)]
        struct Empty {}
        Self::of(&Empty {})
    }

    pub fn is_null(&self) -> bool {
        self.as_str() == "null"
    }

    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, serde_json::Error> {
        read_json(self.as_str())
    }

    /// As [`parse`](Self::parse) would give it, with less code in the browser.
    pub fn tree(&self) -> Result<Value, serde_json::Error> {
        let small = || reader::read_tree(self.as_str()).map_err(stopped_at);
        if cfg!(target_arch = "wasm32") {
            return small();
        }
        let tree = self.parse();
        if cfg!(test) {
            assert_eq!(small().ok().as_ref(), tree.as_ref().ok());
        }
        tree
    }
}

/// The text of [`Json::of`], which is not read again.
pub(crate) fn written<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut json = Vec::with_capacity(512);
    match serde_json::to_writer(&mut json, value) {
        Ok(()) => json,
        Err(_) => panic!("a value's type has no JSON form"),
    }
}

/// `serde_json::from_str`, except that the browser has a smaller reader, whose errors give no cause.
pub fn read_json<T: DeserializeOwned>(text: &str) -> Result<T, serde_json::Error> {
    if cfg!(target_arch = "wasm32") {
        return reader::read(text).map_err(stopped_at);
    }
    let read = serde_json::from_str(text);
    if cfg!(test) {
        // So every test of this crate checks the browser's reader too.
        let small = reader::read(text);
        assert_eq!(small.is_ok(), read.is_ok(), "the readers differ on {text}");
        return small.or(read);
    }
    read
}

#[inline(never)]
fn stopped_at(offset: usize) -> serde_json::Error {
    serde::de::Error::custom(format_args!("unexpected JSON at byte {offset}"))
}

/// A JSON error's cause alone, without its line and column.
pub fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    brief(message.strip_suffix(&position).unwrap_or(&message))
}

/// Why a text is not a `T`: the path of the key at fault, or `.` for the whole, and the cause.
pub(crate) struct Misfit {
    pub(crate) path: String,
    pub(crate) cause: String,
}

/// The browser gets no paths. It reads only what a server has checked, and tracing them would put a
/// second copy of every reader in its download.
pub(crate) fn parse_traced<T: DeserializeOwned>(text: &str) -> Result<T, Misfit> {
    read_json(text).map_err(|error| {
        let (mut path, mut cause) = (".".to_owned(), without_position(&error));
        if cfg!(not(target_arch = "wasm32"))
            && let Err(traced) = serde_path_to_error::deserialize::<_, T>(
                &mut serde_json::Deserializer::from_str(text),
            )
        {
            path = brief(&traced.path().to_string());
            cause = crate::with_range(&cause);
        }
        Misfit { path, cause }
    })
}

/// Whole numbers up to this size are exact in every JSON library.
const EXACT_LIMIT: f64 = 9_007_199_254_740_992.0;

fn write_canonical(value: &Value, out: &mut String) {
    match value {
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.push(',');
                }
                write_canonical(item, out);
            }
            out.push(']');
        }
        Value::Object(fields) => {
            // Sorted here, since any crate in the build can switch serde_json to insertion order.
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_unstable_by_key(|(key, _)| key.as_str());
            out.push('{');
            for (index, (key, field)) in fields.into_iter().enumerate() {
                if index > 0 {
                    out.push(',');
                }
                write_string(key, out);
                out.push(':');
                write_canonical(field, out);
            }
            out.push('}');
        }
        Value::String(text) => write_string(text, out),
        scalar => {
            let whole = scalar
                .as_f64()
                .filter(|number| number.fract() == 0.0 && number.abs() < EXACT_LIMIT);
            // Writing to a `String` cannot fail.
            let _ = match whole {
                Some(number) => write!(out, "{}", number as i64),
                None => write!(out, "{scalar}"),
            };
        }
    }
}

fn write_string(text: &str, out: &mut String) {
    if text
        .bytes()
        .any(|byte| byte < b' ' || byte == b'"' || byte == b'\\')
    {
        out.push_str(Json::of(text).as_str());
    } else {
        out.extend(["\"", text, "\""]);
    }
}

impl Default for Json {
    fn default() -> Self {
        Self::null()
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Json {}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(feature = "schema")]
impl utoipa::PartialSchema for Json {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::schema::{ObjectBuilder, SchemaType};
        ObjectBuilder::new()
            .schema_type(SchemaType::AnyValue)
            .into()
    }
}

#[cfg(feature = "schema")]
impl utoipa::ToSchema for Json {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_form_ignores_how_the_text_was_written() {
        let written = r#" { "b": [1.0, -0.0, 2.5], "a": {"z": "\u5c06\n", "Z": null} } "#;
        let json = Json::from_text(written.to_owned()).unwrap();
        let canonical = r#"{"a":{"Z":null,"z":"将\n"},"b":[1,0,2.5]}"#;
        assert_eq!(Json::canonical(&json).as_str(), canonical);
    }

    #[test]
    fn what_has_no_canonical_form_is_kept_whole() {
        let deep = "[".repeat(200) + &"]".repeat(200);
        for text in ["1e999", r#""\ud800""#, &deep] {
            assert!(Json::canonical_text(text).is_err());
            let holder = ("beside", Json::from_text(text.to_owned()).unwrap());
            let kept = format!(r#"["beside",{text}]"#);
            assert_eq!(Json::canonical(&holder).as_str(), kept);
        }
    }

    #[test]
    fn a_type_with_no_json_form_is_a_fault_and_not_null() {
        let keyed_by_lists = std::collections::BTreeMap::from([([1, 2], 3)]);
        assert!(std::panic::catch_unwind(|| Json::of(&keyed_by_lists)).is_err());
        assert!(std::panic::catch_unwind(|| Json::canonical(&keyed_by_lists)).is_err());
    }
}
