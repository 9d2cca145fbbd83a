"""The forms that random expressions take, by the kind of their value.

`<kind>` stands for an expression of that kind, and `<known kind>` for one that a replacement does not make unknown.
Within a form, every `<kind again>` repeats the last `<kind>`. Forms very seldom fail, since each kind keeps a promise:

    string    is not empty                  list     holds three strings
    number    is whole and not negative     numbers  holds three numbers
    nullable  is a string or null           map      holds strings under a, b and c
    index     is 0, 1 or 2                  set      holds at least one string
    key       is "a", "b" or "c"            object   has a name, a size and `on`
"""

from typing import NamedTuple

CONSTANTS = {
    "string": ['"80"', '"443"', '"true"', '"a"', '"same"', '"Web-01"', '"zürich 1"'],
    "number": ["0", "1", "2", "7", "80", "443"],
    "bool": ["true", "false"],
    "nullable": ["null", '"a"'],
    "list": ['["80", "443", "a"]', '["b", "a", "b"]'],
    "numbers": ["[80, 443, 7]", "[10, 9, 10]"],
    "map": ['{ a = "80", b = "true", c = "a" }'],
    "set": ['toset(["b", "a"])'],
    "object": ['{ name = "a", size = 80, on = true }'],
}

_STRINGS = r"""
element(<list>, <index>)
element(<list>, <known number> % 7)
(<list>)[<index>]
(<map>)[<key>]
(<object>).name
lookup(<map>, <key>, "none")
lookup(<map>, "z", <string>)
try((<map>).z, <string>)
try((<list>)[<known number> % 5], "none")
(<known bool> ? <string> : <string>)
(<known bool> ? <string> : <string>)
(<known bool> ? <string> : <string>)
(<known bool> ? <number> : "x")
(<bool> ? <string> : <string>)
(<nullable> != null ? <nullable again> : "none")
coalesce(<nullable>, <string>)
coalesce(<number>, "a")
coalesce("", <string>, <string>)
compact([<nullable>, "", <string>])[0]
coalescelist([], <list>)[<index>]
one([for k, v in <map> : v if k == <key>])
[for v in [<nullable>, <string>, <string>] : v if v != null][1]
{ for k, v in { a = <string>, b = <nullable>, c = <string> } : k => v if v != null }["a"]
{ for n, v in <list> : (n % 2 == 0 ? "even" : "odd") => v... }["even"][1]
join(",", <list>)
join("+", <set>)
join("-", <numbers>)
join(",", distinct(<list>))
"${<string>}-${<string>}"
"n${<number>}"
"${<number> / 8} ${<bool>}"
"${<known number> / 3}!"
"%{for x in <list>}${x};%{endfor}"
"%{if <known bool>}${<string>}%{else}no%{endif}"
tostring(<number>)
tostring(<bool>)
upper(<string>)
lower(<string>)
title(<string>)
strrev(<string>)
md5(<string>)
sha1(<string>)
sha256(<string>)
base64sha256(<string>)
base64encode(<string>)
base64decode(base64encode(<string>))
base64gzip(<string>)
urlencode(<string>)
uuidv5("dns", <string>)
substr(<string>, 0, 4)
substr("prefix-${<string>}", 0, 3)
replace(<string>, "a", "bb")
replace(<string>, "/[0-9]+/", "N")
regex("^.", "${<string>}.")
trimspace(" x${<string>} ")
trimprefix("id-${<string>}", "id-")
trimsuffix("${<string>}.x", ".x")
chomp("x${<string>}\n")
indent(2, "x\n${<string>}")
basename("a/${<string>}x")
split(":", "x${<string>}:${<string>}")[0]
format("%s/%s", <string>, <string>)
format("%05d-%5s|%t", <number>, <string>, <bool>)
format("%.2f %q %v", <number> / 7, <string>, <number>)
jsonencode(<map>)
jsonencode(<object>)
jsonencode(<set>)
yamlencode(<object>)
jsondecode(jsonencode(<map>))[<key>]
yamldecode(yamlencode(<map>))[<key>]
csvdecode("k,v\n1,${<number>}")[0].v
keys(<map>)[<index>]
sort(<set>)[0]
tolist(<set>)[0]
chunklist(<list>, 2)[1][0]
setproduct(<list>, <list>)[4][1]
matchkeys(<list>, ["a", "b", "c"], [<key>])[0]
cidrsubnet("10.0.0.0/16", 8, <number> % 256)
cidrhost("10.1.0.0/24", <number> % 200)
cidrsubnets("10.0.0.0/8", 4, 8, 4)[<index>]
cidrnetmask("10.0.0.0/${<number> % 32}")
formatdate("YYYY-MM-DD hh", timeadd("2020-01-31T00:00:00Z", "${<number> % 999}h"))
"""

_NUMBERS = r"""
(<number> + <number>)
(<number> * 3 % 11)
abs(<number> - <number>)
floor(<number> / 3)
ceil(<number> * 0.1)
pow(<number> % 5, 2)
signum(<number>)
min(<number>, <number>)
max(<numbers>...)
sum(<numbers>)
(<numbers>)[<index>]
(<object>).size
(<known bool> ? <number> : <number>)
("1" + <number>)
tonumber("${<number>}0")
parseint(substr(md5(<string>), 0, 2), 16)
length(<string>)
length(<list>)
length(<map>)
length(<set>)
length(regexall("[a-f]", <string>))
length(compact([<nullable>, <string>]))
length(setintersection(<set>, <set>))
length(setsubtract(<set>, <set>))
length(range(<number> % 4))
try(index(<list>, <known string>), 3)
"""

