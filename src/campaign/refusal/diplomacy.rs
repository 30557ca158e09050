//! Why an envoy cannot be sent.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiplomacyRefusal {
    NoSuchRival,
    /// With the nation that does speak for the team.
    NotSpeaker(String),
    Siege,
    PactStands,
    NoOffer,
    NoOpenPact,
    NoTreaty,
    NoEnvoy,
    /// Only a human can leave the war, and only while the realm stands.
    CannotLeave,
}
