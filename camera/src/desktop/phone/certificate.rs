//! The self-signed certificate, since browsers give a page the camera over HTTPS only.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

const FILE: &str = "phone-certificate.pem";

/// Serves with the certificate kept in `folder`. One that is missing or damaged is made anew.
pub fn server_config(folder: Option<&Path>) -> Option<Arc<ServerConfig>> {
    let kept = folder.and_then(|folder| from_pem(&fs::read(folder.join(FILE)).ok()?));
    kept.or_else(|| {
        let pem = generate().ok()?;
        // Where it can't be kept, the only cost is the browser's warning next time.
        folder.map(|folder| keep(folder, &pem));
        from_pem(pem.as_bytes())
    })
}

fn generate() -> Result<String, rcgen::Error> {
    let key = KeyPair::generate()?;
    let mut about = CertificateParams::new(["sonor.local".to_owned()])?;
    about.distinguished_name.push(DnType::CommonName, "Sonor");
    about.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    Ok(about.self_signed(&key)?.pem() + &key.serialize_pem())
}

fn keep(folder: &Path, pem: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(folder.join(FILE))?.write_all(pem.as_bytes())
}

fn from_pem(pem: &[u8]) -> Option<Arc<ServerConfig>> {
    let (certificate, key) = (CertificateDer::from_pem_slice(pem).ok()?, PrivateKeyDer::from_pem_slice(pem).ok()?);
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds everywhere with no further tools")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().ok()?;
    config.with_no_client_auth().with_single_cert(vec![certificate], key).ok().map(Arc::new)
}
