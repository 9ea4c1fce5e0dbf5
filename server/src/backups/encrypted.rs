//! Backups in the age format, which its own tools also read.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use age::{Decryptor, Encryptor, IdentityFile, Recipient, pq, x25519};
use anyhow::Context;
use tempfile::NamedTempFile;

const FIRST_LINE: &[u8] = b"age-encryption.org/";

pub type PublicKey = Arc<dyn Recipient + Send + Sync>;

/// Parses an age public key of either kind that age-keygen makes: post-quantum or X25519.
#[allow(deprecated, reason = "most people's age keys are still of the classic kind")]
pub fn public_key(text: &str) -> Result<PublicKey, &'static str> {
    match text.parse::<pq::Recipient>() {
        Ok(key) => Ok(Arc::new(key)),
        Err(_) => Ok(Arc::new(text.parse::<x25519::Recipient>()?)),
    }
}

pub fn is_encrypted(file: &Path) -> bool {
    let mut start = [0; FIRST_LINE.len()];
    File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == FIRST_LINE
}

/// Encrypts `plain` into `file`, which must not exist. It is written whole or not at all.
pub fn encrypt(plain: &Path, file: &Path, keys: &[PublicKey]) -> anyhow::Result<()> {
    let draft = NamedTempFile::new_in(std::path::absolute(file)?.parent().context("it names no file")?)?;
    let keys = keys.iter().map(|key| &**key as &dyn Recipient);
    let mut writer = Encryptor::with_recipients(keys)?.wrap_output(draft)?;
    io::copy(&mut File::open(plain)?, &mut writer)?;
    let draft = writer.finish()?;
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(file).map(drop)?)
}

/// Decrypts a backup into a private temporary file under `folder`, which is deleted when dropped.
pub fn decrypt(file: &Path, identity: &Path, folder: &Path) -> anyhow::Result<NamedTempFile> {
    let read = || anyhow::Ok(IdentityFile::from_buffer(BufReader::new(File::open(identity)?))?.into_identities()?);
    let keys = read().with_context(|| format!("{} is not a file of age keys", identity.display()))?;
    let mut reader = Decryptor::new(File::open(file)?)?.decrypt(keys.iter().map(|key| &**key as &dyn age::Identity))?;
    let mut plain = NamedTempFile::new_in(folder)?;
    io::copy(&mut reader, &mut plain).context("it is damaged")?;
    Ok(plain)
}
