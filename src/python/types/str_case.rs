//! The methods of `str` that classify characters and change their case. The few characters whose answer is not in the
//! tables that we carry are refused.

use std::rc::Rc;

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::str::scan;
use crate::python::*;

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

pub(super) fn is_printable(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    !matches!(c.general_category_group(), GeneralCategoryGroup::Other | GeneralCategoryGroup::Separator)
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Letter
}

pub(super) fn is_decimal(c: char) -> bool {
    c.is_ascii_digit() || !c.is_ascii() && c.general_category() == GeneralCategory::DecimalNumber
}

fn is_title(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::TitlecaseLetter
}

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || is_title(c)
}

/// The text of a string, none of whose characters past ASCII may be `unknown` to a method.
fn known(vm: &mut Vm, this: Value, method: &str, unknown: fn(char) -> bool) -> PyResult<Rc<str>> {
    let text = scan(vm, this)?;
    vm.burn(text.len().saturating_mul(if text.is_ascii() { 2 } else { 25 }))?;
    match text.chars().find(|&c| !c.is_ascii() && unknown(c)) {
        Some(c) => Err(Error::unsupported(format_args!("str.{method} of '{c}'"))),
        None => Ok(text),
    }
}

/// Characters whose title case is not their upper case, or whose lower case depends on their neighbours.
fn has_odd_case(c: char) -> bool {
    c.to_uppercase().len() > 1 || matches!(c, 'Σ' | 'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' | 'ა'..='ჿ')
}

/// Gives each character, seen with the one before it, upper case if `to_upper` says so and lower case if not.
fn recase(text: &str, to_upper: fn(Option<char>, char) -> bool) -> String {
    let (mut changed, mut previous) = (String::new(), None);
    for c in text.chars() {
        if to_upper(previous.replace(c), c) {
            changed.extend(c.to_uppercase())
        } else {
            changed.extend(c.to_lowercase())
        }
    }
    changed
}

fn is_titled(text: &str) -> bool {
    let previous = [' '].into_iter().chain(text.chars());
    let mut cased = text.chars().zip(previous).filter(|&(c, _)| is_cased(c)).peekable();
    cased.peek().is_some() && cased.all(|(c, previous)| c.is_lowercase() == is_cased(previous))
}

fn all(text: &str, test: fn(char) -> bool) -> bool {
    !text.is_empty() && text.chars().all(test)
}

/// Whether there are cased characters, and all pass the test.
fn all_cased(text: &str, test: fn(char) -> bool) -> bool {
    text.chars().any(test) && text.chars().all(|c| test(c) || !is_cased(c))
}

pub(super) fn define(class: &mut Definer) {
    /// A method's name, the characters that it refuses, and its work.
    type Method<T> = (&'static str, fn(char) -> bool, fn(&str) -> T);
    let none = |_| false;
    let changes: [Method<String>; 6] = [
        ("lower", none, str::to_lowercase),
        ("upper", none, str::to_uppercase),
        ("casefold", |c| is_cased(c) && c > 'þ' || matches!(c, 'µ' | 'ß'), str::to_lowercase),
        ("swapcase", |c| c == 'Σ' || is_title(c), |text| recase(text, |_, c| c.is_lowercase())),
        ("capitalize", has_odd_case, |text| recase(text, |previous, _| previous.is_none())),
        ("title", has_odd_case, |text| recase(text, |previous, _| !previous.is_some_and(is_cased))),
    ];
    for (name, unknown, change) in changes {
        class.method(name, "self, /", move |vm, [this]| {
            let text = known(vm, this, name, unknown)?;
            vm.reserve(text.len(), 3).map(|()| vm.new_str(&change(&text)))
        });
    }
    let tests: [Method<bool>; 12] = [
        ("isalpha", none, |text| all(text, is_letter)),
        ("isalnum", none, |text| all(text, |c| is_letter(c) || c.is_numeric())),
        ("isdecimal", none, |text| all(text, is_decimal)),
        ("isdigit", |c| c.general_category() == GeneralCategory::OtherNumber, |text| all(text, is_decimal)),
        ("isnumeric", |c| c.general_category() == GeneralCategory::OtherLetter, |text| all(text, char::is_numeric)),
        ("isspace", none, |text| all(text, is_space)),
        ("isascii", none, str::is_ascii),
        ("isprintable", none, |text| text.chars().all(is_printable)),
        ("islower", none, |text| all_cased(text, char::is_lowercase)),
        ("isupper", none, |text| all_cased(text, char::is_uppercase)),
        ("istitle", none, is_titled),
        (
            "isidentifier",
            |c| !is_letter(c),
            |text| !text.starts_with(is_decimal) && all(text, |c| c == '_' || c.is_alphanumeric()),
        ),
    ];
    for (name, unknown, test) in tests {
        class.method(name, "self, /", move |vm, [this]| Ok(test(&known(vm, this, name, unknown)?).into()));
    }
}
