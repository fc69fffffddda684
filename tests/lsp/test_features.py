from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest


def span(found):
    start, end = found["range"]["start"], found["range"]["end"]
    return start["line"], start["character"], end["character"]


def applied(text, edits):
    """For texts of ASCII."""
    starts = [0]
    for line in text.split("\n"):
        starts.append(starts[-1] + len(line) + 1)

    def offset(position):
        return starts[position["line"]] + position["character"]

    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        text = (
            text[: offset(edit["range"]["start"])]
            + edit["newText"]
            + text[offset(edit["range"]["end"]) :]
        )
    return text


def test_diagnostics_count_utf16_units(editor):
    (found,) = editor.diagnostics('let a = 1\r\nimport "🌋.noise" as m let b = simplx()\r\n')[1:]
    assert span(found) == (1, 31, 37)
    assert found["severity"] == 1
    assert "did you mean 'simplex'" in found["message"]
    assert editor.diagnostics("let only_a_module = 1") == []
    assert editor.diagnostics("param unused = 1\nx")[0]["severity"] == 2


def test_an_importer_follows_the_unsaved_text_of_its_import(editor):
    parts = editor.write("lib/parts.noise", "let dunes = 1")
    assert editor.diagnostics('# Top.\nimport "lib/parts.noise"\nparts.dunes') == []
    editor.client.open(parts, "\nlet dunes = oops")
    (found,) = editor.client.diagnostics(editor.uri)
    assert span(found) == (1, 0, 24)
    assert found["message"].startswith("parts.noise:2: unknown name 'oops'")
    assert found["relatedInformation"][0]["location"]["uri"] == parts
    editor.client.notify("textDocument/didClose", {"textDocument": {"uri": parts}})
    assert editor.client.diagnostics(editor.uri) == []


def test_imports_stay_within_the_workspace(editor):
    editor.write("../outside.noise", "let a = 1")
    assert (
        "outside the import folders"
        in editor.diagnostics('import "../outside.noise"')[0]["message"]
    )
    editor.uri = "untitled:Untitled-1"
    assert "save the script first" in editor.diagnostics('import "a.noise"')[0]["message"]


def completions(editor, marked):
    items = sorted(editor.ask("completion", marked), key=lambda item: item["sortText"])
    return {item["label"]: item["textEdit"]["newText"] for item in items}


def test_completion(editor):
    offered = completions(editor, "let mine = 1\nfn f(own) = fb|\nlet later = 2")
    assert offered["fbm"] == "fbm(${1:f})"
    assert {"mine", "own", "x"} <= offered.keys()
    assert not {"later", "f"} & offered.keys()
    assert completions(editor, "fb|m(x)")["fbm"] == "fbm"
    assert completions(editor, "let scale = 1\nsca|")["scale"] == "scale"
    assert [name for name in completions(editor, "simplex(0.1, |") if ":" in name] == ["seed:"]
    assert list(completions(editor, "cellular(points: |)"))[1:] == ["poisson"]
    assert "blend:" in completions(editor, "stack { layer a = x with | }")
    assert "poisson" in completions(editor, "fn f(kind) = cellular(points: kind)\nf(kind: |)")
    assert "rift" in completions(editor, "import |")
    assert completions(editor, "# simp|") == completions(editor, "let simp|") == {}
    editor.write("parts.noise", "let dunes = 1\nlet _hidden = 2\nfn bent(f, by = 2) = f")
    assert completions(editor, 'import "parts.noise"\nparts.|') == {
        "bent": "bent(${1:f})",
        "dunes": "dunes",
    }


