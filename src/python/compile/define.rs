//! Functions, lambdas, generator expressions and classes: the things with code of their own.

use ruff_python_ast::{self as ast, Stmt};

use super::scope::Kind;
use super::variable::NAMESPACE;
use super::*;
use crate::python::sym;

fn docstring(body: &[Stmt]) -> Option<String> {
    Some(body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_string())
}

impl<'a> Compiler<'a> {
    /// Compiles the code of a scope, and makes a function of it with the defaults from register `at`.
    fn closure(
        &mut self,
        scope: ScopeId,
        name: &str,
        signature: Signature,
        [dst, at]: [Reg; 2],
        body: impl FnOnce(&mut Self) -> PyResult<()>,
    ) -> PyResult<()> {
        let outer_name = &self.unit.code.qualified_name;
        let qualified_name = match self.scopes[self.scopes.unit_of(self.scope)].kind {
            Kind::Module => name.to_owned(),
            Kind::Class => format!("{outer_name}.{name}"),
            _ => format!("{outer_name}.<locals>.{name}"),
        };
        let mut unit = Unit::new(self.vm.intern(name), qualified_name, self.module, self.file.clone());
        let free = &self.scopes[scope].free;
        unit.code.captures = free.iter().map(|variable| self.unit.variables[variable]).collect();
        let parameters = signature.parameters.iter().map(|parameter| (scope, parameter.name));
        unit.variables.extend(parameters.chain(free.iter().copied()).zip(0..=Reg::MAX));
        unit.code.is_generator = self.scopes[scope].yields;
        let taken = signature.parameters.len() + free.len();
        unit.code.signature = signature;

        let outer = (std::mem::replace(&mut self.unit, unit), std::mem::replace(&mut self.scope, scope), self.line);
        self.registers(taken)?;
        self.declare_variables()?;
        body(self)?;
        self.finish_unit(Value::None)?;
        let child = Rc::new(std::mem::replace(&mut self.unit, outer.0).code);
        (self.scope, self.line) = (outer.1, outer.2);
        self.unit.code.children.push(child);
        self.emit(Op::Closure { dst, at, child: self.unit.code.children.len() as u32 - 1 });
        Ok(())
    }

    /// A signature of parameters that Python code cannot name.
    fn hidden_parameters(&mut self, names: &str) -> Signature {
        Signature::parse(self.vm, names)
    }

    /// Whether the function being compiled is our version of one in the standard library or numpy. The engine's
    /// signatures are whole, and what the library makes for a game, such as a dataclass's `__init__`, is the game's.
    fn is_stand_in(&self) -> bool {
        let (code, module) = (&self.unit.code, &self.vm[self.unit.code.module]);
        let is_whole = ["arcengine", "_generated"].iter().any(|name| self.vm.name(module.name).starts_with(name));
        module.library && !is_whole && !code.qualified_name.contains("<locals>")
    }

