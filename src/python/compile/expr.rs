//! Expressions.

use ruff_python_ast::{self as ast, Expr, Operator};

use super::scope::Kind;
use super::*;
use crate::python::{BinOp, CmpOp, UnaryOp};

impl<'a> Compiler<'a> {
    /// Compiles an expression and says where its value is. That may take a register.
    pub fn operand(&mut self, expr: &'a Expr) -> PyResult<Src> {
        if let Some(value) = self.fold(expr) {
            return self.constant(value);
        }
        match expr.as_name_expr().and_then(|name| self.on_line(expr, |this| this.read_in_place(&name.id))) {
            Some(reg) => Ok(reg),
            None => self.temporary(expr),
        }
    }

    pub fn optional_operand(&mut self, expr: Option<&'a Expr>) -> PyResult<Src> {
        match expr {
            Some(expr) => self.operand(expr),
            None => self.constant(Value::None),
        }
    }

    /// Compiles an expression into a new register.
    pub fn temporary(&mut self, expr: &'a Expr) -> PyResult<Reg> {
        let dst = self.register()?;
        self.expr(expr, dst).map(|()| dst)
    }

    pub fn on_line<T>(&mut self, node: &impl Ranged, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.line, self.lines.of(node));
        let result = compile(self);
        self.line = outer;
        result
    }

    /// Compiles an expression into `dst`. That may be a variable which it reads, so only its last step writes there.
    pub fn expr(&mut self, expr: &'a Expr, dst: Reg) -> PyResult<()> {
        match self.fold(expr) {
            Some(value) => self.load_constant(dst, value),
            None => self.on_line(expr, |this| this.scoped(|this| this.compute(expr, dst))),
        }
    }

    fn compute(&mut self, expr: &'a Expr, dst: Reg) -> PyResult<()> {
        let op = match expr {
            Expr::Name(name) => return self.load_name(&name.id, dst),
            Expr::Attribute(attribute) => {
                Op::GetAttr { dst, object: self.operand(&attribute.value)?, site: self.site(&attribute.attr) }
            }
            Expr::Subscript(item) if let Some([a, b]) = pair(&item.slice) => {
                Op::GetPairItem { dst, container: self.operand(&item.value)?, a: self.operand(a)?, b: self.operand(b)? }
            }
            Expr::Subscript(item) => {
                Op::GetItem { dst, container: self.operand(&item.value)?, key: self.operand(&item.slice)? }
            }
            Expr::Slice(slice) => Op::Slice {
                dst,
                start: self.optional_operand(slice.lower.as_deref())?,
                stop: self.optional_operand(slice.upper.as_deref())?,
                step: self.optional_operand(slice.step.as_deref())?,
            },
            Expr::BinOp(binary) => {
                arithmetic(binary.op, false, dst, self.operand(&binary.left)?, self.operand(&binary.right)?)
            }
            Expr::UnaryOp(unary) => {
                let op = match unary.op {
                    ast::UnaryOp::Not => return self.truth(expr, dst),
                    ast::UnaryOp::USub => UnaryOp::Neg,
                    ast::UnaryOp::UAdd => UnaryOp::Pos,
                    ast::UnaryOp::Invert => UnaryOp::Invert,
                };
                Op::Unary { op, dst, src: self.operand(&unary.operand)? }
            }
            Expr::Compare(compare) => return self.comparison(compare, dst),
            Expr::BoolOp(chain) => {
                let (src, end) = (self.register()?, self.label());
                for (index, value) in chain.values.iter().enumerate() {
                    if index > 0 {
                        self.emit(Op::Branch { when: chain.op.is_or(), src, to: end.0 });
                    }
                    self.expr(value, src)?;
                }
                self.place(end);
                Op::Move { dst, src }
            }
            Expr::If(choice) => {
                return self.choose(
                    |this, no| this.branch(&choice.test, false, no),
                    |this, yes| this.expr(if yes { &choice.body } else { &choice.orelse }, dst),
                );
            }
            Expr::Named(named) => {
                let src = self.temporary(&named.value)?;
                self.assign(&named.target, src)?;
                Op::Move { dst, src }
            }
            Expr::Call(call) => return self.call(call, dst),
            Expr::Lambda(lambda) => return self.lambda(lambda, dst),
            Expr::Generator(generator) if self.is_in_line(generator) => return self.comprehension(expr, dst),
            Expr::Generator(generator) => return self.generator(generator, dst),
            Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) | Expr::Dict(_) => return self.display(expr, dst),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => return self.comprehension(expr, dst),
            Expr::FString(text) => return self.f_string(text, dst),
            Expr::Yield(_) | Expr::YieldFrom(_) if self.scopes[self.scope].kind != Kind::Function => {
                return self.error("'yield' outside function");
            }
            Expr::Yield(yielded) => Op::Yield { dst, src: self.optional_operand(yielded.value.as_deref())? },
            Expr::YieldFrom(delegated) => return self.yield_from(&delegated.value, dst),
            Expr::NumberLiteral(_) => return self.refuse("a complex number"),
            Expr::Starred(_) => return self.error("can't use starred expression here"),
            _ => return self.error("this expression is not allowed here"),
        };
        self.emit(op);
        Ok(())
    }

    /// Compiles a test that jumps to a label when it fails, and then the two arms.
    fn choose(
        &mut self,
        test: impl FnOnce(&mut Self, Label) -> PyResult<()>,
        mut arm: impl FnMut(&mut Self, bool) -> PyResult<()>,
    ) -> PyResult<()> {
        let (no, end) = (self.label(), self.label());
        test(self, no)?;
        arm(self, true)?;
        self.jump(end);
        self.place(no);
        arm(self, false)?;
        self.place(end);
        Ok(())
    }

    fn truth(&mut self, test: &'a Expr, dst: Reg) -> PyResult<()> {
        self.choose(|this, no| this.branch(test, false, no), |this, truth| this.load_constant(dst, truth))
    }

    fn comparison(&mut self, compare: &'a ast::ExprCompare, dst: Reg) -> PyResult<()> {
        let (result, end) = (if compare.ops.len() == 1 { dst } else { self.register()? }, self.label());
        let mut a = self.operand(compare.first_operand())?;
        for (index, (&op, right)) in compare.ops.iter().zip(compare.comparators()).enumerate() {
            if index > 0 {
                self.emit(Op::Branch { when: false, src: result, to: end.0 });
            }
            let b = self.operand(right)?;
            match test(op, a, b, false, end) {
                Op::BranchCompare { op, .. } => self.emit(Op::Compare { op, dst: result, a, b }),
                _ => self.choose(
                    |this, no| {
                        this.emit(test(op, a, b, false, no));
                        Ok(())
                    },
                    |this, truth| this.load_constant(result, truth),
                )?,
            }
            a = b;
        }
        self.place(end);
        self.copy(dst, result);
        Ok(())
    }

    /// Jumps to a label if an expression's truth is `when`.
    pub fn branch(&mut self, expr: &'a Expr, when: bool, to: Label) -> PyResult<()> {
        let (free, past) = (self.unit.free, self.label());
        let outer = std::mem::replace(&mut self.line, self.lines.of(expr));
        // In a chain, all but the last part can settle the answer one way only.
        let exit = |is_last: bool, settles: bool| if is_last || when == settles { (when, to) } else { (settles, past) };
        match expr {
            Expr::BooleanLiteral(literal) if literal.value == when => self.jump(to),
            Expr::BooleanLiteral(_) => {}
            Expr::UnaryOp(unary) if unary.op.is_not() => self.branch(&unary.operand, !when, to)?,
            Expr::BoolOp(chain) => {
                for (index, value) in chain.values.iter().enumerate() {
                    let (when, to) = exit(index + 1 == chain.values.len(), chain.op.is_or());
                    self.branch(value, when, to)?;
                }
            }
            Expr::Compare(compare) => {
                let mut a = self.operand(compare.first_operand())?;
                for (index, (&op, right)) in compare.ops.iter().zip(compare.comparators()).enumerate() {
                    let ((when, to), b) = (exit(index + 1 == compare.ops.len(), false), self.operand(right)?);
                    self.emit(test(op, a, b, when, to));
                    a = b;
                }
            }
            _ => {
                let src = self.operand(expr)?;
                self.emit(Op::Branch { when, src, to: to.0 });
            }
        }
        self.place(past);
        (self.unit.free, self.line) = (free, outer);
        Ok(())
    }

    /// `delegate` passes on what was sent or thrown in, and gives whether the inner iterator goes on, and its value.
    fn yield_from(&mut self, iterable: &'a Expr, dst: Reg) -> PyResult<()> {
        let iterator = self.temporary(iterable)?;
        self.intrinsic("iterate", &[iterator], iterator)?;
        let (sent, thrown, value) = (self.register()?, self.register()?, self.register()?);
        self.load_constant(sent, Value::None)?;
        let (again, caught, pass_on, end) = (self.label(), self.label_from_here(), self.label(), self.label());
        self.place(again);
        self.load_constant(thrown, Value::None)?;
        self.place(pass_on);
        self.intrinsic("delegate", &[iterator, sent, thrown], value)?;
        self.emit(Op::UnpackPair { first: sent, second: value, src: value });
        self.emit(Op::Branch { when: false, src: sent, to: end.0 });
        let outer = self.open_region(Some((caught, thrown)), None);
        self.emit(Op::Yield { dst: sent, src: value });
        self.unit.region = outer;
        self.emit(Op::Loop { fuel: 8, to: again.0 });
        self.place(caught);
        self.emit(Op::Loop { fuel: 8, to: pass_on.0 });
        self.place(end);
        self.copy(dst, value);
        Ok(())
    }

    fn f_string(&mut self, text: &'a ast::ExprFString, dst: Reg) -> PyResult<()> {
        let at = self.unit.free;
        for part in &text.value {
            match part {
                ast::FStringPartRef::Literal(literal) => self.text_piece(&literal.value)?,
                ast::FStringPartRef::FString(text) => self.pieces(&text.elements)?,
            }
        }
        self.emit(Op::Join { dst, at, count: self.unit.free - at });
        Ok(())
    }

    fn text_piece(&mut self, text: &str) -> PyResult<()> {
        let (dst, text) = (self.register()?, self.string(text));
        self.load_constant(dst, text)
    }

    /// Puts each piece of an f-string in a new register.
    fn pieces(&mut self, elements: &'a ast::InterpolatedStringElements) -> PyResult<()> {
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(literal) => {
                    self.text_piece(&literal.value)?;
                    continue;
                }
            };
            field.debug_text.iter().try_for_each(|debug| self.text_piece(debug.as_str()))?;
            let dst = self.temporary(&field.expression)?;
            let shows_repr = field.debug_text.is_some() && field.format_spec.is_none();
            self.scoped(|this| {
                if let Some(conversion) = field.conversion.to_char().or(shows_repr.then_some('r')) {
                    let name = this.text(match conversion {
                        'r' => "repr",
                        's' => "str",
                        _ => "ascii",
                    })?;
                    this.intrinsic("convert", &[name, dst], dst)?;
                }
                let spec = match &field.format_spec {
                    None => this.text("")?,
                    Some(spec) => {
                        let (dst, at) = (this.register()?, this.unit.free);
                        this.pieces(&spec.elements)?;
                        this.emit(Op::Join { dst, at, count: this.unit.free - at });
                        dst
                    }
                };
                this.emit(Op::Format { dst, src: dst, spec });
                Ok(())
            })?;
        }
        Ok(())
    }
}

