"""The `keymark` command."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

_WITHOUT_DATABASE = ("keywords", "build_wikipedia")
_INTERRUPTED = 130


def main() -> None:
    # Work is spread over processes, where NumPy's own threads would only compete. It reads these
    # when it is first imported, which is why nothing is imported above.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Extraction makes many small objects and few cycles, so those are searched for less often.
    gc.set_threshold(50_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "viewer.settings"
    from django.db import OperationalError

    from extraction.errors import KeymarkError

    if isinstance(sys.stdout, TextIOWrapper):
        # What the terminal's encoding lacks is shown as \xe9, as on standard error.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python must not flush into it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KeymarkError, OSError) as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        sys.exit(f"Error: the database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    gc.freeze()  # or Python spends a tenth of a second looking for garbage as it exits


def _run(arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.management import execute_from_command_line

    name = arguments[1] if len(arguments) > 1 else "help"
    if name in ("help", "-h", "--help") and len(arguments) <= 2:
        print(_overview())
    elif name in _WITHOUT_DATABASE:
        # With no apps to load these start sooner, and they leave the data folder alone.
        settings.configure()
        command = import_module(f"viewer.management.commands.{name}").Command()
        command.requires_system_checks = []
        command.run_from_argv(arguments)
    else:
        execute_from_command_line(arguments)


def _overview() -> str:
    """Keymark's own commands, without the many that Django brings."""
    import django
    from django.core.management import find_commands, load_command_class

    django.setup()
    names = sorted(find_commands(str(Path(__file__).with_name("management"))))
    lines = [f"  {name:17}{load_command_class('viewer', name).help}" for name in names]
    return "\n".join(["usage: keymark COMMAND [--help]", "", *lines])
