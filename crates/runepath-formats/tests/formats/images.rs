//! Pictures as maps.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use runepath_formats::{Format, Level, Options, Result, parse_bytes};

use crate::{assert_refused, walls};

fn read(bytes: &[u8]) -> Result<Level> {
    parse_bytes(bytes, &Options { format: Some(Format::Image), ..Options::default() })
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn dark_pixels_are_walls_once_laid_over_white() {
    let pixels = [
        [[0, 0, 0, 255], [127, 127, 127, 255], [128, 128, 128, 255], [255; 4]],
        [[0, 0, 0, 0], [0, 0, 0, 200], [0, 255, 0, 255], [0, 0, 255, 255]],
    ];
    let picture = DynamicImage::from(RgbaImage::from_raw(4, 2, pixels.concat().concat()).unwrap());
    for bytes in [
        saved(picture.clone(), ImageFormat::Png),
        saved(picture.to_rgba16(), ImageFormat::Png),
        saved(picture.to_luma_alpha8(), ImageFormat::Png),
        saved(picture.clone(), ImageFormat::Bmp),
        b"P2 4 2 15\n0 7 8 15\n15 0 15 1\n".to_vec(),
        b"P2\r\n# a comment\r\n4 2\r\n1000\r\n0 499 501 1000\r\n999 0 900 1".to_vec(),
        [&b"P5 4 2 255\n"[..], &[0, 127, 128, 255, 255, 0, 200, 1]].concat(),
    ] {
        assert_eq!(walls(&read(&bytes).unwrap()), "##../.#.#");
    }
    let detected = parse_bytes(&saved(picture, ImageFormat::Png), &Options::default());
    assert_eq!(walls(&detected.unwrap()), "##../.#.#");
}

#[test]
fn a_header_that_promises_too_much_is_refused() {
    let mut bmp = saved(RgbaImage::new(1, 1), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[16_000u32.to_le_bytes(); 2].concat());
    let png = saved(RgbaImage::new(64, 64), ImageFormat::Png);
    for (bytes, words) in [
        (&b"P5 16000 16000 255\n..."[..], "promises 16000 x 16000 pixels"),
        (b"P5 100000 100000 255\n...", "2^28"),
        (b"P5 3 3 255\n...", "cannot be read"),
        (&bmp, "promises 16000 x 16000 pixels"),
        (&png[..png.len() / 2], "cannot be read"),
        (b"\xff\xd8\xff\xe0", "this is a JPG picture"),
        (b"S.G", "not a PNG, PGM or BMP"),
    ] {
        assert_refused(read(bytes), words);
    }
}
