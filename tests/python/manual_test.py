import shutil

import pytest
from support import ROOT, examples_in, run_python


@pytest.mark.parametrize("page", ["docs/python.md", "docs/bake.md"])
def test_the_manuals_examples_run_in_order(tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    examples = examples_in(page)
    assert examples
    run_python("\n".join(examples), cwd=tmp_path)
