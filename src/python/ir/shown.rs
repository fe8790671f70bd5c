//! The intermediate form as text, for people who work on the compiler.
//!
//! ```text
//! function 0
//!   0:  b'1 = WholeInput()
//!       if b'1 == 0 then 2 else 1
//! ```

use std::fmt::{self, Formatter};

use super::{Action, Binary, Exit, Expr, Kind, Program, Relation, Var};

impl fmt::Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, function) in self.functions.iter().enumerate().filter(|(_, function)| !function.blocks.is_empty())
        {
            writeln!(f, "function {number} {}({})", function.name, self.spell_vars(&function.parameters))?;
            for (number, block) in function.blocks.iter().enumerate() {
                let actions = block.statements.iter().map(|statement| self.spell_action(&statement.action));
                let lines: Vec<String> = actions.chain([self.spell_exit(&block.exit)]).collect();
                writeln!(f, "{number:4}: {}", lines.join("\n      "))?;
            }
        }
        Ok(())
    }
}

impl Program {
    fn spell_vars(&self, vars: &[Var]) -> String {
        let spell = |var: &Var| format!("{}'{}", self.variables[var.0].name, var.0);
        vars.iter().map(spell).collect::<Vec<_>>().join(", ")
    }

    fn spell_all(&self, exprs: &[Expr]) -> String {
        exprs.iter().map(|expr| self.spell(expr)).collect::<Vec<_>>().join(", ")
    }

    fn spell(&self, expr: &Expr) -> String {
        match expr {
            Expr::Constant(list) if list.kind == Kind::List => {
                format!("{}#{}", self.lists.get(list.value as usize).map_or("", |list| &list.name), list.value)
            }
            Expr::Constant(constant) => constant.value.to_string(),
            Expr::Var(var) => self.spell_vars(&[*var]),
            Expr::Unary(operation, operand) => format!("{operation:?}({})", self.spell(operand)),
            Expr::Item(list, index) => format!("{}[{}]", self.spell(list), self.spell(index)),
            Expr::Binary(operation, a, b) => {
                let sign = match operation {
                    Binary::Add => "+",
                    Binary::Subtract => "-",
                    Binary::Multiply => "*",
                    Binary::Divide => "/",
                    Binary::FloorDivide => "//",
                    Binary::Modulo => "%",
                };
                format!("({} {sign} {})", self.spell(a), self.spell(b))
            }
        }
    }

    fn spell_action(&self, action: &Action) -> String {
        let work = match action {
            Action::Assign(_, value) => self.spell(value),
            Action::Store { value, list, index } => {
                format!("{}[{}] = {}", self.spell(list), self.spell(index), self.spell(value))
            }
            Action::Reset(list) => format!("reset {}", self.spell(&Expr::list(*list))),
            Action::Call { function, arguments, .. } => {
                format!("call {function} {}({})", self.functions[*function].name, self.spell_all(arguments))
            }
            Action::Stop { kind, shown, .. } => format!("{kind:?}({})", self.spell_all(shown)),
        };
        if action.results().is_empty() { work } else { format!("{} = {work}", self.spell_vars(action.results())) }
    }

    fn spell_exit(&self, exit: &Exit) -> String {
        match exit {
            Exit::Jump(to) => format!("jump {to}"),
            Exit::Branch { left, relation, right, yes, no } => {
                let sign = if *relation == Relation::Equal { "==" } else { "<" };
                format!("if {} {sign} {} then {yes} else {no}", self.spell(left), self.spell(right))
            }
            Exit::Countdown { counter, again, done } => {
                format!("count {} down to {again} else {done}", self.spell_vars(&[*counter]))
            }
            Exit::Return(values) => format!("return {}", self.spell_all(values)),
            Exit::Fail(why) => format!("fail: {why}"),
            Exit::End => "end".to_owned(),
        }
    }
}
