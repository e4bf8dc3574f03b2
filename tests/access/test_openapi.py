import json

from jsonschema_rs import Draft202012Validator

from app.api.app import create_app
from app.api.openapi import EXAMPLES


def test_operation_ids_are_stable_and_their_examples_fit_their_schemas():
    spec = create_app().openapi()
    operations = [operation for methods in spec["paths"].values() for operation in methods.values()]
    ids = [operation["operationId"] for operation in operations]
    recorded = json.loads(EXAMPLES.read_bytes())
    assert len(set(ids)) == len(ids)
    assert set(recorded) <= set(ids)

    checked = 0
    for operation in operations:
        for body in (operation.get("requestBody", {}), *operation["responses"].values()):
            media = body.get("content", {}).get("application/json", {})
            if "example" in media:
                schema = media["schema"] | {"components": spec["components"]}
                Draft202012Validator(schema).validate(media["example"])
                checked += 1
    assert checked == sum(map(len, recorded.values())) > 20
