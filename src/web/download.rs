//! Files at addresses.

use gloo::net::http::{Request, Response};
use serde::{Deserialize, Serialize};
use web_sys::{ReferrerPolicy, Url};

use super::{Failure, router};

pub const BROKEN: &str = "the download broke off";

/// An address that may be fetched. The page checks it, and a worker may fetch it.
#[derive(Serialize, Deserialize)]
pub struct Address {
    /// As the user wrote it.
    pub given: String,
    /// The file's name, without the query, which may hold a token.
    pub name: String,
    url: String,
}

impl Address {
    /// It may be relative to the site.
    pub fn new(given: &str) -> Result<Self, Failure> {
        let refuse = |why: &str| Failure::from(format!("{given}: {why}"));
        let url = Url::new_with_base(given, &router::site_url()).map_err(|_| refuse("this is not an address"))?;
        if url.protocol() != "https:" && !router::site_url().starts_with(&format!("{}/", url.origin())) {
            return Err(refuse("only https addresses can be opened"));
        }
        let name = url.pathname().rsplit('/').find(|part| !part.is_empty()).unwrap_or("download").to_owned();
        let name = js_sys::decode_uri_component(&name).map_or(name, String::from);
        Ok(Self { given: given.into(), name, url: url.href() })
    }

    /// The host's answer, as soon as it begins, if that is the file.
    pub async fn request(&self) -> Result<Response, Failure> {
        // A worker does not share the page's policy.
        let response = Request::get(&self.url).referrer_policy(ReferrerPolicy::NoReferrer).send().await.map_err(|_| {
            "it could not be downloaded. Either you are offline, or its host does not let other sites read it (CORS): save the file and open that."
        })?;
        let answer = format!("its host answered {} {}", response.status(), response.status_text());
        if response.ok() { Ok(response) } else { Err(answer.trim_end().to_owned().into()) }
    }
}