@pytest.mark.parametrize(
    "marked, active",
    [
        ("fbm(|", "f"),
        ("fbm(simplex(), |", "octaves = 3"),
        ("fbm(simplex()|", "f"),
        ("fbm(simplex(0.1, |))", "seed = 0"),
        ("fbm(x, gain: 1 + |", "gain = 0.5"),
        ("fbm(x, octaves: 2, |)", "lacunarity = 2"),
        ("fn f(a, ab = a) = a\nf(1, 2|)", "ab = a"),
        ("stack { layer a = x with blend: |", "blend: add"),
    ],
)
def test_signature_help(editor, marked, active):
    found = editor.ask("signatureHelp", marked)
    signature = found["signatures"][0]
    begin, end = signature["parameters"][found["activeParameter"]]["label"]
    assert signature["label"][begin:end] == active


def test_no_signature_outside_the_brackets(editor):
    for marked in ("fbm(x)|", "fb|m(x)", "stack { layer a = x| with t: 1 }"):
        assert editor.ask("signatureHelp", marked) is None


@pytest.mark.parametrize(
    "marked, parts",
    [
        (
            "# Rolling.\nlet a = 3 * clamp(simplex(), 0, 0.5)\n|a",
            ["`f32`, from 0 to 1.5", "Rolling."],
        ),
        ("let a = abs(x)\na|", ["`f64`, at least 0"]),
        ("let a = x > 0\nlet b = |a +", ["`bool`"]),
        ("fb|m(x)", ["fbm(f, octaves = 3,", "`lacunarity`: The factor"]),
        ("fbm(x, oct|aves: 2)", ["whole number, from 1 to 32"]),
        (
            "fn f(n) = fbm(simplex(), n)  # Hills.\n|f(2)",
            ["f(n)", "Gives `f32`", "Hills.", "from 1 to 32"],
        ),
        ("import planet\nplanet.lati|tude", ["let latitude = atan2(", "`f64`, from -3.14"]),
        ("|let a = 1", ["names a field"]),
    ],
)
def test_hover(editor, marked, parts):
    text = editor.ask("hover", marked)["contents"]["value"]
    assert all(part in text for part in parts), text


def test_definition(editor):
    parts = editor.write("parts.noise", "\nfn dunes(size) = size")
    start = 'import "parts.noise"\nlet a = 1\n'
    assert span(editor.ask("definition", start + "fn f(a) = |a")) == (2, 5, 6)
    assert span(editor.ask("definition", start + "fn f(b) = a|")) == (1, 4, 5)
    for marked, place in [("parts.du|nes(1)", (1, 3, 8)), ("parts.dunes(si|ze: 1)", (1, 9, 13))]:
        found = editor.ask("definition", start + marked)
        assert (found["uri"], span(found)) == (parts, place)
    assert editor.ask("definition", 'import "par|ts.noise"')["uri"] == parts
    assert editor.ask("definition", "sim|plex()") is None

    found = editor.ask("definition", "import rift\nrift.wr|ap(x, 4)")
    line, begin, end = span(found)
    assert (
        Path(unquote(urlparse(found["uri"]).path)).read_text().split("\n")[line][begin:end]
        == "wrap"
    )


def test_references_reach_files_that_are_not_open(editor):
    parts = editor.write("parts.noise", "let dunes = 1\nlet more = dunes")
    other = editor.write(
        "deep/other.noise", 'import "../parts.noise" as p\nlet dunes = p.dunes\ndunes'
    )
    marked = 'import "parts.noise"\nparts.du|nes'
    found = editor.ask("references", marked, context={"includeDeclaration": False})
    assert sorted((each["uri"], span(each)) for each in found) == [
        (other, (1, 14, 19)),
        (parts, (1, 11, 16)),
        (editor.uri, (1, 6, 11)),
    ]
    assert len(editor.ask("references", marked, context={"includeDeclaration": True})) == 4
    assert [
        span(each) for each in editor.ask("documentHighlight", "let a = 1\nfn f(a) = a\n|a")
    ] == [(0, 4, 5), (2, 0, 1)]


def renamed(editor, marked, name):
    changes = editor.ask("rename", marked, newName=name)["changes"]
    return applied(marked.replace("|", ""), changes[editor.uri]), changes


