//! Checks every hash of the replays given, with nothing but the simulation, so that it builds for
//! any processor. `scripts/cross` runs it under emulation.

#![allow(clippy::disallowed_methods, reason = "reading files is a host's business")]

use std::error::Error;
use std::process::ExitCode;

use backtick_sim::format::Run;
use backtick_sim::verify::Mode;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        match verify(&path) {
            Ok(hash) => println!("{path}: ok, {hash:016x}"),
            Err(cause) => {
                eprintln!("{path}: {cause}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn verify(path: &str) -> Result<u64, Box<dyn Error>> {
    let verdict = Run::from_bytes(&std::fs::read(path)?)?.verify(Mode::None, &mut |_| true)?;
    match verdict.mismatch {
        Some(mismatch) => Err(mismatch.to_string().into()),
        None if verdict.outcomes_only => Err("it has another layout of the state".into()),
        None if verdict.unchecked_ticks > 0 => Err("some of its ticks have no hashes".into()),
        None => Ok(verdict.final_hash),
    }
}
