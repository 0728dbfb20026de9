//! Every pipeline, as data: its shader, and the fixed state that it is drawn with.

use wgpu::{PrimitiveTopology, VertexAttribute, vertex_attr_array};

use super::{
    layouts::Group,
    models::Placement,
    shaders::Shader,
    tier::{Route, Tier},
};
use crate::picture::{Cube, Emitter, Picture, Quad, Sheet};

/// The stride and the attributes.
type Instance = (usize, &'static [VertexAttribute]);

const CUBE: Instance =
    (size_of::<Cube>(), &vertex_attr_array![0 => Float32x3, 1 => Uint16x2, 2 => Unorm8x4, 3 => Snorm8x4]);
const SHEET: Instance = (
    size_of::<Sheet>(),
    &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32x2,
        7 => Unorm8x4,
    ],
);
const QUAD: Instance = (size_of::<Quad>(), &vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4]);
const PLACEMENT: Instance =
    (size_of::<Placement>(), &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32]);
const EMITTER: Instance = (
    size_of::<Emitter>(),
    &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Unorm8x4, 6 => Unorm8x4,
        7 => Float32x2, 8 => Uint32x3,
    ],
);

macro_rules! pipelines {
    ($($name:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pipeline { $($name),+ }

        impl Pipeline {
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

pipelines! {
    Cubes, TranslucentCubes, OpaqueSheets, Sheets, Overlay, CubeDepth, SheetDepth, ModelDepth,
    ModelPrepass, Models, LooseCubes, Sea, Sky, Particles, Still, StillWithWaves,
    KeepBright, Halve, Enlarge, Develop, Reduce, Choose, List, FindNearest, PaintNearest, ShowSpecks
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The float scene or the mirror, which may be multisampled.
    Scene,
    Bloom,
    Final,
    DepthOnly,
    /// It is a compute pipeline, and `vertex` is its entry point.
    Buffers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    None,
    Test,
    TestAndWrite,
}

/// The ways in which our pipelines differ. None has a mesh: every vertex shader makes up its corners by itself.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub shader: Shader,
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// Those after the frame's.
    pub groups: [Option<Group>; 3],
    pub instance: Option<Instance>,
    pub topology: PrimitiveTopology,
    pub culls_backs: bool,
    pub output: Output,
    pub writes_colour: bool,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Depth,
    pub is_over_still: bool,
}

impl Pipeline {
    pub fn is_in(self, tier: Tier) -> bool {
        use Pipeline::*;
        match self {
            Cubes | Models => true,
            ModelDepth => tier.route != Route::Plain || tier.culls,
            Reduce | Choose | List | FindNearest | PaintNearest | ShowSpecks => tier.culls,
            CubeDepth | SheetDepth => tier.route == Route::Float,
            Still | StillWithWaves => tier.route == Route::Still,
            _ => tier.route != Route::Plain,
        }
    }

    /// Whether a picture may be drawn with it. The first frame waits only for these.
    pub fn is_needed_for(self, picture: &Picture, tier: Tier) -> bool {
        use Pipeline::*;
        let has_scenery = picture.scenery.camera.is_some();
        match self {
            Cubes | CubeDepth => true,
            TranslucentCubes => !picture.translucent_cubes.is_empty(),
            OpaqueSheets => !picture.backdrop.is_empty(),
            Sheets => !picture.sheets.is_empty(),
            Overlay => !picture.quads.is_empty(),
            KeepBright | Halve | Enlarge | Develop => has_scenery || tier.route == Route::Float,
            Sea => has_scenery && picture.scenery.look.water.sea > 0.0,
            LooseCubes => !picture.scenery.cubes.is_empty(),
            Particles => !picture.scenery.emitters.is_empty(),
            FindNearest | PaintNearest | ShowSpecks => picture.scenery.swarm.is_some(),
            _ => has_scenery,
        }
    }

    pub fn recipe(self, tier: Tier) -> Recipe {
        use Group::{Blocks, Choice, Image, Model, Pyramid, Rasterising, Reduction, Shadow, Specks};
        let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (vertex, fragment) =
            if tier.route == Route::Plain { ("place_plain", "plain") } else { ("place_detailed", "detailed") };
        let cubes = Recipe {
            shader: Shader::Cube,
            vertex,
            fragment,
            groups: [Some(Blocks), Some(Shadow), None],
            instance: Some(CUBE),
            topology: PrimitiveTopology::TriangleStrip,
            culls_backs: false,
            output: if tier.route == Route::Float { Output::Scene } else { Output::Final },
            writes_colour: true,
            blend: None,
            depth: Depth::TestAndWrite,
            is_over_still: false,
        };
        let simple = |shader, instance| Recipe { shader, vertex: "place", fragment: "paint", instance, ..cubes };
        let sheets = simple(Shader::Sheet, Some(SHEET));
        let depth_of = |recipe| Recipe { groups: [None; 3], output: Output::DepthOnly, ..recipe };
        // What the lowest tier draws in every frame, over its still image.
        let lively = |recipe| Recipe {
            groups: [None, Some(Shadow), Some(Image)],
            is_over_still: tier.route == Route::Still,
            ..recipe
        };
        let models = Recipe {
            shader: Shader::Model,
            groups: if tier.route == Route::Plain {
                [Some(Model), None, None]
            } else {
                [Model, Shadow, Image].map(Some)
            },
            instance: Some(PLACEMENT),
            topology: PrimitiveTopology::TriangleList,
            culls_backs: true,
            output: if tier.route == Route::Plain { Output::Final } else { Output::Scene },
            ..cubes
        };
        let sky =
            Recipe { groups: [None, Some(Shadow), Some(Image)], output: Output::Scene, ..simple(Shader::Sky, None) };
        let covering = |shader, fragment, output| Recipe {
            vertex: "cover",
            fragment,
            groups: [Some(Image), None, (output == Output::Final).then_some(Image)],
            output,
            depth: if shader == Shader::Still { Depth::Test } else { Depth::None },
            ..simple(shader, None)
        };
        let compute = |shader, vertex, groups| Recipe { shader, vertex, groups, output: Output::Buffers, ..cubes };
        match self {
            Self::Cubes => cubes,
            Self::TranslucentCubes => Recipe { blend: over, depth: Depth::Test, ..cubes },
            Self::OpaqueSheets => sheets,
            Self::Sheets => Recipe { blend: over, depth: Depth::Test, ..sheets },
            Self::Overlay => Recipe {
                groups: [Some(Image), None, None],
                output: Output::Final,
                blend: over,
                // Where it shares a pass with the cubes, it must also share their depth buffer.
                depth: if tier.route == Route::Float { Depth::None } else { Depth::Test },
                ..simple(Shader::Overlay, Some(QUAD))
            },
            Self::CubeDepth => depth_of(Recipe { vertex: "place_plain", ..cubes }),
            Self::SheetDepth => depth_of(sheets),
            Self::ModelDepth => Recipe { vertex: "place_depth", groups: [Some(Model), None, None], ..depth_of(models) },
            Self::ModelPrepass => Recipe { fragment: "nothing", writes_colour: false, ..models },
            Self::Models if tier.route == Route::Plain => models,
            Self::Models => Recipe { depth: Depth::Test, ..models },
            Self::LooseCubes => lively(simple(Shader::Loose, Some(CUBE))),
            Self::Sea => Recipe { vertex: "place_sea", fragment: "sea", ..sky },
            Self::Sky => Recipe { vertex: "place_sky", fragment: "sky", depth: Depth::Test, ..sky },
            Self::Particles => lively(Recipe {
                topology: PrimitiveTopology::TriangleList,
                blend: Some(OVER_KEEPING_ALPHA),
                depth: Depth::Test,
                ..simple(Shader::Particle, Some(EMITTER))
            }),
            Self::Still => covering(Shader::Still, "calm", Output::Final),
            Self::StillWithWaves => covering(Shader::Still, "with_waves", Output::Final),
            Self::KeepBright => covering(Shader::Bloom, "keep_bright", Output::Bloom),
            Self::Halve => covering(Shader::Bloom, "halve", Output::Bloom),
            Self::Enlarge => Recipe { blend: over, ..covering(Shader::Bloom, "enlarge", Output::Bloom) },
            Self::Develop if tier.route == Route::Still => covering(Shader::Bloom, "develop_smoothed", Output::Final),
            Self::Develop => covering(Shader::Bloom, "develop", Output::Final),
            Self::Reduce => compute(Shader::Reduce, "reduce", [Some(Reduction), None, None]),
            Self::Choose => compute(Shader::Cull, "choose", [Model, Choice, Pyramid].map(Some)),
            Self::List => compute(Shader::Cull, "list", [Model, Choice, Pyramid].map(Some)),
            Self::FindNearest => compute(Shader::Specks, "find_nearest", [Some(Rasterising), None, None]),
            Self::PaintNearest => compute(Shader::Specks, "paint_nearest", [Some(Rasterising), None, None]),
            Self::ShowSpecks => Recipe {
                vertex: "cover",
                fragment,
                groups: [Some(Specks), None, None],
                ..simple(Shader::ShowSpecks, None)
            },
        }
    }
}

/// The float scene's alpha marks the layer of play, which a particle is not.
const OVER_KEEPING_ALPHA: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent::OVER,
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

impl Recipe {
    /// The values of the `override` constants in `lib/common.wgsl`.
    pub fn constants(&self, tier: Tier) -> [(&'static str, f64); 4] {
        [
            ("IS_FINAL", (self.output == Output::Final).into()),
            ("ENCODE_SRGB", tier.encodes_srgb().into()),
            ("SHADOW_TAPS", tier.shadow_taps.into()),
            ("OVER_STILL", self.is_over_still.into()),
        ]
    }
}
