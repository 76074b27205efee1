//! The generators that a plan can choose.

/// ChaCha, with one of three numbers of rounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Generator {
    #[default]
    ChaCha8,
    ChaCha12,
    ChaCha20,
}

impl Generator {
    pub const ALL: [Self; 3] = [Self::ChaCha8, Self::ChaCha12, Self::ChaCha20];

    /// As plans spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::ChaCha12 => "chacha12",
            Self::ChaCha20 => "chacha20",
        }
    }

    pub fn rounds(self) -> u32 {
        match self {
            Self::ChaCha8 => 8,
            Self::ChaCha12 => 12,
            Self::ChaCha20 => 20,
        }
    }
}
