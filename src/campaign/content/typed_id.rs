//! Ids that files hold bare, but that tell their type to the walk that checks a save.

/// Implements `Serialize` for a newtype. The walk knows it by `TYPE_NAME`, so a rename cannot switch
/// its check off.
macro_rules! serialize_with_type {
    ($id:ident) => {
        impl $id {
            pub const TYPE_NAME: &str = stringify!($id);
        }

        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serde::Serialize::serialize(&self.0, serializer)
                } else {
                    serializer.serialize_newtype_struct(Self::TYPE_NAME, &self.0)
                }
            }
        }
    };
}

pub(in crate::campaign) use serialize_with_type;
