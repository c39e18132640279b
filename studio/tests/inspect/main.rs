//! Conditions, and the questions about runs, on the small project in `ambush/`.

mod against_a_plain_run;
mod bug_reports;
mod comparing;
mod conditions;
mod explaining;
mod gameplay_tests;
mod listing;
mod scene;
