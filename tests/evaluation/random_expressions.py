"""Random nested expressions, to compare with a real engine. For more seeds than the tests draw, run

PYTHONPATH=tests python -m evaluation.random_expressions FIRST_SEED LAST_SEED
"""

import random
import re
import sys

from evaluation.answers import engine_answers, our_answer

# Each <sort> is filled with an expression that is usually of that sort. The first list of a sort has no holes.
GRAMMAR = {
    "text": (
        ['"a"', '"b-"', '""', '"1"', '"true"', '"a,b"', '"é"', "local.id", "local.string"],
        """upper(<text>) ; "p-${<text>}" ; "${<number>}${<text>}" ; join(",", <list>)
        tostring(<any>) ; jsonencode(<any>)
        format("%s-%v", <text>, <any>) ; substr(<text>, <number>, <number>) ; replace(<text>, "/a|^/", "x")
        coalesce(<text>, <any>) ; element(<list>, <number>) ; lookup(<map>, <text>, <any>) ; yamlencode(<any>)
        "%{ if <bool> }x${<text>}%{ endif }" ; "%{ for v in <list> }${v}%{ endfor }" ; (<list>)[0] ; (<map>).a""",
    ),
    "number": (
        ["0", "1", "2", "-1", "1.5", "10", "local.number"],
        """length(<list>) ; length(<any>) ; (<number> + <number>) ; (<number> * 2) ; (<number> / 4) ; (<number> % 3)
        max(<number>, <number>) ; tonumber(<text>) ; index(<list>, <any>) ; sum(<list>) ; floor(<number>)""",
    ),
    "bool": (
        ["true", "false", "local.bool"],
        """(<any> == <any>) ; (<list> == <list>) ; (<any> != null) ; (<number> < <number>) ; (<number> >= <number>)
        (<bool> && <bool>) ; (<bool> || <bool>) ; !(<bool>) ; contains(<list>, <any>) ; can(<any>) ; (<text> == <text>)
        startswith(<text>, <text>) ; alltrue([<bool>, <bool>]) ; anytrue([<bool>, <bool>])""",
    ),
    "list": (
        ["[]", '["a"]', '["b", "a", "b"]', "[2, 1]", '[1, "a"]', 'toset(["b", "a"])', "local.list", "local.tuple"],
        """[<any>] ; [<text>, <text>] ; [<any>, <any>] ; [<map>, <map>] ; tolist(<list>) ; toset(<list>) ; keys(<map>)
        concat(<list>, <list>) ; flatten([<list>, <any>]) ; distinct(<list>) ; compact(<list>) ; sort(<list>)
        reverse(<list>) ; values(<map>) ; slice(<list>, 0, <number>) ; setunion(<list>, <list>) ; split(",", <text>)
        setsubtract(<list>, <list>) ; setintersection(<list>, <list>) ; setproduct(<list>, <list>) ; (<any>)[*]
        chunklist(<list>, 2) ; coalescelist(<list>, <list>) ; formatlist("%v-%v", <list>, <any>) ; (<list>)[*].a
        [for v in <list> : v if v != <any>] ; [for k, v in <map> : [k, v]] ; coalesce(<list>, <list>)""",
    ),
    "map": (
        ["{}", '{ a = "x" }', "{ a = 1, b = 2 }", '{ a = 1, b = "y" }', "local.map", "local.object"],
        """{ a = <any> } ; { a = <text>, b = <any> } ; { (<text>) = <any> } ; tomap(<map>) ; merge(<map>, <map>)
        zipmap(<list>, <list>) ; { for v in <list> : v => v... } ; { for k, v in <map> : k => v if v != null }""",
    ),
}
CONSTRAINTS = {
    "list": ["list(string)", "list(any)", "set(any)", "set(string)", 'list(object({ a = optional(string, "d") }))'],
    "map": ["map(string)", "map(any)", "object({ a = any })", "object({ a = string, c = optional(list(any), []) })"],
}
ANY_SORT = [
    "(<bool> ? <it> : <it>)",
    "(<bool> ? <it> : <it>)",
    "(<bool> ? <it> : null)",
    "try(<it>, <it>)",
    "one([<it>])",
]


def expression(draw, sort, depth):
    if sort == "any" or draw.random() < 0.03:
        if draw.random() < 0.08:
            return "null"
        sort = draw.choice(list(GRAMMAR))
    leaves, forms = GRAMMAR[sort]
    if depth == 0 or draw.random() < 0.15:
        return draw.choice(leaves)
    form = draw.choice(ANY_SORT if draw.random() < 0.2 else re.split(r" ; |\n +", forms)).replace("<it>", f"<{sort}>")
    return re.sub(r"<(\w+)>", lambda hole: expression(draw, hole[1], depth - 1), form)


def questions(seed, count):
    draw = random.Random(seed)
    for _ in range(count):
        sort = draw.choice(list(GRAMMAR))
        text = expression(draw, sort, draw.randint(1, 3))
        if sort in CONSTRAINTS and draw.random() < 0.2:
            text = f"{draw.choice(CONSTRAINTS[sort])} ⇐ {text}"
        yield text


def disagreements(seed, count):
    """Where the engine has a value and ours is another. A configuration with an error never gets to a plan."""
    asked = list(questions(seed, count))
    for question, theirs in zip(asked, engine_answers(asked), strict=True):
        ours, is_opaque = our_answer(question)
        if theirs not in ("error", ours) and not is_opaque:
            yield f"{question}\n  engine: {theirs}\n  ours:   {ours}"


if __name__ == "__main__":
    for each in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for found in disagreements(each, 600):
            print(found)
