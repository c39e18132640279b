//! Undo and redo. A step keeps the bytes that it replaced, so it is exact whatever the edit was.

use std::collections::VecDeque;

use crate::project::Sources;

/// Past this the oldest steps are forgotten. A step holds only the stretch of a file that changed.
const MAX_BYTES: usize = 256 << 20;

#[derive(Debug, Default)]
pub(super) struct History {
    done: VecDeque<Record>,
    undone: Vec<Record>,
    /// The gesture under way: its name, and the sources before it.
    open: Option<(String, Sources)>,
}

#[derive(Debug)]
struct Record {
    label: String,
    patches: Vec<Patch>,
}

/// Turns one version of a file into another, and becomes the way back as it does.
#[derive(Debug)]
struct Patch {
    file: String,
    /// How many bytes stay at the start, and at the end.
    kept: (usize, usize),
    /// What goes between them; `None` removes the file.
    middle: Option<Vec<u8>>,
}

impl History {
    /// Notes the sources before an edit, unless it continues a gesture.
    pub fn begin(&mut self, label: &str, before: &Sources) {
        self.open.get_or_insert_with(|| (label.to_owned(), before.clone()));
    }

    /// Makes one step of all that changed since [`Self::begin`].
    pub fn end(&mut self, now: &Sources) {
        let Some((label, before)) = self.open.take() else { return };
        let changed = before.changed(now).into_iter();
        let patches: Vec<_> = changed.map(|file| Patch::back(file, &before, now)).collect();
        if patches.is_empty() {
            return;
        }
        self.undone.clear();
        self.done.push_back(Record { label, patches });
        let mut bytes: usize = self.done.iter().map(Record::bytes).sum();
        while bytes > MAX_BYTES && self.done.len() > 1 {
            bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Takes back the last step, and returns the files that it touched.
    pub fn undo(&mut self, sources: &mut Sources) -> Vec<String> {
        self.end(sources);
        let Some(mut record) = self.done.pop_back() else { return Vec::new() };
        let files = record.flip(sources);
        self.undone.push(record);
        files
    }

    pub fn redo(&mut self, sources: &mut Sources) -> Vec<String> {
        self.end(sources);
        let Some(mut record) = self.undone.pop() else { return Vec::new() };
        let files = record.flip(sources);
        self.done.push_back(record);
        files
    }

    pub fn undo_label(&self) -> Option<&str> {
        let open = self.open.as_ref().map(|(label, _)| label);
        open.or(self.done.back().map(|record| &record.label)).map(String::as_str)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|record| record.label.as_str())
    }

    /// Whether a step depends on the bytes of `file`.
    pub fn touches(&self, file: &str) -> bool {
        let mut patches = self.done.iter().chain(&self.undone).flat_map(|record| &record.patches);
        patches.any(|patch| patch.file == file)
    }
}

impl Record {
    fn bytes(&self) -> usize {
        self.patches.iter().filter_map(|patch| patch.middle.as_ref()).map(Vec::len).sum()
    }

    fn flip(&mut self, sources: &mut Sources) -> Vec<String> {
        self.patches.iter_mut().for_each(|patch| patch.flip(sources));
        self.patches.iter().map(|patch| patch.file.clone()).collect()
    }
}

impl Patch {
    fn back(file: String, before: &Sources, now: &Sources) -> Self {
        let (old, new) = (before.get(&file), now.get(&file).unwrap_or_default());
        let Some(old) = old else { return Self { file, kept: (0, 0), middle: None } };
        // Whole blocks compare much faster than single bytes, and a few spare bytes cost nothing.
        const BLOCK: usize = 64;
        let same = |(a, b): &(&[u8], &[u8])| a == b;
        let head =
            old.chunks_exact(BLOCK).zip(new.chunks_exact(BLOCK)).take_while(same).count() * BLOCK;
        let ends = old[head..].rchunks_exact(BLOCK).zip(new[head..].rchunks_exact(BLOCK));
        let tail = ends.take_while(same).count() * BLOCK;
        Self { file, kept: (head, tail), middle: Some(old[head..old.len() - tail].to_vec()) }
    }

    fn flip(&mut self, sources: &mut Sources) {
        let (head, tail) = self.kept;
        let present = sources.remove(&self.file);
        let bytes = present.as_deref().unwrap_or_default();
        let (start, end) = (&bytes[..head], &bytes[bytes.len() - tail..]);
        if let Some(middle) = &self.middle {
            sources.insert(self.file.clone(), [start, middle, end].concat());
        }
        self.middle = present.is_some().then(|| bytes[head..bytes.len() - tail].to_vec());
    }
}
