//! Reads TOML into a [`Value`], and finds where in the text a value came from.

use std::ops::Range;

use backtick_sim::{Fx, Value};
use toml_edit::{Document, Item, TableLike};

use crate::project::text::line_and_column;

/// Well inside what a pack or a replay can hold.
const MAX_DEPTH: usize = 20;

/// Text that is not TOML, or that holds something no definition can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// Reads a whole TOML file.
pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    Parsed::new(text.to_owned()).map(|parsed| parsed.value)
}

/// The line and column of a path such as `weapons[0].slot`, or of the nearest parent that is there.
pub fn locate(text: &str, path: &str) -> (usize, usize) {
    Parsed::new(text.to_owned()).map_or((1, 1), |parsed| parsed.locate(path).position)
}

/// A file's value, with the document that remembers its positions.
#[derive(Debug)]
pub(in crate::project) struct Parsed {
    pub value: Value,
    document: Document<String>,
}

/// Where a path leads in a file.
pub(in crate::project) struct Location {
    pub position: (usize, usize),
    /// How many bytes of the path were found.
    pub matched: usize,
}

impl Parsed {
    pub fn new(text: String) -> Result<Self, SyntaxError> {
        let at = |span: Option<Range<usize>>, message: String| {
            let (line, column) = line_and_column(&text, span.map_or(0, |span| span.start));
            SyntaxError { line, column, message }
        };
        let document = Document::parse(text.clone()).map_err(|error| {
            // The parser has a looser limit of its own, which it words in two ways.
            if error.message().contains("recursion") {
                return at(error.span(), too_deep());
            }
            let error = at(error.span(), error.message().trim().replace('\n', "; "));
            let line = text.lines().nth(error.line - 1).unwrap_or_default();
            SyntaxError { message: error.message + lookalike(line), ..error }
        })?;
        let value = read_table(document.as_table()).map_err(|(span, message)| at(span, message))?;
        if depth_of(&value) > MAX_DEPTH {
            return Err(at(None, too_deep()));
        }
        Ok(Self { value, document })
    }

    /// Points at the value that `path` names.
    pub fn locate(&self, path: &str) -> Location {
        self.follow(path, false)
    }

    /// Points at the last key of `path`, for a problem with the key itself.
    pub fn locate_key(&self, path: &str) -> Location {
        self.follow(path, true)
    }

    fn follow(&self, path: &str, at_key: bool) -> Location {
        let (mut node, mut rest, mut offset) = (Node::Table(self.document.as_table()), path, 0);
        while let Some(step) = node.step(rest) {
            (node, rest) = (step.node, step.rest);
            let span = if at_key { step.key.or(step.value) } else { step.value.or(step.key) };
            offset = span.map_or(offset, |span| span.start);
        }
        let text = self.document.raw();
        let mut position = line_and_column(text, offset);
        // An index into a text of several lines, such as a layer's rows, means one of its lines.
        let line =
            rest.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
        let opening = text.get(offset..).and_then(|value| value.lines().next()).unwrap_or_default();
        if let Some(line) =
            line.filter(|_| opening.starts_with("'''") || opening.starts_with("\"\"\""))
        {
            position = (position.0 + line + usize::from(opening.len() == 3), 1);
        }
        Location { position, matched: path.len() - rest.len() }
    }
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Table(&'a dyn TableLike),
    Tables(&'a toml_edit::ArrayOfTables),
    Array(&'a toml_edit::Array),
    Scalar,
}

struct Step<'a, 'p> {
    node: Node<'a>,
    rest: &'p str,
    key: Option<Range<usize>>,
    value: Option<Range<usize>>,
}

impl<'a> Node<'a> {
    fn of_value(value: &'a toml_edit::Value) -> Self {
        match value {
            toml_edit::Value::Array(array) => Self::Array(array),
            toml_edit::Value::InlineTable(table) => Self::Table(table),
            _ => Self::Scalar,
        }
    }

    fn of_item(item: &'a Item) -> Self {
        match item {
            Item::Value(value) => Self::of_value(value),
            Item::Table(table) => Self::Table(table),
            Item::ArrayOfTables(tables) => Self::Tables(tables),
            Item::None => Self::Scalar,
        }
    }

    fn step<'p>(self, path: &'p str) -> Option<Step<'a, 'p>> {
        let index = || {
            let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
            Some((index.parse::<usize>().ok()?, rest))
        };
        match self {
            Self::Table(table) => {
                let path = path.strip_prefix('.').unwrap_or(path);
                // A key may itself hold dots and brackets, so the longest one that fits wins.
                let (name, rest) = table
                    .iter()
                    .filter_map(|(name, _)| Some((name, strip_segment(path, name)?)))
                    .min_by_key(|(_, rest)| rest.len())?;
                let (key, item) = table.get_key_value(name)?;
                Some(Step { node: Self::of_item(item), rest, key: key.span(), value: item.span() })
            }
            Self::Tables(tables) => {
                let (index, rest) = index()?;
                let table = tables.get(index)?;
                Some(Step { node: Self::Table(table), rest, key: None, value: table.span() })
            }
            Self::Array(array) => {
                let (index, rest) = index()?;
                let value = array.get(index)?;
                Some(Step { node: Self::of_value(value), rest, key: None, value: value.span() })
            }
            Self::Scalar => None,
        }
    }
}

/// What follows `segment` in `path`, if `path` begins with that whole segment.
pub(in crate::project) fn strip_segment<'p>(path: &'p str, segment: &str) -> Option<&'p str> {
    let rest = path.strip_prefix(segment)?;
    (rest.is_empty() || rest.starts_with(['.', '['])).then_some(rest)
}

