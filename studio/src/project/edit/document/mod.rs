//! Brings a TOML file to a new value by the fewest edits, keeping its comments, order and layout.

mod encoding;
mod outline;
mod render;
mod splice;

use std::cell::RefCell;
use std::sync::Arc;

use backtick_sim::Value;

pub(super) use encoding::encode_like;

use super::step::entry;
use super::{EditError, Step, alike, join, lookup};
use crate::project::{Sources, toml};

thread_local! {
    /// The last file that was stored, and its value. An editor opens it again at once, and for its
    /// next edit, and parsing a large level takes longer than a frame.
    static LAST_STORED: RefCell<Option<(Arc<[u8]>, Value)>> = const { RefCell::new(None) };
}

/// A TOML file that is open for editing.
pub(super) struct Document {
    file: String,
    text: String,
    lacked_final_newline: bool,
    pub value: Value,
}

impl Document {
    pub fn open(sources: &Sources, file: &str) -> Result<Self, EditError> {
        let mut text = read_text(sources, file)?;
        let known = LAST_STORED.with_borrow(|stored| {
            let ((bytes, value), wanted) = stored.as_ref().zip(sources.shared(file))?;
            Arc::ptr_eq(bytes, wanted).then(|| value.clone())
        });
        let value = known.map_or_else(|| toml::parse(&text), Ok);
        let value = value.map_err(|error| EditError::broken(file, &error))?;
        let lacked_final_newline = !text.is_empty() && !text.ends_with('\n');
        if lacked_final_newline {
            text.push('\n');
        }
        Ok(Self { file: file.to_owned(), text, lacked_final_newline, value })
    }

    pub fn rewrite(&mut self, new: Value) {
        rewrite(&mut self.text, &[], &self.value, &new);
        self.value = new;
    }

    /// Renames the key that `path` ends in, where it stands.
    pub fn rename_key(&mut self, path: &[Step], to: &str) -> Result<(), EditError> {
        let Some((Step::Key(from), table)) = path.split_last() else { return Ok(()) };
        let Some(Value::Table(entries)) = lookup(&self.value, table) else { return Ok(()) };
        if entry(entries, to).is_some() {
            return Err(EditError::Taken { id: to.to_owned(), place: self.file.clone() });
        }
        let mut entries = entries.clone();
        for (key, _) in entries.iter_mut().filter(|(key, _)| key == from) {
            to.clone_into(key);
        }
        splice::rename(&mut self.text, path, to);
        super::put(&mut self.value, table, Value::Table(entries));
        Ok(())
    }

    /// Puts the text back into `sources`, once it is seen to read as the value that was meant.
    pub fn store(mut self, sources: &mut Sources) -> Result<(), EditError> {
        let Some(read) = toml::parse(&self.text).ok().filter(|read| alike(read, &self.value))
        else {
            return Err(EditError::Unwritable(self.file));
        };
        if self.lacked_final_newline && self.text.ends_with('\n') {
            self.text.pop();
        }
        let bytes = encode_like(sources.get(&self.file).unwrap_or_default(), &self.text);
        let bytes = Arc::<[u8]>::from(bytes);
        LAST_STORED.set(Some((bytes.clone(), read)));
        sources.insert(self.file, bytes);
        Ok(())
    }
}

/// The bytes of `file` once it holds `value`. Nothing that refers into the file follows.
pub(in crate::project) fn rewritten(
    sources: &Sources,
    file: &str,
    value: Value,
) -> Result<Vec<u8>, EditError> {
    let (mut document, mut copy) = (Document::open(sources, file)?, sources.clone());
    document.rewrite(value);
    document.store(&mut copy)?;
    Ok(copy.get(file).unwrap_or_default().to_vec())
}

pub(super) fn read_text(sources: &Sources, file: &str) -> Result<String, EditError> {
    let text = sources.text(file).ok_or_else(|| EditError::Missing(file.to_owned()))?;
    text.map_err(|error| EditError::broken(file, &error))
}

fn rewrite(text: &mut String, path: &[Step], old: &Value, new: &Value) {
    match (old, new) {
        _ if alike(old, new) => {}
        (Value::Table(old), Value::Table(new)) => {
            for (key, value) in new {
                let path = join(path, key.as_str());
                match entry(old, key) {
                    Some(old) => rewrite(text, &path, old, value),
                    None => splice::add(text, &path, value),
                }
            }
            for (key, _) in old.iter().filter(|(key, _)| entry(new, key).is_none()) {
                splice::remove(text, &join(path, key.as_str()));
            }
            // A table that was only implied by its keys has gone with the last of them.
            if new.is_empty() && !splice::exists(text, path) {
                splice::add(text, path, &Value::Table(Vec::new()));
            }
        }
        (Value::List(old), Value::List(items)) if can_hold(text, path, items) => {
            rewrite_list(text, path, old, items);
        }
        _ => splice::replace(text, path, new),
    }
}

fn can_hold(text: &str, path: &[Step], items: &[Value]) -> bool {
    let all_tables = !items.is_empty() && items.iter().all(|item| matches!(item, Value::Table(_)));
    all_tables || !splice::is_in_sections(text, path)
}

/// Matches up the items that stay, so that each keeps its own comments.
fn rewrite_list(text: &mut String, path: &[Step], old: &[Value], new: &[Value]) {
    if old.len() == new.len() {
        let changed: Vec<usize> = (0..old.len()).filter(|&at| !alike(&old[at], &new[at])).collect();
        if let [a, b] = changed[..]
            && alike(&old[a], &new[b])
            && alike(&old[b], &new[a])
            && splice::swap(text, path, a, b)
        {
            return;
        }
    }
    // `at` items of `new` are in place, and `old[from..]` follows them in the text.
    let (mut at, mut from) = (0, 0);
    while at < new.len() || from < old.len() {
        let (old_left, new_left) = (old.len() - from, new.len() - at);
        let stays = old_left > 0 && new_left > 0 && alike(&old[from], &new[at]);
        if stays || old_left == new_left {
            rewrite(text, &join(path, at), &old[from], &new[at]);
            (at, from) = (at + 1, from + 1);
        } else if old_left > new_left {
            splice::remove(text, &join(path, at));
            from += 1;
        } else {
            splice::insert(text, path, at, at + old_left, &new[at]);
            at += 1;
        }
    }
}
