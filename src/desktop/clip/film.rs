//! Frames into a GIF or an animated PNG. Each frame holds only the pixels that differ from what is showing.

use std::io::{self, Write};

use super::{ClipError, FRAME_MS, palette::Palette};
use crate::render::picture::Bitmap;

const MAX_BYTES: usize = 1 << 30;
/// A pixel of a GIF is left alone while no channel is further than this from the true colour.
const GIF_TOLERANCE: u16 = 5;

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
    /// The pixels that the frames so far add up to, in the colours that were really written.
    showing: Vec<Option<[u8; 3]>>,
}

/// A part of a frame. It is clear wherever nothing has changed.
struct Patch<T> {
    corner: [usize; 2],
    size: [usize; 2],
    pixels: Vec<T>,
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
        let (width, pixels) = (frame.size[0] as usize, frame.bytes.as_chunks::<3>().0);
        let tolerance = if matches!(self.encoder, Encoder::Gif(_)) { GIF_TOLERANCE } else { 0 };
        let stale: Vec<_> = (0..pixels.len()).filter(|&at| error(self.showing[at], pixels[at]) > tolerance).collect();
        match &mut self.encoder {
            Encoder::Gif(gif) => {
                let palette = Palette::learn(stale.iter().map(|&at| pixels[at]));
                let mut changes = Vec::new();
                for at in stale {
                    let (index, written) = palette.nearest(pixels[at]);
                    // What this frame's palette cannot improve stays stale, and a later palette learns it.
                    if error(Some(written), pixels[at]) < error(self.showing[at], pixels[at]) {
                        self.showing[at] = Some(written);
                        changes.push((at, index));
                    }
                }
                let Patch { corner: [left, top], size, pixels } = Patch::of(&changes, width, palette.clear_index());
                gif.write_frame(&gif::Frame {
                    left: left as u16,
                    top: top as u16,
                    delay: FRAME_MS as u16 / 10,
                    dispose: gif::DisposalMethod::Keep,
                    transparent: Some(palette.clear_index()),
                    palette: Some(palette.bytes()),
                    ..gif::Frame::from_indexed_pixels(size[0] as u16, size[1] as u16, pixels, None)
                })?;
            }
            Encoder::Png(png) => {
                let mut changes = Vec::new();
                for at in stale {
                    let [r, g, b] = pixels[at];
                    self.showing[at] = Some([r, g, b]);
                    changes.push((at, [r, g, b, u8::MAX]));
                }
                let Patch { corner: [x, y], size: [w, h], pixels } = Patch::of(&changes, width, [0; 4]);
                png.reset_frame_position()?;
                png.set_frame_dimension(w as u32, h as u32)?;
                png.set_frame_position(x as u32, y as u32)?;
                png.write_image_data(pixels.as_flattened())?;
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
}

/// How far the worst channel of what is showing is from what is wanted.
fn error(showing: Option<[u8; 3]>, wanted: [u8; 3]) -> u16 {
    let Some(showing) = showing else { return u16::MAX };
    (0..3).map(|channel| showing[channel].abs_diff(wanted[channel])).fold(0, u8::max).into()
}

impl<T: Copy> Patch<T> {
    /// `changes` are pixels with their places in a frame. If there are none, the patch is one clear pixel.
    fn of(changes: &[(usize, T)], width: usize, clear: T) -> Self {
        let places = || changes.iter().map(|&(at, _)| [at % width, at / width]);
        let corner = [0, 1].map(|axis| places().map(|place| place[axis]).min().unwrap_or(0));
        let size = [0, 1].map(|axis| places().map(|place| place[axis] - corner[axis]).max().unwrap_or(0) + 1);
        let mut pixels = vec![clear; size[0] * size[1]];
        for ([x, y], &(_, pixel)) in places().zip(changes) {
            pixels[(y - corner[1]) * size[0] + x - corner[0]] = pixel;
        }
        Self { corner, size, pixels }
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

    fn lay_over(showing: &mut [u8], width: usize, ([x, y, w], pixels): &([usize; 3], Vec<u8>)) {
        for (at, pixel) in pixels.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            showing[3 * (width * (y + at / w) + x + at % w)..][..3].copy_from_slice(&pixel[..3]);
        }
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
            for (patch, frame) in patches.iter().zip(&frames) {
                lay_over(&mut showing, 6, patch);
                assert_eq!(showing, frame.bytes, "{animation:?}");
            }
        }
    }

    #[test]
    fn a_gif_mends_the_colours_that_its_palette_first_got_wrong() {
        let (size, frames) = ([64, 64], 12);
        // A gradient of 4,096 colours, and one pixel that is like none of them.
        let mut bytes: Vec<u8> = (0..64).flat_map(|y| (0..64).flat_map(move |x| [4 * x, 4 * y, 90])).collect();
        bytes[..3].copy_from_slice(&[255, 0, 255]);
        let (still, mut file) = (Bitmap { size, bytes }, Output::default());
        let mut film = Film::begin(Animation::Gif, &mut file, size, frames).unwrap();
        (0..frames).for_each(|_| film.add(&still).unwrap());
        film.finish().unwrap();

        let (patches, mut showing) = (decoded(Animation::Gif, &file.bytes), vec![0; still.bytes.len()]);
        patches.iter().for_each(|patch| lay_over(&mut showing, 64, patch));
        let worst = showing.iter().zip(&still.bytes).map(|(shown, &wanted)| shown.abs_diff(wanted)).max();
        assert!(worst <= Some(5), "{worst:?}");
        assert_eq!(patches.last().unwrap().1.len(), 4, "a still picture comes to rest");
    }
}