/// Text from a web page or a word processor has characters that only look like TOML's.
fn lookalike(line: &str) -> &'static str {
    if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
        "; this line has a no-break space, or another that is not a plain one"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; this line has curly quotes, and TOML takes straight ones"
    } else {
        ""
    }
}

fn too_deep() -> String {
    format!("tables and lists nest more than {MAX_DEPTH} deep")
}

fn depth_of(value: &Value) -> usize {
    let inner = value.entries().iter().map(|(_, value)| value).chain(value.items());
    inner.map(|value| depth_of(value) + 1).max().unwrap_or(0)
}

type Refusal = (Option<Range<usize>>, String);

fn read_table(table: &dyn TableLike) -> Result<Value, Refusal> {
    let entries = table.iter().map(|(key, item)| Ok((key.to_owned(), read_item(item)?)));
    entries.collect::<Result<_, _>>().map(Value::Table)
}

fn read_item(item: &Item) -> Result<Value, Refusal> {
    match item {
        Item::None => Ok(Value::Null),
        Item::Value(value) => read_value(value),
        Item::Table(table) => read_table(table),
        Item::ArrayOfTables(tables) => {
            tables.iter().map(|table| read_table(table)).collect::<Result<_, _>>().map(Value::List)
        }
    }
}

fn read_value(value: &toml_edit::Value) -> Result<Value, Refusal> {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => Ok(Value::Text(text.value().clone())),
        Toml::Integer(integer) => Ok(Value::Int(*integer.value())),
        Toml::Boolean(flag) => Ok(Value::Bool(*flag.value())),
        Toml::Float(float) => number(*float.value()).ok_or_else(|| {
            (value.span(), format!("a decimal must lie between {} and {}", Fx::MIN, Fx::MAX))
        }),
        Toml::Datetime(_) => {
            Err((value.span(), "no setting takes a date or a time; put it in quotes".to_owned()))
        }
        Toml::Array(array) => {
            array.iter().map(read_value).collect::<Result<_, _>>().map(Value::List)
        }
        Toml::InlineTable(table) => read_table(table),
    }
}

/// A float as a value, rounded as its decimal digits would be. Past the range of fixed point only
/// whole numbers fit, so that `1000000.0` still means `1000000`.
fn number(float: f64) -> Option<Value> {
    const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
    match float.to_string().parse::<Fx>() {
        Ok(number) => Some(Value::Number(number)),
        Err(_) if float.fract() == 0.0 && float.abs() <= LARGEST_EXACT => {
            Some(Value::Int(float as i64))
        }
        Err(_) => None,
    }
}
