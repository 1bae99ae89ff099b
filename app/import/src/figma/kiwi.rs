//! Kiwi, the binary encoding of Figma's files. Each file brings its schema, so fields are found by name.
//!
//! A message is checked once from end to end, and then read where it lies. So it takes no more memory than its bytes.

/// Levels of records inside one another.
const DEEPEST: usize = 100;
/// A sound message has about one value for each byte. A schema of empty structs could give it any number.
const VALUES_FOR_A_BYTE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Type {
    Bool,
    Byte,
    Int,
    Uint,
    Float,
    String,
    /// The definition of this index.
    Defined(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Enum,
    /// Every field, in order.
    Struct,
    /// Any fields, each after its number, and then a 0.
    Message,
}

struct Field {
    name: String,
    number: u64,
    kind: Type,
    is_list: bool,
}

struct Definition {
    name: String,
    form: Form,
    /// Those of an enum or a message are sorted by number.
    fields: Vec<Field>,
}

impl Definition {
    fn numbered(&self, number: u64) -> Option<&Field> {
        self.fields.get(self.fields.binary_search_by_key(&number, |field| field.number).ok()?)
    }
}

pub struct Schema(Vec<Definition>);

type Read<T> = Result<T, &'static str>;

const ENDS_EARLY: &str = "it ends too early";

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Read<&'a [u8]> {
    bytes.split_off(..count).ok_or(ENDS_EARLY)
}

fn unsigned(bytes: &mut &[u8]) -> Read<u64> {
    let mut number = 0;
    for shift in (0..56).step_by(7) {
        let byte = take(bytes, 1)?[0];
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    // The ninth byte has all its eight bits.
    Ok(number | u64::from(take(bytes, 1)?[0]) << 56)
}

fn signed(bytes: &mut &[u8]) -> Read<i64> {
    unsigned(bytes).map(|number| (number >> 1) as i64 ^ -((number & 1) as i64))
}

/// Its exponent comes first, so that zero takes one byte.
fn float(bytes: &mut &[u8]) -> Read<f32> {
    match *take(bytes, if bytes.first() == Some(&0) { 1 } else { 4 })? {
        [a, b, c, d] => Ok(f32::from_bits(u32::from_le_bytes([a, b, c, d]).rotate_left(23))),
        _ => Ok(0.0),
    }
}

fn string<'a>(bytes: &mut &'a [u8]) -> Read<&'a [u8]> {
    let length = bytes.iter().position(|byte| *byte == 0).ok_or(ENDS_EARLY)?;
    Ok(&take(bytes, length + 1)?[..length])
}

impl Schema {
    pub fn read(mut bytes: &[u8]) -> Read<Self> {
        let bytes = &mut bytes;
        let name = |bytes: &mut &[u8]| string(bytes).map(|name| String::from_utf8_lossy(name).into_owned());
        let count = unsigned(bytes)?;
        let mut definitions = Vec::new();
        for _ in 0..count {
            let own_name = name(bytes)?;
            let form = [Form::Enum, Form::Struct, Form::Message].get(usize::from(take(bytes, 1)?[0]));
            let form = *form.ok_or("a definition is of no known kind")?;
            let mut fields = Vec::new();
            for _ in 0..unsigned(bytes)? {
                let name = name(bytes)?;
                let kind = match signed(bytes)? {
                    -1 => Type::Bool,
                    -2 => Type::Byte,
                    -3 | -7 => Type::Int,
                    -4 | -8 => Type::Uint,
                    -5 => Type::Float,
                    -6 => Type::String,
                    index if u64::try_from(index).is_ok_and(|index| index < count) => {
                        Type::Defined(index as usize)
                    }
                    _ => return Err("a field is of no known type"),
                };
                let is_list = take(bytes, 1)?[0] & 1 == 1;
                fields.push(Field { name, kind, is_list, number: unsigned(bytes)? });
            }
            if form != Form::Struct {
                fields.sort_by_key(|field| field.number);
            }
            definitions.push(Definition { name: own_name, form, fields });
        }
        Ok(Self(definitions))
    }

    /// Checks a value of the definition that has this name. An error comes with its offset.
    pub fn decode<'a>(&'a self, name: &str, bytes: &'a [u8]) -> Result<Value<'a>, (usize, &'static str)> {
        let index = self
            .0
            .iter()
            .position(|definition| definition.name == name)
            .ok_or((0, "its schema has no message"))?;
        let mut walk = Walk { schema: self, bytes, budget: VALUES_FOR_A_BYTE * bytes.len() + 1 };
        walk.skip(Type::Defined(index), false, 0).map_err(|cause| (bytes.len() - walk.bytes.len(), cause))?;
        Ok(Value { schema: self, kind: Some(Type::Defined(index)), is_list: false, bytes })
    }
}

struct Walk<'a> {
    schema: &'a Schema,
    bytes: &'a [u8],
    budget: usize,
}

