//! The kinds of file that hold a map, and how to tell them apart.

use std::path::Path;
use std::str::FromStr;

use crate::file::Input;
use crate::quote::{excerpt, listing};
use crate::text::{is_space, words};
use crate::{Error, Result};

/// A kind of file that holds a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A grid with its rules, in TOML.
    MapFile,
    /// A grid alone, in the built-in legend.
    Grid,
    /// A map of the Moving AI Lab's benchmarks.
    MovingAi,
    /// A map of the Tiled editor, in XML or JSON.
    Tiled,
    /// A project of the LDtk editor.
    Ldtk,
    /// A PNG, PGM or BMP picture.
    Image,
    /// The YAML file of a ROS occupancy map.
    Ros,
    /// The input of a contest [`Problem`](crate::contest::Problem).
    Contest,
    /// A table of costs, with commas, semicolons, tabs or spaces between them.
    Numbers,
    /// A NumPy array of costs.
    Npy,
    /// A cost raster as an Esri ASCII grid.
    Asc,
    /// A cost raster as a GeoTIFF.
    GeoTiff,
}

/// How a `.npy` file begins.
pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

impl Format {
    /// Every format.
    pub const ALL: [Self; 12] = [
        Self::MapFile,
        Self::Grid,
        Self::MovingAi,
        Self::Tiled,
        Self::Ldtk,
        Self::Image,
        Self::Ros,
        Self::Contest,
        Self::Numbers,
        Self::Npy,
        Self::Asc,
        Self::GeoTiff,
    ];

    /// The name that `--format` and [`str::parse`] take.
    pub fn name(self) -> &'static str {
        match self {
            Self::MapFile => "toml",
            Self::Grid => "grid",
            Self::MovingAi => "movingai",
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
            Self::Image => "image",
            Self::Ros => "ros",
            Self::Contest => "contest",
            Self::Numbers => "numbers",
            Self::Npy => "npy",
            Self::Asc => "asc",
            Self::GeoTiff => "geotiff",
        }
    }

    /// Whether it holds a number for each cell.
    pub(crate) fn is_raster(self) -> bool {
        matches!(self, Self::Numbers | Self::Npy | Self::Asc | Self::GeoTiff)
    }

    fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::MapFile),
            "map" => Some(Self::MovingAi),
            "tmx" | "tmj" | "json" => Some(Self::Tiled),
            "csv" | "tsv" => Some(Self::Numbers),
            "npy" => Some(Self::Npy),
            "asc" => Some(Self::Asc),
            "tif" | "tiff" => Some(Self::GeoTiff),
            "ldtk" => Some(Self::Ldtk),
            "png" | "pgm" | "bmp" => Some(Self::Image),
            "yaml" | "yml" => Some(Self::Ros),
            _ => None,
        }
    }

    /// A known extension decides, and then a format's own first bytes. Otherwise a first line of two
    /// or three integers means a contest file, and anything else a plain grid.
    pub(crate) fn detect(input: &Input) -> Result<Self> {
        let extension = input.path.and_then(Path::extension).and_then(|end| end.to_str());
        if let Some(format) = extension.and_then(Self::from_extension) {
            return Ok(format);
        }
        match input.bytes()? {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
                return Ok(Self::GeoTiff);
            }
            bytes if bytes.starts_with(NPY_MAGIC) => return Ok(Self::Npy),
            [0x89, b'P', b'N', b'G', ..] => return Ok(Self::Image),
            _ => {}
        }
        input.with_text(|text| {
            let first_line = text.trim_start_matches(is_space).lines().next().unwrap_or_default();
            let words: Vec<_> = words(first_line).take(4).collect();
            Ok(match words[..] {
                [key, _] if key.eq_ignore_ascii_case("ncols") => Self::Asc,
                [_, _] | [_, _, _] if words.iter().all(|word| is_integer(word)) => Self::Contest,
                _ => Self::Grid,
            })
        })
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes a format's [name](Format::name) or one of its extensions, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        named.or_else(|| Self::from_extension(name)).ok_or_else(|| {
            let names = listing(Self::ALL.map(Self::name));
            Error::new(format!("unknown format {}; expected one of {names}", excerpt(name)))
        })
    }
}
