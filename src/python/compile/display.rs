//! Literals, displays of lists, tuples, sets and dicts, and comprehensions.

use num_bigint::BigInt;
use num_traits::Num;
use ruff_python_ast::{self as ast, Expr, Number};

use super::*;
use crate::python::types::format::MAX_DIGITS;
use crate::python::types::number;
use crate::python::{Set, UnaryOp};

/// A display with more items than this is built one at a time, and not from registers.
const MAX_IN_REGISTERS: usize = 64;

impl<'a> Compiler<'a> {
    /// The value of a constant expression, pinned.
    pub fn fold(&mut self, expr: &Expr) -> Option<Value> {
        let value = match expr {
            Expr::NumberLiteral(number) => match &number.value {
                Number::Int(int) if let Some(small) = int.as_i64() => return Some(small.into()),
                Number::Int(int) => self.vm.new_int(parse_big(&int.to_string())?),
                Number::Float(float) => return Some((*float).into()),
                Number::Complex { .. } => return None,
            },
            Expr::StringLiteral(text) => return Some(self.string(text.value.to_str())),
            Expr::BooleanLiteral(truth) => return Some(truth.value.into()),
            Expr::NoneLiteral(_) => return Some(Value::None),
            Expr::EllipsisLiteral(_) => return Some(Value::Ellipsis),
            Expr::UnaryOp(unary) if unary.op.is_u_sub() => {
                let operand = self
                    .fold(&unary.operand)
                    .filter(|operand| !matches!(operand, Value::Big(_) | Value::Int(i64::MIN)))?;
                return number::unary(self.vm, UnaryOp::Neg, operand);
            }
            Expr::BinOp(binary) if binary.right.is_number_literal_expr() && binary.left.is_number_literal_expr() => {
                let (a, b) = (self.fold(&binary.left)?.small_int()?, self.fold(&binary.right)?.small_int()?);
                return number::small(super::expr::operator(binary.op), a, b).map(Value::Int);
            }
            Expr::BytesLiteral(bytes) => self.vm.new_bytes(bytes.value.bytes().collect()),
            Expr::Tuple(tuple) => self.fold_all(&tuple.elts).map(|items| self.vm.new_tuple(&items))?,
            _ => return None,
        };
        Some(self.vm.pin(value))
    }

    fn fold_all(&mut self, items: &[Expr]) -> Option<Vec<Value>> {
        items.iter().map(|item| self.fold(item)).collect()
    }

    /// A set display of constants, as the frozenset that CPython's compiler makes of it. That builds the set twice, and
    /// the order of a set depends on the order in which it was filled.
    pub fn fold_set(&mut self, expr: &Expr) -> PyResult<Option<Value>> {
        let Some(mut items) = expr.as_set_expr().and_then(|set| self.fold_all(&set.elts)) else { return Ok(None) };
        let mut frozen = Value::None;
        for _ in 0..2 {
            let set = self.vm.heap.alloc(Set::new(true));
            items.iter().try_for_each(|&item| self.vm.set_add(set, item))?;
            frozen = Value::Set(set);
            items = self.vm.collect_items(frozen)?;
        }
        Ok(Some(self.vm.pin(frozen)))
    }

    pub fn display(&mut self, expr: &'a Expr, dst: Reg) -> PyResult<()> {
        let is_plain = |items: &[Expr]| items.len() <= MAX_IN_REGISTERS && !items.iter().any(Expr::is_starred_expr);
        let op = match expr {
            Expr::List(list) if let Some(items) = self.fold_all(&list.elts) => {
                self.unit.code.literals.push(items);
                Op::Literal { dst, index: self.unit.code.literals.len() as u32 - 1 }
            }
            Expr::Tuple(tuple)
                if let [a, b] = &tuple.elts[..]
                    && is_plain(&tuple.elts) =>
            {
                Op::Pair { dst, a: self.operand(a)?, b: self.operand(b)? }
            }
            Expr::Tuple(tuple) if is_plain(&tuple.elts) => {
                Op::Tuple { dst, at: self.in_registers(&tuple.elts)?, count: tuple.elts.len() as u16 }
            }
            Expr::List(list) if is_plain(&list.elts) => {
                Op::List { dst, at: self.in_registers(&list.elts)?, count: list.elts.len() as u16 }
            }
            Expr::List(list) => Op::Move { dst, src: self.list_of(&list.elts)? },
            Expr::Tuple(tuple) => {
                return self.list_of(&tuple.elts).and_then(|list| self.intrinsic("freeze", &[list], dst));
            }
            Expr::Set(set) => {
                let src = self.register()?;
                self.emit(Op::Set { dst: src });
                match self.fold_set(expr)?.filter(|_| set.elts.len() > 2) {
                    Some(frozen) => {
                        self.constant(frozen).and_then(|frozen| self.intrinsic("extend", &[src, frozen], src))?
                    }
                    None => self.collect_into(src, &set.elts)?,
                }
                Op::Move { dst, src }
            }
            Expr::Dict(dict) => {
                let src = self.register()?;
                self.emit(Op::Dict { dst: src });
                dict.items.iter().try_for_each(|item| self.add_entry(src, item.key.as_ref(), &item.value))?;
                Op::Move { dst, src }
            }
            _ => unreachable!("not a display"),
        };
        self.emit(op);
        Ok(())
    }

