//! A texture to draw into in place of a window, and the way to get its pixels back.

use super::{
    Gpu, GpuError,
    resources::{buffer, texture_descriptor},
};
use crate::render::picture::Bitmap;

pub struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        Self::viewed_as(gpu, size, Self::FORMAT)
    }

    /// The view that is quickest for flat shading, which can encode for nothing.
    pub fn flat_format(gpu: &Gpu) -> wgpu::TextureFormat {
        if gpu.quirks.encodes_slowly { Self::FORMAT.remove_srgb_suffix() } else { Self::FORMAT }
    }

    /// The texture is the same whichever `format` its view has.
    pub fn viewed_as(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let most = gpu.max_side();
        if size.iter().any(|&side| side > most) {
            return Err(GpuError::TooLarge(most));
        }
        use wgpu::TextureUsages as Usages;
        let usage = Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::COPY_DST | Usages::TEXTURE_BINDING;
        let other_format = (format != Self::FORMAT).then_some(format);
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            view_formats: other_format.as_slice(),
            ..texture_descriptor("offscreen", size, Self::FORMAT, usage)
        });
        Ok(Self {
            view: texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() }),
        })
    }

    /// The pixels as RGB.
    pub fn read(&self, gpu: &Gpu) -> Result<Bitmap, GpuError> {
        let texture = self.view.texture();
        let row_bytes = 4 * texture.width();
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = buffer(
            &gpu.device,
            "pixels",
            padded_row_bytes as usize * texture.height() as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);
        let bytes = gpu.read(&buffer, |padded| {
            let rows = padded.chunks_exact(padded_row_bytes as usize);
            let pixels = rows.flat_map(|row| row[..row_bytes as usize].chunks_exact(4));
            pixels.flat_map(|rgba| &rgba[..3]).copied().collect()
        })?;
        Ok(Bitmap { size: [texture.width(), texture.height()], bytes })
    }
}
