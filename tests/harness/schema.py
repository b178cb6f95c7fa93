"""Checking JSON against the schemas in protocol/."""

import json

from jsonschema import Draft202012Validator, RefResolver

from harness.programs import ROOT

FOLDER = ROOT / "protocol"
SCHEMAS = {path.name: json.loads(path.read_text()) for path in FOLDER.glob("*.schema.json")}


def validator(name):
    """For the file protocol/NAME.schema.json."""
    path = FOLDER / f"{name}.schema.json"
    schema = SCHEMAS[path.name]
    return Draft202012Validator(schema, resolver=RefResolver(path.as_uri(), schema))
