//! A message as it goes over a socket, written once however many sockets get it.

use axum::body::Bytes;
use base64::prelude::{BASE64_STANDARD, Engine};
use paizhuo_shared::protocol::FromServer;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Frame {
    Json(Bytes),
    /// See [`paizhuo_shared::protocol::compact`].
    Compact(Bytes),
    /// What the WebSocket library has to say, such as a pong. It has its header already.
    Control(Bytes),
}

impl Frame {
    pub(crate) fn of(message: &FromServer) -> Self {
        Self::Json(Self::text_of(message).into())
    }

    pub(crate) fn text_of(message: &FromServer) -> Vec<u8> {
        let mut text = Vec::with_capacity(512);
        serde_json::to_writer(&mut text, message).expect("every message has a JSON form");
        text
    }

    /// Adds it as the WebSocket protocol has it.
    pub(super) fn append_to(&self, bytes: &mut Vec<u8>) {
        let (data, payload) = match self {
            Self::Json(text) => (Data::Text, text),
            Self::Compact(payload) => (Data::Binary, payload),
            Self::Control(whole) => return bytes.extend_from_slice(whole),
        };
        let header = FrameHeader {
            opcode: OpCode::Data(data),
            ..FrameHeader::default()
        };
        // Writing to a `Vec` cannot fail.
        let _ = header.format(payload.len() as u64, bytes);
        bytes.extend_from_slice(payload);
    }

    /// Whether it is JSON with this `type`.
    pub(crate) fn is_a(&self, kind: &str) -> bool {
        let Self::Json(text) = self else { return false };
        let rest = text.strip_prefix(br#"{"type":""#).unwrap_or_default();
        rest.split(|byte| *byte == b'"').next() == Some(kind.as_bytes())
    }
}

/// Between nodes, JSON goes as the object that it is, and a compact frame as a string of Base64.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::Error;
        match self {
            Self::Json(text) => {
                let json: &RawValue = serde_json::from_slice(text).map_err(Error::custom)?;
                json.serialize(serializer)
            }
            Self::Compact(payload) => BASE64_STANDARD.encode(payload).serialize(serializer),
            Self::Control(_) => Err(Error::custom("a control frame stays at its socket's node")),
        }
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        if !json.starts_with('"') {
            return Ok(Self::Json(Bytes::copy_from_slice(json.as_bytes())));
        }
        let payload = BASE64_STANDARD.decode(json.trim_matches('"'));
        Ok(Self::Compact(
            payload.map_err(serde::de::Error::custom)?.into(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::errors::busy;

    #[test]
    fn a_frame_keeps_its_bytes_and_its_kind_between_nodes() {
        let error = Frame::of(&FromServer::Error(busy().into()));
        for frame in [error.clone(), Frame::Compact(Bytes::from_iter(0..=255))] {
            let passed: Frame =
                serde_json::from_str(&serde_json::to_string(&frame).unwrap()).unwrap();
            assert_eq!(passed, frame);
            assert_eq!(passed.is_a("error"), frame == error);
        }
    }
}
