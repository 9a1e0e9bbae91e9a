"""Assertions of Discord's request limits, and of its OpenAPI schema if DISCORD_OPENAPI is set."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator


def assert_valid_request(method, path, body):
    if body is None:
        return
    message = body.get("data", body) if isinstance(body, dict) else {}
    if "content" in message:
        assert 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000
        assert message["allowed_mentions"]["parse"] == []
        assert len(str(message.get("nonce", ""))) <= 25
        assert all(len(file.get("description") or "") <= 1024 for file in message.get("attachments", ()))
        custom_ids = [control["custom_id"] for row in message.get("components", ()) for control in row["components"]]
        assert len(custom_ids) == len(set(custom_ids))
        assert all(len(custom_id) <= 100 for custom_id in custom_ids)
    if validator := _get_validator(method, re.sub(r"\d+", "1", path)):
        validator.validate(body)


@cache
def _load_api_description():
    if not (file := os.environ.get("DISCORD_OPENAPI")):
        return None
    api = json.loads(Path(file).read_bytes())
    api["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return api


@cache
def _get_validator(method, path):
    if not (api := _load_api_description()):
        return None
    matching_routes = [route for route in api["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path)]
    operation = api["paths"][min(matching_routes, key=lambda route: route.count("{"))][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": api["components"]})
