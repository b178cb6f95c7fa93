# shellcheck shell=bash
# The linters, one function each, to be run from the project's root.

c_files() {
    find common protocol referee client tests -name '*.[ch]' -print0
}

lint_c_format() {
    c_files | xargs -0 clang-format --dry-run --Werror
}

# lint_c BUILD: takes the compiler's flags from that build. Headers are checked where included.
lint_c() {
    c_files | grep -z '\.c$' |
        xargs -0 -n 4 -P "$(nproc)" clang-tidy -p "$1" --quiet 2>&1 |
        sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

lint_shell() {
    grep -rlZE '^(#!/bin/(ba)?sh|# shellcheck shell=)' scripts .ci | xargs -0 shellcheck
}

lint_python_style() {
    flake8 .
}

lint_python_types() {
    mypy --strict --cache-dir=/dev/null client/python
}
