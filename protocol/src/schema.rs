//! The JSON Schema of the protocol, made from its types.

use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use crate::{Command, Error, Id, Request};

/// A schema that every line of the protocol satisfies. For each command, `$defs` also has `request.NAME`,
/// `result.NAME` and `info.NAME`, since a reply does not say which command it answers.
pub fn schema() -> Value {
    let mut builder = Builder { generator: SchemaSettings::draft2020_12().into_generator(), definitions: Map::new() };
    Request::describe(&mut builder);
    let Builder { mut generator, mut definitions } = builder;
    let any = |kind: &str| -> Value {
        let references = Request::NAMES.iter().map(|name| json!({ "$ref": format!("#/$defs/{kind}.{name}") }));
        json!({ "anyOf": references.collect::<Value>() })
    };
    let reply = json!({
        "type": "object",
        "properties": {
            "id": generator.subschema_for::<Option<Id>>(),
            "info": any("info"),
            "result": any("result"),
            "error": generator.subschema_for::<Error>(),
        },
        "required": ["id"],
        "oneOf": [{ "required": ["info"] }, { "required": ["result"] }, { "required": ["error"] }],
    });
    definitions.extend([("request".to_owned(), any("request")), ("reply".to_owned(), reply)]);
    definitions.extend(generator.take_definitions(true));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("A line of the Spielwerk protocol, version {}", crate::VERSION),
        "anyOf": [{ "$ref": "#/$defs/request" }, { "$ref": "#/$defs/reply" }],
        "$defs": definitions,
    })
}

pub(crate) struct Builder {
    generator: SchemaGenerator,
    definitions: Map<String, Value>,
}

impl Builder {
    pub(crate) fn add<C: Command>(&mut self) {
        let mut request = C::json_schema(&mut self.generator).to_value();
        request["properties"]["id"] = self.generator.subschema_for::<Option<Id>>().to_value();
        request["properties"]["cmd"] = json!({ "const": C::NAME });
        let required = request["required"].as_array().into_iter().flatten().cloned().chain([json!("cmd")]).collect();
        request["required"] = required;
        let (result, info) = (self.generator.subschema_for::<C::Reply>(), self.generator.subschema_for::<C::Info>());
        for (kind, schema) in [("request", request), ("result", result.to_value()), ("info", info.to_value())] {
            self.definitions.insert(format!("{kind}.{}", C::NAME), schema);
        }
    }
}
