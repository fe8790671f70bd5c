//! Gets one small text file over HTTP, within limits of time and size.

use std::sync::Arc;
use std::time::Duration;

use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};

/// The largest of the published files has 23,510 bytes.
const MOST_BYTES: u64 = 1 << 20;

pub struct Downloader {
    agent: Agent,
    seconds: f32,
}

impl Downloader {
    /// `timeout` is for each file, from looking up the host to its last byte.
    pub fn new(timeout: Duration) -> Self {
        #[allow(deprecated)] // For want of post-quantum key exchange, but these files are public and checked by hash.
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
        let config = Agent::config_builder().tls_config(tls).timeout_global(Some(timeout)).max_idle_connections(0);
        Self { agent: config.build().into(), seconds: timeout.as_secs_f32() }
    }

    pub fn get(&self, url: &str) -> Result<Vec<u8>, Diagnostic> {
        let response = self.agent.get(url).call();
        let body = response.and_then(|mut response| response.body_mut().with_config().limit(MOST_BYTES).read_to_vec());
        body.map_err(|error| Diagnostic::new(url, self.explain(error)))
    }

    fn explain(&self, error: Error) -> Text {
        let seconds = self.seconds;
        match error {
            Error::StatusCode(status) => {
                text!("the server answered with status {status}", "сервер ответил кодом {status}")
            }
            Error::Timeout(_) => {
                text!("the download timed out after {seconds} s", "загрузка не уложилась в {seconds} с")
            }
            Error::BodyExceedsLimit(most) => {
                text!(
                    "it is larger than {most} bytes, so it is not the ROM",
                    "файл больше {most} байт, значит это не ПЗУ"
                )
            }
            Error::Io(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
                text!("the download was cut short", "загрузка оборвалась")
            }
            Error::BadUri(_) | Error::Http(_) => {
                text!("this is not an http or https address", "это не адрес http или https")
            }
            cause => text!("cannot download it: {cause}", "не удаётся скачать: {cause}"),
        }
    }
}
