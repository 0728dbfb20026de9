//! All that is done differently for a software adapter, for Wine or for GL. The rest of the renderer is written for
//! real GPUs, and asks only these fields.

use wgpu::{DeviceType, DownlevelFlags, InstanceFlags, TextureFormat};

use super::{Backend, Gpu, shader::shader};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    /// Wine's HLSL compiler cannot read the heap through which naga gives DX12 its samplers.
    pub rejects_samplers: bool,
    /// In software, filtering the cubes' faces costs much of a frame, so the lowest tier takes the nearest texel.
    pub filters_slowly: bool,
    /// In software, encoding sRGB costs a fifth of a flat pixel. It is spared where a texture can be viewed as plain bytes.
    pub encodes_slowly: bool,
    /// In software a triangle costs a hundred times as much, so finer culling pays.
    pub sets_up_slowly: bool,
    /// In software, drawing the background cache takes as long as fifty frames, so a window spreads it over as many.
    pub spreads_background_cache: bool,
    /// A software adapter compiles a shader when it first draws with it, and again for a texture whose sides differ in
    /// being powers of two.
    pub compiles_on_draw: bool,
    /// GL has one context behind a lock, and wgpu panics if a thread waits long for it.
    pub is_single_threaded: bool,
}

impl Quirks {
    pub(super) fn probe(gpu: &Gpu) -> Self {
        let is_software = gpu.info.device_type == DeviceType::Cpu;
        let has_view_formats = gpu.adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::VIEW_FORMATS);
        Self {
            rejects_samplers: gpu.backend == Backend::Dx12 && !compiles_samplers(gpu),
            filters_slowly: is_software,
            encodes_slowly: is_software && has_view_formats,
            sets_up_slowly: is_software,
            spreads_background_cache: is_software,
            compiles_on_draw: is_software,
            is_single_threaded: gpu.backend == Backend::Gl,
        }
    }

    /// Why nothing can be drawn with this adapter. Where GL has compute shaders, wgpu leaves it to each shader to number
    /// its bindings, but GLSL cannot before 4.20, and they all become 0. NVIDIA's EGL gives just such a context.
    pub(super) fn defect(adapter: &wgpu::Adapter) -> Option<&'static str> {
        let info = adapter.get_info();
        let is_old = ["3.", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
        let has_compute = adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS);
        (info.backend == wgpu::Backend::Gl && is_old && has_compute)
            .then_some("wgpu cannot draw on a GL before 4.2 that has compute shaders, so use --backend vulkan")
    }

    /// The instance flags to do without in a second try, if a device of this backend will not open. wgpu compiles a
    /// shader that validates indirect draws as it opens one, and Wine's HLSL compiler rejects that too.
    pub(super) fn flags_to_drop(backend: Backend) -> Option<InstanceFlags> {
        (backend == Backend::Dx12).then_some(InstanceFlags::VALIDATION_INDIRECT_CALL)
    }
}

/// No limit or flag tells that a compiler rejects samplers. Only trying does.
fn compiles_samplers(gpu: &Gpu) -> bool {
    let compiled = gpu.catch_errors(|| {
        let source = wgpu::ShaderSource::Wgsl(shader!("probe").text.into());
        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("probe"), source });
        _ = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("probe"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(TextureFormat::Rgba8Unorm.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
    });
    compiled.is_ok()
}
