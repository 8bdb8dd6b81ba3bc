//! Reading, assigning and deleting names and other targets.

use ruff_python_ast::{self as ast, Expr};

use super::emit::bit;
use super::scope::Kind;
use super::*;

/// A class body's namespace is its one parameter.
pub const NAMESPACE: Reg = 0;

enum Place {
    Register { reg: Reg, volatile: bool },
    Cell(Reg),
    Global(u32),
}

impl<'a> Compiler<'a> {
    /// Gives a register to each of the current scope's variables that has none, and a cell to those that are shared.
    /// Only those that have one are set.
    pub fn declare_variables(&mut self) -> PyResult<()> {
        let scope = self.scope;
        for name in self.scopes[scope].bound.clone() {
            if self.scopes.owner(scope, name) != Some(scope) {
                continue;
            }
            let parameter =
                self.unit.variables.get(&(scope, name)).copied().filter(|_| self.scopes[scope].kind == Kind::Function);
            let reg = parameter.map_or_else(|| self.register(), Ok)?;
            self.unit.variables.insert((scope, name), reg);
            self.unit.assigned = self.unit.assigned & !bit(reg) | parameter.map_or(0, bit);
            if self.scopes[scope].captured.contains(&name) {
                if parameter.is_none() {
                    self.load_constant(reg, Value::Unbound)?;
                }
                self.emit(Op::NewCell { dst: reg, src: reg });
            } else if self.scopes[scope].kind == Kind::Comprehension {
                self.load_constant(reg, Value::Unbound)?;
            }
        }
        Ok(())
    }

    fn locate(&mut self, name: Sym) -> Place {
        let Some(owner) = self.scopes.owner(self.scope, name) else {
            return Place::Global(self.vm.global_slot(self.module, name));
        };
        let (reg, scope) = (self.unit.variables[&(owner, name)], &self.scopes[owner]);
        if scope.captured.contains(&name) {
            Place::Cell(reg)
        } else {
            Place::Register { reg, volatile: scope.volatile.contains(&name) }
        }
    }

    /// Whether a name is kept in the namespace of the class being defined.
    fn is_class_name(&self, name: Sym) -> bool {
        let scope = &self.scopes[self.scope];
        scope.kind == Kind::Class && !scope.globals.contains(&name) && !scope.nonlocals.contains(&name)
    }

    fn check_bound(&mut self, reg: Reg, name: Sym, volatile: bool) {
        if volatile || self.unit.assigned & bit(reg) == 0 {
            let code = &mut self.unit.code;
            if usize::from(reg) >= code.signature.parameters.len() + code.captures.len() && !code.checked.contains(&reg)
            {
                code.checked.push(reg);
            }
            self.emit(Op::CheckBound { reg, name });
            self.unit.assigned |= bit(reg);
        }
    }

    /// The register of a variable that stays the same while an expression is evaluated.
    pub fn read_in_place(&mut self, name: &str) -> Option<Reg> {
        let name = self.name(name);
        let Place::Register { reg, volatile: false } = self.locate(name) else { return None };
        self.check_bound(reg, name, false);
        Some(reg)
    }

    /// The register to write to, if a target is a variable that has one. Call [`Self::assign`] once it is written.
    pub fn target_register(&mut self, target: &Expr) -> Option<Reg> {
        let name = self.name(&target.as_name_expr()?.id);
        if let Place::Register { reg, .. } = self.locate(name) { Some(reg) } else { None }
    }

    pub fn load_name(&mut self, text: &str, dst: Reg) -> PyResult<()> {
        let (name, found) = (self.name(text), self.label());
        if self.is_class_name(name) {
            let (key, missing) = (self.constant(self.vm.name_value(name))?, self.label());
            self.emit(Op::BranchIn { when: false, item: key, container: NAMESPACE, to: missing.0 });
            self.emit(Op::GetItem { dst, container: NAMESPACE, key });
            self.jump(found);
            self.place(missing);
        }
        match self.locate(name) {
            Place::Register { reg, volatile } => {
                self.check_bound(reg, name, volatile);
                self.copy(dst, reg);
            }
            Place::Cell(cell) => self.emit(Op::GetCell { dst, cell, name }),
            Place::Global(_) if self.type_parameters.contains(&text) => {
                let args = [self.text("TypeVar")?, self.text(text)?];
                self.intrinsic("typing", &args, dst)?;
            }
            Place::Global(slot) => self.emit(Op::GetGlobal { dst, slot }),
        }
        self.place(found);
        Ok(())
    }

    /// Assigns to a name, or unsets it if `src` is unbound.
    pub fn store_name(&mut self, name: &str, src: Src) -> PyResult<()> {
        let name = self.name(name);
        match self.locate(name) {
            _ if self.is_class_name(name) => {
                let key = self.constant(self.vm.name_value(name))?;
                self.emit(Op::SetItem { container: NAMESPACE, key, src });
            }
            Place::Register { reg, .. } => {
                self.copy(reg, src);
                self.unit.assigned |= bit(reg);
            }
            Place::Cell(cell) => self.emit(Op::SetCell { cell, src }),
            Place::Global(slot) => self.emit(Op::SetGlobal { src, slot }),
        }
        Ok(())
    }

    pub fn assign(&mut self, target: &'a Expr, src: Src) -> PyResult<()> {
        self.scoped(|this| {
            match target {
                Expr::Name(name) => this.store_name(&name.id, src)?,
                Expr::Attribute(target) => {
                    let (object, site) = (this.operand(&target.value)?, this.site(&target.attr));
                    this.emit(Op::SetAttr { object, src, site });
                }
                Expr::Subscript(target) if let Some([a, b]) = super::expr::pair(&target.slice) => {
                    let (container, a, b) = (this.operand(&target.value)?, this.operand(a)?, this.operand(b)?);
                    this.emit(Op::SetPairItem { container, a, b, src });
                }
                Expr::Subscript(target) => {
                    let (container, key) = (this.operand(&target.value)?, this.operand(&target.slice)?);
                    this.emit(Op::SetItem { container, key, src });
                }
                Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                    this.unpack(elts, src)?
                }
                _ => return this.error("cannot assign to this"),
            }
            Ok(())
        })
    }

    fn unpack(&mut self, targets: &'a [Expr], mut src: Src) -> PyResult<()> {
        if let [a, b] = targets
            && let (Some(first), Some(second)) = (self.target_register(a), self.target_register(b))
        {
            self.emit(Op::UnpackPair { first, second, src });
            return self.assign(a, first).and_then(|()| self.assign(b, second));
        }
        let (at, star) = (self.registers(targets.len())?, targets.iter().position(Expr::is_starred_expr));
        if let Some(star) = star {
            let args = [src, self.constant(star)?, self.constant(targets.len() - star - 1)?];
            self.intrinsic("split", &args, at)?;
            src = at;
        }
        self.emit(Op::Unpack { at, count: targets.len() as u16, src });
        targets.iter().zip(at..).enumerate().try_for_each(|(index, (target, reg))| match target {
            Expr::Starred(starred) if star == Some(index) => self.assign(&starred.value, reg),
            _ => self.assign(target, reg),
        })
    }

    pub fn delete(&mut self, target: &'a Expr) -> PyResult<()> {
        match target {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().try_for_each(|target| self.delete(target))
            }
            _ => self.scoped(|this| {
                if let Expr::Name(name) = target {
                    this.register().and_then(|scratch| this.load_name(&name.id, scratch))?;
                }
                this.constant(Value::Unbound).and_then(|unbound| this.assign(target, unbound))
            }),
        }
    }
}
