//! The shaders, and the fixed state that each is drawn with.

use wgpu::{RenderPipeline, VertexAttribute, vertex_attr_array};

use super::{Style, bindings::Bindings, targets::DEPTH_FORMAT};
use crate::{
    picture::{Cube, Quad, Sheet},
    settings::Quality,
};

/// WGSL has no includes, so shared parts are joined on at compile time.
macro_rules! shader {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+) };
}

pub const CUBE_SHADER: &str = shader!("common", "shadow", "cube");
pub const SHEET_SHADER: &str = shader!("common", "shadow", "sheet");
pub const OVERLAY_SHADER: &str = shader!("common", "overlay");
pub const BLOOM_SHADER: &str = shader!("common", "bloom");

const CUBE_ATTRIBUTES: &[VertexAttribute] =
    &vertex_attr_array![0 => Float32x3, 1 => Uint16x2, 2 => Unorm8x4, 3 => Snorm8x4];
const SHEET_ATTRIBUTES: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32x2,
    7 => Unorm8x4,
];
const QUAD_ATTRIBUTES: &[VertexAttribute] = &vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4];

pub struct Pipelines {
    pub cubes: RenderPipeline,
    pub translucent_cubes: RenderPipeline,
    pub backdrop: RenderPipeline,
    pub sheets: RenderPipeline,
    pub overlay: RenderPipeline,
    pub shadow: Option<RenderPipeline>,
    pub polish: Option<PolishPipelines>,
}

/// What only the high tier needs.
pub struct PolishPipelines {
    pub mirrored_cubes: RenderPipeline,
    pub keep_bright: RenderPipeline,
    pub blur_across: RenderPipeline,
    pub blur_down: RenderPipeline,
    pub combine: RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    None,
    Test,
    TestAndWrite,
}

/// The ways in which our pipelines differ. All draw triangle strips that the vertex shader makes up by itself.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    label: &'a str,
    module: &'a wgpu::ShaderModule,
    /// `None` is the module's only one.
    vertex: Option<&'a str>,
    /// `None` draws depth alone.
    fragment: Option<&'a str>,
    constants: &'a [(&'a str, f64)],
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    /// The stride and the attributes.
    instance: Option<(usize, &'a [VertexAttribute])>,
    format: wgpu::TextureFormat,
    blends: bool,
    depth: Depth,
    samples: u32,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, bindings: &Bindings, style: Style, samples: u32) -> Self {
        let (view, image) = (Some(&bindings.view_layout), Some(&bindings.image_layout));
        let (has_shadows, has_polish) = (style.quality >= Quality::Medium, style.quality == Quality::High);
        // Overridden constants are folded when the pipeline is built, so a tier pays nothing for what it lacks.
        let constants = [
            ("ENCODE_SRGB", !style.format.has_srgb_suffix()),
            ("SHADOWS", has_shadows),
            ("REFLECTIONS", has_polish),
            ("BACKDROP", true),
        ]
        .map(|(name, is_on)| (name, f64::from(is_on)));

        let cubes = Recipe {
            label: "cubes",
            module: &compile(device, "cube", CUBE_SHADER),
            vertex: Some(if style.surface_detail { "place_detailed" } else { "place_plain" }),
            fragment: Some(if style.surface_detail { "detailed" } else { "plain" }),
            constants: &constants[..2],
            groups: &[view, image, image],
            instance: Some((size_of::<Cube>(), CUBE_ATTRIBUTES)),
            format: style.format,
            blends: false,
            depth: Depth::TestAndWrite,
            samples,
        };
        let translucent_cubes = Recipe { label: "translucent cubes", blends: true, depth: Depth::Test, ..cubes };
        let shadow = Recipe {
            label: "shadow",
            vertex: Some("place_plain"),
            fragment: None,
            groups: &[view],
            samples: 1,
            ..cubes
        };
        let sheets = Recipe {
            label: "sheets",
            module: &compile(device, "sheet", SHEET_SHADER),
            vertex: None,
            fragment: Some("paint"),
            constants: &constants[..2],
            instance: Some((size_of::<Sheet>(), SHEET_ATTRIBUTES)),
            ..translucent_cubes
        };
        let backdrop =
            Recipe { label: "backdrop", constants: &constants, blends: false, depth: Depth::TestAndWrite, ..sheets };
        let overlay = Recipe {
            label: "overlay",
            module: &compile(device, "overlay", OVERLAY_SHADER),
            constants: &constants[..1],
            groups: &[view, image],
            instance: Some((size_of::<Quad>(), QUAD_ATTRIBUTES)),
            depth: Depth::None,
            samples: 1,
            ..sheets
        };
        let polish = has_polish.then(|| {
            let module = &compile(device, "bloom", BLOOM_SHADER);
            let bloom = |label, groups| {
                Recipe { label, module, fragment: Some(label), groups, instance: None, blends: false, ..overlay }
                    .build(device)
            };
            PolishPipelines {
                mirrored_cubes: Recipe { label: "mirrored cubes", samples: 1, ..cubes }.build(device),
                keep_bright: bloom("keep_bright", overlay.groups),
                blur_across: bloom("blur_across", overlay.groups),
                blur_down: bloom("blur_down", overlay.groups),
                combine: bloom("combine", cubes.groups),
            }
        });
        Self {
            cubes: cubes.build(device),
            translucent_cubes: translucent_cubes.build(device),
            backdrop: backdrop.build(device),
            sheets: sheets.build(device),
            overlay: overlay.build(device),
            shadow: has_shadows.then(|| shadow.build(device)),
            polish,
        }
    }
}

fn compile(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

impl Recipe<'_> {
    fn build(self, device: &wgpu::Device) -> RenderPipeline {
        let Self { module, constants, .. } = self;
        let label = Some(self.label);
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: self.groups, immediate_size: 0 };
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let instances = self.instance.map(|(stride, attributes)| {
            let step_mode = wgpu::VertexStepMode::Instance;
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        });
        let blend = self.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: self.vertex,
                compilation_options: compilation_options.clone(),
                buffers: instances.as_slice(),
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: (self.depth != Depth::None).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.depth == Depth::TestAndWrite),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options,
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
