//! The shader modules. WGSL has no includes, so each is joined from its parts at compile time.

macro_rules! joined {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+) };
}

/// For a module that filters textures.
macro_rules! filtering {
    ($has_samplers:expr, $($name:literal),+) => {
        match $has_samplers {
            true => joined!("lib/common", "lib/filter_sampled", $($name),+),
            false => joined!("lib/common", "lib/filter_by_hand", $($name),+),
        }
    };
}

/// For a module that the lowest tier draws with in every frame, and so without shadows.
macro_rules! lively {
    ($has_samplers:expr, $($name:literal),+) => {
        match $has_samplers {
            true => joined!("lib/common", "lib/filter_sampled", "lib/shadow", $($name),+),
            false => joined!("lib/common", "lib/filter_by_hand", "lib/no_shadow", $($name),+),
        }
    };
}

/// For a module that lights a surface of the scenery.
macro_rules! lighting {
    ($has_samplers:expr, $($name:literal),+) => {
        filtering!($has_samplers, "lib/shadow", "lib/noise", "lib/scenery", "lib/surface", $($name),+)
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shader {
    Cube,
    Sheet,
    Overlay,
    Model,
    Loose,
    Sky,
    Particle,
    Still,
    Bloom,
    Reduce,
    Cull,
    Specks,
    ShowSpecks,
}

impl Shader {
    pub const ALL: [Self; 13] = {
        use Shader::*;
        [Cube, Sheet, Overlay, Model, Loose, Sky, Particle, Still, Bloom, Reduce, Cull, Specks, ShowSpecks]
    };

    pub fn source(self, has_samplers: bool) -> &'static str {
        match self {
            Self::Cube => lively!(has_samplers, "lib/outline", "cube"),
            Self::Sheet => lively!(has_samplers, "sheet"),
            Self::Overlay => joined!("lib/common", "overlay"),
            Self::Model => lighting!(has_samplers, "lib/patches", "model"),
            Self::Loose => lively!(has_samplers, "lib/noise", "lib/scenery", "lib/surface", "lib/outline", "loose"),
            Self::Sky => lighting!(has_samplers, "sky"),
            Self::Particle => joined!("lib/common", "lib/noise", "lib/scenery", "particle"),
            Self::Still => joined!("lib/common", "lib/noise", "lib/scenery", "still"),
            Self::Bloom => filtering!(has_samplers, "lib/noise", "lib/scenery", "bloom"),
            Self::Reduce => joined!("lib/common", "lib/pyramid", "reduce"),
            Self::Cull => joined!("lib/common", "lib/pyramid", "lib/patches", "cull"),
            Self::Specks => joined!("lib/common", "lib/outline", "lib/specks", "specks"),
            Self::ShowSpecks => joined!("lib/common", "lib/noise", "lib/scenery", "lib/specks", "show_specks"),
        }
    }
}
