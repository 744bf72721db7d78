#!/usr/bin/env bash
# Runs the tests with the lowest version of every dependency that pyproject.toml allows, in a new
# virtual environment. What those dependencies need in turn is installed at its newest version.
# The arguments go to pytest. It needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."

venv="$(mktemp -d)"
trap 'rm -rf "$venv"' EXIT
uv venv --quiet --python 3.11 "$venv"
source "$venv/bin/activate"

# The `test` extra includes every extra that users install.
uv pip install --compile-bytecode --resolution lowest-direct -e '.[test]'
python -m pytest "$@"

# The linters come second, because they need a newer `rich` than Cascade does. mypy is left
# to `.ci/run`, because its verdict depends on the type hints of the libraries' newest versions.
uv pip install --resolution lowest-direct -e '.[test,lint]'
ruff check .
lint-imports --no-cache
