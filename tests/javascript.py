"""Runs scripts in Node, and puts Python's results as the ES module gives them."""

import re

from frontends import output_of

from fastttt._show.json import status_json


def node(site, script, stdin=""):
    return output_of("node", "--input-type=module", "-e", script, stdin=stdin, cwd=site)


def as_in_javascript(fields):
    """The same fields in camel case. There, `board` is `notation`."""
    names = {"board": "notation"}
    return {
        names.get(name) or re.sub("_(.)", lambda match: match[1].upper(), name): value
        for name, value in fields.items()
    }


def position_of(board):
    return as_in_javascript(status_json(board)) | {"cells": list(board), "rules": board.rules}
