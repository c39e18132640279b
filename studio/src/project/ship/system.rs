//! Tells from a player's header which system it was built for.

const PE_POINTER: usize = 0x3c;
/// From the `PE` signature, in both the 32-bit and the 64-bit header.
const PE_SUBSYSTEM: usize = 92;
const WINDOWED: [u8; 2] = [2, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

impl System {
    pub(super) fn of(program: &[u8]) -> Option<Self> {
        match program {
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::Linux),
            [b'M', b'Z', ..] => subsystem(program).map(|_| Self::Windows),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe | 0xbf, ..] => {
                Some(Self::MacOs)
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::MacOs => "macos",
        }
    }
}

/// Marks a Windows program as one that opens no console window.
pub(super) fn hide_console(program: &mut [u8]) {
    if let Some(at) = subsystem(program) {
        program[at..at + WINDOWED.len()].copy_from_slice(&WINDOWED);
    }
}

/// Where a Windows program says whether it wants a console.
fn subsystem(program: &[u8]) -> Option<usize> {
    let start = u32::from_le_bytes(*program.get(PE_POINTER..)?.first_chunk()?) as usize;
    let header = program.get(start..)?;
    (header.starts_with(b"PE\0\0") && header.len() >= PE_SUBSYSTEM + WINDOWED.len())
        .then_some(start + PE_SUBSYSTEM)
}
