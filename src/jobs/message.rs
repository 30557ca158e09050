//! Values as they travel between a page and its workers. Both are the same build, so this is no stored
//! format, and may change freely.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Whatever can be given to a job or got from one. It must come back from its serialised form whole.
pub trait Message: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Message for T {}

/// In RON, since the game's types leave their default fields out, which a positional format cannot read.
#[cfg(any(test, target_family = "wasm"))]
pub fn encode(value: &impl Message) -> Vec<u8> {
    let text = ron::to_string(value).expect("a message has nothing that RON cannot write");
    text.into_bytes()
}

#[cfg(any(test, target_family = "wasm"))]
pub fn decode<T: Message>(bytes: &[u8]) -> Result<T, super::JobError> {
    ron::de::from_bytes(bytes).map_err(|error| super::JobError(error.to_string()))
}

/// A value as a worker would get it.
#[cfg(test)]
pub fn sent<T: Message>(value: &T) -> T {
    decode(&encode(value)).unwrap()
}

/// Many bytes, which are far quicker to write and to read as Base64 than as a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Bytes(#[serde(with = "in_base64")] pub Vec<u8>);

mod in_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        let text = String::deserialize(deserializer)?;
        BASE64_STANDARD.decode(text).map_err(D::Error::custom)
    }
}
