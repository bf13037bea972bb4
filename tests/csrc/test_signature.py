"""The searches give the answers, and visit the nodes, that they did when last pinned."""

from frontends import SIGNATURE, python_signature


def test_the_signature_is_the_pinned_one():
    """If a search was meant to change, signature/signature.py says how to pin it again."""
    expected = (SIGNATURE / "expected.txt").read_text()
    assert python_signature().splitlines() == expected.splitlines()
