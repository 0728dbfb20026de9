//! A device and the window's surface: configuring, acquiring and presenting.

use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture};

use super::link::Link;
use crate::{
    picture::{Art, Picture},
    render::{FrameCounts, Gpu, Measuring, Renderer, Style, Wanted},
    settings::{Pacing, Quality},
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
    renderer: Option<Renderer>,
    surface: wgpu::Surface<'static>,
    present_modes: Vec<PresentMode>,
    configuration: wgpu::SurfaceConfiguration,
    is_stale: bool,
    pub gpu: Gpu,
}

impl Display {
    /// The device is opened without waiting for the window.
    pub fn open(link: &Link, wanted: &Wanted, pacing: Pacing) -> Result<Self, String> {
        // Configuring is part of the trial, since some adapters only then admit that they cannot reach this window.
        let (gpu, (surface, present_modes, configuration)) =
            Gpu::open(wanted, &|| link.instance_descriptor(), |gpu| {
                let (surface, size) = link.create_surface(&gpu.instance)?;
                let capabilities = surface.get_capabilities(&gpu.adapter);
                let [width, height] = size.map(|side| side.clamp(1, gpu.max_side()));
                let configuration = wgpu::SurfaceConfiguration {
                    usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                    format: surface_format(&capabilities.formats).ok_or("it cannot draw in this window")?,
                    color_space: wgpu::SurfaceColorSpace::Auto,
                    width,
                    height,
                    present_mode: present_mode(&capabilities.present_modes, pacing),
                    desired_maximum_frame_latency: 1,
                    alpha_mode: wgpu::CompositeAlphaMode::Auto,
                    view_formats: Vec::new(),
                };
                surface.configure(&gpu.device, &configuration);
                gpu.fault()
                    .map_or(Ok((surface, capabilities.present_modes, configuration)), |fault| Err(fault.to_owned()))
            })?;
        Ok(Self { renderer: None, surface, present_modes, configuration, is_stale: false, gpu })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub fn present_modes(&self) -> &[PresentMode] {
        &self.present_modes
    }

    /// Whether acquiring holds frames to the display's rate.
    pub fn paces_itself(&self) -> bool {
        self.configuration.present_mode == PresentMode::Fifo
    }

    /// May block until the display wants a frame.
    pub fn acquire(&mut self, size: [u32; 2], pacing: Pacing) -> Result<SurfaceTexture, Missed> {
        let [width, height] = size.map(|side| side.clamp(1, self.gpu.max_side()));
        let (mode, old) = (present_mode(&self.present_modes, pacing), &mut self.configuration);
        if self.gpu.fault().is_none()
            && (self.is_stale || (old.width, old.height, old.present_mode) != (width, height, mode))
        {
            (old.width, old.height, old.present_mode, self.is_stale) = (width, height, mode, false);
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
        self.renderer.take_if(|renderer| renderer.style() != style);
        let size = [frame.texture.width(), frame.texture.height()];
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(&self.gpu, &art(), style, size));
        renderer.draw(&self.gpu, picture, &frame.texture.create_view(&Default::default()), Measuring::default())
    }

    pub fn present(&self, frame: SurfaceTexture) {
        self.gpu.queue.present(frame);
    }

    /// Call it between frames. It takes time only after the first frame of a style.
    pub fn prepare_the_rest(&self) {
        self.renderer.iter().for_each(Renderer::prepare_the_rest);
    }

    /// Gives a frame up unseen. Only configuring again gets its image back into the swap chain.
    pub fn discard(&mut self, frame: SurfaceTexture) {
        drop(frame);
        self.is_stale = true;
    }
}

/// sRGB if there is one, and failing that eight plain bits, which the shaders then encode for themselves.
fn surface_format(formats: &[wgpu::TextureFormat]) -> Option<wgpu::TextureFormat> {
    let has_srgb_twin = |format: &wgpu::TextureFormat| format.add_srgb_suffix().has_srgb_suffix();
    let first = |is_fit: fn(&wgpu::TextureFormat) -> bool| formats.iter().copied().find(is_fit);
    first(wgpu::TextureFormat::has_srgb_suffix).or(first(has_srgb_twin)).or(first(|_| true))
}

/// Mailbox never tears and always shows the newest frame. Only Fifo is promised.
fn present_mode(offered: &[PresentMode], pacing: Pacing) -> PresentMode {
    let wanted: &[_] = match pacing {
        Pacing::Vsync => &[PresentMode::Mailbox],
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
        assert_eq!(present_mode(&[Immediate, Mailbox, Fifo], Pacing::Vsync), Mailbox);
        assert_eq!(present_mode(&[Immediate, FifoRelaxed, Fifo], Pacing::Vsync), Fifo);
        assert_eq!(present_mode(&[Fifo, Mailbox, Immediate], Pacing::Cap(144)), Immediate);
        assert_eq!(present_mode(&[Fifo], Pacing::Unlimited), Fifo);
    }

    #[test]
    fn prefers_srgb_and_then_eight_plain_bits() {
        assert_eq!(surface_format(&[Rgba16Float, Bgra8Unorm, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(surface_format(&[Rgba16Float, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!((surface_format(&[Rgba16Float]), surface_format(&[])), (Some(Rgba16Float), None));
    }
}
