//! Items of a war's long lists, which are cheap to snapshot and cheap to save again.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize};

/// What becomes of a line of RON once it has been written.
#[derive(Clone, Copy)]
pub enum Lines {
    /// The next save need not encode it again.
    Remember,
    /// For a backup, whose items may never be saved again.
    Forget,
}

/// A value that undo snapshots share until it is edited, and that remembers its line of RON.
#[derive(Debug)]
pub struct Shared<T>(Arc<(T, OnceLock<Box<str>>)>);

impl<T: Clone + Serialize> Shared<T> {
    pub fn edit(&mut self) -> &mut T {
        let (value, line) = Arc::make_mut(&mut self.0);
        line.take();
        value
    }

    pub fn line(&self, lines: Lines) -> Result<Cow<'_, str>, ron::Error> {
        let (value, line) = &*self.0;
        if let Some(line) = line.get() {
            return Ok(Cow::Borrowed(line));
        }
        let text = crate::files::ron_line(value)?;
        Ok(match lines {
            Lines::Remember => Cow::Borrowed(line.get_or_init(|| text.as_str().into())),
            Lines::Forget => Cow::Owned(text),
        })
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}
