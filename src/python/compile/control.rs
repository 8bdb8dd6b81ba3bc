//! Branches, loops, `try` and `with`.
//!
//! Entering a `try` costs nothing: each instruction's region says where its exceptions go. Clean-up code is compiled
//! again at each way out of its block.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::*;

#[derive(Clone, Copy)]
pub enum Cleanup<'a> {
    Finally(&'a [Stmt]),
    /// Calls the `__exit__` in a register.
    Exit(Reg),
    /// Ends an `except` clause.
    Unbind(Option<&'a str>),
}

/// Something that `break`, `continue` and `return` pass on their way out.
#[derive(Clone, Copy)]
pub enum Block<'a> {
    Loop { next: Label, end: Label },
    Guarded { cleanup: Cleanup<'a>, outer_region: u32 },
}

impl<'a> Compiler<'a> {
    pub fn if_stmt(&mut self, stmt: &'a ast::StmtIf) -> PyResult<()> {
        let end = self.label();
        let others = stmt.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        for (index, (test, body)) in [(Some(&*stmt.test), &stmt.body)].into_iter().chain(others).enumerate() {
            let next = self.label();
            test.map(|test| self.branch(test, false, next)).transpose()?;
            self.block(body)?;
            if index < stmt.elif_else_clauses.len() {
                self.jump(end);
            }
            self.place(next);
        }
        self.place(end);
        Ok(())
    }

    fn loop_body(&mut self, body: &'a [Stmt], next: Label, end: Label) -> PyResult<()> {
        self.unit.blocks.push(Block::Loop { next, end });
        self.block(body)?;
        self.unit.blocks.pop();
        Ok(())
    }

    pub fn while_loop(&mut self, stmt: &'a ast::StmtWhile) -> PyResult<()> {
        let (start, next, otherwise, end) = (self.label(), self.label(), self.label(), self.label());
        self.place(start);
        self.branch(&stmt.test, false, otherwise)?;
        self.loop_body(&stmt.body, next, end)?;
        self.place(next);
        self.emit(Op::Loop { fuel: self.fuel_since(start), to: start.0 });
        self.place(otherwise);
        self.block(&stmt.orelse)?;
        self.place(end);
        Ok(())
    }

    /// Starts an iteration in three new registers.
    pub fn cursor(&mut self, iterable: &'a Expr) -> PyResult<Reg> {
        let cursor = self.registers(3)?;
        let src = self.scoped(|this| match this.fold_set(iterable)? {
            Some(frozen) => this.constant(frozen),
            None => this.operand(iterable),
        })?;
        self.emit(Op::Iterate { cursor, src });
        Ok(cursor)
    }

    /// A loop with its test at the bottom. `body` is given the label for the next round.
    pub fn each_item(
        &mut self,
        target: &'a Expr,
        cursor: Reg,
        body: impl FnOnce(&mut Self, Label) -> PyResult<()>,
    ) -> PyResult<()> {
        let dst = self.target_register(target).map_or_else(|| self.register(), Ok)?;
        let (start, next) = (self.label_from_here(), self.label());
        self.jump(next);
        self.place(start);
        self.assign(target, dst)?;
        self.scoped(|this| body(this, next))?;
        self.place(next);
        self.emit(Op::Next { dst, cursor, fuel: self.fuel_since(start), to: start.0 });
        Ok(())
    }

    pub fn for_loop(&mut self, stmt: &'a ast::StmtFor) -> PyResult<()> {
        let (cursor, end) = (self.cursor(&stmt.iter)?, self.label());
        self.each_item(&stmt.target, cursor, |this, next| this.loop_body(&stmt.body, next, end))?;
        self.block(&stmt.orelse)?;
        self.place(end);
        Ok(())
    }

    fn clean_up(&mut self, cleanup: Cleanup<'a>) -> PyResult<()> {
        self.scoped(|this| match cleanup {
            Cleanup::Finally(body) => this.block(body),
            Cleanup::Exit(exit) => {
                let (none, dst) = (this.constant(Value::None)?, this.register()?);
                this.call_with(exit, &[none; 3], dst)
            }
            Cleanup::Unbind(name) => name
                .into_iter()
                .flat_map(|name| [(name, Value::None), (name, Value::Unbound)])
                .try_for_each(|(name, value)| this.constant(value).and_then(|src| this.store_name(name, src))),
        })
    }

    /// Cleans up after the blocks beyond the first `depth`, innermost first, and then compiles `exit`.
    fn leave(&mut self, depth: usize, exit: Op) -> PyResult<()> {
        let (blocks, region) = (self.unit.blocks.clone(), self.unit.region);
        while self.unit.blocks.len() > depth {
            if let Some(Block::Guarded { cleanup, outer_region }) = self.unit.blocks.pop() {
                self.unit.region = outer_region;
                self.clean_up(cleanup)?;
            }
        }
        self.emit(exit);
        (self.unit.blocks, self.unit.region) = (blocks, region);
        Ok(())
    }

    pub fn leave_loop(&mut self, is_break: bool) -> PyResult<()> {
        let innermost = self.unit.blocks.iter().enumerate().rev().find_map(|(depth, block)| match *block {
            Block::Loop { next, end } => Some((depth, if is_break { end } else { next })),
            Block::Guarded { .. } => None,
        });
        let Some((depth, label)) = innermost else { return self.error("'break' or 'continue' outside loop") };
        self.leave(depth, Op::Jump { to: label.0 })
    }

    pub fn return_stmt(&mut self, value: Option<&'a Expr>) -> PyResult<()> {
        let is_guarded = self.unit.blocks.iter().any(|block| matches!(block, Block::Guarded { .. }));
        let src = match value {
            Some(value) if is_guarded => self.temporary(value)?,
            _ => self.optional_operand(value)?,
        };
        self.leave(0, Op::Return { src })
    }

    /// Compiles `body` and then `cleanup`. On an exception, `handler` runs instead, with it in a register; unless that
    /// jumps to the label that it is given, the exception is raised again.
    fn guard(
        &mut self,
        cleanup: Cleanup<'a>,
        body: impl FnOnce(&mut Self) -> PyResult<()>,
        handler: impl FnOnce(&mut Self, Reg, Label) -> PyResult<()>,
    ) -> PyResult<()> {
        let (caught, end, exception) = (self.label_from_here(), self.label(), self.register()?);
        let outer_region = self.open_region(Some((caught, exception)), None);
        self.within(cleanup, outer_region, body)?;
        self.jump(end);
        self.place(caught);
        self.open_region(None, Some(exception));
        handler(self, exception, end)?;
        self.emit(Op::Raise { again: true, src: exception });
        self.unit.region = outer_region;
        self.place(end);
        Ok(())
    }

    fn within(
        &mut self,
        cleanup: Cleanup<'a>,
        outer_region: u32,
        body: impl FnOnce(&mut Self) -> PyResult<()>,
    ) -> PyResult<()> {
        self.unit.blocks.push(Block::Guarded { cleanup, outer_region });
        self.scoped(body)?;
        self.unit.blocks.pop();
        self.unit.region = outer_region;
        self.clean_up(cleanup)
    }

    pub fn try_stmt(&mut self, stmt: &'a ast::StmtTry) -> PyResult<()> {
        match &stmt.finalbody[..] {
            [] => self.try_except(stmt),
            finally => {
                self.guard(Cleanup::Finally(finally), |this| this.try_except(stmt), |this, _, _| this.block(finally))
            }
        }
    }

    fn try_except(&mut self, stmt: &'a ast::StmtTry) -> PyResult<()> {
        if stmt.handlers.is_empty() {
            return self.block(&stmt.body);
        }
        let (end, clauses) =
            (self.label(), stmt.handlers.iter().map(|ast::ExceptHandler::ExceptHandler(clause)| clause));
        self.guard(
            Cleanup::Unbind(None),
            |this| this.block(&stmt.body),
            |this, exception, _| {
                if stmt.is_star {
                    return this.except_groups(clauses, exception, end);
                }
                for clause in clauses {
                    let other = this.label();
                    if let Some(classes) = &clause.type_ {
                        this.scoped(|this| {
                            let src = this.temporary(classes)?;
                            this.intrinsic("catches", &[src, exception], src)?;
                            this.emit(Op::Branch { when: false, src, to: other.0 });
                            Ok(())
                        })?;
                    }
                    this.except_body(clause, exception)?;
                    this.jump(end);
                    this.place(other);
                }
                Ok(())
            },
        )?;
        self.block(&stmt.orelse)?;
        self.place(end);
        Ok(())
    }

    fn except_body(&mut self, clause: &'a ast::ExceptHandlerExceptHandler, exception: Reg) -> PyResult<()> {
        let name = clause.name.as_deref();
        let Some(bound) = name else { return self.scoped(|this| this.block(&clause.body)) };
        self.store_name(bound, exception)?;
        let unbind = Cleanup::Unbind(name);
        self.guard(unbind, |this| this.block(&clause.body), |this, _, _| this.clean_up(unbind))
    }

    /// Each `except*` clause takes its share of the group. What the clauses raise, and what is left, is raised after.
    fn except_groups(
        &mut self,
        clauses: impl Iterator<Item = &'a ast::ExceptHandlerExceptHandler>,
        rest: Reg,
        end: Label,
    ) -> PyResult<()> {
        let (raised, share, error) = (self.list_of([])?, self.register()?, self.register()?);
        let none = self.constant(Value::None)?;
        for clause in clauses {
            let (failed, next) = (self.label_from_here(), self.label());
            self.scoped(|this| {
                this.optional_operand(clause.type_.as_deref())
                    .and_then(|classes| this.intrinsic("split_group", &[classes, rest], share))
            })?;
            self.emit(Op::UnpackPair { first: share, second: rest, src: share });
            self.emit(Op::BranchIs { when: true, a: share, b: none, to: next.0 });
            let outer = self.open_region(Some((failed, error)), Some(share));
            self.except_body(clause, share)?;
            self.unit.region = outer;
            self.jump(next);
            self.place(failed);
            self.emit(Op::Collect { into: raised, src: error });
            self.place(next);
        }
        self.intrinsic("join_group", &[raised, rest], rest)?;
        self.emit(Op::BranchIs { when: true, a: rest, b: none, to: end.0 });
        Ok(())
    }

    pub fn with(&mut self, items: &'a [ast::WithItem], body: &'a [Stmt]) -> PyResult<()> {
        let [item, inner @ ..] = items else { return self.block(body) };
        if inner.len() > 20 {
            return self.error("too many statically nested blocks");
        }
        let (exit, entered) = (self.temporary(&item.context_expr)?, self.register()?);
        self.intrinsic("context", &[exit], exit)?;
        self.emit(Op::UnpackPair { first: entered, second: exit, src: exit });
        self.call_with(entered, &[], entered)?;
        let body = |this: &mut Self| {
            item.optional_vars
                .iter()
                .try_for_each(|target| this.assign(target, entered))
                .and_then(|()| this.with(inner, body))
        };
        self.guard(Cleanup::Exit(exit), body, |this, exception, end| {
            let (site, none) = (this.site("__class__"), this.constant(Value::None)?);
            this.emit(Op::GetAttr { dst: entered, object: exception, site });
            this.call_with(exit, &[entered, exception, none], entered)?;
            this.emit(Op::Branch { when: true, src: entered, to: end.0 });
            Ok(())
        })
    }
}
