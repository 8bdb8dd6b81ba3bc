//! Links: their text, what lies under their checksum, and the making of one from any log.

use arcscope::link::picture::{self, Style};
use arcscope::link::{self, Options, RUN};
use serde_json::Value;

use crate::input::{join, split};
use crate::logs::{self, Logs};
use crate::mutate::{self, Edit};
use crate::search::{Target, search};
use crate::writers::{self, Dice, made_up};

struct Links(Logs);

fn everything() -> Options {
    Options { animations: true, reasoning: true, times: true, ..Options::default() }
}

fn take_apart(text: &str) -> Vec<u8> {
    let payload = RUN.open(text.rsplit('/').next().unwrap()).unwrap().bytes;
    let (prose, coded) = postcard::take_from_bytes::<&[u8]>(&payload).unwrap();
    join(&[("prose", &RUN.inflate(prose).unwrap_or_default()), ("coded", coded)])
}

impl Target for Links {
    const NAME: &str = "links";
    const QUICK: u64 = 40;

    fn samples(&self) -> Vec<Vec<u8>> {
        let kept: Vec<Value> = serde_json::from_str(include_str!("../link/samples.json")).unwrap();
        let mut texts: Vec<String> = kept.iter().map(|sample| sample["link"].as_str().unwrap().into()).collect();
        let (run, planner) = (made_up(1, 2), logs::planner());
        let card = writers::scorecard(std::slice::from_ref(&run));
        let written =
            [writers::symbolica(&run), writers::taaf(&[made_up(2, 9)]), writers::arc_skill(&run), planner, card];
        let sets = written.map(|text| join(&[("log", text.as_bytes())]));
        texts.extend(sets.iter().map(|set| link::make(&logs::open(set).runs[0], &everything(), "").unwrap()));
        let whole = texts.iter().take(2).map(|text| join(&[("text", text.as_bytes())]));
        texts.iter().map(|text| take_apart(text)).chain(whole).chain(sets).collect()
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        match split(input).first() {
            Some((name, _)) if name == "log" => self.0.vary(dice, input, other),
            _ => mutate::bytes(dice, input, other),
        }
    }

    fn run(&self, input: &[u8]) -> (String, bool) {
        let parts = split(input);
        let part = |wanted: &str| parts.iter().find(|(name, _)| name == wanted).map(|&(_, bytes)| bytes);
        let opened = if let Some(coded) = part("coded") {
            let prose = part("prose").filter(|prose| !prose.is_empty()).map(|prose| RUN.deflate(prose).unwrap());
            let payload = [&postcard::to_vec(&prose.unwrap_or_default()).unwrap(), coded].concat();
            link::open(&RUN.seal(&payload).unwrap())
        } else if let Some(run) = logs::open(input).runs.first().filter(|_| part("log").is_some()) {
            link::make(run, &everything(), "").map(|text| link::open(&text).expect("a link that was made opens"))
        } else {
            link::open(&String::from_utf8_lossy(input))
        };
        match opened {
            Ok(shared) => {
                let (at, run) = (shared.landing.at, shared.into_run());
                if input.len().is_multiple_of(8) {
                    let _ = picture::png(&run, at, Style { grades: true, animations: true });
                }
                let format = run.source.format.name().into();
                logs::use_runs(&[run]);
                (format, true)
            }
            Err(error) => (error.to_string(), false),
        }
    }
}

#[test]
fn no_link_panics() {
    search(Links(Logs::new()));
}
