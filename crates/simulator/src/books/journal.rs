//! The state file: a line of JSON for each transaction, holding the records that it changed.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Journal {
    file: File,
    length: u64,
}

impl Journal {
    /// Applies each change in the file. An unfinished last line is dropped, because its request was never answered.
    pub fn replay<T: DeserializeOwned>(path: &Path, mut apply: impl FnMut(T)) -> io::Result<()> {
        let mut reader = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => BufReader::new(file?),
        };
        let mut line = Vec::new();
        let mut number = 0;
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            number += 1;
            let changes: Vec<T> = serde_json::from_slice(&line).map_err(|error| {
                io::Error::new(io::ErrorKind::InvalidData, format!("line {number} of {}: {error}", path.display()))
            })?;
            changes.into_iter().for_each(&mut apply);
            line.clear();
        }
        Ok(())
    }

    /// Replaces the file, in one step, with the latest version of each record.
    pub fn compact(path: &Path, everything: impl Iterator<Item: Serialize>) -> io::Result<Self> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let draft = path.with_added_extension("new");
        let mut writer = BufWriter::new(File::create(&draft)?);
        for change in everything {
            writer.write_all(&line_of(&[change])?)?;
        }
        let mut file = writer.into_inner()?;
        file.sync_all()?;
        fs::rename(draft, path)?;
        Ok(Self { length: file.stream_position()?, file })
    }

    /// Not synced: this survives the death of the process, not of the machine.
    pub fn append(&mut self, changes: &[impl Serialize]) -> io::Result<()> {
        let line = line_of(changes)?;
        if let Err(error) = self.file.write_all(&line) {
            // Half a line would spoil the next one.
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.set_len(self.length)?;
            return Err(error);
        }
        self.length += line.len() as u64;
        Ok(())
    }
}

fn line_of(changes: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(changes)?;
    line.push(b'\n');
    Ok(line)
}
