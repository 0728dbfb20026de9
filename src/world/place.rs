//! The five worlds.

/// The stages that the game comes with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    #[default]
    City,
    Reef,
    Forge,
    Islands,
    Station,
}

impl Place {
    /// In the order in which Marathon visits them.
    pub const ALL: [Self; 5] = [Self::City, Self::Reef, Self::Forge, Self::Islands, Self::Station];

    pub fn name(self) -> &'static str {
        ["city", "reef", "forge", "islands", "station"][self as usize]
    }

    /// What it is announced as.
    pub fn title(self) -> &'static str {
        ["NEON CITY", "CORAL REEF", "THE FORGE", "SKY ISLANDS", "STAR STATION"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|place| place.name().eq_ignore_ascii_case(name))
    }
}
