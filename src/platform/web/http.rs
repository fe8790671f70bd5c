//! HTTP through the browser's `fetch`.

use wasm_bindgen::JsValue;

use super::page;
use crate::platform::network::{Failure, Limits};

pub(in crate::platform) fn download(
    urls: Vec<String>,
    limits: Limits,
    done: impl FnOnce(Result<Vec<Vec<u8>>, (String, Failure)>) + Send + 'static,
) {
    wasm_bindgen_futures::spawn_local(async move {
        let mut files = Vec::new();
        for url in urls {
            match page::fetch_bytes(&url, limits.time.as_secs_f64() * 1e3, limits.bytes as f64).await {
                Ok(bytes) => files.push(bytes.to_vec()),
                Err(error) => return done(Err((url, failure(&error)))),
            }
        }
        done(Ok(files));
    });
}

fn failure(error: &JsValue) -> Failure {
    let message = page::field(error, "message");
    match page::field(error, "name").as_str() {
        "Status" => Failure::Status(message.parse().unwrap_or_default()),
        "TimeoutError" => Failure::TimedOut,
        "TooLarge" => Failure::TooLarge,
        "CutShort" => Failure::CutShort,
        "BadAddress" => Failure::BadAddress,
        _ => Failure::Unreachable(message),
    }
}
