"""No module of the package imports another in a circle, even inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import fastttt


def what_runs(node):
    """Every node but those that only a type checker reads."""
    yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from what_runs(child)


def imports_in(package):
    """What each module imports, by name. A package's own name stands for its __init__."""
    files = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        files[".".join(parts).removesuffix(".__init__")] = parts[:-1], path
    graph = {name: set() for name in files}
    for name, (folder, path) in files.items():
        for node in what_runs(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names} & files.keys()
            elif isinstance(node, ast.ImportFrom):
                above = folder[: len(folder) + 1 - node.level] if node.level else ()
                source = ".".join(filter(None, (*above, node.module)))
                for inner in (f"{source}.{alias.name}" for alias in node.names):
                    is_module = inner in files or inner == "fastttt._native"
                    graph[name] |= {inner if is_module else source} & files.keys()
    return graph


def test_the_package_has_no_import_circle():
    graph = imports_in(Path(fastttt.__file__).parent)
    assert "fastttt._show.svg" in graph["fastttt._core.board"]
    TopologicalSorter(graph).prepare()


def test_a_folder_imports_only_from_those_before_it():
    layers = """_errors _rules _arguments _files _read _show _core _reference reference checker
    _proof proof _bulk batch env _tables _protocols _bench _cli __main__"""
    rank = {name: place for place, name in enumerate(layers.split())}
    graph = imports_in(Path(fastttt.__file__).parent)
    folders = {name: name.split(".")[1] for name in graph if name != "fastttt"}
    upward = [
        (name, other)
        for name in folders
        for other in graph[name] & folders.keys()
        if rank[folders[other]] > rank[folders[name]]
    ]
    assert upward == []


def test_a_hidden_circle_would_be_found(tmp_path):
    (tmp_path / "one.py").write_text("from . import two")
    (tmp_path / "two.py").write_text("def late():\n    from .one import name")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_in(tmp_path)).prepare()
