//! Reads the Markdown of a move's reasoning.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::{Deserialize, Serialize};

use crate::web::Failure;
use crate::web::worker::{Context, Job};

/// Parses Markdown into elements that can do nothing but format text: HTML stays text, and an image is only a link.
#[derive(Serialize, Deserialize)]
pub struct Markdown(pub String);

#[derive(Serialize, Deserialize)]
pub enum Token {
    Open(String),
    OpenLink(String),
    Close,
    Text(String),
    Empty(String),
}

impl Job for Markdown {
    type Output = Vec<Token>;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Vec<Token>, Failure> {
        let mut tokens = Vec::new();
        for event in Parser::new_ext(&self.0, Options::ENABLE_TABLES) {
            match event {
                Event::Start(tag) => tokens.push(open(&tag)),
                Event::End(_) => tokens.push(Token::Close),
                Event::Code(code) => {
                    tokens.extend([Token::Open("code".into()), Token::Text(code.into_string()), Token::Close])
                }
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    tokens.push(Token::Text(text.into_string()))
                }
                Event::SoftBreak | Event::HardBreak => tokens.push(Token::Empty("br".into())),
                Event::Rule => tokens.push(Token::Empty("hr".into())),
                _ => {}
            }
        }
        Ok(tokens)
    }
}

fn open(tag: &Tag) -> Token {
    let name = match tag {
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } if dest_url.starts_with("https://") => {
            return Token::OpenLink(dest_url.to_string());
        }
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::HtmlBlock => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    };
    Token::Open(name.into())
}
