//! A device and the window's surface: configuring, acquiring and presenting.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture, util::TextureBlitter};

use super::{
    error::{SurfaceError, WindowError},
    hdr,
    pacing::Presenting,
    renderers::Renderers,
    window_proxy::WindowProxy,
};
use crate::{
    profile::settings::Pacing,
    render::{
        AdapterChoice, Backend, FrameCounts, FrameTimer, Gpu, HdrRange, Measuring, Quality, ShaderEdits, ShaderError,
        Style,
        picture::{Art, Picture},
    },
};

/// Why there is no frame to draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missed {
    /// The system is not taking frames at the moment.
    Unseen,
    /// The surface no longer matched the window. The next attempt configures it again.
    Outdated,
    /// The surface or the device is gone. Open a new display.
    Lost,
}

pub struct Display {
    pub(super) renderers: Renderers,
    /// With one, frames are timed on the GPU.
    pub(super) timer: Option<FrameTimer>,
    /// With the format that it draws in.
    blitter: Option<(wgpu::TextureFormat, TextureBlitter)>,
    surface: Arc<wgpu::Surface<'static>>,
    capabilities: wgpu::SurfaceCapabilities,
    configuration: wgpu::SurfaceConfiguration,
    is_stale: bool,
    pub gpu: Gpu,
    /// Takes effect with the next frame, if the surface offers it.
    pub wants_hdr: bool,
    /// Used only while the surface is HDR.
    pub range: HdrRange,
    /// Whether a frame takes the GPU over half of the display's time.
    pub is_gpu_busy: bool,
}

impl Display {
    /// The device is opened without waiting for the window.
    pub fn open(proxy: &WindowProxy, wanted: &AdapterChoice, pacing: Pacing) -> Result<Self, WindowError> {
        let attach = |gpu: &Gpu| attach(proxy, gpu, pacing);
        let (gpu, (surface, capabilities, configuration)) = Gpu::open(wanted, &|| proxy.instance_descriptor(), attach)?;
        Ok(Self {
            renderers: Renderers::new(&gpu),
            timer: None,
            blitter: None,
            surface: Arc::new(surface),
            capabilities,
            configuration,
            is_stale: false,
            gpu,
            wants_hdr: false,
            range: HdrRange::default(),
            is_gpu_busy: false,
        })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub fn present_modes(&self) -> &[PresentMode] {
        &self.capabilities.present_modes
    }

    pub fn presenting(&self) -> Presenting {
        if self.configuration.present_mode == PresentMode::Fifo { Presenting::Waits } else { Presenting::Replaces }
    }

    pub fn offers_hdr(&self) -> bool {
        hdr::is_offered(&self.capabilities)
    }

    /// The answer arrives as a message.
    pub fn ask_for_range(&self, proxy: &WindowProxy) {
        proxy.ask_for_range(Arc::clone(&self.surface), self.gpu.adapter.clone());
    }

    /// May block until the display wants a frame.
    pub fn acquire(&mut self, size: [u32; 2], pacing: Pacing) -> Result<SurfaceTexture, Missed> {
        // Between two renderers, the surface stays as it is.
        let copies = self.configuration.usage.contains(wgpu::TextureUsages::COPY_DST);
        let copies = self.renderers.tier().map_or(copies, |tier| tier == Quality::Low);
        let needs = Needs { size, pacing, copies, is_gpu_busy: self.is_gpu_busy };
        let mut configuration = configuration(&self.gpu, &self.capabilities, needs).ok_or(Missed::Lost)?;
        if self.wants_hdr && self.offers_hdr() {
            (configuration.format, configuration.color_space) = hdr::SURFACE;
        }
        if self.gpu.fault().is_none() && (self.is_stale || self.configuration != configuration) {
            (self.configuration, self.is_stale) = (configuration, false);
            self.surface.configure(&self.gpu.device, &self.configuration);
        }
        if self.gpu.fault().is_some() {
            return Err(Missed::Lost);
        }
        let acquired = self.surface.get_current_texture();
        self.sort(acquired)
    }

    pub(super) fn sort(&mut self, acquired: CurrentSurfaceTexture) -> Result<SurfaceTexture, Missed> {
        self.is_stale = matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Ok(frame),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Err(Missed::Unseen),
            CurrentSurfaceTexture::Outdated => Err(Missed::Outdated),
            // A lost device shows here as a validation error.
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Err(Missed::Lost),
        }
    }

