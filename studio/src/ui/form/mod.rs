//! A form for any record of a definition, made from its [`Shape`].

mod choices;
mod inputs;
mod nested;
mod picker;
mod row;

use backtick_sim::Value;
use backtick_sim::schema::Shape;
use eframe::egui::Ui;

pub use choices::Choices;
pub use inputs::input;
use inputs::text_field;
pub use picker::pick;

use crate::project::Problem;
use crate::project::edit::{Change, Step, join, path_text};

/// One record of one file, and what surrounds it.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub file: &'a str,
    /// Where the record is in the file.
    pub at: &'a [Step],
    pub choices: Choices<'a>,
    /// The project's problems. Those of the record are shown beside their keys.
    pub problems: &'a [Problem],
    /// A key path in the file to unfold and scroll to.
    pub focus: Option<&'a str>,
    /// Keys of the record that are edited elsewhere.
    pub hidden: &'a [&'a str],
    /// Shows only the keys that are required or written, and offers the rest in a menu.
    pub brief: bool,
    /// If this is not empty, shows only the keys that have it in their path, or lead to one that has.
    pub sought: &'a str,
}

impl<'a> Form<'a> {
    pub fn new(file: &'a str, at: &'a [Step], choices: Choices<'a>) -> Self {
        Self {
            file,
            at,
            choices,
            problems: &[],
            focus: None,
            hidden: &[],
            brief: false,
            sought: "",
        }
    }

    /// Shows `written`, the table as the file has it, with defaults for the keys it leaves out.
    pub fn show(&self, ui: &mut Ui, shape: &Shape, written: &Value) -> Vec<Change> {
        let Shape::Record(record) = shape else { return Vec::new() };
        let path = path_text(self.at);
        let mut record = record();
        record.keys.retain(|key| !self.hidden.contains(&key.name));
        let mut fields = row::Fields::new(self, ui);
        let edits = ui.push_id((self.file, &path), |ui| {
            fields.record(ui, &path, &record, written, self.brief, self.hidden)
        });
        let change = |(key, value): (String, Option<Value>)| {
            let (file, path) = (self.file.to_owned(), join(self.at, key.as_str()));
            match value {
                Some(value) => Change::Set { file, path, value },
                None => Change::Remove { file, path },
            }
        };
        let rename = |(path, to)| Change::RenameKey { file: self.file.to_owned(), path, to };
        edits.inner.into_iter().map(change).chain(fields.renamed.map(rename)).collect()
    }
}
