//! The kinds of bind group. Group 0 is always the frame's uniforms, 1 is what is drawn, 2 the shadow map and 3 an
//! image from an earlier pass.

use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::tier::Tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Frame,
    Image,
    Blocks,
    Shadow,
    Model,
    /// The depth to reduce, and the pyramid to write.
    Reduction,
    /// One model's clusters, and what is chosen from them.
    Choice,
    Pyramid,
    /// A list of tiny cubes, and all that is made of it.
    Rasterising,
    Specks,
}

/// Cheap to clone, so that another thread can make bind groups.
#[derive(Clone)]
pub struct Layouts {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 10],
}

impl Layouts {
    pub fn new(device: &wgpu::Device, tier: Tier) -> Self {
        use Group::*;
        let layouts =
            [Frame, Image, Blocks, Shadow, Model, Reduction, Choice, Pyramid, Rasterising, Specks].map(|group| {
                let entry =
                    |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
                let entries: Vec<_> = (0..).zip(group.bindings(tier)).map(entry).collect();
                let label = Some(&*format!("{group:?}"));
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries })
            });
        Self { device: device.clone(), layouts }
    }

    pub fn get(&self, group: Group) -> &wgpu::BindGroupLayout {
        &self.layouts[group as usize]
    }

    /// The resources are numbered in order.
    pub fn bind<'a>(&self, group: Group, resources: impl IntoIterator<Item = BindingResource<'a>>) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let label = Some(&*format!("{group:?}"));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout: self.get(group), entries: &entries })
    }

    pub fn bind_image(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        self.bind(Group::Image, [BindingResource::TextureView(view)])
    }
}

impl Group {
    /// In the order of their numbers. What a tier lacks comes last, and is left off.
    fn bindings(self, tier: Tier) -> Vec<(ShaderStages, BindingType)> {
        use wgpu::SamplerBindingType::{Comparison, Filtering};
        let (fragment, compute) = (ShaderStages::FRAGMENT, ShaderStages::COMPUTE);
        let anywhere = if tier.culls { ShaderStages::VERTEX_FRAGMENT | compute } else { ShaderStages::VERTEX_FRAGMENT };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let flat = |sample_type| texture(sample_type, TextureViewDimension::D2);
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let storage = |read_only| (compute, buffer(BufferBindingType::Storage { read_only }, false));
        let (uniform, slotted) = (buffer(BufferBindingType::Uniform, false), buffer(BufferBindingType::Uniform, true));
        let colours = TextureSampleType::Float { filterable: tier.has_samplers() };
        // Depth textures fit this too.
        let raw = flat(TextureSampleType::Float { filterable: false });
        let words = flat(TextureSampleType::Uint);

        let mut bindings = match self {
            Self::Frame => vec![(anywhere, slotted), (ShaderStages::VERTEX_FRAGMENT, slotted)],
            Self::Image => vec![(fragment, flat(colours))],
            Self::Blocks => vec![(fragment, texture(colours, TextureViewDimension::D2Array))],
            Self::Shadow => vec![(fragment, raw)],
            Self::Model => vec![(anywhere, words), (fragment, words), (fragment, uniform)],
            Self::Reduction if tier.culls => vec![(compute, raw), storage(false)],
            Self::Choice if tier.culls => vec![(compute, uniform), storage(true), storage(false), storage(false)],
            Self::Pyramid if tier.culls => vec![storage(true)],
            Self::Rasterising if tier.culls => {
                vec![(compute, uniform), storage(true), storage(false), storage(false), storage(false)]
            }
            Self::Specks if tier.culls => vec![(fragment, storage(true).1)],
            _ => vec![],
        };
        match self {
            Self::Frame if tier.has_samplers() => bindings.push((fragment, BindingType::Sampler(Filtering))),
            Self::Shadow if tier.has_samplers() => bindings
                .extend([flat(TextureSampleType::Depth), BindingType::Sampler(Comparison)].map(|ty| (fragment, ty))),
            _ => {}
        }
        bindings
    }
}