    /// `art` is asked for only when the style has changed and a new renderer is needed.
    pub fn draw(
        &mut self,
        frame: &SurfaceTexture,
        picture: &Picture,
        (quality, surface_detail): (Quality, bool),
        art: impl FnOnce() -> Art,
    ) -> FrameCounts {
        let style = Style { format: self.configuration.format, quality, surface_detail };
        let size = [frame.texture.width(), frame.texture.height()];
        let renderer = self.renderers.for_style(style, size, art);
        renderer.set_range(if self.configuration.color_space == hdr::SURFACE.1 {
            self.range
        } else {
            HdrRange::default()
        });
        // Frames without scenery say nothing of what the GPU can do, and at `low` in software there is nothing to give up.
        let is_telling = picture.scenery.camera.is_some() && (quality > Quality::Low || !self.gpu.is_software());
        let timer = if is_telling { self.timer.as_ref().and_then(FrameTimer::free) } else { None };
        let how = Measuring { timer, ..Measuring::default() };
        renderer.draw(picture, &frame.texture.create_view(&Default::default()), how)
    }

    /// Presents a picture that was drawn off screen, if the window is taking frames.
    pub fn show_texture(&mut self, picture: &wgpu::TextureView, size: [u32; 2]) {
        self.wants_hdr = false;
        if let Ok(frame) = self.acquire(size, Pacing::Unlimited) {
            let (device, format) = (&self.gpu.device, self.configuration.format);
            self.blitter.take_if(|blitter| blitter.0 != format);
            let (_, blitter) = self.blitter.get_or_insert_with(|| (format, TextureBlitter::new(device, format)));
            let mut encoder = device.create_command_encoder(&Default::default());
            blitter.copy(device, &mut encoder, picture, &frame.texture.create_view(&Default::default()));
            self.gpu.queue.submit([encoder.finish()]);
            self.present(frame);
        }
    }

    /// Draws with these shaders until the style changes. If there is a fault in them, it keeps those that it has.
    pub fn edit_shaders(&mut self, art: &Art, edits: ShaderEdits) -> Result<(), ShaderError> {
        if let Some(renderer) = &mut self.renderers.current {
            *renderer = renderer.with_shaders(art, edits)?;
            log::info!("drawing with the edited shaders");
        }
        Ok(())
    }

    pub fn present(&self, frame: SurfaceTexture) {
        self.gpu.queue.present(frame);
    }

    /// Gives a frame up unseen. Only configuring again gets its image back into the swap chain.
    pub fn discard(&mut self, frame: SurfaceTexture) {
        drop(frame);
        self.is_stale = true;
    }
}

