//! A generator is two functions. One makes its object. The other runs on from where the object says, and at a `yield`
//! stores the variables that are still needed in the object.

use ruff_python_ast as ast;

use super::library::LIBRARY;
use super::state::{Body, Code, IN_LIBRARY, Lowering};
use crate::python::flow::Liveness;
use crate::python::ir::{Action, Block, Exit, Expr, Function, Relation, Var};

/// The state of a generator that is running, or has finished.
const NOWHERE: i64 = -1;

impl<'a> Lowering<'a> {
    pub fn generator_expression(&mut self, generator: &'a ast::ExprGenerator) -> Expr {
        let iterator = self.iterator(&generator.generators[0].iter);
        let (code, cells) = self.inner_code(Code::new("<genexpr>", None, Body::Generator(generator), generator.range));
        let function = self.function_of(code);
        self.call_function(function, [iterator].into_iter().chain(cells).collect(), true)
    }

    /// For now this only ends the block, so that it can be seen what is needed afterwards.
    pub fn yield_value(&mut self, item: Expr) {
        if self.is_reached() {
            let (item, rest) = (self.copy(item), self.block());
            self.out.yields.push((self.current(), item));
            self.enter(rest);
        }
    }

    /// `maker` is the function that calls of it go to.
    pub fn keep_generator(&mut self, maker: usize, mut body: Function, arguments: &[Var]) {
        let live = Liveness::of(&body, &self.program.variables).entries;
        let (object, state, yields) = (self.temporary(), self.temporary(), std::mem::take(&mut self.out.yields));
        let fields = LIBRARY.classes[LIBRARY.class("Generator")].fields;
        let mut ways = vec![(0, arguments.to_vec())];
        let written_order = std::mem::take(&mut self.out.order);
        self.out.blocks = std::mem::take(&mut body.blocks);
        for (block, item) in yields {
            let Block { exit: Exit::Jump(rest), origin, .. } = self.out.blocks[block] else {
                unreachable!("it yields")
            };
            (self.out.order, self.out.assigned, self.out.origin) = (vec![block], Some(Default::default()), origin);
            for (position, &var) in live[rest].vars().iter().enumerate() {
                self.set_word(Expr::Var(object), fields + position, Expr::Var(var));
            }
            self.set_field(Expr::Var(object), "state", Expr::int(ways.len() as i64));
            self.leave(Exit::Return(vec![item]));
            ways.push((rest, live[rest].vars().to_vec()));
        }

        let entry = self.block();
        (self.out.order, self.out.assigned, self.out.origin) = (vec![entry], Some(Default::default()), IN_LIBRARY);
        self.emit(Action::Assign(state, Self::field(Expr::Var(object), "state")));
        self.set_field(Expr::Var(object), "state", Expr::int(NOWHERE));
        for (number, (rest, vars)) in ways.iter().enumerate().rev() {
            let (here, other) = (self.block(), self.block());
            self.fork(Expr::Var(state), Relation::Equal, Expr::int(number as i64), [here, other]);
            self.enter(here);
            for (position, &var) in vars.iter().enumerate() {
                self.emit(Action::Assign(var, Self::word(Expr::Var(object), fields + position)));
            }
            self.jump(*rest);
            self.enter(other);
        }
        let missing = self.missing();
        self.leave(Exit::Return(vec![missing]));
        self.out.order.extend(written_order);
        let (resumer, blocks) = (self.new_function(), std::mem::take(&mut self.out.blocks));
        self.keep_function(resumer, Function { parameters: vec![object], blocks, ..body });
        self.resumers.push(resumer);

        let room = ways.iter().map(|(_, vars)| vars.len()).max().unwrap_or(0);
        self.write_function(maker, arguments.len(), |this, arguments| {
            let mut words = vec![Expr::int(this.resumers.len() as i64 - 1), Expr::int(0)];
            words.extend(arguments);
            words.resize(fields + room, Expr::int(0));
            let generator = this.construct(LIBRARY.class("Generator"), words);
            this.leave(Exit::Return(vec![generator]));
        });
        self.program.functions[maker].name = format!("new {}", self.program.functions[resumer].name);
    }
}
