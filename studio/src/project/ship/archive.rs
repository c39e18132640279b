//! Packs a shipped game into one file. The same game always gives the same bytes.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use super::Item;

/// 1 January 1980, the first date that every archiver accepts.
const EPOCH_SECONDS: u64 = 315_532_800;

pub(super) fn zip(file: &mut File, items: &[Item]) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(BufWriter::new(file));
    for item in items {
        zip.start_file(
            item.path.as_str(),
            SimpleFileOptions::default().unix_permissions(item.mode()),
        )?;
        zip.write_all(&item.bytes)?;
    }
    zip.finish()?.flush()
}

/// Unpacks into `folder`, as users of tar expect.
pub(super) fn tar_gz(file: &mut File, folder: &str, items: &[Item]) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(BufWriter::new(file), Compression::default()));
    for item in items {
        let mut header = tar::Header::new_gnu();
        header.set_size(item.bytes.len() as u64);
        header.set_mode(item.mode());
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(EPOCH_SECONDS);
        tar.append_data(&mut header, format!("{folder}/{}", item.path), item.bytes.as_slice())?;
    }
    tar.into_inner()?.finish()?.flush()
}
