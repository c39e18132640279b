//! A sound file, taken apart so that one section at a time can be replaced.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The magic number and the version. The length and the checksum follow.
const LABEL_BYTES: usize = 12;
const HEADER_BYTES: usize = LABEL_BYTES + 16;
/// The first byte of an input chooses a section, or one of these.
const WHOLE_FILE: u8 = 255;
const WHOLE_BODY: u8 = 254;

pub struct Template {
    file: Vec<u8>,
    sections: Vec<Section>,
}

struct Section {
    tag: u8,
    contents: Vec<u8>,
    /// Where its compressed bytes begin, if it has any: a part of a run has a tag of its own.
    packed_from: Option<usize>,
}

impl Template {
    pub fn new(file: Vec<u8>) -> Self {
        let (mut rest, mut sections) = (&file[HEADER_BYTES..], Vec::new());
        while let [tag, a, b, c, d, tail @ ..] = rest {
            let contents;
            (contents, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
            let packed_from =
                (0..contents.len().min(2)).find(|from| inflate(&contents[*from..]).is_some());
            sections.push(Section { tag: *tag, contents: contents.to_vec(), packed_from });
        }
        let template = Self { file, sections };
        let body = &template.file[HEADER_BYTES..];
        assert!(template.seal(body) == template.file, "the header of a file has changed");
        template
    }

    /// Adds to the corpus of a target the inputs that give this file back.
    pub fn seed(&self, target: &str) {
        crate::seed(target, &[&[WHOLE_FILE], &self.file[..]].concat());
        crate::seed(target, &[&[WHOLE_BODY], &self.file[HEADER_BYTES..]].concat());
        for (index, section) in (0..WHOLE_BODY).zip(&self.sections) {
            let plain = section.packed_from.and_then(|from| inflate(&section.contents[from..]));
            crate::seed(
                target,
                &[&[index], plain.as_deref().unwrap_or(&section.contents)].concat(),
            );
        }
    }

    /// The file that an input stands for.
    pub fn fill(&self, input: &[u8]) -> Vec<u8> {
        let (choice, plain) = match input {
            [] => return Vec::new(),
            [WHOLE_FILE, file @ ..] => return file.to_vec(),
            [WHOLE_BODY, body @ ..] => return self.seal(body),
            [choice, plain @ ..] => (usize::from(*choice) % self.sections.len(), plain),
        };
        let mut body = Vec::new();
        for (index, section) in self.sections.iter().enumerate() {
            let contents = match section.packed_from {
                _ if index != choice => &section.contents[..],
                Some(from) => &[&section.contents[..from], &deflate(plain)].concat(),
                None => plain,
            };
            body.push(section.tag);
            body.extend((contents.len() as u32).to_le_bytes());
            body.extend(contents);
        }
        self.seal(&body)
    }

    fn seal(&self, body: &[u8]) -> Vec<u8> {
        let label = &self.file[..LABEL_BYTES];
        let version = u32::from_le_bytes(*label.last_chunk().expect("a version"));
        let checksum = xxh3_64_with_seed(body, version.into());
        [label, &(body.len() as u64).to_le_bytes(), &checksum.to_le_bytes(), body].concat()
    }
}

/// A deflate stream of stored blocks, which costs the fuzzer next to nothing.
pub fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    for (is_last, block) in plain.chunks(0xffff).map(|block| (0, block)).chain([(1, &[][..])]) {
        let length = block.len() as u16;
        stream.push(is_last);
        stream.extend([&length.to_le_bytes(), &(!length).to_le_bytes(), block].concat());
    }
    stream
}

pub fn inflate(stream: &[u8]) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec(stream).ok()
}
