"""Makes .venv with the pinned packages, on Linux, macOS or Windows. Run: python3 scripts/install.py [--dev]"""

# Any Python 3 that a user may have must be able to run this as far as its message, so it uses no newer syntax.
from __future__ import annotations

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13")  # CrewAI supports no later one
TORCH_INDEX = "https://download.pytorch.org/whl/cpu"

_PROCESSORS = {"Linux": ("x86_64", "aarch64"), "Darwin": ("arm64",), "Windows": ("AMD64",)}
_OLDEST = {"Linux": ("glibc", (2, 28)), "Darwin": ("macOS", (15,))}
_LONGEST_WINDOWS_FOLDER = 60  # a path may have 259 characters, and PyTorch's deepest file takes the rest
_NEEDED_GB = 4
_IN_DOCKER = "Use the Dockerfile instead (docs/deploy/installing.md)."


def platform_fault(system: str, processor: str, version: str) -> str | None:
    """`version` is glibc's on Linux, and that of macOS on a Mac."""
    if (system, processor) == ("Darwin", "x86_64"):
        return f"PyTorch has no build for Intel Macs. On Apple silicon, use an arm64 Python. Otherwise: {_IN_DOCKER}"
    if processor not in _PROCESSORS.get(system, ()):
        return f"The packages that citedesk needs are not built for {system} on {processor}. {_IN_DOCKER}"
    if system in _OLDEST:
        name, oldest = _OLDEST[system]
        if tuple(int(part) for part in version.split(".") if part.isdigit()) < oldest:
            needed = ".".join(map(str, oldest))
            return f"citedesk needs {name} {needed} or later, and this machine has {version or 'none'}. {_IN_DOCKER}"
    return None


def ask(python: str | Path, expression: str) -> str:
    """What that Python makes of the expression, or nothing if it does not run."""
    try:
        command = [str(python), "-c", f"import platform, sys; print({expression})"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    except OSError:
        return ""


def is_supported(python: str | Path) -> bool:
    return ask(python, "'%d.%d' % sys.version_info[:2]") in PYTHONS


def find_python() -> str:
    for python in (sys.executable, *(shutil.which(f"python{version}") for version in PYTHONS)):
        if python and is_supported(python):
            return python
    sys.exit(
        f"citedesk needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {platform.python_version()}. "
        f"Install one (for example: uv python install {PYTHONS[0]}) and run this again with it."
    )


def has_room_for_paths() -> bool:
    if sys.platform == "win32" and len(str(ROOT)) > _LONGEST_WINDOWS_FOLDER:
        import ctypes

        return bool(ctypes.c_ubyte(ctypes.windll.ntdll.RtlAreLongPathsEnabled()).value)
    return True


def make_venv(venv: Path, python: Path) -> None:
    base, system = find_python(), platform.system()
    version = ask(base, "platform.mac_ver()[0]" if system == "Darwin" else "platform.libc_ver()[1]")
    fault = platform_fault(system, ask(base, "platform.machine()"), version)
    if fault:
        sys.exit(fault)
    if not has_room_for_paths():
        sys.exit(f"{ROOT} is too deep for Windows. Move it to a folder such as C:\\citedesk, or enable long paths.")
    if shutil.disk_usage(ROOT).free < _NEEDED_GB * 1e9:
        sys.exit(f"The packages need {_NEEDED_GB} GB in {ROOT}. Free some space.")
    anew = [] if is_supported(python) else ["--clear"]
    if subprocess.call([base, "-m", "venv", *anew, str(venv)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")


def install_cpu_torch(python: Path, pip: list[str], index: str) -> None:
    """PyPI's build for Linux brings several GB of CUDA libraries, and a requirements file cannot route one package."""
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    version = next(line for line in lines if line.startswith("torch==")).split()[0].partition("==")[2]
    if ask(python, "__import__('importlib.metadata').metadata.version('torch')").partition("+")[0] == version:
        return
    command = [*pip, "--no-deps", f"torch=={version}+cpu"]
    if subprocess.run(command, capture_output=True, check=False).returncode == 0:
        return  # pip's own sources have it
    if subprocess.call([*command, "--index-url", index]):
        sys.exit(
            f"PyTorch's CPU build could not be fetched from {index}. Name a mirror with --torch-index, "
            "or take PyPI's build, with 3 GB of CUDA libraries: python3 scripts/install.py --torch-index pypi"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="also the extras, and the tools for tests and checks")
    parser.add_argument("--torch-index", default=TORCH_INDEX, metavar="URL", help="for PyTorch on Linux, or: pypi")
    parser.add_argument("--only-packages", action="store_true", help="leave out citedesk itself, as for an image")
    options = parser.parse_args()
    venv = ROOT / ".venv"
    python = venv / ("Scripts/python.exe" if platform.system() == "Windows" else "bin/python")
    if not (is_supported(python) and ask(python, "__import__('pip').__name__")):
        make_venv(venv, python)
    pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check"]
    if platform.system() == "Linux" and options.torch_index != "pypi":
        install_cpu_torch(python, pip, options.torch_index)
    requirements = ROOT / ("requirements-dev.txt" if options.dev else "requirements.txt")
    steps = [["-r", str(requirements)], ["--no-deps", "-e", str(ROOT)]]
    for arguments in steps[:1] if options.only_packages else steps:
        if subprocess.call([*pip, *arguments]):
            sys.exit("The install stopped for the reason above. Run it again to go on from there.")
    print(f"Installed in {venv}.")


if __name__ == "__main__":
    main()
