//! The results of gameplay tests as JUnit XML, which every CI service reads.

use super::{Trial, Verdict};

/// One suite, with a case for each file.
pub fn junit(trials: &[Trial]) -> String {
    let count =
        |wanted: fn(&Verdict) -> bool| trials.iter().filter(|trial| wanted(&trial.verdict)).count();
    let totals = format!(
        r#"name="backtick" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
        trials.len(),
        count(|verdict| matches!(verdict, Verdict::Failed { .. })),
        count(|verdict| matches!(verdict, Verdict::Unreadable(_))),
        trials.iter().map(|trial| trial.duration).sum::<std::time::Duration>().as_secs_f64(),
    );
    let cases: String = trials.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn case(trial: &Trial) -> String {
    let element = |name: &str, text: &str| {
        let summary = escape(text.lines().next().unwrap_or_default());
        format!("      <{name} message=\"{summary}\">{}</{name}>\n", escape(text))
    };
    let mut inside = match &trial.verdict {
        Verdict::Passed => String::new(),
        Verdict::Failed { reason, .. } => element("failure", reason),
        Verdict::Unreadable(cause) => element("error", cause),
    };
    let warnings = trial.warnings.iter().map(|warning| format!("warning: {warning}"));
    let notes = Vec::from_iter(warnings.chain(trial.faults.iter().cloned()));
    if !notes.is_empty() {
        inside += &format!("      <system-err>{}</system-err>\n", escape(&notes.join("\n")));
    }
    let (name, seconds) = (escape(&trial.file), trial.duration.as_secs_f64());
    format!(
        "    <testcase classname=\"replays\" name=\"{name}\" time=\"{seconds:.3}\">\n{inside}    </testcase>\n"
    )
}

/// XML has no way to write most control characters, so they become U+FFFD.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' => escaped.push(character),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