type Attached = (wgpu::Surface<'static>, wgpu::SurfaceCapabilities, wgpu::SurfaceConfiguration);

/// Configuring is part of an adapter's trial, since some only then admit that they cannot reach this window.
fn attach(proxy: &WindowProxy, gpu: &Gpu, pacing: Pacing) -> Result<Attached, SurfaceError> {
    let (surface, size) = proxy.create_surface(&gpu.instance)?;
    let capabilities = surface.get_capabilities(&gpu.adapter);
    let needs = Needs { size, pacing, copies: gpu.default_quality() == Quality::Low, is_gpu_busy: false };
    let configuration = configuration(gpu, &capabilities, needs).ok_or(SurfaceError::NoFormat)?;
    surface.configure(&gpu.device, &configuration);
    gpu.fault().map_or(Ok((surface, capabilities, configuration)), |fault| Err(SurfaceError::Fault(fault.to_owned())))
}

/// What a surface is configured for.
struct Needs {
    size: [u32; 2],
    pacing: Pacing,
    /// Whether frames are copied into, as at the lowest tier.
    copies: bool,
    is_gpu_busy: bool,
}

fn configuration(
    gpu: &Gpu,
    offered: &wgpu::SurfaceCapabilities,
    Needs { size, pacing, copies, is_gpu_busy }: Needs,
) -> Option<wgpu::SurfaceConfiguration> {
    let [width, height] = size.map(|side| side.clamp(1, gpu.max_side()));
    let may_outrun = may_outrun_display(gpu.backend, gpu.info.device_type, is_gpu_busy);
    let present_mode = present_mode(&offered.present_modes, pacing, may_outrun);
    Some(wgpu::SurfaceConfiguration {
        usage: usage(offered.usages, copies),
        format: surface_format(&offered.formats)?,
        color_space: wgpu::SurfaceColorSpace::Auto,
        width,
        height,
        present_mode,
        desired_maximum_frame_latency: frame_latency(present_mode, gpu.backend),
        alpha_mode: wgpu::CompositeAlphaMode::Auto,
        view_formats: Vec::new(),
    })
}

/// Metal draws more cheaply into a frame that can be nothing but an attachment.
fn usage(offered: wgpu::TextureUsages, copies: bool) -> wgpu::TextureUsages {
    let copying = if copies { offered & wgpu::TextureUsages::COPY_DST } else { wgpu::TextureUsages::empty() };
    wgpu::TextureUsages::RENDER_ATTACHMENT | copying
}

/// How many frames may be queued.
/// One lags least. But it holds Mailbox to the display's rate, and leaves Metal two drawables, which can halve it.
fn frame_latency(mode: PresentMode, backend: Backend) -> u32 {
    if mode == PresentMode::Mailbox || backend == Backend::Metal { 2 } else { 1 }
}

/// sRGB if there is one, and failing that eight plain bits, which the shaders then encode for themselves.
fn surface_format(formats: &[wgpu::TextureFormat]) -> Option<wgpu::TextureFormat> {
    let has_srgb_twin = |format: &wgpu::TextureFormat| format.add_srgb_suffix().has_srgb_suffix();
    let first = |is_fit: fn(&wgpu::TextureFormat) -> bool| formats.iter().copied().find(is_fit);
    first(wgpu::TextureFormat::has_srgb_suffix).or(first(has_srgb_twin)).or(first(|_| true))
}

/// Whether, under vsync, it pays to draw more frames than the display shows, so that the one shown is fresh.
fn may_outrun_display(backend: Backend, kind: wgpu::DeviceType, is_gpu_busy: bool) -> bool {
    match kind {
        // There acquiring waits until the display is ready for one more frame, which is just when to read the keys.
        _ if backend == Backend::Dx12 => false,
        // It would double the drain on a battery.
        wgpu::DeviceType::IntegratedGpu => false,
        // Software is held to the display's rate anyway, and with Mailbox a key need not wait for it.
        wgpu::DeviceType::Cpu => true,
        _ => !is_gpu_busy,
    }
}

/// Mailbox never tears and always shows the newest frame. Only Fifo is promised.
fn present_mode(offered: &[PresentMode], pacing: Pacing, may_outrun: bool) -> PresentMode {
    let wanted: &[_] = match pacing {
        Pacing::Vsync if may_outrun => &[PresentMode::Mailbox],
        Pacing::Vsync => &[],
        Pacing::Cap(_) | Pacing::Unlimited => &[PresentMode::Immediate, PresentMode::Mailbox],
    };
    wanted.iter().copied().find(|mode| offered.contains(mode)).unwrap_or(PresentMode::Fifo)
}

#[cfg(test)]
mod tests {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float};

    use super::*;

    #[test]
    fn steps_down_to_the_present_modes_that_exist() {
        use PresentMode::{Fifo, FifoRelaxed, Immediate, Mailbox};
        assert_eq!(present_mode(&[Immediate, Mailbox, Fifo], Pacing::Vsync, true), Mailbox);
        assert_eq!(present_mode(&[Immediate, FifoRelaxed, Fifo], Pacing::Vsync, true), Fifo);
        assert_eq!(present_mode(&[Mailbox, Fifo], Pacing::Vsync, false), Fifo);
        assert_eq!(present_mode(&[Fifo, Mailbox, Immediate], Pacing::Cap(144), false), Immediate);
        assert_eq!(present_mode(&[Fifo], Pacing::Unlimited, true), Fifo);
    }

    #[test]
    fn no_frame_is_drawn_in_vain_on_dx12_on_a_battery_or_by_a_busy_gpu() {
        use wgpu::DeviceType::{DiscreteGpu, IntegratedGpu};
        assert!(may_outrun_display(Backend::Vulkan, DiscreteGpu, false));
        assert!(!may_outrun_display(Backend::Vulkan, DiscreteGpu, true));
        assert!(!may_outrun_display(Backend::Vulkan, IntegratedGpu, false));
        assert!(!may_outrun_display(Backend::Dx12, DiscreteGpu, false));
    }

    #[test]
    fn a_frame_can_be_copied_into_only_if_that_is_needed_and_offered() {
        let (plain, copied) = (wgpu::TextureUsages::RENDER_ATTACHMENT, wgpu::TextureUsages::COPY_DST);
        let usages = [usage(plain | copied, true), usage(plain | copied, false), usage(plain, true)];
        assert_eq!(usages, [plain | copied, plain, plain]);
    }

    #[test]
    fn only_metal_and_mailbox_get_a_second_frame() {
        let latencies =
            |mode| [Backend::Vulkan, Backend::Dx12, Backend::Metal].map(|backend| frame_latency(mode, backend));
        assert_eq!([PresentMode::Fifo, PresentMode::Mailbox].map(latencies), [[1, 1, 2], [2, 2, 2]]);
    }

    #[test]
    fn prefers_srgb_and_then_eight_plain_bits() {
        assert_eq!(surface_format(&[Rgba16Float, Bgra8Unorm, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(surface_format(&[Rgba16Float, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!((surface_format(&[Rgba16Float]), surface_format(&[])), (Some(Rgba16Float), None));
    }
}
