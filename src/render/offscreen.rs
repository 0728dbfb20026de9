//! A texture to draw into in place of a window, and the way to get its pixels back.

use super::{
    Gpu, GpuError,
    resources::{buffer, texture},
};
use crate::render::picture::Bitmap;

pub struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        let most = gpu.max_side();
        if size.iter().any(|&side| side > most) {
            return Err(GpuError::TooLarge(most));
        }
        let usage =
            wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING;
        Ok(Self { view: texture(&gpu.device, "offscreen", size, Self::FORMAT, usage, 1) })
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
