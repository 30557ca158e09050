//! A small copyable set of an enum's variants, written in files as a list.

use std::{fmt, marker::PhantomData};

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

/// An enum of at most 64 plain variants.
pub trait Member: Copy + VariantArray {
    fn index(self) -> u32;
}

/// Lets each of the listed enums be kept in a [`Set`].
macro_rules! members {
    ($($name:ty),+) => {$(
        impl $crate::set::Member for $name {
            #[inline]
            fn index(self) -> u32 {
                self as u32
            }
        }
        const _: () = assert!(<$name as strum::VariantArray>::VARIANTS.len() <= 64);
    )+};
}
pub(crate) use members;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u64, PhantomData<T>);

impl<T: Member> Set<T> {
    pub const EMPTY: Self = Self(0, PhantomData);

    #[inline]
    pub fn has(self, member: T) -> bool {
        self.0 & (1 << member.index()) != 0
    }

    /// Whether any of `members` is in the set.
    #[inline]
    pub fn any(self, members: impl Into<Self>) -> bool {
        !self.only(members).is_empty()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[must_use]
    #[inline]
    pub fn with(self, member: T) -> Self {
        Self(self.0 | (1 << member.index()), PhantomData)
    }

    #[must_use]
    pub fn without(self, member: T) -> Self {
        Self(self.0 & !(1 << member.index()), PhantomData)
    }

    #[must_use]
    #[inline]
    pub fn union(self, members: impl Into<Self>) -> Self {
        Self(self.0 | members.into().0, PhantomData)
    }

    /// The part of the set that is among `members`.
    #[must_use]
    #[inline]
    pub fn only(self, members: impl Into<Self>) -> Self {
        Self(self.0 & members.into().0, PhantomData)
    }

    #[inline]
    pub fn insert(&mut self, member: T) {
        *self = self.with(member);
    }

    pub fn remove(&mut self, member: T) {
        *self = self.without(member);
    }

    /// The members, in the enum's order.
    pub fn iter(self) -> impl Iterator<Item = T> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let member = T::VARIANTS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*member)
        })
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<T: Member, const N: usize> From<[T; N]> for Set<T> {
    /// A plain loop, so that a constant list compiles to one number.
    #[inline(always)]
    fn from(members: [T; N]) -> Self {
        let mut set = Self::EMPTY;
        for &member in &members {
            set.insert(member);
        }
        set
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Member + Serialize> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A replay's encoding needs the length first.
        let mut list = serializer.serialize_seq(Some(self.0.count_ones() as usize))?;
        self.iter()
            .try_for_each(|member| list.serialize_element(&member))?;
        list.end()
    }
}

impl<'de, T: Member + Deserialize<'de>> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}
