//! Calls.

use ruff_python_ast::{self as ast, Expr};

use super::scope::{Kind, consumer};
use super::*;
use crate::python::sym;
use crate::python::vm::Shortcut;

impl<'a> Compiler<'a> {
    /// Calls one of the machine's helpers.
    pub fn intrinsic(&mut self, name: &str, args: &[Src], dst: Reg) -> PyResult<()> {
        let helper = self.vm.intrinsic(name);
        self.scoped(|this| this.constant(helper).and_then(|callee| this.call_with(callee, args, dst)))
    }

    pub fn call_with(&mut self, callee: Src, args: &[Src], dst: Reg) -> PyResult<()> {
        self.scoped(|this| {
            let at = this.registers(args.len())?;
            args.iter().zip(at..).for_each(|(&src, dst)| this.copy(dst, src));
            this.emit(Op::Call { count: args.len() as u8, dst, callee, at, names: 0 });
            Ok(())
        })
    }

    /// Stops the program if it gets here.
    pub fn refuse(&mut self, what: &str) -> PyResult<()> {
        let (what, dst) = (self.text(what)?, self.register()?);
        self.intrinsic("refuse", &[what], dst)
    }

    pub fn call(&mut self, call: &'a ast::ExprCall, dst: Reg) -> PyResult<()> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let is_plain = !args.iter().any(Expr::is_starred_expr) && keywords.iter().all(|keyword| keyword.arg.is_some());
        let Some(count) = u8::try_from(call.arguments.len()).ok().filter(|_| is_plain) else {
            let at = self.temporary(&call.func)?;
            self.list_of(args)?;
            return self.call_spread(at, keywords, dst);
        };
        if count == 0
            && let Some(name) = call.func.as_name_expr()
            && let Some(done) = self.contextual_call(name, dst)
        {
            return done;
        }
        if let Some((name @ ("any" | "all"), generator)) = consumer(call)
            && self.is_in_line(generator)
        {
            return self.search(generator, name == "any", dst);
        }
        if let (Expr::Name(name), 1 | 2, []) = (&*call.func, count, &**keywords)
            && let Some(shortcut) = Shortcut::named(&name.id)
            && let name = self.name(&name.id)
            && self.scopes.is_builtin(self.scope, name)
        {
            let a = self.operand(&args[0])?;
            let b = if let Some(b) = args.get(1) { self.operand(b)? } else { self.constant(Value::Unbound)? };
            let slot = self.vm.global_slot(self.module, name);
            self.emit(Op::CallBuiltin { shortcut, dst, a, b, slot });
            return Ok(());
        }
        let names = self.keyword_names(keywords);
        let values = args.iter().chain(keywords.iter().map(|keyword| &keyword.value));
        let op = if let Expr::Attribute(method) = &*call.func {
            let at = self.registers(2)?;
            let (object, site) = (self.scoped(|this| this.operand(&method.value))?, self.site(&method.attr));
            self.line = self.lines.of(&method.attr);
            self.emit(Op::GetMethod { at, object, site });
            self.in_registers(values)?;
            Op::CallMethod { count, dst, at, names }
        } else {
            Op::Call { count, dst, callee: self.operand(&call.func)?, at: self.in_registers(values)?, names }
        };
        self.emit(op);
        Ok(())
    }

    pub fn is_in_line(&self, generator: &ast::ExprGenerator) -> bool {
        self.scopes[self.scopes.opened_by(generator)].kind == Kind::Comprehension
    }

    /// `any(…)` or `all(…)`: a loop that stops at the first item whose truth is `sought`.
    fn search(&mut self, generator: &'a ast::ExprGenerator, sought: bool, dst: Reg) -> PyResult<()> {
        let (found, end, cursor) = (self.label(), self.label(), self.cursor(&generator.generators[0].iter)?);
        self.in_line(generator, &generator.generators, cursor, &mut |this| this.branch(&generator.elt, sought, found))?;
        self.load_constant(dst, !sought)?;
        self.jump(end);
        self.place(found);
        self.load_constant(dst, sought)?;
        self.place(end);
        Ok(())
    }

    /// `super()` and `globals()`, which depend on where they are written.
    fn contextual_call(&mut self, name: &ast::ExprName, dst: Reg) -> Option<PyResult<()>> {
        let (symbol, unit) = (self.name(&name.id), self.scopes.unit_of(self.scope));
        if self.scopes.owner(self.scope, symbol).is_some() || self.scopes[0].bound.contains(&symbol) {
            return None;
        }
        match name.id.as_str() {
            "globals" => Some(
                self.constant(Value::Module(self.module))
                    .and_then(|module| self.intrinsic("namespace", &[module], dst)),
            ),
            "super" if self.scopes[unit].kind == Kind::Function && self.unit.code.signature.positional > 0 => {
                self.scopes.owner(self.scope, sym::__class__)?;
                let receiver = self.vm.name(self.unit.code.signature.parameters[0].name).to_owned();
                Some(self.registers(3).and_then(|at| {
                    ["super", "__class__", &receiver]
                        .into_iter()
                        .zip(at..)
                        .try_for_each(|(name, dst)| self.load_name(name, dst))?;
                    self.emit(Op::Call { count: 2, dst, callee: at, at: at + 1, names: 0 });
                    Ok(())
                }))
            }
            _ => None,
        }
    }

    fn keyword_names(&mut self, keywords: &[ast::Keyword]) -> u32 {
        if keywords.is_empty() {
            return 0;
        }
        let names =
            keywords.iter().filter_map(|keyword| keyword.arg.as_ref()).map(|name| self.vm.intern(name)).collect();
        self.unit.code.keywords.push(names);
        self.unit.code.keywords.len() as u32 - 1
    }

    /// Finishes a call whose callee and list of arguments are in the last two registers taken.
    pub fn call_spread(&mut self, at: Reg, keywords: &'a [ast::Keyword], dst: Reg) -> PyResult<()> {
        let named = self.register()?;
        self.emit(Op::Dict { dst: named });
        for keyword in keywords {
            self.scoped(|this| {
                let name = keyword.arg.as_ref().map_or(Value::None, |name| this.string(name));
                let args = [named, this.constant(name)?, this.operand(&keyword.value)?];
                this.intrinsic("add_keywords", &args, named)
            })?;
        }
        self.emit(Op::CallSpread { dst, at });
        Ok(())
    }
}