impl<'a> Walk<'a> {
    fn skip(&mut self, kind: Type, is_list: bool, depth: usize) -> Read<()> {
        self.budget = self.budget.checked_sub(1).ok_or("it has far more values than bytes")?;
        let bytes = &mut self.bytes;
        match kind {
            Type::Byte if is_list => {
                let count = usize::try_from(unsigned(bytes)?).or(Err(ENDS_EARLY))?;
                take(bytes, count).map(drop)
            }
            _ if is_list => (0..unsigned(bytes)?).try_for_each(|_| self.skip(kind, false, depth)),
            Type::Bool | Type::Byte => take(bytes, 1).map(drop),
            Type::Int | Type::Uint => unsigned(bytes).map(drop),
            Type::Float => float(bytes).map(drop),
            Type::String => string(bytes).map(drop),
            Type::Defined(index) if self.schema.0[index].form == Form::Enum => unsigned(bytes).map(drop),
            Type::Defined(_) if depth == DEEPEST => {
                Err("its records nest more than 100 deep, which is the limit")
            }
            Type::Defined(index) => {
                let mut seen = 0;
                while let Some(field) = self.next_field(&self.schema.0[index], seen)? {
                    self.skip(field.kind, field.is_list, depth + 1)?;
                    seen += 1;
                }
                Ok(())
            }
        }
    }

    /// The field of a record whose value comes next, after `seen` others.
    fn next_field(&mut self, record: &'a Definition, seen: usize) -> Read<Option<&'a Field>> {
        if record.form == Form::Struct {
            return Ok(record.fields.get(seen));
        }
        match unsigned(&mut self.bytes)? {
            0 => Ok(None),
            number => record.numbered(number).map(Some).ok_or("it has a field that its schema lacks"),
        }
    }
}

/// A value in a message that has been checked. Asking for what it does not have gives [`Value::ABSENT`], or nothing.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    schema: &'a Schema,
    kind: Option<Type>,
    is_list: bool,
    /// From its start to the end of the message.
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    pub const ABSENT: Self = {
        static NO_SCHEMA: Schema = Schema(Vec::new());
        Self { schema: &NO_SCHEMA, kind: None, is_list: false, bytes: &[] }
    };

    pub fn is_present(self) -> bool {
        self.kind.is_some()
    }

    /// Itself if it is present, or else the other.
    pub fn or(self, other: Self) -> Self {
        if self.is_present() { self } else { other }
    }

    fn single(self) -> Option<Type> {
        if self.is_list { None } else { self.kind }
    }

    fn definition(self) -> Option<&'a Definition> {
        if let Type::Defined(index) = self.single()? { self.schema.0.get(index) } else { None }
    }

    /// The bytes that follow it.
    fn rest(self) -> Option<&'a [u8]> {
        let mut walk = Walk { schema: self.schema, bytes: self.bytes, budget: usize::MAX };
        walk.skip(self.kind?, self.is_list, 0).ok().map(|()| walk.bytes)
    }

    /// A record's fields, with their names.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> {
        let record = self.definition().filter(|definition| definition.form != Form::Enum);
        let (mut last, mut seen) = (None::<Self>, 0);
        std::iter::from_fn(move || {
            let bytes = last.map_or(Some(self.bytes), Self::rest)?;
            let mut walk = Walk { schema: self.schema, bytes, budget: 0 };
            let field = walk.next_field(record?, seen).ok()??;
            seen += 1;
            last = Some(Self { kind: Some(field.kind), is_list: field.is_list, bytes: walk.bytes, ..self });
            Some((field.name.as_str(), last?))
        })
    }

    /// The field at a path such as `parentIndex.guid`.
    pub fn get(self, path: &str) -> Self {
        let field =
            |record: Self, name: &str| record.fields().find(|(own, _)| *own == name).map(|(_, value)| value);
        path.split('.').try_fold(self, field).unwrap_or(Self::ABSENT)
    }

    /// A list's items.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut bytes = self.bytes;
        let count = if self.is_list { unsigned(&mut bytes).unwrap_or(0) } else { 0 };
        let mut last = None::<Self>;
        (0..count).map_while(move |_| {
            last = Some(Self { is_list: false, bytes: last.map_or(Some(bytes), Self::rest)?, ..self });
            last
        })
    }

    /// A list of bytes.
    pub fn bytes(self) -> &'a [u8] {
        let mut bytes = if self.is_list && self.kind == Some(Type::Byte) { self.bytes } else { &[] };
        unsigned(&mut bytes).and_then(|count| take(&mut bytes, count as usize)).unwrap_or_default()
    }

    pub fn whole(mut self) -> Option<u32> {
        match self.single()? {
            Type::Uint => unsigned(&mut self.bytes).ok()?.try_into().ok(),
            Type::Int => signed(&mut self.bytes).ok()?.try_into().ok(),
            _ => None,
        }
    }

    /// A number that is finite.
    pub fn number(mut self) -> Option<f32> {
        match self.single()? {
            Type::Float => float(&mut self.bytes).ok().filter(|number| number.is_finite()),
            _ => self.whole().map(|number| number as f32),
        }
    }

    pub fn switch(self) -> Option<bool> {
        (self.single()? == Type::Bool).then(|| self.bytes.first() != Some(&0))
    }

    /// A string, or the name of an enum's value. Anything else gives an empty one.
    pub fn text(mut self) -> &'a str {
        let text = match self.definition() {
            Some(definition) if definition.form == Form::Enum => unsigned(&mut self.bytes)
                .ok()
                .and_then(|number| definition.numbered(number))
                .map(|field| field.name.as_str()),
            _ if self.single() == Some(Type::String) => {
                string(&mut self.bytes).ok().and_then(|text| str::from_utf8(text).ok())
            }
            _ => None,
        };
        text.unwrap_or_default()
    }

    /// The first numbers of a struct such as a colour or a matrix.
    pub fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        let mut fields = self.fields();
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = fields.next()?.1.number()?;
        }
        Some(numbers)
    }
}
