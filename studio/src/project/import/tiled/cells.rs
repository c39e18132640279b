//! Unpacks the tile numbers of a layer or chunk, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::project::import::node::{Node, whole};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The `count` tile numbers in `data`, packed as `layer` says.
pub fn unpack(layer: &Node, data: &Node, count: usize) -> Result<Vec<u32>, String> {
    let cells: Vec<u32> = match (data, layer.text("encoding")) {
        (Node::Null, _) => return Ok(vec![0; count]),
        (Node::Numbers(numbers), _) => numbers
            .iter()
            .map(|&number| {
                tile_number(number).ok_or_else(|| format!("{number} is not a tile number"))
            })
            .collect::<Result<_, _>>()?,
        (Node::Text(text), "base64" | "") => {
            let packed: String = text.split_whitespace().collect();
            let packed = BASE64.decode(packed).map_err(|error| format!("bad base64: {error}"))?;
            let bytes = decompress(&packed, layer.text("compression"), count * 4)?;
            bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect()
        }
        (Node::Text(_), other) => return Err(format!("\"{other}\" is not an encoding of Tiled's")),
        _ => return Err("its data is not a list of tile numbers".to_owned()),
    };
    match cells.len() {
        0 => Ok(vec![0; count]),
        found if found == count => Ok(cells),
        found if found > count => Err(format!("it holds more than its {count} cells")),
        found => Err(format!("it holds {found} of its {count} cells")),
    }
}

/// Some exporters write a number with its top flag set as a negative one.
pub fn tile_number(number: f64) -> Option<u32> {
    whole(if number < -1.0 { number + 2f64.powi(32) } else { number })
}

/// Stops one cell past what is expected, so that a small file can't fill the memory.
fn decompress(packed: &[u8], compression: &str, expected_bytes: usize) -> Result<Vec<u8>, String> {
    let damaged =
        |error: &dyn std::error::Error| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        other => return Err(format!("\"{other}\" is not a compression of Tiled's")),
    };
    let mut bytes = Vec::new();
    let mut reader = reader.take(expected_bytes as u64 + 4);
    reader.read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
