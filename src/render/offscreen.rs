//! A texture to draw into in place of a window, and the way to get its pixels back.

use super::{Gpu, targets::texture_descriptor};
use crate::picture::Bitmap;

pub struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, String> {
        let most = gpu.max_side();
        if size.iter().any(|&side| side > most) {
            return Err(format!("this adapter draws at most {most} pixels a side; choose a smaller --size"));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = gpu.device.create_texture(&texture_descriptor("offscreen", size, Self::FORMAT, usage));
        Ok(Self { view: texture.create_view(&Default::default()) })
    }

    /// The pixels as RGB.
    pub fn read(&self, gpu: &Gpu) -> Result<Bitmap, String> {
        let texture = self.view.texture();
        let row_bytes = 4 * texture.width();
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.readback_buffer("pixels", u64::from(padded_row_bytes) * u64::from(texture.height()));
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
