//! The OpenAPI document as one page, with no script.

use html_escape::encode_safe;
use serde_json::Value;

/// A row of a table: a name, whether it is always there, and its schema.
type Row<'a> = (&'a str, bool, &'a Value);

pub fn render(document: &Value) -> String {
    let (mut contents, mut sections) = (String::new(), String::new());
    for (index, tag) in items(document, "/tags").enumerate() {
        let name = text(tag, "/name");
        contents += &format!(r##"<a href="#section-{index}">{name}</a>"##);
        sections += &format!(r#"<h2 id="section-{index}">{name}</h2>"#);
        for (path, methods) in entries(document, "/paths") {
            for (method, details) in entries(methods, "").filter(|(_, details)| text(details, "/tags/0") == name) {
                sections += &operation(document, method, path, details);
            }
        }
    }
    let types: String = entries(document, "/components/schemas")
        .map(|(name, schema)| {
            let (name, about) = (encode_safe(name), text(schema, "/description"));
            format!(r#"<section id="{name}"><h3>{name}</h3><p>{about}</p>{}</section>"#, shape(schema))
        })
        .collect();
    format!(
        include_str!("page.html"),
        about = text(document, "/info/description"),
        contents = contents,
        sections = sections,
        types = types
    )
}

fn operation(document: &Value, method: &str, path: &str, details: &Value) -> String {
    let key = entries(details, "/security/0").next().map(|(name, _)| name);
    let key =
        key.map_or("nothing".into(), |name| text(document, &format!("/components/securitySchemes/{name}/description")));
    let parameters = items(details, "/parameters")
        .filter_map(|it| Some((it.get("name")?.as_str()?, it.get("required")?.as_bool()?, it.get("schema")?)));
    let body = details.pointer("/requestBody/content/application~1json/schema").into_iter().flat_map(rows);
    let takes = table("Takes", parameters.chain(body).collect());
    let gives: String = entries(details, "/responses")
        .flat_map(|(status, reply)| entries(reply, "/content").map(move |(_, content)| (status, content)))
        .filter_map(|(status, content)| {
            let schema = content.get("schema")?;
            let named = schema.get("$ref").and_then(|to| document.pointer(to.as_str()?.trim_start_matches('#')));
            Some(table(&format!("Gives {status}"), rows(named.unwrap_or(schema))))
        })
        .collect();
    format!(
        r#"<details><summary><b class="{method}">{}</b> <code>{}</code> <span>{}</span></summary><p>{} Needs {key}.</p>{takes}{gives}</details>"#,
        method.to_uppercase(),
        encode_safe(path),
        text(details, "/summary"),
        text(details, "/description")
    )
}

fn shape(schema: &Value) -> String {
    if schema.get("properties").is_some() { table("Fields", rows(schema)) } else { format!("<p>{}</p>", kind(schema)) }
}

fn rows(schema: &Value) -> Vec<Row<'_>> {
    let is_required = |name: &str| items(schema, "/required").any(|required| required == name);
    let mut rows: Vec<Row> = entries(schema, "/properties").map(|(name, it)| (name, is_required(name), it)).collect();
    rows.sort_by_key(|(_, is_required, _)| !is_required);
    rows
}

fn table(caption: &str, rows: Vec<Row>) -> String {
    let row = |(name, is_required, schema): Row| {
        let (name, optional) = (encode_safe(name), if is_required { "" } else { " <i>optional</i>" });
        let about = text(schema, "/description");
        format!(
            r#"<tr><th scope="row"><code>{name}</code>{optional}</th><td>{} <span>{about}</span></td></tr>"#,
            kind(schema)
        )
    };
    let rows: String = rows.into_iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("<table><caption>{caption}</caption>{rows}</table>") }
}

fn kind(schema: &Value) -> String {
    let either = |pointer, show: fn(&Value) -> String| items(schema, pointer).map(show).collect::<Vec<_>>().join(" | ");
    let word = |value: &Value| encode_safe(value.as_str().unwrap_or("null")).into_owned();
    if let Some((_, name)) = schema.get("$ref").and_then(|to| to.as_str()?.rsplit_once('/')) {
        return format!(r##"<a href="#{name}">{name}</a>"##, name = encode_safe(name));
    }
    if let Some(item) = schema.get("items") {
        return format!("list of {}", kind(item));
    }
    let spellings = [
        either("/anyOf", kind),
        either("/oneOf", kind),
        either("/enum", word),
        either("/type", word),
        text(schema, "/type"),
    ];
    spellings.into_iter().find(|spelling| !spelling.is_empty()).unwrap_or_else(|| "any".into())
}

/// The text at `pointer`, escaped for HTML. Blank if there is none.
fn text(value: &Value, pointer: &str) -> String {
    encode_safe(value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()).into_owned()
}

fn items<'a>(value: &'a Value, pointer: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value.pointer(pointer).and_then(Value::as_array).into_iter().flatten()
}

fn entries<'a>(value: &'a Value, pointer: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
    value.pointer(pointer).and_then(Value::as_object).into_iter().flatten().map(|(name, it)| (name.as_str(), it))
}
