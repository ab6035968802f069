import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.support.shop import BOTS, DEMO, ROOT
from xiaoer.tooling.compiler.schemas import schemas
from xiaoer.tooling.compiler.yaml_files import YamlFile

PUBLISHED = {path.stem: json.loads(path.read_bytes()) for path in (ROOT / "docs/schema").glob("*.json")}
FILES = {"bot": "bot.yaml", "flow": "flows/*.yaml", "intents": "knowledge/intents.yaml", "tests": "tests/*.yaml"}
SHIPPED = [DEMO, ROOT / "layers/engine/xiaoer/tooling/starters/plain", *BOTS.iterdir()]


def test_the_published_schemas_are_current():
    assert schemas() == PUBLISHED, "Run `xiaoer schema docs/schema`."


@pytest.mark.parametrize("name", FILES)
def test_a_schema_accepts_the_bots_that_ship(name):
    Draft202012Validator.check_schema(PUBLISHED[name])
    paths = [path for folder in SHIPPED for path in folder.glob(FILES[name])]
    assert paths
    for path in paths:
        Draft202012Validator(PUBLISHED[name]).validate(YamlFile.read(path).data)


@pytest.mark.parametrize(
    ("name", "text", "is_valid"),
    [
        ("flow", "{slots: {尺码: }, steps: [{collect: 尺码, ask: a, choices: [S, 38, {en: Big, zh: 大}]}]}", True),
        ("flow", "steps: [{say: 5, buttons: [a, {title: b}]}, {if: true, then: []}]", True),
        ("flow", "steps: [{collect: a, ask: a, validate: {if: a, say: b}}]", True),
        ("flow", "steps: [sai: a]", False),
        ("flow", "steps: [{action: a, wiht: {}}]", False),
        ("flow", "{slots: {a: {type: txt}}, steps: [say: a]}", False),
        ("bot", "{name: a, session_timeout: 2h, channels: {a: {type: my_own, colour: red}}}", True),
        ("bot", "{name: a, session_timeout: soon}", False),
        ("bot", "{name: a, channels: {a: {type: webhook, url: b, secret: c, secert: c}}}", False),
        ("intents", "a: {awnser: b}", False),
        ("tests", "- {name: a, turns: [{user: a, fail: b, calls: [b, {c: {d: 1}}], says: 19.90}]}", True),
        ("tests", "- {name: a, turns: [{user: a, sasy: b}]}", False),
    ],
)
def test_a_schema_takes_short_forms_and_marks_mistakes(name, text, is_valid):
    assert Draft202012Validator(PUBLISHED[name]).is_valid(yaml.safe_load(text)) == is_valid
