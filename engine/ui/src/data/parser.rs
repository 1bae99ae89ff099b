//! Reads a formula. From the loosest to the tightest: `? :`, `or`, `and`, `not`, comparisons, `+ -`, `* / %`.

use quoin_formats::internal::{
    formula::{Token, tokens},
    limits,
};
use serde_json::Value;

use super::{
    DataError, Expression,
    operators::{Function, Operator, number_value},
};

type Parsed = Result<Expression, DataError>;

struct Parser<'a> {
    /// What is left, last first, each as it was written.
    rest: Vec<(Token<'a>, &'a str)>,
}

pub(super) fn parse(source: &str) -> Parsed {
    let all = tokens(source).map(|(token, bytes)| (token, &source[bytes]));
    let mut rest: Vec<_> = all.take(limits::FORMULA_PARTS + 1).collect();
    if rest.len() > limits::FORMULA_PARTS {
        return Err(DataError::LongFormula);
    }
    rest.reverse();
    let mut parser = Parser { rest };
    let expression = parser.choice()?;
    if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator")) }
}

fn constant(value: impl Into<Value>) -> Expression {
    Expression::Constant(Box::new(value.into()))
}

impl<'a> Parser<'a> {
    fn expected(&self, wanted: &'static str) -> DataError {
        DataError::Syntax { wanted, found: self.rest.last().map(|(_, text)| (*text).to_owned()) }
    }

    /// Takes the next word or sign, if it is one of these.
    fn take(&mut self, wanted: &[&str]) -> Option<&'a str> {
        self.rest.pop_if(|(_, text)| wanted.contains(text)).map(|(_, text)| text)
    }

    fn require(&mut self, sign: &'static str) -> Result<(), DataError> {
        self.take(&[sign]).map(drop).ok_or_else(|| self.expected(sign))
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.chain(&["or", "||"], |parser| parser.chain(&["and", "&&"], Self::negation))?;
        if self.take(&["?"]).is_none() {
            return Ok(condition);
        }
        let then = self.choice()?;
        self.require(":")?;
        Ok(Expression::Choice(Box::new([condition, then, self.choice()?])))
    }

    /// Operands with some operators between them, taken from the left.
    fn chain(&mut self, signs: &[&str], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some(operator) = self.take(signs).and_then(Operator::spelled) {
            left = Expression::Binary(operator, Box::new([left, operand(self)?]));
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed {
        if self.take(&["not", "!"]).is_some() {
            return Ok(Expression::Not(Box::new(self.negation()?)));
        }
        let left = self.sum()?;
        match self.take(&["==", "!=", "<", "<=", ">", ">="]).and_then(Operator::spelled) {
            Some(operator) => Ok(Expression::Binary(operator, Box::new([left, self.sum()?]))),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&["+", "-"], |parser| parser.chain(&["*", "/", "%"], Self::value))
    }

    fn value(&mut self) -> Parsed {
        let lacking = self.expected("a value");
        let Some((token, _)) = self.rest.pop() else { return Err(lacking) };
        Ok(match token {
            Token::Number(number) => constant(number_value(number)),
            Token::Text(text) => constant(text),
            Token::Name("true") => constant(true),
            Token::Name("false") => constant(false),
            Token::Name("null") => constant(Value::Null),
            Token::Name(name) if self.take(&["("]).is_some() => {
                let values = self.values(")")?;
                Expression::Call(Function::named(name, values.len())?, values)
            }
            Token::Name(name) => Expression::named(name),
            Token::Sign("-") => {
                Expression::Binary(Operator::Subtract, Box::new([constant(0), self.value()?]))
            }
            Token::Sign("[") => Expression::List(self.values("]")?),
            Token::Sign("(") => {
                let inner = self.choice()?;
                self.require(")")?;
                inner
            }
            Token::Sign(_) | Token::Stray(_) => return Err(lacking),
        })
    }

    /// Values with commas between them, and the bracket after the last.
    fn values(&mut self, bracket: &'static str) -> Result<Box<[Expression]>, DataError> {
        let mut values = vec![self.choice()?];
        while self.take(&[","]).is_some() {
            values.push(self.choice()?);
        }
        self.require(bracket)?;
        Ok(values.into())
    }
}
