//! The content reference is made from the shapes of the definitions, and its examples compile.

use std::collections::BTreeSet;
use std::fmt::Write;

use backtick_player::presentation::Presentation;
use backtick_sim::Value;
use backtick_sim::definitions::Content;
use backtick_sim::schema::{Field, Key, RecordShape, Shape, Word};
use backtick_studio::project::{self, KINDS, Sources};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/content.md");
const BEGIN: &str = "<!-- keys of ";
const END: &str = "<!-- end of keys -->";

fn page() -> String {
    std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_tables_of_keys_are_current() {
    let (page, mut tables, mut kinds) = (page(), Tables::default(), Vec::new());
    let mut parts = page.split(BEGIN);
    let mut current = parts.next().unwrap().to_owned();
    for part in parts {
        let (kind, after) = (part.split(' ').next().unwrap(), part.split_once(END).unwrap().1);
        write!(current, "{BEGIN}{kind} -->\n{}\n{END}{after}", tables.of_kind(kind)).unwrap();
        kinds.push(kind);
    }
    assert_eq!(kinds, [&["game"][..], &KINDS].concat());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(PAGE, current).unwrap();
    }
    assert!(current == page, "docs/content.md is stale: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_examples_make_a_project_with_no_problem() {
    let page = page();
    let blocks = page.split("```toml\n# ").skip(1).map(|block| block.split_once("```").unwrap().0);
    let sources = Sources::from_files(blocks.map(|block| block.split_once('\n').unwrap()));
    assert!(KINDS.iter().all(|kind| sources.ids(kind).next().is_some()));
    assert_eq!(project::compile(&sources).problems, []);
}

#[test]
fn every_key_and_word_of_the_presentation_is_on_its_page() {
    let page = std::fs::read_to_string(PAGE.replace("content.md", "presentation.md")).unwrap();
    let written = BTreeSet::from_iter(page.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let (mut shapes, mut names) = (vec![Presentation::shape()], BTreeSet::new());
    while let Some(shape) = shapes.pop() {
        match innermost(&shape) {
            Shape::Record(record) => {
                names.extend(record().keys.iter().map(|key| key.name));
                shapes.extend(record().keys.into_iter().map(|key| key.shape));
            }
            Shape::Choice(words) => names.extend(words.iter().map(|word| word.text)),
            _ => {}
        }
    }
    assert!(names.contains("parallax"));
    assert_eq!(Vec::from_iter(names.difference(&written)), [&""; 0]);
}

/// Each record and choice is described once, after the first table that has a key of it.
#[derive(Default)]
struct Tables {
    done: BTreeSet<String>,
    text: String,
}

impl Tables {
    fn of_kind(&mut self, kind: &str) -> String {
        let Shape::Record(content) = Content::shape() else { panic!("content is a record") };
        let key = content().keys.into_iter().find(|key| key.name == kind).unwrap();
        let Shape::Record(record) = innermost(&key.shape) else { panic!("{kind} are records") };
        self.record(&record());
        std::mem::take(&mut self.text)
    }

    fn record(&mut self, record: &RecordShape) {
        self.text += "\n| key | type | default | meaning |\n|---|---|---|---|\n";
        for key in &record.keys {
            let default = match &key.default {
                _ if key.rules.required => "required".to_owned(),
                Value::Null => String::new(),
                plain if ["\"\"", "[]", "{}"].contains(&plain.to_string().as_str()) => {
                    String::new()
                }
                other => format!("`{other}`"),
            };
            let (name, kind) = (key.name, describe(&key.shape, key));
            writeln!(self.text, "| `{name}` | {kind} | {default} | {} |", key.doc).unwrap();
        }
        for key in &record.keys {
            if let Shape::Choice(words) = innermost(&key.shape) {
                self.words(key.name, words);
            }
        }
        for key in &record.keys {
            if let Shape::Record(inner) = innermost(&key.shape)
                && self.done.insert(inner().name.to_owned())
            {
                writeln!(self.text, "\n### {}\n\n{}", title(inner().name), inner().doc).unwrap();
                self.record(&inner());
            }
        }
    }

    fn words(&mut self, key: &str, words: &[Word]) {
        if self.done.insert(format!("{words:?}")) {
            writeln!(self.text, "\n| `{key}` | meaning |\n|---|---|").unwrap();
            words
                .iter()
                .for_each(|it| writeln!(self.text, "| `{}` | {} |", it.text, it.doc).unwrap());
        }
    }
}

fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::Optional(inner) | Shape::List(inner) | Shape::Map(inner) => innermost(inner),
        other => other,
    }
}

/// `BossPhase` as "Boss phase".
fn title(name: &str) -> String {
    let letter = |(at, c): (usize, char)| match at > 0 && c.is_uppercase() {
        true => format!(" {}", c.to_lowercase()),
        false => c.to_string(),
    };
    name.char_indices().map(letter).collect()
}

fn describe(shape: &Shape, key: &Key) -> String {
    let range =
        key.rules.range.map(|(least, most)| format!(" {least} to {most}")).unwrap_or_default();
    let measured = |kind: &str| format!("{kind}{range} {}", key.rules.unit).trim_end().to_owned();
    match shape {
        Shape::Bool => "boolean".to_owned(),
        Shape::Integer => measured("integer"),
        Shape::Number => measured("number"),
        Shape::Point => measured("`[x, y]`"),
        Shape::Area => "area".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Id => key.rules.refers.map_or("id".to_owned(), |kind| format!("id in `{kind}`")),
        Shape::Choice(words) if words.len() > 8 => "a word below".to_owned(),
        Shape::Choice(words) => {
            Vec::from_iter(words.iter().map(|it| format!("`{}`", it.text))).join(", ")
        }
        Shape::Optional(inner) => describe(inner, key),
        Shape::List(inner) => {
            let most = key.rules.most.map(|most| format!(" (up to {most})")).unwrap_or_default();
            format!("list{most} of {}", describe(inner, key))
        }
        Shape::Map(inner) => format!("table of {}", describe(inner, key)),
        Shape::Record(record) => {
            let title = title(record().name).to_lowercase();
            format!("[{title}](#{})", title.replace(' ', "-"))
        }
        Shape::Any => "anything".to_owned(),
    }
}
