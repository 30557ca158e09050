//! The words for what the rules hold as types. A [`Refusal`](super::Refusal) carries its own.

mod commands;
mod events;
mod rounds;
mod rules;
