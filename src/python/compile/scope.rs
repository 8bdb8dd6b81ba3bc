//! Which scope each name belongs to, and which variables inner functions share.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::python::{Sym, Vm, sym};

pub type ScopeId = usize;
type NameSet = IndexSet<Sym, FixedState>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Module,
    Class,
    Function,
    /// A generator expression: a function, except to `:=`.
    Generator,
    /// Compiled in line, with variables of its own.
    Comprehension,
}

#[derive(Default)]
pub struct Scope {
    pub kind: Kind,
    pub parent: ScopeId,
    /// The class whose name private names take.
    class_name: Option<String>,
    pub bound: NameSet,
    pub globals: NameSet,
    pub nonlocals: NameSet,
    used: NameSet,
    /// Those of its variables that live in cells.
    pub captured: NameSet,
    /// Variables that can be deleted, or be assigned in the middle of an expression.
    pub volatile: NameSet,
    /// The outer variables that it, or a function in it, uses.
    pub free: IndexSet<(ScopeId, Sym), FixedState>,
    pub yields: bool,
}

pub struct Scopes {
    all: Vec<Scope>,
    by_node: HashMap<TextRange, ScopeId, FixedState>,
    /// Whether the module has an `import *`, which can bind any name.
    imports_all: bool,
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.all[id]
    }
}

impl Scopes {
    /// The scopes of a module, which is the first.
    pub fn of(vm: &mut Vm, body: &[Stmt]) -> Self {
        let scopes = Self { all: vec![Scope::default()], by_node: HashMap::default(), imports_all: false };
        let mut survey = Survey { vm, scopes, current: 0, consumed: Vec::new() };
        survey.visit_body(body);
        let mut scopes = survey.scopes;
        let declared: Vec<Sym> = scopes.all.iter().flat_map(|scope| scope.globals.iter().copied()).collect();
        scopes.all[0].bound.extend(declared);
        for (generator, consumer) in survey.consumed {
            if scopes.is_builtin(scopes[generator].parent, consumer) {
                scopes.all[generator].kind = Kind::Comprehension;
            }
        }
        for user in 1..scopes.all.len() {
            for name in std::mem::take(&mut scopes.all[user].used) {
                let Some(owner) = scopes.owner(user, name) else { continue };
                let (mut unit, home) = (scopes.unit_of(user), scopes.unit_of(owner));
                while unit != home {
                    scopes.all[owner].captured.insert(name);
                    scopes.all[unit].free.insert((owner, name));
                    unit = scopes.unit_of(scopes[unit].parent);
                }
            }
        }
        scopes
    }

    /// The scope that a definition, lambda or comprehension opens.
    pub fn opened_by(&self, node: &impl Ranged) -> ScopeId {
        self.by_node[&node.range()]
    }

    /// Whether a name is bound nowhere that a scope can see, so that it can only mean the built-in.
    pub fn is_builtin(&self, user: ScopeId, name: Sym) -> bool {
        let is_bound = |scope: ScopeId| self[scope].bound.contains(&name);
        !self.imports_all && !is_bound(user) && !is_bound(0) && self.owner(user, name).is_none()
    }

    /// The nearest scope with code of its own.
    pub fn unit_of(&self, scope: ScopeId) -> ScopeId {
        if self[scope].kind == Kind::Comprehension { self.unit_of(self[scope].parent) } else { scope }
    }

    /// The scope whose variable a name is, or `None` for a global. A class's own names are not variables.
    pub fn owner(&self, user: ScopeId, name: Sym) -> Option<ScopeId> {
        let mut id = user;
        loop {
            let scope = &self[id];
            let is_own = scope.bound.contains(&name) && !scope.nonlocals.contains(&name);
            match scope.kind {
                Kind::Module => return None,
                Kind::Class if id != user && name == sym::__class__ => return Some(id),
                Kind::Class if id != user => {}
                _ if scope.globals.contains(&name) => return None,
                Kind::Class if is_own => return None,
                _ if is_own => return Some(id),
                _ => {}
            }
            id = scope.parent;
        }
    }

    pub fn name(&self, vm: &mut Vm, scope: ScopeId, name: &str) -> Sym {
        match self[scope].class_name.as_deref().map(|class| class.trim_start_matches('_')) {
            Some(class) if name.starts_with("__") && !name.ends_with("__") && !class.is_empty() => {
                vm.intern(&format!("_{class}{name}"))
            }
            _ => vm.intern(name),
        }
    }
}

/// The name that a pattern itself binds, apart from those in its parts.
pub fn captured_by(pattern: &Pattern) -> Option<&ast::Identifier> {
    match pattern {
        Pattern::MatchAs(pattern) => pattern.name.as_ref(),
        Pattern::MatchStar(pattern) => pattern.name.as_ref(),
        Pattern::MatchMapping(pattern) => pattern.rest(),
        _ => None,
    }
}

/// For a call such as `any(… for …)` or `sorted(… for …)`, whose generator is used up before anything else can run:
/// the function's name and the generator. If the name is the built-in's, the loop is compiled in line.
pub fn consumer(call: &ast::ExprCall) -> Option<(&str, &ast::ExprGenerator)> {
    let (Expr::Name(name), [Expr::Generator(generator)], []) =
        (&*call.func, &call.arguments.args[..], &call.arguments.keywords[..])
    else {
        return None;
    };
    ["any", "all", "sum", "min", "max", "list", "tuple", "set", "sorted"]
        .contains(&name.id.as_str())
        .then_some((&name.id, generator))
}

