//! Learn: the list of lessons, and the frame around each one's figure.

mod baseline;
mod counting;
mod curve;
mod harness;
mod motifs;
mod play;
mod predict;
mod puzzle;
mod total;
mod weights;

use std::ops::RangeInclusive;

use crate::lessons::published::Source;
use crate::lessons::{LESSONS, Question};
use crate::score::Rules;
use crate::web::prelude::*;
use crate::web::router::Query;

/// Each lesson's figure, in the order of [`LESSONS`]. All that a reader can change is kept in the query.
const FIGURES: [fn(&Query) -> Html; 9] = [
    play::figure,
    curve::figure,
    weights::figure,
    counting::figure,
    baseline::figure,
    total::figure,
    harness::figure,
    predict::figure,
    puzzle::figure,
];

fn href(index: usize) -> String {
    LESSONS.get(index).map_or(Route::Learn, |lesson| Route::Lesson { slug: lesson.slug.into() }).href()
}

#[component]
pub fn Learn() -> Html {
    use_title("Learn");
    let card = |(index, lesson): (usize, &crate::lessons::Lesson)| {
        html! {
            <li>
                <a class="card" href={href(index)}>
                    {motifs::motif(index)}
                    <span class="eyebrow">{format!("Lesson {}", index + 1)}</span>
                    <h2>{lesson.title}</h2>
                    <p class="muted">{lesson.summary}</p>
                </a>
            </li>
        }
    };
    html! {
        <div class="page">
            <div class="stack close">
                <h1>{"How the score works"}</h1>
                <p class="lead">
                    {"An ARC-AGI-3 score is not the share of games solved. Nine short lessons show what it is, with the \
                      same scorers that mark real runs. Whatever you set up in one has a link to hand out."}
                </p>
            </div>
            <ol class="lessons">{for LESSONS.iter().enumerate().map(card)}</ol>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct LessonProps {
    pub slug: AttrValue,
}

#[component]
pub fn Lesson(LessonProps { slug }: &LessonProps) -> Html {
    let query = use_query();
    let index = LESSONS.iter().position(|lesson| lesson.slug == slug.as_str());
    use_title(index.map_or("Learn", |index| LESSONS[index].title));
    let Some(index) = index else { return super::view(Route::NotFound) };
    let lesson = &LESSONS[index];
    let step = |(place, other): (usize, &crate::lessons::Lesson)| {
        let label = format!("Lesson {}: {}", place + 1, other.title);
        html! {
            <a href={href(place)} title={label.clone()} aria-label={label} aria-current={(place == index).then_some("page")}>
                {place + 1}
            </a>
        }
    };
    // A button that disabled itself when pressed would lose the focus.
    let is_fresh = *query == Query::default();
    let next = LESSONS.get(index + 1).map_or("All lessons".into(), |next| format!("Next: {}", next.title));
    html! {
        <article class="lesson" key={lesson.slug}>
            <div class="lesson-bar">
                <nav aria-label="Lessons">{for LESSONS.iter().enumerate().map(step)}</nav>
                <button class="quiet" aria-disabled={is_fresh.then_some("true")}
                    onclick={move |_| if !is_fresh { router::go(&href(index)) }}>
                    {Icon::Reset}{"Start again"}
                </button>
                <button class="quiet" onclick={|_| browser::copy(router::site_url() + &router::current_href())}>
                    {Icon::Link}{"Copy link"}
                </button>
            </div>
            <div class="lesson-words">
                <h1>{lesson.title}</h1>
                {for lesson.paragraphs.iter().map(|words| html! { <p>{*words}</p> })}
            </div>
            <section class="lesson-figure card" data-lesson={lesson.slug} aria-label="Try it">
                <p class="invitation">{Icon::Pointer}{lesson.invitation}</p>
                {FIGURES[index](&query)}
            </section>
            <div class="lesson-end">
                {question(&lesson.question, query.get("answer"))}
                <a class="next" href={href(index + 1)}>{next}{Icon::Right}</a>
            </div>
        </article>
    }
}

fn question(question: &Question, chosen: Option<usize>) -> Html {
    let choice =
        |(place, (words, _)): (usize, &(&str, &str))| toggle(words, chosen == Some(place), set("answer", place));
    let reply = chosen.and_then(|place| question.choices.get(place)).map(|(_, reply)| {
        let (class, verdict) =
            if chosen == Some(question.right) { ("good", "✓ Right.") } else { ("warn", "✗ Not quite.") };
        html! { <p class={classes!("notice", class)}><span><b>{verdict}</b>{" "}{*reply}</span></p> }
    });
    html! {
        <section class="question stack" aria-label="Check yourself">
            <h2>{question.text}</h2>
            <div class="row">{for question.choices.iter().enumerate().map(choice)}</div>
            <div role="status">{reply}</div>
        </section>
    }
}

/// Puts a value in the address.
fn set(name: &'static str, value: impl ToString) -> Callback<()> {
    let value = value.to_string();
    Callback::from(move |()| router::set_query(name, &value))
}

/// A whole number in the address.
struct Dial {
    name: &'static str,
    range: RangeInclusive<u32>,
    value: u32,
}

impl Dial {
    fn read(query: &Query, name: &'static str, range: RangeInclusive<u32>, default: u32) -> Self {
        Self { name, value: query.get(name).unwrap_or(default).clamp(*range.start(), *range.end()), range }
    }

    fn slider(&self, label: &str, shown: String) -> Html {
        let name = self.name;
        slider(
            label,
            shown,
            self.value,
            self.range.clone(),
            Callback::from(move |value: u32| router::set_query(name, value)),
        )
    }
}

/// Two ways to do something, each a value for the address and a label. Gives whether the second is chosen.
fn either(query: &Query, name: &'static str, legend: &'static str, ways: [(&str, &str); 2]) -> (bool, Html) {
    let second = query.get::<String>(name).as_deref() == Some(ways[1].0);
    let way = |index: usize| toggle(ways[index].1, second == (index == 1), set(name, ways[index].0));
    (second, choice_group(legend, Html::from_iter([way(0), way(1)])))
}

/// A level's sum, set as a fraction.
fn formula(baseline: (u32, &'static str), actions: (u32, &'static str)) -> Html {
    let score = Rules::CURRENT.level_score(baseline.0, actions.0);
    let uncapped = Rules { level_cap: f64::INFINITY, ..Rules::CURRENT }.level_score(baseline.0, actions.0);
    let term = |(value, name): (u32, &str)| html! { <span><b>{value}</b><small>{name}</small></span> };
    let label = format!("100 times the square of {} over {} gives {score:.2}", baseline.0, actions.0);
    html! {
        <div class="formula" role="img" aria-label={label}>
            {"100 ×"}<span class="fraction">{term(baseline)}{term(actions)}</span><sup>{"2"}</sup>{"="}
            if uncapped > score {
                <s>{format!("{uncapped:.0}")}</s>
            }
            <strong>{two_decimals((actions.0 > 0).then_some(score))}</strong>
        </div>
    }
}

/// Says which of a figure's numbers are made up, and whose the others are.
fn footnote(words: &str, source: Option<Source>) -> Html {
    let source = source.map(|Source { name, url }| match url {
        Some(url) => html! { <a href={url} target="_blank" rel="noreferrer">{name}</a> },
        None => name.into(),
    });
    html! { <p class="footnote">{words}{" "}{source.clone()}{source.map(|_| ".")}</p> }
}
