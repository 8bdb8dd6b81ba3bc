//! `match`.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Pattern, Singleton};

use super::scope::captured_by;
use super::*;
use crate::python::CmpOp;

/// The names that a case binds. They wait in registers, from `at`, until the whole pattern has matched.
#[derive(Default)]
struct Captures<'a> {
    names: indexmap::IndexSet<&'a str, foldhash::fast::FixedState>,
    at: Reg,
}

impl<'a> Visitor<'a> for Captures<'a> {
    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.names.extend(captured_by(pattern).map(ast::Identifier::as_str));
        visitor::walk_pattern(self, pattern);
    }
}

impl Captures<'_> {
    fn register(&self, pattern: &Pattern) -> Option<Reg> {
        Some(self.at + self.names.get_index_of(captured_by(pattern)?.as_str())? as Reg)
    }
}

impl<'a> Compiler<'a> {
    pub fn match_stmt(&mut self, stmt: &'a ast::StmtMatch) -> PyResult<()> {
        let (subject, end) = (self.temporary(&stmt.subject)?, self.label());
        for case in &stmt.cases {
            let (mut captures, other) = (Captures::default(), self.label());
            captures.visit_pattern(&case.pattern);
            self.line = self.lines.of(case);
            self.scoped(|this| {
                captures.at = this.registers(captures.names.len())?;
                // Alternatives that bind different names leave some of these as they are.
                (captures.at..this.unit.free).try_for_each(|reg| this.load_constant(reg, Value::None))?;
                this.pattern(&case.pattern, subject, &captures, other)?;
                captures.names.iter().zip(captures.at..).try_for_each(|(name, src)| this.store_name(name, src))
            })?;
            case.guard.iter().try_for_each(|guard| self.branch(guard, false, other))?;
            self.block(&case.body)?;
            self.jump(end);
            self.place(other);
        }
        self.place(end);
        Ok(())
    }

    /// Jumps to `other` unless the subject matches.
    fn pattern(&mut self, pattern: &'a Pattern, subject: Reg, captures: &Captures, other: Label) -> PyResult<()> {
        let free = self.unit.free;
        match pattern {
            Pattern::MatchValue(value) => {
                let b = self.operand(&value.value)?;
                self.emit(Op::BranchCompare { op: CmpOp::Eq, a: subject, b, when: false, to: other.0 });
            }
            Pattern::MatchSingleton(singleton) => {
                let b =
                    self.constant((singleton.value != Singleton::None).then_some(singleton.value == Singleton::True))?;
                self.emit(Op::BranchIs { when: false, a: subject, b, to: other.0 });
            }
            Pattern::MatchAs(ast::PatternMatchAs { pattern: Some(inner), .. }) => {
                self.pattern(inner, subject, captures, other)?
            }
            Pattern::MatchAs(_) | Pattern::MatchStar(_) => {}
            Pattern::MatchOr(choices) => {
                let matched = self.label();
                for choice in &choices.patterns {
                    let next = self.label();
                    self.pattern(choice, subject, captures, next)?;
                    self.jump(matched);
                    self.place(next);
                }
                self.jump(other);
                self.place(matched);
            }
            Pattern::MatchSequence(sequence) => {
                let star = sequence.patterns.iter().position(Pattern::is_match_star);
                let args = [subject, self.constant(sequence.patterns.len())?, self.constant(star)?];
                self.parts("match_sequence", &args, sequence.patterns.iter().collect(), captures, other)?;
            }
            Pattern::MatchMapping(mapping) => {
                let (keys, patterns): (Vec<_>, _) = mapping.key_pattern_pairs().unzip();
                let keys = self.list_of(keys)?;
                self.parts("match_mapping", &[subject, keys], patterns, captures, other)?;
                captures
                    .register(pattern)
                    .map(|rest| self.intrinsic("mapping_without", &[subject, keys], rest))
                    .transpose()?;
            }
            Pattern::MatchClass(class) => {
                let (mut patterns, mut keywords) = (Vec::new(), Vec::new());
                for item in &class.arguments.items {
                    match item {
                        ast::PatternOrKeyword::Pattern(pattern) => patterns.push(pattern),
                        ast::PatternOrKeyword::Keyword(keyword) => keywords.push(keyword),
                    }
                }
                let names: Vec<Value> = keywords.iter().map(|keyword| self.string(&keyword.attr)).collect();
                let names = self.vm.new_tuple(&names);
                self.vm.pin(names);
                let args = [subject, self.operand(&class.cls)?, self.constant(patterns.len())?, self.constant(names)?];
                let parts = patterns.into_iter().chain(keywords.iter().map(|keyword| &keyword.pattern));
                self.parts("match_class", &args, parts.collect(), captures, other)?;
            }
        }
        if let Some(dst) = captures.register(pattern).filter(|_| !pattern.is_match_mapping()) {
            self.copy(dst, subject);
        }
        self.unit.free = free;
        Ok(())
    }

    /// Has an intrinsic take the subject apart, giving a value for each pattern or else `None`, and matches those.
    fn parts(
        &mut self,
        intrinsic: &str,
        args: &[Src],
        patterns: Vec<&'a Pattern>,
        captures: &Captures,
        other: Label,
    ) -> PyResult<()> {
        let (src, none) = (self.register()?, self.constant(Value::None)?);
        self.intrinsic(intrinsic, args, src)?;
        self.emit(Op::BranchIs { when: true, a: src, b: none, to: other.0 });
        let at = self.registers(patterns.len())?;
        self.emit(Op::Unpack { at, count: patterns.len() as u16, src });
        patterns.into_iter().zip(at..).try_for_each(|(pattern, part)| self.pattern(pattern, part, captures, other))
    }
}
