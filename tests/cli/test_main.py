import subprocess
import sys
from importlib.metadata import version

import pytest

from yomiwake.cli import main as cli


def test_version_is_the_packages_and_loads_no_model_code():
    script = (
        "import atexit, sys; atexit.register(lambda: print('numpy' in sys.modules));"
        "from yomiwake.cli.main import main; main(['--version'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["yomiwake", version("yomiwake"), "False"]


def test_no_arguments_lists_the_commands(capsys):
    with pytest.raises(SystemExit):
        cli.main([])
    listing = capsys.readouterr().out
    assert all(name in listing for name in cli.COMMANDS)


def test_a_missing_extra_gets_an_install_hint(monkeypatch, capsys):
    def missing(_name):
        raise ModuleNotFoundError(name="fastapi.routing")

    monkeypatch.setattr(cli, "import_module", missing)
    assert cli.main(["serve"]) == 1
    assert "fastapi: install it with pip install 'yomiwake[serve]'" in capsys.readouterr().err
