import ctypes

from support import ROOT, run

from noisec import _grid, _structs


def test_the_structs_are_those_of_the_header(tmp_path):
    checks = [f"sizeof(noisec_grid) == {_grid._STRUCT.size}"]
    for name, struct in vars(_structs).items():
        if isinstance(struct, type) and issubclass(struct, ctypes.Structure):
            c_name = "noisec" + "".join("_" + c.lower() if c.isupper() else c for c in name)
            checks.append(f"sizeof({c_name}) == {ctypes.sizeof(struct)}")
            for field, _ in struct._fields_:
                checks.append(f"offsetof({c_name}, {field}) == {getattr(struct, field).offset}")
    assert len(checks) > 100
    lines = ["#include <stddef.h>", "#include <noisec/noisec.h>"]
    lines += [f'_Static_assert({check}, "{check}");' for check in checks]
    (tmp_path / "layout.c").write_text("\n".join(lines))
    run("cc", "-fsyntax-only", "-I", ROOT / "include", tmp_path / "layout.c")
