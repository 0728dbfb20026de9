//! The shaders, and the fixed state that each is drawn with.

use wgpu::{VertexAttribute, vertex_attr_array};

use super::Style;
use crate::{
    picture::{Cube, Quad, Sheet},
    settings::Quality,
};

/// WGSL has no includes, so shared parts are joined on at compile time.
macro_rules! shader {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+) };
}

const CUBE_ATTRIBUTES: &[VertexAttribute] =
    &vertex_attr_array![0 => Float32x3, 1 => Uint16x2, 2 => Unorm8x4, 3 => Snorm8x4];
const SHEET_ATTRIBUTES: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32x2,
    7 => Unorm8x4,
];
const QUAD_ATTRIBUTES: &[VertexAttribute] = &vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4];

#[derive(Clone, Copy, Debug)]
pub enum Shader {
    Cube,
    Sheet,
    Overlay,
    Bloom,
}

impl Shader {
    pub const ALL: [Self; 4] = [Self::Cube, Self::Sheet, Self::Overlay, Self::Bloom];

    pub fn source(self) -> &'static str {
        match self {
            Self::Cube => shader!("common", "shadow", "cube"),
            Self::Sheet => shader!("common", "shadow", "sheet"),
            Self::Overlay => shader!("common", "overlay"),
            Self::Bloom => shader!("common", "bloom"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pipeline {
    Cubes,
    TranslucentCubes,
    Backdrop,
    Sheets,
    Overlay,
    Shadow,
    MirroredCubes,
    KeepBright,
    BlurAcross,
    BlurDown,
    Combine,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    None,
    Test,
    TestAndWrite,
}

/// The ways in which our pipelines differ. All draw triangle strips that the vertex shader makes up by itself.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub shader: Shader,
    /// `None` is the module's only one.
    pub vertex: Option<&'static str>,
    /// `None` draws depth alone.
    pub fragment: Option<&'static str>,
    /// The shader's `override` constants that are true where the style has them.
    pub switches: &'static [Switch],
    /// The number of image groups that follow the view's.
    pub images: usize,
    /// The stride and the attributes.
    pub instance: Option<(usize, &'static [VertexAttribute])>,
    pub blends: bool,
    pub depth: Depth,
    pub multisamples: bool,
}

/// Overridden constants are folded when the pipeline is built, so a tier pays nothing for what it lacks.
pub type Switch = (&'static str, fn(Style) -> bool);

const ENCODE_SRGB: Switch = ("ENCODE_SRGB", |style| !style.format.has_srgb_suffix());
const SHADOWS: Switch = ("SHADOWS", |style| style.has(Pipeline::Shadow));
const REFLECTIONS: Switch = ("REFLECTIONS", |style| style.has(Pipeline::MirroredCubes));
const BACKDROP: Switch = ("BACKDROP", |_| true);

impl Style {
    pub(super) fn has(self, pipeline: Pipeline) -> bool {
        use Pipeline::*;
        match pipeline {
            Cubes | TranslucentCubes | Backdrop | Sheets | Overlay => true,
            Shadow => self.quality >= Quality::Medium,
            MirroredCubes | KeepBright | BlurAcross | BlurDown | Combine => self.quality >= Quality::High,
        }
    }
}

impl Pipeline {
    pub const ALL: [Self; 11] = [
        Self::Cubes,
        Self::TranslucentCubes,
        Self::Backdrop,
        Self::Sheets,
        Self::Overlay,
        Self::Shadow,
        Self::MirroredCubes,
        Self::KeepBright,
        Self::BlurAcross,
        Self::BlurDown,
        Self::Combine,
    ];

    pub fn recipe(self, style: Style) -> Recipe {
        let cubes = Recipe {
            shader: Shader::Cube,
            vertex: Some(if style.surface_detail { "place_detailed" } else { "place_plain" }),
            fragment: Some(if style.surface_detail { "detailed" } else { "plain" }),
            switches: &[ENCODE_SRGB, SHADOWS],
            images: 2,
            instance: Some((size_of::<Cube>(), CUBE_ATTRIBUTES)),
            blends: false,
            depth: Depth::TestAndWrite,
            multisamples: true,
        };
        let sheets = Recipe {
            shader: Shader::Sheet,
            vertex: None,
            fragment: Some("paint"),
            instance: Some((size_of::<Sheet>(), SHEET_ATTRIBUTES)),
            blends: true,
            depth: Depth::Test,
            ..cubes
        };
        let overlay = Recipe {
            shader: Shader::Overlay,
            switches: &[ENCODE_SRGB],
            images: 1,
            instance: Some((size_of::<Quad>(), QUAD_ATTRIBUTES)),
            depth: Depth::None,
            multisamples: false,
            ..sheets
        };
        let bloom = |fragment| Recipe {
            shader: Shader::Bloom,
            fragment: Some(fragment),
            instance: None,
            blends: false,
            ..overlay
        };
        match self {
            Self::Cubes => cubes,
            Self::TranslucentCubes => Recipe { blends: true, depth: Depth::Test, ..cubes },
            Self::Backdrop => Recipe {
                switches: &[ENCODE_SRGB, SHADOWS, REFLECTIONS, BACKDROP],
                blends: false,
                depth: Depth::TestAndWrite,
                ..sheets
            },
            Self::Sheets => sheets,
            Self::Overlay => overlay,
            Self::Shadow => {
                Recipe { vertex: Some("place_plain"), fragment: None, images: 0, multisamples: false, ..cubes }
            }
            Self::MirroredCubes => Recipe { multisamples: false, ..cubes },
            Self::KeepBright => bloom("keep_bright"),
            Self::BlurAcross => bloom("blur_across"),
            Self::BlurDown => bloom("blur_down"),
            Self::Combine => Recipe { images: 2, ..bloom("combine") },
        }
    }
}