    fn function(
        &mut self,
        scope: ScopeId,
        name: &str,
        parameters: &'a ast::Parameters,
        dst: Reg,
        body: impl FnOnce(&mut Self) -> PyResult<()>,
    ) -> PyResult<()> {
        let at = self.in_registers(parameters.iter().filter_map(|parameter| parameter.default()))?;
        let described = parameters.iter().enumerate().map(|(index, parameter)| Parameter {
            name: self.scopes.name(self.vm, scope, parameter.name()),
            by_name: index >= parameters.posonlyargs.len() && !parameter.is_variadic(),
            required: parameter.default().is_none() && !parameter.is_variadic(),
        });
        let positional = parameters.posonlyargs.len() + parameters.args.len();
        let signature =
            Signature::new(described.collect(), positional, parameters.vararg.is_some(), parameters.kwarg.is_some());
        self.closure(scope, name, signature, [dst, at], |this| {
            this.unit.code.signature.is_partial = this.is_stand_in();
            this.unit.code.defaulted = parameters
                .iter()
                .enumerate()
                .filter_map(|(index, parameter)| parameter.default().map(|_| index))
                .collect();
            body(this)
        })
    }

    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda, dst: Reg) -> PyResult<()> {
        let scope = self.scopes.opened_by(lambda);
        let body = |this: &mut Self| this.operand(&lambda.body).map(|src| this.emit(Op::Return { src }));
        match &lambda.parameters {
            Some(parameters) => self.function(scope, "<lambda>", parameters, dst, body),
            None => {
                let signature = self.hidden_parameters("");
                self.closure(scope, "<lambda>", signature, [dst, 0], body)
            }
        }
    }

    /// The first iterable is evaluated at once, and its cursor passed in.
    pub fn generator(&mut self, generator: &'a ast::ExprGenerator, dst: Reg) -> PyResult<()> {
        let (callee, signature) = (self.register()?, self.hidden_parameters(".source, .at, .size"));
        self.closure(self.scopes.opened_by(generator), "<genexpr>", signature, [callee, 0], |this| {
            this.clauses(&generator.generators, 0, &mut |this| {
                let (dst, src) = (this.register()?, this.operand(&generator.elt)?);
                this.emit(Op::Yield { dst, src });
                Ok(())
            })
        })?;
        let at = self.cursor(&generator.generators[0].iter)?;
        self.emit(Op::Call { count: 3, dst, callee, at, names: 0 });
        Ok(())
    }

    /// Evaluates decorators, has `make` put the thing in a register, decorates it and binds its name.
    fn definition(
        &mut self,
        name: &str,
        decorators: &'a [ast::Decorator],
        generic: Option<&'a ast::TypeParams>,
        make: impl FnOnce(&mut Self, Reg) -> PyResult<()>,
    ) -> PyResult<()> {
        let at = self.in_registers(decorators.iter().map(|decorator| &decorator.expression))?;
        let (made, outer) = (self.register()?, self.type_parameters.len());
        self.type_parameters.extend(generic.into_iter().flatten().map(|parameter| parameter.name().as_str()));
        self.scoped(|this| make(this, made))?;
        self.type_parameters.truncate(outer);
        (at..made).rev().try_for_each(|decorator| self.call_with(decorator, &[made], made))?;
        self.store_name(name, made)
    }

    pub fn function_def(&mut self, def: &'a ast::StmtFunctionDef) -> PyResult<()> {
        self.definition(&def.name, &def.decorator_list, def.type_params.as_deref(), |this, dst| {
            this.function(this.scopes.opened_by(def), &def.name, &def.parameters, dst, |this| {
                this.unit.code.doc = docstring(&def.body);
                if def.is_async {
                    this.unit.code.is_generator = false;
                    return this.refuse("async");
                }
                this.block(&def.body)
            })
        })
    }

    pub fn class_def(&mut self, def: &'a ast::StmtClassDef) -> PyResult<()> {
        self.definition(&def.name, &def.decorator_list, def.type_params.as_deref(), |this, dst| {
            let (at, build) = (this.register()?, this.vm.intrinsic("build_class"));
            this.load_constant(at, build)?;
            let args = this.registers(2)?;
            let (scope, signature) = (this.scopes.opened_by(def), this.hidden_parameters(".namespace"));
            this.closure(scope, &def.name, signature, [args, 0], |this| this.class_body(def))?;
            let name = this.string(&def.name);
            this.load_constant(args + 1, name)?;
            this.emit(Op::List { dst: args, at: args, count: 2 });
            this.unit.free = args + 1;
            let arguments = def.arguments.as_deref();
            this.collect_into(args, arguments.into_iter().flat_map(|arguments| &arguments.args))?;
            if def.type_params.is_some() {
                this.scoped(|this| {
                    let (src, generic) = (this.register()?, this.text("Generic")?);
                    this.intrinsic("typing", &[generic], src).map(|()| this.emit(Op::Collect { into: args, src }))
                })?;
            }
            this.call_spread(at, arguments.map_or(&[], |arguments| &arguments.keywords), dst)
        })
    }

    fn class_body(&mut self, def: &'a ast::StmtClassDef) -> PyResult<()> {
        let (module, name) =
            (self.vm.name(self.vm[self.module].name).to_owned(), self.unit.code.qualified_name.clone());
        for (name, text) in
            [("__module__", Some(module)), ("__qualname__", Some(name)), ("__doc__", docstring(&def.body))]
        {
            text.map(|text| self.text(&text).and_then(|text| self.store_name(name, text))).transpose()?;
        }
        let cell = self.register()?;
        let src = self.constant(Value::Unbound)?;
        self.emit(Op::NewCell { dst: cell, src });
        self.unit.variables.insert((self.scope, sym::__class__), cell);
        self.block(&def.body)?;
        if self.scopes[self.scope].captured.contains(&sym::__class__) {
            let key = self.text("__classcell__")?;
            self.emit(Op::SetItem { container: NAMESPACE, key, src: cell });
        }
        Ok(())
    }
}