def test_rename(editor):
    module = "fn dunes(size) = size * 2"
    parts = editor.write("parts.noise", module)
    text, changes = renamed(
        editor, 'import "parts.noise"\nparts.dunes(si|ze: 1) + parts.dunes(2)', "width"
    )
    assert text == 'import "parts.noise"\nparts.dunes(width: 1) + parts.dunes(2)'
    assert applied(module, changes[parts]) == "fn dunes(width) = width * 2"
    assert (
        renamed(editor, "import rift\nri|ft.wrap(x, 4)", "r")[0] == "import rift as r\nr.wrap(x, 4)"
    )
    assert (
        renamed(editor, "fn f(a) { var |s = a  s += 1  return s }  # s", "sum")[0]
        == "fn f(a) { var sum = a  sum += 1  return sum }  # s"
    )
    assert editor.ask("prepareRename", "stack { layer hi|lls = x }")["placeholder"] == "hills"


@pytest.mark.parametrize(
    "marked, name, cause",
    [
        ("let |a = 1", "2a", "cannot be a name"),
        ("let |a = 1", "stack", "cannot be a name"),
        ("let |a = 1\nlet b = 2", "b", "already declared"),
        ("let |a = 1\nfn f(b) = a + b", "b", "would change what 'a' means on line 2"),
        ("let |a = 1\na + x", "x", "would change what 'x' means"),
        ("let |a = 1\nscale(x, a)", "scale", "not a function"),
        ("import rift\nrift.w|rap(x, 4)", "b", "comes with noisec"),
        ("sim|plex()", "b", "only a name that a script declares"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(editor, marked, name, cause):
    assert cause in editor.respond("rename", marked, newName=name)["error"]["message"]


def test_symbols(editor):
    found = editor.ask(
        "documentSymbol", "param k = 1\nfn f(a) = a\noutput o = stack { layer base = f(x) * k }"
    )
    assert [(each["name"], each["kind"]) for each in found] == [("k", 7), ("f", 12), ("o", 8)]
    assert [each["name"] for each in found[2]["children"]] == ["base"]
    parts = editor.write("deep/parts.noise", "let sand_dunes = 1\nlet rocks = 2")
    (found,) = editor.client.ask("workspace/symbol", {"query": "Sdun"})["result"]
    assert (found["name"], found["location"]["uri"]) == ("sand_dunes", parts)


def test_semantic_tokens(editor):
    types = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data = editor.ask("semanticTokens/full", "import rift  # 🌋\nrift.wrap(x, 4)")["data"]
    assert [
        (*data[i : i + 3], types[data[i + 3]], data[i + 4]) for i in range(0, len(data), 5)
    ] == [
        (0, 0, 6, "keyword", 0),
        (0, 7, 4, "namespace", 0),
        (0, 6, 4, "comment", 0),
        (1, 0, 4, "namespace", 0),
        (0, 5, 4, "function", 0),
        (0, 5, 1, "variable", 1),
        (0, 3, 1, "number", 0),
    ]


@pytest.mark.parametrize(
    "text, formatted",
    [
        ("let a = 1\nlet b=2\nlet c = 3\n", "let a = 1\nlet b = 2\nlet c = 3\n"),
        ("\n\nx\n\n\n", "x\n"),
        ("x", "x\n"),
        ("\ufefflet a=1\n", "\ufefflet a = 1\n"),
        ("let a = 1\n\n\n\nlet b = 1\n", "let a = 1\n\nlet b = 1\n"),
        ("let a = 1 let b = 2\r\n", "let a = 1\r\nlet b = 2\r\n"),
    ],
)
def test_formatting(editor, text, formatted):
    assert applied(text, editor.ask("formatting", text)) == formatted
    assert editor.ask("formatting", formatted) == []
    assert editor.ask("formatting", text + "(") is None