pub fn arithmetic(op: Operator, in_place: bool, dst: Reg, a: Src, b: Src) -> Op {
    match operator(op) {
        BinOp::Add => Op::Add { in_place, dst, a, b },
        BinOp::Sub => Op::Sub { in_place, dst, a, b },
        BinOp::Mul => Op::Mul { in_place, dst, a, b },
        op => Op::Binary { op, dst, a, b, in_place },
    }
}

pub fn operator(op: Operator) -> BinOp {
    match op {
        Operator::Add => BinOp::Add,
        Operator::Sub => BinOp::Sub,
        Operator::Mult => BinOp::Mul,
        Operator::MatMult => BinOp::MatMul,
        Operator::Div => BinOp::Div,
        Operator::Mod => BinOp::Mod,
        Operator::Pow => BinOp::Pow,
        Operator::LShift => BinOp::LShift,
        Operator::RShift => BinOp::RShift,
        Operator::BitOr => BinOp::Or,
        Operator::BitXor => BinOp::Xor,
        Operator::BitAnd => BinOp::And,
        Operator::FloorDiv => BinOp::FloorDiv,
    }
}

/// The instruction that jumps if the truth of `a op b` is `when`.
fn test(op: ast::CmpOp, a: Src, b: Src, when: bool, Label(to): Label) -> Op {
    let op = match op {
        ast::CmpOp::Is => return Op::BranchIs { when, a, b, to },
        ast::CmpOp::IsNot => return Op::BranchIs { when: !when, a, b, to },
        ast::CmpOp::In => return Op::BranchIn { when, item: a, container: b, to },
        ast::CmpOp::NotIn => return Op::BranchIn { when: !when, item: a, container: b, to },
        ast::CmpOp::Eq => CmpOp::Eq,
        ast::CmpOp::NotEq => CmpOp::Ne,
        ast::CmpOp::Lt => CmpOp::Lt,
        ast::CmpOp::LtE => CmpOp::Le,
        ast::CmpOp::Gt => CmpOp::Gt,
        ast::CmpOp::GtE => CmpOp::Ge,
    };
    Op::BranchCompare { op, a, b, when, to }
}

/// The two parts of a key such as `y, x`.
pub(super) fn pair(key: &Expr) -> Option<&[Expr; 2]> {
    key.as_tuple_expr()?.elts.as_array().filter(|parts| !parts.iter().any(Expr::is_starred_expr))
}
