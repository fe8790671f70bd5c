//! HTTP with the system's certificates and proxies.

use std::io::ErrorKind;
use std::sync::Arc;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error};

use super::threads::Task;
use crate::platform::network::{Failure, Limits};

pub(in crate::platform) fn download(
    urls: Vec<String>,
    limits: Limits,
    done: impl FnOnce(Result<Vec<Vec<u8>>, (String, Failure)>) + Send + 'static,
) {
    Task::start(move || {
        let agent = agent(limits);
        done(urls.into_iter().map(|url| get(&agent, &url, limits).map_err(|error| (url, failure(error)))).collect());
    });
}

/// By default ureq takes its proxy from the environment, and on Windows from the registry.
fn agent(limits: Limits) -> Agent {
    #[allow(deprecated)] // For want of post-quantum key exchange, but these files are public and checked by hash.
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(RootCerts::PlatformVerifier);
    Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(limits.time))
        .max_idle_connections(0)
        .build()
        .into()
}

fn get(agent: &Agent, url: &str, limits: Limits) -> Result<Vec<u8>, Error> {
    agent.get(url).call()?.body_mut().with_config().limit(limits.bytes).read_to_vec()
}

fn failure(error: Error) -> Failure {
    match error {
        Error::StatusCode(status) => Failure::Status(status),
        Error::Timeout(_) => Failure::TimedOut,
        Error::BodyExceedsLimit(_) => Failure::TooLarge,
        Error::Io(cause) if cause.kind() == ErrorKind::UnexpectedEof => Failure::CutShort,
        Error::BadUri(_) | Error::Http(_) => Failure::BadAddress,
        cause => Failure::Unreachable(cause.to_string()),
    }
}