struct Survey<'a> {
    vm: &'a mut Vm,
    scopes: Scopes,
    current: ScopeId,
    /// Generator expressions that [`consumer`] knows, with the function that each is passed to.
    consumed: Vec<(ScopeId, Sym)>,
}

impl Survey<'_> {
    /// Notes a use of a name, and gives it with the current scope.
    fn mention(&mut self, name: &str) -> (Sym, &mut Scope) {
        let name = self.scopes.name(self.vm, self.current, name);
        let scope = &mut self.scopes.all[self.current];
        scope.used.insert(name);
        (name, scope)
    }

    fn bind(&mut self, name: &str, volatile: bool) {
        let (name, scope) = self.mention(name);
        scope.bound.insert(name);
        scope.volatile.extend(volatile.then_some(name));
    }

    fn within(&mut self, kind: Kind, node: &impl Ranged, survey: impl FnOnce(&mut Self)) {
        let parent = std::mem::replace(&mut self.current, self.scopes.all.len());
        let class_name = self.scopes[parent].class_name.clone();
        self.scopes.all.push(Scope { kind, parent, class_name, yields: kind == Kind::Generator, ..Scope::default() });
        self.scopes.by_node.insert(node.range(), self.current);
        survey(self);
        self.current = parent;
    }

    fn function(&mut self, node: &impl Ranged, parameters: Option<&ast::Parameters>, body: impl FnOnce(&mut Self)) {
        let parameters = || parameters.into_iter().flatten();
        parameters().filter_map(|parameter| parameter.default()).for_each(|default| self.visit_expr(default));
        self.within(Kind::Function, node, |survey| {
            parameters().for_each(|parameter| survey.bind(parameter.name(), false));
            body(survey);
        });
    }

    fn comprehension(&mut self, kind: Kind, node: &Expr, clauses: &[ast::Comprehension], results: [Option<&Expr>; 2]) {
        self.visit_expr(&clauses[0].iter);
        self.within(kind, node, |survey| {
            let iterables = clauses[1..].iter().map(|clause| &clause.iter);
            let rest = clauses.iter().flat_map(|clause| clause.ifs.iter().chain([&clause.target]));
            iterables.chain(rest).chain(results.into_iter().flatten()).for_each(|expr| survey.visit_expr(expr));
        });
    }
}

impl<'a> Visitor<'a> for Survey<'_> {
    /// Annotations are never evaluated.
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => {
                self.bind(&def.name, false);
                def.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.function(def, Some(&def.parameters), |survey| survey.visit_body(&def.body));
            }
            Stmt::ClassDef(def) => {
                self.bind(&def.name, false);
                def.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                def.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
                self.within(Kind::Class, def, |survey| {
                    survey.scopes.all[survey.current].class_name = Some(def.name.to_string());
                    survey.visit_body(&def.body);
                });
            }
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                for name in names {
                    let (name, scope) = self.mention(name);
                    if stmt.is_global_stmt() { &mut scope.globals } else { &mut scope.nonlocals }.insert(name);
                }
            }
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::NumberLiteral(_) => {}
            Expr::Call(call) if let Some((name, generator)) = consumer(call) => {
                visitor::walk_expr(self, expr);
                let name = self.mention(name).0;
                self.consumed.push((self.scopes.opened_by(generator), name));
            }
            Expr::Name(name) if name.ctx.is_load() => {
                self.mention(&name.id);
                if name.id == "super" {
                    self.mention("__class__");
                }
            }
            Expr::Name(name) => self.bind(&name.id, name.ctx.is_del()),
            Expr::Named(named) if let Expr::Name(target) = &*named.target => {
                self.visit_expr(&named.value);
                self.mention(&target.id);
                let inner = self.current;
                while matches!(self.scopes[self.current].kind, Kind::Comprehension | Kind::Generator) {
                    self.current = self.scopes[self.current].parent;
                }
                self.bind(&target.id, true);
                self.current = inner;
            }
            Expr::Lambda(lambda) => {
                self.function(lambda, lambda.parameters.as_deref(), |survey| survey.visit_expr(&lambda.body))
            }
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. }) => {
                self.comprehension(Kind::Comprehension, expr, generators, [Some(elt), None]);
            }
            Expr::DictComp(dict) => self.comprehension(
                Kind::Comprehension,
                expr,
                &dict.generators,
                [dict.key.as_deref(), Some(&dict.value)],
            ),
            Expr::Generator(generator) => {
                self.comprehension(Kind::Generator, expr, &generator.generators, [Some(&generator.elt), None])
            }
            _ => {
                self.scopes.all[self.current].yields |= matches!(expr, Expr::Yield(_) | Expr::YieldFrom(_));
                visitor::walk_expr(self, expr);
            }
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.scopes.imports_all |= alias.name.as_str() == "*";
        self.bind(alias.asname.as_ref().unwrap_or(&alias.name).split('.').next().unwrap_or_default(), false);
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name, true));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        captured_by(pattern).into_iter().for_each(|name| self.bind(name, false));
        visitor::walk_pattern(self, pattern);
    }
}
