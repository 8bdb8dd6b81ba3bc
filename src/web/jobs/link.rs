//! Making and opening links, and drawing pictures.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::rc::Rc;

use fast_qr::{ECL, QRBuilder};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::link::picture::{self, Style};
use crate::link::{self, Options, Shared};
use crate::run::Run;
use crate::web::Failure;
use crate::web::worker::{Context, Job};

/// Makes the link to a run on the site with this address.
#[derive(Serialize, Deserialize)]
pub struct MakeLink(pub Rc<Run>, pub Options, pub String);

#[derive(Serialize, Deserialize)]
pub struct Made {
    pub address: String,
    /// `None` where the address is too long for one.
    pub qr_code: Option<QrCode>,
}

#[derive(Serialize, Deserialize)]
pub struct QrCode {
    /// Squares along each edge.
    pub side: usize,
    /// The dark squares as an SVG path, one unit a square.
    pub path: String,
}

impl Job for MakeLink {
    type Output = Made;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Made, Failure> {
        let address = link::make(&self.0, &self.1, &self.2)?;
        let qr_code = QRBuilder::new(address.as_str()).ecl(ECL::L).build().ok().map(|code| {
            let mut path = String::new();
            for index in (0..code.size * code.size).filter(|&index| code.data[index].value()) {
                let _ = write!(path, "M{} {}h1v1h-1z", index % code.size, index / code.size);
            }
            QrCode { side: code.size, path }
        });
        Ok(Made { address, qr_code })
    }
}

/// Finds the moves for which [`MakeLink`] would give a short link.
#[derive(Serialize, Deserialize)]
pub struct FitLink(pub MakeLink);

impl Job for FitLink {
    type Output = Option<RangeInclusive<usize>>;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        let MakeLink(run, options, site) = self.0;
        Ok(link::moves_that_fit(&run, &options, &site, link::SHORT))
    }
}

#[derive(Serialize, Deserialize)]
pub struct OpenLink(pub String);

impl Job for OpenLink {
    type Output = Shared;
    /// The move that a long link lands on, ahead of the rest.
    type Progress = Shared;

    async fn run(self, context: &Context<Self>) -> Result<Shared, Failure> {
        Ok(link::open_watching(&self.0, &|glimpse| context.progress(&glimpse))?)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// A PNG of one move.
    Board(usize),
    /// A GIF.
    Moves(RangeInclusive<usize>),
}

#[derive(Serialize, Deserialize)]
pub struct DrawPicture(pub Rc<Run>, pub Subject, pub Style);

impl Job for DrawPicture {
    type Output = ByteBuf;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<ByteBuf, Failure> {
        Ok(ByteBuf::from(match self.1 {
            Subject::Board(number) => picture::png(&self.0, number, self.2)?,
            Subject::Moves(numbers) => picture::gif(&self.0, numbers, self.2)?,
        }))
    }
}
