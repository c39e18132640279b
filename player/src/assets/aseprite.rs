//! Reads the JSON that Aseprite exports beside a sprite sheet.

use std::collections::BTreeMap;

use eframe::egui::{Rect, Vec2, pos2, vec2};
use serde_json::Value;

use super::{Clip, Frame};
use crate::files::text;

pub(super) struct Export {
    /// The sheet, as Aseprite wrote its name.
    image: Option<String>,
    /// Of a frame before trimming.
    pub size: Vec2,
    pub frames: Vec<Frame>,
    pub tags: BTreeMap<String, Clip>,
    /// Every frame in turn.
    pub whole: Clip,
}

impl Export {
    /// Aseprite names the image from the JSON's folder, or by its whole path on the artist's machine.
    pub fn image_beside(&self, json: &str) -> String {
        let Some(image) = self.image.as_ref().map(|image| image.replace('\\', "/")) else {
            return format!("{}.png", json.trim_end_matches(".json"));
        };
        let is_absolute = image.starts_with('/') || image.contains(':');
        let relative =
            if is_absolute { image.rsplit('/').next().unwrap_or_default() } else { &image };
        let mut parts: Vec<&str> = json.split('/').collect();
        parts.pop();
        for part in relative.split('/').filter(|part| *part != ".") {
            if part != ".." || parts.pop().is_none() {
                parts.push(part);
            }
        }
        parts.join("/")
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Export, String> {
    let json: Value = serde_json::from_str(&text(bytes))
        .map_err(|error| format!("is not valid JSON: {error}"))?;
    let entries: Vec<&Value> = match &json["frames"] {
        Value::Array(list) => list.iter().collect(),
        Value::Object(table) => table.values().collect(),
        _ => Vec::new(),
    };
    let first = entries.first().ok_or("has no `frames`, so it is not an Aseprite export")?;
    let frame = |(index, entry): (usize, &&Value)| {
        let region =
            rect(&entry["frame"]).ok_or_else(|| format!("does not say where frame {index} is"))?;
        Ok(Frame {
            region,
            offset: rect(&entry["spriteSourceSize"]).map_or(Vec2::ZERO, |trim| trim.min.to_vec2()),
        })
    };
    let frames = entries.iter().enumerate().map(frame).collect::<Result<Vec<_>, String>>()?;
    let seconds = |entry: &&Value| entry["duration"].as_f64().unwrap_or(100.0).max(1.0) / 1000.0;
    let whole = Clip { steps: (0..).zip(entries.iter().map(seconds)).collect(), repeat: true };
    let tags =
        json["meta"]["frameTags"].as_array().into_iter().flatten().map(|entry| tag(entry, &whole));
    Ok(Export {
        image: json["meta"]["image"].as_str().map(str::to_owned),
        size: size(&first["sourceSize"]).unwrap_or(frames[0].region.size()),
        tags: tags.collect::<Result<_, _>>()?,
        frames,
        whole,
    })
}

fn tag(entry: &Value, whole: &Clip) -> Result<(String, Clip), String> {
    let name = entry["name"].as_str().unwrap_or_default();
    let index = |key: &str| entry[key].as_f64().map(|number| number as usize);
    let steps = index("from").zip(index("to")).and_then(|(from, to)| whole.steps.get(from..=to));
    let mut pass =
        steps.ok_or_else(|| format!("has a tag, \"{name}\", for frames that it lacks"))?.to_vec();
    let direction = entry["direction"].as_str().unwrap_or_default();
    if direction.ends_with("reverse") {
        pass.reverse();
    }
    let times = entry["repeat"]
        .as_str()
        .and_then(|text| text.parse().ok())
        .or(index("repeat"))
        .unwrap_or(0)
        .min(100);
    let bounces = direction.starts_with("pingpong") && pass.len() > 1;
    let mut steps = pass.clone();
    for _ in 1..if times == 0 && bounces { 2 } else { times } {
        if bounces {
            pass.reverse();
        }
        steps.extend(pass.iter().skip(usize::from(bounces)));
    }
    if times == 0 && bounces {
        steps.pop();
    }
    Ok((name.to_owned(), Clip { steps, repeat: times == 0 }))
}

fn size(value: &Value) -> Option<Vec2> {
    Some(vec2(value["w"].as_f64()? as f32, value["h"].as_f64()? as f32))
}

fn rect(value: &Value) -> Option<Rect> {
    Some(Rect::from_min_size(
        pos2(value["x"].as_f64()? as f32, value["y"].as_f64()? as f32),
        size(value)?,
    ))
}
