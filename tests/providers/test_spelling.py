"""Two spellings of what a provider may store as one value."""

import pytest

from tftriage.providers.spelling import spelling_difference


@pytest.mark.parametrize(
    ("old", "new", "way"),
    [
        ('{"a": 1, "b": 2}', '{"b":2,"a":1}', "JSON form"),
        ('{"a": 1, "b": []}', '{"a":1}', "JSON form, order or defaults"),
        ('{"Action": ["s3:Get"]}', '{"Action": "s3:Get"}', "JSON form, order or defaults"),
        ("a: 1\nb: [2]\n", "b:\n  - 2\na: 1\n", "YAML form"),
        ("a\r\nb", "a\nb", "line endings"),
        ("RG-Hub", "rg-hub", "case"),
        (["a", "b"], ["b", "a"], "order"),
        ("projects/p/global/networks/default", "default", "a short name against a link"),
        (None, [], "null against empty"),
        ('{"a": 1}', '{"a": 2}', None),
        ("app", "app.v2.1", None),
        ("logs/app", "app", None),
        ("x: 1\n", "x: 2\n", None),
        (True, None, None),
        (["a"], ["a", "a"], None),
    ],
)
def test_spellings(old, new, way):
    assert spelling_difference(old, new) == way