_BOOLS = r"""
(<string> == <string>)
(<string> != "")
(<number> == <string>)
(<number> > <number>)
(<number> <= 80)
(<number> % 2 == 0)
(<index> == 1)
(<nullable> == null)
(<list> == <list>)
(<set> == <set>)
((<map>)[<key>] == "true")
((<list>)[0] == "80")
(length(<string>) > 0)
(<bool> && <bool>)
(<bool> || <bool>)
(!<bool>)
(<object>).on
contains(<list>, "80")
contains(<list>, <string>)
contains(<numbers>, <number>)
contains(<set>, "443")
contains(keys(<map>), <string>)
alltrue([<bool>, <bool>])
anytrue([for v in <list> : v == "a"])
startswith("id-${<string>}", "id")
endswith(<string>, "0")
strcontains(<string>, "a")
can(regex("^[0-9]+$", <string>))
can(tonumber(<string>))
can((<map>)[<string>])
tobool(tostring(<bool>))
"""

_LISTS = r"""
[<string>, <string>, <string>]
tolist([<number>, "x${<string>}", <bool>])
tolist(<list>)
reverse(<list>)
sort(<list>)
sort(<numbers>)
values(<map>)
compact(<list>)
slice(concat(<list>, <list>), 1, 4)
[for x in <list> : "${x}!"]
[for x in <list> : x if x != null]
[for n in range(3) : element(<list>, n + 1)]
[for n, x in flatten([<list>, [<list>]]) : x if n % 2 == 0]
[<object>, <object>, <object>][*].name
formatlist("h-%s", <list>)
formatlist("%s:%d", <list>, <numbers>)
(<known bool> ? <list> : <list>)
"""

_NUMBER_LISTS = """
[<number>, <number>, <number>]
[for x in <list> : length(x)]
[for n in <numbers> : n + 1]
reverse(<numbers>)
"""

_MAPS = """
{ a = <string>, b = <string>, c = <string> }
tomap({ a = <number>, b = <bool>, c = "x${<string>}" })
zipmap(["a", "b", "c"], <list>)
merge(<map>, { b = <string> })
merge(<map>, null, <map>)
{ for k, v in <map> : k => lower(v) }
{ for k, v in merge(<map>, { d = null }) : k => v if v != null }
(<known bool> ? <map> : <map>)
"""

_SETS = """
toset(<list>)
toset([<number>, "x${<string>}"])
toset(keys(<map>))
toset(keys(transpose({ p = <list>, q = [<string>] })))
setunion(<set>, <set>)
toset([for x in <set> : upper(x)])
"""

_OBJECTS = """
{ name = <string>, size = <number>, on = <bool> }
merge(<object>, { name = <string> })
(<known bool> ? <object> : <object>)
[<object>, <object>][<index> % 2]
"""

_NULLABLES = """
<string>
(<known bool> ? <string> : null)
lookup(<map>, "z", null)
try((<map>)[<known string>], null)
one([for v in [<string>] : v if <known bool>])
"""

FORMS = {
    kind: text.strip().splitlines()
    for kind, text in {
        "string": _STRINGS,
        "number": _NUMBERS,
        "bool": _BOOLS,
        "list": _LISTS,
        "numbers": _NUMBER_LISTS,
        "map": _MAPS,
        "set": _SETS,
        "object": _OBJECTS,
        "nullable": _NULLABLES,
    }.items()
}


class VariableForm(NamedTuple):
    """A variable, most often one whose type converts what it is given."""

    settings: str
    given: list[str]  # forms that call no function, so that a variable file can hold them
    kind: str
    read: str = ""  # what follows `var.NAME` to give a value of that kind


VARIABLES = [
    VariableForm("type = list(string)", ["<numbers>", "[<number>, <bool>, <string>]", "<list>"], "list"),
    VariableForm("type = list(number)", ['["80", <number>, "007"]'], "numbers"),
    VariableForm("type = list(any)", ['[<number>, "a", <bool>]'], "list"),
    VariableForm("type = map(string)", ["{ a = <number>, b = <bool>, c = <string> }", "<map>"], "map"),
    VariableForm("type = set(string)", ["<numbers>", "<list>"], "set"),
    VariableForm("type = string", ["<number>", "<bool>", "<string>"], "string"),
    VariableForm("type = number", ['"443"', "<number>"], "number"),
    VariableForm("type = bool", ['"true"', '"false"', "<bool>"], "bool"),
    VariableForm("type = any", ["<object>"], "object"),
    VariableForm('type = string\ndefault = "80"\nnullable = false', ["null", "<nullable>"], "string"),
    VariableForm('type = string\ndefault = "80"', ["null", "<nullable>"], "nullable"),
    VariableForm(
        "type = object({ name = optional(string, 80), size = optional(number, 2), on = optional(bool, true) })",
        ["{}", "{ name = <nullable> }", '{ name = <number>, size = "7", extra = <string> }', "<object>"],
        "object",
    ),
    VariableForm(
        "type = map(object({ name = string, note = optional(string) }))",
        ["{ a = { name = <string> }, b = { name = <string>, note = <number> } }"],
        "nullable",
        '["b"].note',
    ),
    VariableForm(
        'type = list(object({ name = optional(string, "a"), size = optional(number) }))',
        ["[{ name = <string> }, {}, { name = <number>, size = <number> }]"],
        "list",
        "[*].name",
    ),
]
