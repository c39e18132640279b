//! The `.pack`: a compiled game with its art and sound, which is all that the player needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::wire::{Reader, SMALL, put_section};
use super::{FileKind, FormatError, container, tree};
use crate::{Definitions, Value};

const DEFINITIONS: u8 = b'D';
const PRESENTATION: u8 = b'P';
/// A name, a zero byte and the file as it is: PNG and OGG are compressed already.
const FILE: u8 = b'F';

/// A compiled game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// The rules and the levels.
    pub definitions: Arc<Definitions>,
    /// How the game looks and sounds, which the simulation never reads.
    pub presentation: Value,
    /// Art and sound, by their paths in the project, such as `art/hero.png`.
    pub files: BTreeMap<String, Arc<[u8]>>,
}

impl Pack {
    /// A pack of these parts.
    pub fn new(
        definitions: Arc<Definitions>,
        presentation: Value,
        files: BTreeMap<String, Arc<[u8]>>,
    ) -> Self {
        Self { definitions, presentation, files }
    }

    /// The contents of a `.pack` file. The same game always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        put_section(&mut body, DEFINITIONS, &tree::pack(&self.definitions.to_value(), SMALL));
        put_section(&mut body, PRESENTATION, &tree::pack(&self.presentation, SMALL));
        for (name, file) in &self.files {
            put_section(&mut body, FILE, &[name.as_bytes(), &[0], file].concat());
        }
        container::seal(FileKind::Pack, &body)
    }

    /// Reads a `.pack` file. No name in `files` leads out of the folder that it is joined to.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = Reader(container::open(FileKind::Pack, bytes)?);
        let (mut definitions, mut presentation, mut files) = (None, None, BTreeMap::new());
        while let Some((tag, contents)) = reader.section()? {
            match tag {
                DEFINITIONS => definitions = Some(contents),
                PRESENTATION => presentation = Some(contents),
                FILE => files.extend([read_file(contents)?]),
                _ => {}
            }
        }
        let (definitions, presentation) = definitions
            .zip(presentation)
            .ok_or_else(|| FormatError::damaged("it holds no game"))?;
        Ok(Self {
            definitions: Arc::new(tree::compile(&tree::unpack(definitions, "a game")?)?),
            presentation: tree::unpack(presentation, "the presentation")?,
            files,
        })
    }
}

fn read_file(contents: &[u8]) -> Result<(String, Arc<[u8]>), FormatError> {
    let mut halves = contents.splitn(2, |byte| *byte == 0);
    let name = String::from_utf8_lossy(halves.next().unwrap_or_default());
    let escapes = |step: &str| step.is_empty() || step == ".." || step.ends_with(':');
    if name.split(['/', '\\']).any(escapes) || name.as_bytes().get(1) == Some(&b':') {
        return Err(FormatError::damaged(format_args!("the file {name:?} is outside the game")));
    }
    Ok((name.into(), halves.next().unwrap_or_default().into()))
}