    /// Evaluates expressions into new neighbouring registers, and gives the first.
    pub fn in_registers(&mut self, items: impl IntoIterator<Item = &'a Expr>) -> PyResult<Reg> {
        let at = self.unit.free;
        items.into_iter().try_for_each(|item| self.temporary(item).map(drop)).map(|()| at)
    }

    /// Builds a list in a new register.
    pub fn list_of(&mut self, items: impl IntoIterator<Item = &'a Expr>) -> PyResult<Reg> {
        let list = self.register()?;
        self.emit(Op::List { dst: list, at: list, count: 0 });
        self.collect_into(list, items).map(|()| list)
    }

    pub fn collect_into(&mut self, into: Reg, items: impl IntoIterator<Item = &'a Expr>) -> PyResult<()> {
        items.into_iter().try_for_each(|item| {
            self.scoped(|this| match item {
                Expr::Starred(starred) => {
                    this.operand(&starred.value).and_then(|src| this.intrinsic("extend", &[into, src], into))
                }
                _ => this.operand(item).map(|src| this.emit(Op::Collect { into, src })),
            })
        })
    }

    /// `key: value`, or `**value`.
    fn add_entry(&mut self, container: Reg, key: Option<&'a Expr>, value: &'a Expr) -> PyResult<()> {
        self.scoped(|this| match (key.map(|key| this.operand(key)).transpose()?, this.operand(value)?) {
            (Some(key), src) => {
                this.emit(Op::SetItem { container, key, src });
                Ok(())
            }
            (None, src) => this.intrinsic("extend", &[container, src], container),
        })
    }

    pub fn comprehension(&mut self, expr: &'a Expr, dst: Reg) -> PyResult<()> {
        let into = self.register()?;
        let (empty, clauses, key, value) = match expr {
            Expr::ListComp(list) => (Op::List { dst: into, at: into, count: 0 }, &list.generators[..], None, &list.elt),
            Expr::Generator(list) => {
                (Op::List { dst: into, at: into, count: 0 }, &list.generators[..], None, &list.elt)
            }
            Expr::SetComp(set) => (Op::Set { dst: into }, &set.generators[..], None, &set.elt),
            Expr::DictComp(dict) => (Op::Dict { dst: into }, &dict.generators[..], dict.key.as_deref(), &dict.value),
            _ => unreachable!("not a comprehension"),
        };
        let cursor = self.cursor(&clauses[0].iter)?;
        self.emit(empty);
        self.in_line(expr, clauses, cursor, &mut |this| match key {
            Some(_) => this.add_entry(into, key, value),
            None => this.collect_into(into, [&**value]),
        })?;
        self.copy(dst, into);
        Ok(())
    }

    /// [`Self::clauses`] in the comprehension's own scope.
    pub fn in_line(
        &mut self,
        node: &impl Ranged,
        clauses: &'a [ast::Comprehension],
        cursor: Reg,
        each: &mut dyn FnMut(&mut Self) -> PyResult<()>,
    ) -> PyResult<()> {
        let outer = std::mem::replace(&mut self.scope, self.scopes.opened_by(node));
        self.declare_variables()?;
        self.clauses(clauses, cursor, each)?;
        self.scope = outer;
        Ok(())
    }

    /// The loops and tests of a comprehension, around `each`. The first loop's cursor is ready.
    pub fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        cursor: Reg,
        each: &mut dyn FnMut(&mut Self) -> PyResult<()>,
    ) -> PyResult<()> {
        if clauses[0].is_async {
            return self.error("asynchronous comprehension outside of an asynchronous function");
        }
        self.each_item(&clauses[0].target, cursor, |this, next| {
            clauses[0].ifs.iter().try_for_each(|test| this.branch(test, false, next))?;
            match &clauses[1..] {
                [] => each(this),
                inner => this.cursor(&inner[0].iter).and_then(|cursor| this.clauses(inner, cursor, each)),
            }
        })
    }
}

/// An integer literal as written.
fn parse_big(literal: &str) -> Option<BigInt> {
    let literal = literal.replace('_', "").to_ascii_lowercase();
    let (digits, radix) = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((literal.strip_prefix(prefix)?, radix)))
        .unwrap_or((&literal, 10));
    (radix != 10 || digits.len() <= MAX_DIGITS).then(|| BigInt::from_str_radix(digits, radix).ok())?
}
