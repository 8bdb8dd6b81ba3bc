//! Simple statements.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::expr::arithmetic;
use super::scope::Kind;
use super::variable::NAMESPACE;
use super::*;

impl<'a> Compiler<'a> {
    pub fn block(&mut self, body: &'a [Stmt]) -> PyResult<()> {
        body.iter().try_for_each(|stmt| self.on_line(stmt, |this| this.scoped(|this| this.stmt(stmt))))
    }

    fn stmt(&mut self, stmt: &'a Stmt) -> PyResult<()> {
        // Taking a register is where the code's size is checked.
        self.registers(0)?;
        match stmt {
            Stmt::Expr(stmt) if stmt.value.is_literal_expr() => Ok(()),
            Stmt::Expr(stmt) => self.temporary(&stmt.value).map(drop),
            Stmt::Assign(assign) => self.assignment(&assign.targets, &assign.value),
            Stmt::AugAssign(assign) => self.augmented(assign),
            Stmt::AnnAssign(assign) => self.annotated(assign),
            Stmt::Delete(delete) => delete.targets.iter().try_for_each(|target| self.delete(target)),
            Stmt::FunctionDef(def) => self.function_def(def),
            Stmt::ClassDef(def) => self.class_def(def),
            Stmt::TypeAlias(alias) => {
                let (dst, source) = (self.register()?, self.source);
                let args = [
                    self.text("TypeAliasType")?,
                    self.text(&source[alias.name.range()])?,
                    self.text(&source[alias.value.range()])?,
                ];
                self.intrinsic("typing", &args, dst)?;
                self.assign(&alias.name, dst)
            }
            Stmt::If(stmt) => self.if_stmt(stmt),
            Stmt::While(stmt) => self.while_loop(stmt),
            Stmt::For(ast::StmtFor { is_async: true, .. }) | Stmt::With(ast::StmtWith { is_async: true, .. }) => {
                self.error("'async' outside async function")
            }
            Stmt::For(stmt) => self.for_loop(stmt),
            Stmt::With(stmt) => self.with(&stmt.items, &stmt.body),
            Stmt::Try(stmt) => self.try_stmt(stmt),
            Stmt::Match(stmt) => self.match_stmt(stmt),
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_loop(stmt.is_break_stmt()),
            Stmt::Return(_) if self.scopes[self.scope].kind != Kind::Function => {
                self.error("'return' outside function")
            }
            Stmt::Return(stmt) => self.return_stmt(stmt.value.as_deref()),
            Stmt::Raise(raise) => {
                let src = self.register()?;
                let args = raise
                    .exc
                    .iter()
                    .chain(&raise.cause)
                    .map(|part| self.operand(part))
                    .collect::<PyResult<Vec<_>>>()?;
                self.intrinsic(if args.is_empty() { "handled" } else { "exception" }, &args, src)?;
                self.emit(Op::Raise { again: args.is_empty(), src });
                Ok(())
            }
            Stmt::Assert(assert) => {
                let (holds, src) = (self.label(), self.register()?);
                self.branch(&assert.test, true, holds)?;
                let class = self.constant(Value::Class(crate::python::class::ASSERTION_ERROR))?;
                let message = assert.msg.as_ref().map(|message| self.operand(message)).transpose()?;
                self.call_with(class, message.as_slice(), src)?;
                self.emit(Op::Raise { again: false, src });
                self.place(holds);
                Ok(())
            }
            Stmt::Import(import) => import.names.iter().try_for_each(|alias| self.scoped(|this| this.import(alias))),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Nonlocal(stmt) => stmt.names.iter().try_for_each(|text| {
                let name = self.name(text);
                self.scopes
                    .owner(self.scope, name)
                    .map_or_else(|| self.error(&format!("no binding for nonlocal '{text}' found")), |_| Ok(()))
            }),
            Stmt::Global(_) | Stmt::Pass(_) => Ok(()),
            Stmt::IpyEscapeCommand(_) => self.error("invalid syntax"),
        }
    }

    /// `a, b = c, d`, with no tuple.
    fn parallel_assignment(&mut self, targets: &'a [Expr], values: &'a [Expr]) -> PyResult<()> {
        // The last value can go straight to its variable, unless one of the other targets would notice.
        let (mut targets, mut values, mut last) = (targets, values, None);
        if let ([others @ .., target], [earlier @ .., value]) = (targets, values)
            && let Some(reg) = self.target_register(target)
            && others.iter().all(|other| self.target_register(other).is_some_and(|other| other != reg))
        {
            (targets, values, last) = (others, earlier, Some((target, value, reg)));
        }
        let at = self.in_registers(values)?;
        if let Some((target, value, reg)) = last {
            self.expr(value, reg)?;
            self.assign(target, reg)?;
        }
        targets.iter().zip(at..).try_for_each(|(target, src)| self.assign(target, src))
    }

    fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) -> PyResult<()> {
        let src = match (targets, value) {
            ([target], _) if let Some(reg) = self.target_register(target) => self.expr(value, reg).map(|()| reg)?,
            ([Expr::Tuple(targets)], Expr::Tuple(values))
                if targets.len() == values.len() && !targets.iter().chain(values).any(Expr::is_starred_expr) =>
            {
                return self.parallel_assignment(&targets.elts, &values.elts);
            }
            ([_], _) => self.operand(value)?,
            _ => self.temporary(value)?,
        };
        targets.iter().try_for_each(|target| self.assign(target, src))
    }

    fn augmented(&mut self, assign: &'a ast::StmtAugAssign) -> PyResult<()> {
        let dst = self.register()?;
        let (load, store) = match &*assign.target {
            Expr::Attribute(target) => {
                let object = self.operand(&target.value)?;
                (
                    Op::GetAttr { dst, object, site: self.site(&target.attr) },
                    Op::SetAttr { object, src: dst, site: self.site(&target.attr) },
                )
            }
            Expr::Subscript(target) => {
                let (container, key) = (self.operand(&target.value)?, self.operand(&target.slice)?);
                (Op::GetItem { dst, container, key }, Op::SetItem { container, key, src: dst })
            }
            target => {
                let (dst, a, b) =
                    (self.target_register(target).unwrap_or(dst), self.operand(target)?, self.operand(&assign.value)?);
                self.emit(arithmetic(assign.op, true, dst, a, b));
                return self.assign(target, dst);
            }
        };
        self.emit(load);
        let b = self.operand(&assign.value)?;
        self.emit(arithmetic(assign.op, true, dst, dst, b));
        self.emit(store);
        Ok(())
    }

    /// A class keeps its annotations, as source text.
    fn annotated(&mut self, assign: &'a ast::StmtAnnAssign) -> PyResult<()> {
        assign.value.iter().try_for_each(|value| self.assignment(std::slice::from_ref(&assign.target), value))?;
        if let Expr::Name(name) = &*assign.target
            && assign.simple
            && self.scopes[self.scope].kind == Kind::Class
        {
            let (name, source) = (self.name(&name.id), self.source);
            let args =
                [NAMESPACE, self.constant(self.vm.name_value(name))?, self.text(&source[assign.annotation.range()])?];
            self.register().and_then(|dst| self.intrinsic("annotate", &args, dst))?;
        }
        Ok(())
    }

    fn import(&mut self, alias: &ast::Alias) -> PyResult<()> {
        let (module, name) = (self.register()?, self.text(&alias.name)?);
        self.intrinsic("import_module", &[name], module)?;
        match (&alias.asname, alias.name.split_once('.')) {
            (None, Some((top, _))) => {
                self.text(top).and_then(|top| self.intrinsic("import_module", &[top], module))?;
                self.store_name(top, module)
            }
            (asname, _) => self.store_name(asname.as_ref().unwrap_or(&alias.name), module),
        }
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) -> PyResult<()> {
        let own_name = self.vm.name(self.vm[self.module].name).to_owned();
        let mut path: Vec<&str> = own_name.split('.').collect();
        let ups = import.level as usize - usize::from(import.level > 0 && self.file.ends_with("/__init__.py"));
        path.truncate(if import.level == 0 { 0 } else { path.len().saturating_sub(ups) });
        if import.level > 0 && path.is_empty() {
            let (src, class) = (self.register()?, self.constant(Value::Class(crate::python::class::IMPORT_ERROR))?);
            self.text("attempted relative import with no known parent package")
                .and_then(|message| self.call_with(class, &[message], src))?;
            self.emit(Op::Raise { again: false, src });
            return Ok(());
        }
        path.extend(import.module.as_deref());
        let (module, value, name) = (self.register()?, self.register()?, self.text(&path.join("."))?);
        self.intrinsic("import_module", &[name], module)?;
        import.names.iter().try_for_each(|alias| {
            if alias.name.as_str() == "*" {
                return self
                    .constant(Value::Module(self.module))
                    .and_then(|into| self.intrinsic("import_all", &[module, into], value));
            }
            self.text(&alias.name).and_then(|name| self.intrinsic("import_name", &[module, name], value))?;
            self.store_name(alias.asname.as_ref().unwrap_or(&alias.name), value)
        })
    }
}
