//! Frames into a GIF or an animated PNG. Each frame holds only the pixels that differ from what is showing.

use std::io::{self, Write};

use super::{ClipError, FRAME_MS};
use crate::picture::Bitmap;

const MAX_BYTES: usize = 1 << 30;
/// The palette is learnt from one pixel in this many.
const GIF_SAMPLING: i32 = 10;
/// A GIF's palette cannot show a smaller change of a channel than this.
const GIF_TOLERANCE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    Gif,
    Png,
}

/// The file, in memory and within a limit.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MAX_BYTES {
            return Err(io::Error::other("it would be over 1 GiB; choose a shorter part, or a smaller --size"));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Encoder<'a> {
    Gif(gif::Encoder<&'a mut Output>),
    Png(Box<png::Writer<&'a mut Output>>),
}

pub struct Film<'a> {
    encoder: Encoder<'a>,
    /// The pixels that the frames so far add up to.
    showing: Vec<Option<[u8; 3]>>,
}

/// A part of a frame, in RGBA. It is clear wherever nothing has changed.
struct Patch {
    corner: [u32; 2],
    size: [u32; 2],
    pixels: Vec<u8>,
}

impl<'a> Film<'a> {
    pub fn begin(animation: Animation, file: &'a mut Output, [w, h]: [u32; 2], frames: u32) -> Result<Self, ClipError> {
        let encoder = match animation {
            Animation::Gif => {
                let mut gif = gif::Encoder::new(file, w as u16, h as u16, &[])?;
                gif.set_repeat(gif::Repeat::Infinite)?;
                Encoder::Gif(gif)
            }
            Animation::Png => {
                let mut png = png::Encoder::new(file, w, h);
                png.set_color(png::ColorType::Rgba);
                png.set_animated(frames, 0)?;
                png.set_frame_delay(FRAME_MS as u16, 1000)?;
                png.set_blend_op(png::BlendOp::Over)?;
                Encoder::Png(Box::new(png.write_header()?))
            }
        };
        Ok(Self { encoder, showing: vec![None; w as usize * h as usize] })
    }

    pub fn add(&mut self, frame: &Bitmap) -> Result<(), ClipError> {
        let tolerance = if matches!(self.encoder, Encoder::Gif(_)) { GIF_TOLERANCE } else { 0 };
        let Patch { corner: [x, y], size: [w, h], mut pixels } = self.patch(frame, tolerance);
        match &mut self.encoder {
            Encoder::Gif(gif) => gif.write_frame(&gif::Frame {
                left: x as u16,
                top: y as u16,
                delay: FRAME_MS as u16 / 10,
                dispose: gif::DisposalMethod::Keep,
                ..gif::Frame::from_rgba_speed(w as u16, h as u16, &mut pixels, GIF_SAMPLING)
            })?,
            Encoder::Png(png) => {
                png.reset_frame_position()?;
                png.set_frame_dimension(w, h)?;
                png.set_frame_position(x, y)?;
                png.write_image_data(&pixels)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), ClipError> {
        match self.encoder {
            Encoder::Gif(gif) => drop(gif.into_inner()?),
            Encoder::Png(png) => png.finish()?,
        }
        Ok(())
    }

    fn patch(&mut self, frame: &Bitmap, tolerance: u8) -> Patch {
        let (width, mut changes) = (frame.size[0] as usize, vec![[0; 4]; self.showing.len()]);
        let (mut low, mut high) = ([usize::MAX; 2], [0; 2]);
        for (index, (&new, old)) in frame.bytes.as_chunks::<3>().0.iter().zip(&mut self.showing).enumerate() {
            if old.is_none_or(|old| old != new && (0..3).any(|channel| old[channel].abs_diff(new[channel]) > tolerance))
            {
                let ([r, g, b], [x, y]) = (new, [index % width, index / width]);
                (*old, changes[index]) = (Some(new), [r, g, b, u8::MAX]);
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), y]);
            }
        }
        // A frame in which nothing moves is one clear pixel.
        let low = [0, 1].map(|axis| low[axis].min(high[axis]));
        let rows = changes.chunks_exact(width).take(high[1] + 1).skip(low[1]);
        Patch {
            corner: low.map(|side| side as u32),
            size: [0, 1].map(|axis| (high[axis] - low[axis] + 1) as u32),
            pixels: rows.map(|row| row[low[0]..=high[0]].as_flattened()).collect::<Vec<_>>().concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: [u32; 2] = [6, 4];

    /// Grey, with a red pixel.
    fn frame(red: usize) -> Bitmap {
        Bitmap { size: SIZE, bytes: (0..24).flat_map(|at| if at == red { [255, 0, 0] } else { [60; 3] }).collect() }
    }

    /// Each patch's corner, width and RGBA.
    fn decoded(animation: Animation, file: &[u8]) -> Vec<([usize; 3], Vec<u8>)> {
        if animation == Animation::Gif {
            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            let frames = options.read_info(file).unwrap().into_iter().map(Result::unwrap);
            return frames.map(|it| ([it.left, it.top, it.width].map(usize::from), it.buffer.into())).collect();
        }
        let mut reader = png::Decoder::new(io::Cursor::new(file)).read_info().unwrap();
        let patches = (0..reader.info().animation_control.unwrap().num_frames).map(|_| {
            let mut pixels = vec![0; 4 * 24];
            let length = reader.next_frame(&mut pixels).unwrap().buffer_size();
            let it = reader.info().frame_control.unwrap();
            ([it.x_offset, it.y_offset, it.width].map(|side| side as usize), pixels[..length].into())
        });
        patches.collect()
    }

    #[test]
    fn the_patches_add_up_to_the_frames_and_hold_only_what_changed() {
        let frames = [0, 7, 7, 23, 20].map(frame);
        for animation in [Animation::Gif, Animation::Png] {
            let mut file = Output::default();
            let mut film = Film::begin(animation, &mut file, SIZE, frames.len() as u32).unwrap();
            frames.iter().for_each(|frame| film.add(frame).unwrap());
            film.finish().unwrap();
            let (patches, mut showing) = (decoded(animation, &file.bytes), vec![0; 3 * 24]);
            assert_eq!(patches.iter().map(|(_, pixels)| pixels.len() / 4).collect::<Vec<_>>(), [24, 4, 1, 15, 4]);
            for (([x, y, w], pixels), frame) in patches.into_iter().zip(&frames) {
                for (at, pixel) in pixels.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                    showing[3 * (6 * (y + at / w) + x + at % w)..][..3].copy_from_slice(&pixel[..3]);
                }
                assert_eq!(showing, frame.bytes, "{animation:?}");
            }
        }
    }
}
