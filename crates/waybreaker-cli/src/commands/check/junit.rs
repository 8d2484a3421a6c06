//! Results as the JUnit XML that CI services show.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use waybreaker_draw::Screen;
use waybreaker_io::printable;

use super::expect::Grade;
use super::{Checked, count};

/// A level that hit a limit is an error, not a skip: nothing was shown of it.
pub fn write(out: &mut dyn Write, manifest: &str, results: &[Checked]) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let errors = count(results, Grade::Error) + count(results, Grade::Undecided);
    let [tests, failures, errors] =
        [results.len(), count(results, Grade::Fail), errors].map(|number| number.to_string());
    let name = xml_safe(manifest);
    let totals =
        [("name", name.as_str()), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite
            .write_inner_content(|xml| {
                results.iter().try_for_each(|checked| write_case(xml, checked))
            })
            .map(drop)
    })?;
    writeln!(xml.into_inner())
}

fn write_case(xml: &mut Writer<&mut dyn Write>, checked: &Checked) -> io::Result<()> {
    let (name, file) = (xml_safe(&checked.name()), xml_safe(&checked.subject.file));
    let case = xml
        .create_element("testcase")
        .with_attributes([("name", name.as_str()), ("classname", &file)]);
    let (tag, kind) = match checked.trial.grade() {
        Grade::Pass => return case.write_empty().map(drop),
        Grade::Fail => ("failure", "expectation"),
        Grade::Undecided => ("error", "limit"),
        Grade::Error => ("error", "input"),
    };
    let findings = &checked.trial.findings;
    let messages: Vec<String> = findings.iter().map(|finding| xml_safe(&finding.message)).collect();
    let pictures = findings.iter().map(|finding| checked.trial.picture(finding, Screen::default()));
    let body: String = messages
        .iter()
        .zip(pictures)
        .map(|(message, picture)| format!("{message}\n{picture}"))
        .collect();
    case.write_inner_content(|xml| {
        let element = xml
            .create_element(tag)
            .with_attributes([("type", kind), ("message", &messages.join("; "))]);
        element.write_text_content(BytesText::new(&body)).map(drop)
    })
    .map(drop)
}

/// XML 1.0 can't hold control characters or the last two of the basic plane, even escaped.
fn xml_safe(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
