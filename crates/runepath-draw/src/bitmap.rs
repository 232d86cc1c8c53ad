//! Rows of pixels, and their PNG form.

use std::cell::OnceCell;

use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use crate::paint::Rgb;

/// Level 6 makes a noisy board a tenth smaller, in several times the time.
const DEFLATE_LEVEL: u8 = 3;

pub(crate) struct Bitmap {
    pub width: u32,
    pub height: u32,
    pixels: Vec<Rgb>,
    png: OnceCell<Vec<u8>>,
}

impl Bitmap {
    pub fn new(width: u32, height: u32, pixels: Vec<Rgb>) -> Self {
        debug_assert_eq!(pixels.len(), width as usize * height as usize);
        Self { width, height, pixels, png: OnceCell::new() }
    }

    pub fn get(&self, x: u32, y: u32) -> Rgb {
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    /// The PNG file, encoded on first use.
    pub fn png(&self) -> &[u8] {
        self.png
            .get_or_init(|| self.encode().expect("a bitmap has pixels, and memory takes any write"))
    }

    fn encode(&self) -> Result<Vec<u8>, EncodingError> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_deflate_compression(DeflateCompression::Level(DEFLATE_LEVEL));
        // Boards are flat colours, which repeat exactly; filters would only hide the repeats.
        encoder.set_filter(Filter::NoFilter);
        let data = if let Some((palette, indices)) = self.indexed() {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(channels(&palette));
            indices
        } else {
            encoder.set_color(ColorType::Rgb);
            channels(&self.pixels)
        };
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&data)?;
        writer.finish()?;
        Ok(file)
    }

    /// The palette and each pixel's place in it, if there are at most 256 colours.
    fn indexed(&self) -> Option<(Vec<Rgb>, Vec<u8>)> {
        let mut palette: Vec<Rgb> = Vec::new();
        // Where a colour with these low bits was last found. A wrong guess only costs a search.
        let mut guesses = [0u8; 1 << 12];
        let mut indices = Vec::with_capacity(self.pixels.len());
        for &pixel in &self.pixels {
            let guess =
                &mut guesses[pixel.0.iter().fold(0, |key, &c| key << 4 | usize::from(c & 15))];
            if palette.get(usize::from(*guess)) != Some(&pixel) {
                let index = palette.iter().position(|&known| known == pixel).unwrap_or_else(|| {
                    palette.push(pixel);
                    palette.len() - 1
                });
                *guess = u8::try_from(index).ok()?;
            }
            indices.push(*guess);
        }
        Some((palette, indices))
    }
}

fn channels(pixels: &[Rgb]) -> Vec<u8> {
    pixels.iter().flat_map(|pixel| pixel.0).collect()
}
