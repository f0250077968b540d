//! OpenAPI demands a description of every response. One that its handler does not give is made from
//! the handler's summary and the type of the body. Any route may also answer with an error.

use utoipa::openapi::{Content, OpenApi, Ref, RefOr, Response, ResponseBuilder};

pub(super) fn describe(document: &mut OpenApi) {
    let error = Content::new(Some(Ref::from_schema_name("ErrorBody")));
    let error = ResponseBuilder::new()
        .description("An error")
        .content("application/json", error)
        .build();
    for path in document.paths.paths.values_mut() {
        let operations = [
            &mut path.get,
            &mut path.post,
            &mut path.patch,
            &mut path.put,
            &mut path.delete,
        ];
        for operation in operations.into_iter().flatten() {
            let summary = operation.summary.as_deref().unwrap_or_default();
            let responses = &mut operation.responses.responses;
            responses.insert("default".to_owned(), error.clone().into());
            for response in responses.values_mut() {
                if let RefOr::T(response) = response
                    && response.description.is_empty()
                {
                    response.description = description(summary, body_type(response));
                }
            }
        }
    }
}

fn description(summary: &str, body_type: Option<&str>) -> String {
    let first_sentence = summary.split(". ").next().unwrap_or(summary);
    let (verb, what) = first_sentence.split_once(' ').unwrap_or_default();
    let what = what.trim_end_matches('.');
    match (verb, body_type) {
        (_, None) => "Success.".to_owned(),
        (_, Some("Done")) => "Success, as an empty object.".to_owned(),
        ("Lists", Some(name)) if name.starts_with("List_") => {
            let item = name.trim_start_matches("List_");
            format!("One page of {what}. Its items are of the type `{item}`.")
        }
        (_, Some(name)) => format!("Success, with a body of the type `{name}`."),
    }
}

fn body_type(response: &Response) -> Option<&str> {
    let RefOr::T(content) = response.content.get("application/json")? else {
        return None;
    };
    match content.schema.as_ref()? {
        RefOr::Ref(reference) => reference.ref_location.rsplit('/').next(),
        RefOr::T(_) => None,
    }
}
